//! Options and forms
//!
//! A canonical form travels as its text. sumsolve_game_from_form gives a game
//! whose moves lead to just its options.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::game::{new_game, sumsolve_game};
use super::guard::guard;
use super::moves::sumsolve_move;
use super::order::size_limit;
use super::pointer::{array, output, owned_string, release, required, string};
use super::questions::{ask, ask_of};
use super::solver::sumsolve_solver;
use super::status::sumsolve_status;
use super::sum::{sum_of_forms, sums, sumsolve_sum};
use super::values::{sumsolve_outcome, sumsolve_player, to_player};
use crate::CanonicalForm;

/// What kind of game a canonical form is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_form_facts {
    /// The height of its tree.
    pub birthday: u64,
    /// Whether it is a number.
    pub is_number: bool,
    /// Whether it is an integer.
    pub is_integer: bool,
    /// Whether it is a nimber, as 0 is.
    pub is_nimber: bool,
    /// Whether both its stops are 0.
    pub is_infinitesimal: bool,
}

/// A move, and who wins the position after it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_move_result {
    /// The move.
    pub mv: sumsolve_move,
    /// The move wins if this is the mover, or SUMSOLVE_OUTCOME_P.
    pub outcome: sumsolve_outcome,
}

/// The facts of the canonical form that prints as `text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_form_describe(
    text: *const c_char,
    facts: Option<&mut MaybeUninit<sumsolve_form_facts>>,
) -> sumsolve_status {
    guard(|| {
        output(facts, "facts", || {
            // SAFETY: the header's convention for strings.
            let form: CanonicalForm = unsafe { string(text, "text") }?.parse()?;
            Ok(sumsolve_form_facts {
                birthday: form.birthday(),
                is_number: form.is_number(),
                is_integer: form.is_integer(),
                is_nimber: form.is_nimber(),
                is_infinitesimal: form.is_infinitesimal(),
            })
        })
    })
}

/// The game whose options are the canonical forms of these sums, each within
/// `max_size` as in sumsolve_solve_canonical_form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_solve_game_of_options(
    solver: Option<&sumsolve_solver>,
    left: *const Option<&sumsolve_sum>,
    left_count: usize,
    right: *const Option<&sumsolve_sum>,
    right_count: usize,
    max_size: u64,
    game: Option<&mut MaybeUninit<Box<sumsolve_game>>>,
) -> sumsolve_status {
    guard(|| {
        // SAFETY: the caller has so many items there.
        let (left, right) = unsafe { (sums(left, left_count, "left")?, sums(right, right_count, "right")?) };
        output(game, "game", || {
            new_game(ask_of(solver, &(), |solver, ()| solver.game_of_options(&left, &right, size_limit(max_size)))?)
        })
    })
}

/// Every move of `player` in the order of sumsolve_sum_moves, with the outcome
/// after it. Unless `values` is NULL, it gets one game for each move: the
/// canonical form after it, within `max_size`.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_move_results(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    max_size: u64,
    values: Option<&mut MaybeUninit<Box<sumsolve_sum>>>,
    results: Option<&mut MaybeUninit<*mut sumsolve_move_result>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| {
        let (player, results, count) = (to_player(player)?, required(results, "results")?, required(count, "count")?);
        let max_size = values.is_some().then(|| size_limit(max_size));
        let rows = ask(solver, sum, |solver, sum| solver.move_results(sum, player, max_size))?;
        let forms = sum_of_forms(rows.iter().filter_map(|row| row.value.as_ref()))?;
        let list = rows.iter().map(|row| sumsolve_move_result { mv: row.mv.into(), outcome: row.outcome.into() });
        results.write(array(&Vec::from_iter(list))?);
        count.write(rows.len());
        values.map(|values| values.write(forms));
        Ok(())
    })
}

/// The strategy of whoever wins when `player` starts, for people to read. It
/// answers the loser's first `depth` moves, and gives a reason for each position
/// that is left. `svg` may be NULL, or gets the same as a picture. Free both
/// with sumsolve_string_free.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_strategy(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    depth: usize,
    svg: Option<&mut MaybeUninit<*mut c_char>>,
    text: Option<&mut MaybeUninit<*mut c_char>>,
) -> sumsolve_status {
    guard(|| {
        let player = to_player(player)?;
        output(text, "text", || {
            let strategy = ask(solver, sum, |solver, sum| solver.strategy(sum, player, depth))?;
            svg.map(|svg| output(Some(svg), "svg", || owned_string(strategy.svg()))).transpose()?;
            owned_string(strategy.to_string())
        })
    })
}

/// Frees an array of moves with their results.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_move_results_free(results: *mut sumsolve_move_result) {
    // SAFETY: the caller gives back what the library wrote to an output, or null.
    unsafe { release(results) }
}
