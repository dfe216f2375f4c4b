//! All positions of a size

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::game::{new_game, sumsolve_game};
use super::guard::{Failure, free, guard};
use super::pointer::{output, required, string};
use super::ruleset::sumsolve_ruleset;
use super::status::sumsolve_status::{self, SUMSOLVE_STOPPED};
use crate::{Answer, Listing};

/// Positions that are made one at a time.
pub struct sumsolve_listing(Listing);

/// Every legal position of one size, once for each class of symmetric ones.
/// `size` is "4x5" for a grid, "8" for a strip, either after the game's
/// parameters and a colon; or a number of vertices. Unless `marks` is NULL, it
/// limits what the cells may hold, as "XO" does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_ruleset_positions(
    ruleset: Option<&sumsolve_ruleset>,
    size: *const c_char,
    marks: *const c_char,
    listing: Option<&mut MaybeUninit<Box<sumsolve_listing>>>,
) -> sumsolve_status {
    guard(|| {
        // SAFETY: the header's convention for strings.
        let (ruleset, size) = (required(ruleset, "ruleset")?, unsafe { string(size, "size") }?);
        // SAFETY: the header's convention for strings.
        let marks = (!marks.is_null()).then(|| unsafe { string(marks, "marks") }).transpose()?;
        output(listing, "listing", || Ok(Box::new(sumsolve_listing(ruleset.0.positions(size, marks)?))))
    })
}

/// The next position, or NULL after the last.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_listing_next(
    listing: Option<&mut sumsolve_listing>,
    game: Option<&mut MaybeUninit<Option<Box<sumsolve_game>>>>,
) -> sumsolve_status {
    sumsolve_listing_next_within(listing, 0, game)
}

/// The same, or SUMSOLVE_STOPPED once it has passed over `tries` illegal or
/// symmetric positions, of which billions may come in a row. The next call goes
/// on from there. 0 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_listing_next_within(
    listing: Option<&mut sumsolve_listing>,
    tries: u64,
    game: Option<&mut MaybeUninit<Option<Box<sumsolve_game>>>>,
) -> sumsolve_status {
    let tries = if tries == 0 { u64::MAX } else { tries };
    guard(|| {
        output(game, "game", || match required(listing, "listing")?.0.next_within(tries) {
            Answer::Solved(next) => next.map(new_game).transpose(),
            Answer::Stopped(reason) => Err(Failure::new(SUMSOLVE_STOPPED, reason)),
        })
    })
}

/// Frees a listing. Its games stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_listing_free(listing: Option<Box<sumsolve_listing>>) {
    free(listing);
}
