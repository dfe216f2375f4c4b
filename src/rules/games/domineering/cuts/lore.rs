//! A cache's library of tiles, and its words in a file.

use std::sync::Arc;

use parking_lot::Mutex;

use super::library::{Catalogue, Form, Library, entry, name_in, value_in};
use super::values::Value;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::Pool;

/// No tile is worth as much, in the units of a mean.
const FURTHEST: u32 = 1 << 16;

/// What games have worked out for themselves on one cache. Only Domineering has any.
#[derive(Default)]
pub(crate) struct Lore(Mutex<Option<Arc<Library>>>);

/// Gives the next word of a file.
type Source<'s> = dyn FnMut() -> Result<u64> + 's;

fn malformed() -> Error {
    Error::new(ErrorKind::Database, "its tiles are malformed")
}

/// Adds a file's forms to `forms`, and hands on the entries of its tiles, with the forms' new numbers.
fn read(
    next: &mut Source,
    forms: &Mutex<Catalogue>,
) -> Result<impl FnMut(&mut Source) -> Result<Option<u128>> + use<>> {
    let mut numbers = vec![0];
    let renumbered = |numbers: &[u32], Value { mean, form }| {
        let form = numbers.get(form as usize).filter(|_| mean.unsigned_abs() < FURTHEST);
        Ok::<_, Error>(Value { mean, form: *form.ok_or_else(malformed)? })
    };
    for _ in 0..next()? {
        let mut form = Form::default();
        for options in &mut form {
            for _ in 0..next()? {
                let word = next()?;
                options.push(renumbered(&numbers, Value { mean: (word >> 32) as i32, form: word as u32 })?);
            }
        }
        numbers.push(forms.lock().number(form));
    }
    Ok(move |next: &mut Source| {
        let Some(low) = Some(next()?).filter(|&low| low != 0) else { return Ok(None) };
        let own = u128::from(next()?) << 64 | u128::from(low);
        Ok(Some(entry(name_in(own), value_in(own).map(|value| renumbered(&numbers, value)).transpose()?)))
    })
}

impl Lore {
    /// A full library is given up for a new one.
    pub(super) fn library(&self, pool: &Arc<Pool>) -> Arc<Library> {
        let mut library = self.0.lock();
        library.take_if(|library| library.is_full());
        library.get_or_insert_with(|| Library::new(pool)).clone()
    }

    pub fn clear(&self) {
        *self.0.lock() = None;
    }

    /// Reads a file's tiles, and keeps as many as fit a quarter of the `pool`. It gives their number, and what adds them.
    pub fn read(&self, pool: &Arc<Pool>, next: &mut Source) -> Result<(u64, impl FnOnce() + use<'_>)> {
        let (old, new) = (self.0.lock().clone(), Library::new(pool));
        let own = Vec::from_iter(old.iter().flat_map(|old| old.entries()));
        old.iter().for_each(|old| new.forms.lock().clone_from(&old.forms.lock()));
        own.into_iter().for_each(|entry| new.insert(entry));
        let (mut tiles, mut count, room) = (read(next, &new.forms)?, 0, pool.capacity() / 4 / (3 * size_of::<u128>()));
        while let Some(entry) = tiles(next)? {
            if count < room as u64 {
                new.insert(entry);
            }
            count += 1;
        }
        Ok((count, move || drop((count > 0).then(|| self.0.lock().replace(new)))))
    }

    /// Writes all tiles, and those of an `old` file, which are not held in memory.
    pub fn save(&self, old: Option<&mut Source>, out: &mut dyn FnMut(u64) -> Result<()>) -> Result<()> {
        let library = self.0.lock().clone();
        let forms = Mutex::new(library.iter().next().map(|it| it.forms.lock().clone()).unwrap_or_default());
        let own_forms = forms.lock().list.len();
        let mut old = old.map(|next| read(next, &forms).map(|tiles| (tiles, next))).transpose()?;
        let forms = forms.into_inner().list;
        out(forms.len() as u64)?;
        for options in forms.iter().flatten() {
            out(options.len() as u64)?;
            options.iter().try_for_each(|it| out(u64::from(it.mean as u32) << 32 | u64::from(it.form)))?;
        }
        let mut write = |entry: u128| out(entry as u64).and_then(|()| out((entry >> 64) as u64));
        while let Some(entry) = old.as_mut().map(|(tiles, next)| tiles(next)).transpose()?.flatten() {
            if library.as_ref().is_none_or(|library| !library.has(name_in(entry))) {
                write(entry)?;
            }
        }
        // Searches go on, and may have learned tiles of forms that are not written.
        let is_written = |entry: &u128| value_in(*entry).is_none_or(|value| value.form as usize <= own_forms);
        library.iter().flat_map(|library| library.entries()).filter(is_written).try_for_each(write)?;
        out(0)
    }
}
