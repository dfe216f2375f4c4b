//! Comparing games
//!
//! These are questions too, under the same limits.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::guard::{Result, guard};
use super::moves::{output_moves, sumsolve_move};
use super::pointer::{choice, output, owned_string, required};
use super::questions::ask;
use super::solver::sumsolve_solver;
use super::status::sumsolve_status;
use super::sum::{new_sum, sumsolve_sum};
use super::values::{sumsolve_player, to_player};
use crate::{Bound, CanonicalForm, Comparison, Dyadic, Error, ErrorKind, Scale, Solver};

/// How G stands to H.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_comparison {
    /// G < H.
    SUMSOLVE_COMPARISON_LESS = 0,
    /// G = H.
    SUMSOLVE_COMPARISON_EQUAL = 1,
    /// G > H.
    SUMSOLVE_COMPARISON_GREATER = 2,
    /// None of those: the player who starts wins G - H.
    SUMSOLVE_COMPARISON_CONFUSED = 3,
}

/// A rising sequence of games, one for each integer k.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum sumsolve_scale {
    /// k / 2^exponent.
    SUMSOLVE_SCALE_NUMBERS = 0,
    /// k ups.
    SUMSOLVE_SCALE_UPS = 1,
    /// k ups plus star.
    SUMSOLVE_SCALE_UPS_STAR = 2,
}

/// Whether `g` >= `h`, by one search.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_is_at_least(
    solver: Option<&sumsolve_solver>,
    g: Option<&sumsolve_sum>,
    h: Option<&sumsolve_sum>,
    holds: Option<&mut MaybeUninit<bool>>,
) -> sumsolve_status {
    guard(|| {
        let (g, h) = (required(g, "g")?, required(h, "h")?);
        output(holds, "holds", || ask(solver, Some(g), |solver, g| solver.is_at_least(g, &h.0)))
    })
}

/// How `g` stands to `h`, by two searches.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_compare(
    solver: Option<&sumsolve_solver>,
    g: Option<&sumsolve_sum>,
    h: Option<&sumsolve_sum>,
    comparison: Option<&mut MaybeUninit<sumsolve_comparison>>,
) -> sumsolve_status {
    guard(|| {
        use sumsolve_comparison::*;
        let (g, h) = (required(g, "g")?, required(h, "h")?);
        output(comparison, "comparison", || {
            Ok(match ask(solver, Some(g), |solver, g| solver.compare(g, &h.0))? {
                Comparison::Less => SUMSOLVE_COMPARISON_LESS,
                Comparison::Equal => SUMSOLVE_COMPARISON_EQUAL,
                Comparison::Greater => SUMSOLVE_COMPARISON_GREATER,
                Comparison::Confused => SUMSOLVE_COMPARISON_CONFUSED,
            })
        })
    })
}

/// Whether `g` + `h` = 0.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_are_inverses(
    solver: Option<&sumsolve_solver>,
    g: Option<&sumsolve_sum>,
    h: Option<&sumsolve_sum>,
    holds: Option<&mut MaybeUninit<bool>>,
) -> sumsolve_status {
    guard(|| {
        let (g, h) = (required(g, "g")?, required(h, "h")?);
        output(holds, "holds", || ask(solver, Some(g), |solver, g| solver.are_inverses(g, &h.0)))
    })
}

/// The moves of `player` to her undominated options, in the order of
/// sumsolve_sum_moves. Of the moves to equal options, the first is given.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_undominated_moves(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    moves: Option<&mut MaybeUninit<*mut sumsolve_move>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| {
        let player = to_player(player)?;
        output_moves(moves, count, || ask(solver, sum, |solver, sum| solver.undominated_moves(sum, player)))
    })
}

/// The greatest k whose game on `scale` is at most `sum`, and the least k whose
/// game is at least `sum`. INT64_MIN stands for a bound below the whole scale,
/// and INT64_MAX for one above it. `exponent` is at most 64, and counts only on
/// the scale of numbers.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_bounds(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    scale: MaybeUninit<sumsolve_scale>,
    exponent: u32,
    lower: Option<&mut MaybeUninit<i64>>,
    upper: Option<&mut MaybeUninit<i64>>,
) -> sumsolve_status {
    guard(|| {
        use sumsolve_scale::*;
        let (lower, upper) = (required(lower, "lower")?, required(upper, "upper")?);
        if exponent > 64 {
            return Err(Error::new(ErrorKind::InvalidArgument, "the exponent may be at most 64").into());
        }
        let numbers = Scale::Numbers(Dyadic::new(1, 1 << exponent)?);
        let scales = [
            (SUMSOLVE_SCALE_NUMBERS, numbers),
            (SUMSOLVE_SCALE_UPS, Scale::Ups),
            (SUMSOLVE_SCALE_UPS_STAR, Scale::UpsStar),
        ];
        let scale = choice(scale, "sumsolve_scale", &scales)?;
        let bounds = ask(solver, sum, |solver, sum| solver.bounds(sum, scale))?;
        for (output, bound) in [(lower, bounds.lower), (upper, bounds.upper)] {
            output.write(match bound {
                Bound::NegativeInfinity => i64::MIN,
                Bound::At(k) => k,
                Bound::Infinity => i64::MAX,
            });
        }
        Ok(())
    })
}

/// The simplest equal game that the engine finds with a fixed amount of work:
/// one "game" expression for all that it could learn, then the parts that it
/// could not.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_simplest_equal(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    simplest: Option<&mut MaybeUninit<Box<sumsolve_sum>>>,
) -> sumsolve_status {
    guard(|| output(simplest, "simplest", || new_sum(ask(solver, sum, Solver::simplest_equal)?)))
}

/// The canonical form in CGSuite's notation, which sumsolve_game_from_form
/// reads, and its number of stops. `stops` may be NULL.
///
/// Gives SUMSOLVE_ERROR_TOO_LARGE if this form, or one on the way to it, has
/// more than `max_size` leaves. 0 means the default of 10000.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_canonical_form(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    max_size: u64,
    text: Option<&mut MaybeUninit<*mut c_char>>,
    stops: Option<&mut MaybeUninit<u64>>,
) -> sumsolve_status {
    guard(|| {
        output_form(text, stops, || ask(solver, sum, |solver, sum| solver.canonical_form(sum, size_limit(max_size))))
    })
}

pub(super) fn size_limit(max_size: u64) -> u64 {
    if max_size == 0 { CanonicalForm::DEFAULT_MAX_SIZE } else { max_size }
}

pub(super) fn output_form(
    text: Option<&mut MaybeUninit<*mut c_char>>,
    stops: Option<&mut MaybeUninit<u64>>,
    form: impl FnOnce() -> Result<CanonicalForm>,
) -> Result<()> {
    output(text, "text", || {
        let form = form()?;
        let text = owned_string(form.to_string())?;
        stops.map(|stops| stops.write(form.stops()));
        Ok(text)
    })
}
