//! The fields that let a long search go on where it was: the tops of unfinished searches, and Domineering's tiles.

use std::io::Write;

use byteorder::{LittleEndian as Le, WriteBytesExt};

use super::frame::{Body, malformed, write_list};
use crate::engine::{Cache, MOST_TOPS, Top};
use crate::error::Result;

fn read_tops(body: &mut Body) -> Result<Vec<Top>> {
    body.list(8, |body| Top::from_words(&body.list(8, Body::u64)?).ok_or_else(malformed))
}

/// A file may end before these fields.
fn has_them(body: &&mut Body) -> bool {
    body.version > 2 && body.bytes_left() > 0
}

/// Writes a cache's, and those of an `old` file that it lacks.
pub(super) fn write_searches(out: &mut impl Write, cache: &Cache, old: Option<&mut Body>) -> Result<()> {
    let mut old = old.filter(has_them);
    let (mut tops, own) = (old.as_deref_mut().map_or(Ok(Vec::new()), read_tops)?, cache.shelf().trees());
    tops.retain(|top| own.iter().all(|own| own.key != top.key));
    tops.extend(own);
    write_list(out, tops[tops.len().saturating_sub(MOST_TOPS)..].iter(), |out, top| {
        write_list(out, top.words().into_iter(), |out, word| out.write_u64::<Le>(word))
    })?;
    let mut next = old.map(|body| || body.u64());
    cache.lore().0.save(next.as_mut().map(|next| next as _), &mut |word| Ok(out.write_u64::<Le>(word)?))
}

/// Gives the number of tiles, and what adds all to the cache.
pub(super) fn read_searches<'c>(body: &mut Body, cache: &'c Cache) -> Result<Option<(u64, impl FnOnce() + use<'c>)>> {
    let (Some(body), (lore, pool)) = (Some(body).filter(has_them), cache.lore()) else { return Ok(None) };
    let (tops, (tiles, add_tiles)) = (read_tops(body)?, lore.read(pool, &mut || body.u64())?);
    Ok(Some((tiles, move || {
        tops.into_iter().for_each(|top| drop(cache.shelf().put(top)));
        add_tiles();
    })))
}
