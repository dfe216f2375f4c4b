//! Stops and thermographs
//!
//! All numbers are exact. One whose numerator does not fit gives
//! SUMSOLVE_ERROR_OVERFLOW.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::guard::{Failure, Result, free, guard};
use super::pointer::{output, owned_string, required};
use super::questions::ask;
use super::solver::sumsolve_solver;
use super::status::sumsolve_status::{self, SUMSOLVE_ERROR_OVERFLOW};
use super::sum::sumsolve_sum;
use super::values::{sumsolve_player, to_player};
use crate::{Dyadic, Solver, Thermograph};

/// The reduced fraction numerator / 2^exponent.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_dyadic {
    /// Odd, unless the exponent is 0.
    pub numerator: i64,
    /// From 0 to 64.
    pub exponent: u32,
}

/// A corner of a thermograph's wall.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sumsolve_point {
    /// The wall's value.
    pub value: sumsolve_dyadic,
    /// At least -1.
    pub temperature: sumsolve_dyadic,
}

/// The stops of a game cooled by each temperature from -1 upwards.
pub struct sumsolve_thermograph(Thermograph);

fn dyadic(number: Dyadic) -> Result<sumsolve_dyadic> {
    let too_long = |_| Failure::new(SUMSOLVE_ERROR_OVERFLOW, format!("the numerator of {number} does not fit 64 bits"));
    let numerator = number.numerator().try_into().map_err(too_long)?;
    Ok(sumsolve_dyadic { numerator, exponent: number.denominator().ilog2() })
}

fn read(thermograph: Option<&sumsolve_thermograph>) -> Result<&Thermograph> {
    Ok(&required(thermograph, "thermograph")?.0)
}

/// The number that play reaches if `player` starts. It takes a few searches,
/// and no thermograph.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_stop(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    player: MaybeUninit<sumsolve_player>,
    stop: Option<&mut MaybeUninit<sumsolve_dyadic>>,
) -> sumsolve_status {
    guard(|| {
        let player = to_player(player)?;
        output(stop, "stop", || dyadic(ask(solver, sum, |solver, sum| solver.stop(sum, player))?))
    })
}

/// The mean.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_mean(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    mean: Option<&mut MaybeUninit<sumsolve_dyadic>>,
) -> sumsolve_status {
    guard(|| output(mean, "mean", || dyadic(ask(solver, sum, Solver::mean)?)))
}

/// The temperature: -1 for an integer, and -1/q for a reduced fraction p/q.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_temperature(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    temperature: Option<&mut MaybeUninit<sumsolve_dyadic>>,
) -> sumsolve_status {
    guard(|| output(temperature, "temperature", || dyadic(ask(solver, sum, Solver::temperature)?)))
}

/// The whole thermograph.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_solve_thermograph(
    solver: Option<&sumsolve_solver>,
    sum: Option<&sumsolve_sum>,
    thermograph: Option<&mut MaybeUninit<Box<sumsolve_thermograph>>>,
) -> sumsolve_status {
    guard(|| {
        output(thermograph, "thermograph", || {
            Ok(Box::new(sumsolve_thermograph(ask(solver, sum, Solver::thermograph)?)))
        })
    })
}

/// Frees a thermograph.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_thermograph_free(thermograph: Option<Box<sumsolve_thermograph>>) {
    free(thermograph);
}

/// The value of `player`'s wall at temperature 0.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_thermograph_stop(
    thermograph: Option<&sumsolve_thermograph>,
    player: MaybeUninit<sumsolve_player>,
    stop: Option<&mut MaybeUninit<sumsolve_dyadic>>,
) -> sumsolve_status {
    guard(|| output(stop, "stop", || dyadic(read(thermograph)?.stop(to_player(player)?))))
}

/// The foot of the mast: the game's mean and its temperature.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_thermograph_mast(
    thermograph: Option<&sumsolve_thermograph>,
    foot: Option<&mut MaybeUninit<sumsolve_point>>,
) -> sumsolve_status {
    guard(|| {
        let thermograph = read(thermograph)?;
        output(foot, "foot", || {
            Ok(sumsolve_point { value: dyadic(thermograph.mean())?, temperature: dyadic(thermograph.temperature())? })
        })
    })
}

/// The corners of `player`'s wall, by rising temperature: its point at -1, then
/// each point where its slope changes. Above the last it is vertical.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_thermograph_wall(
    thermograph: Option<&sumsolve_thermograph>,
    player: MaybeUninit<sumsolve_player>,
    points: Option<&mut MaybeUninit<*mut sumsolve_point>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| {
        let (points, count) = (required(points, "points")?, required(count, "count")?);
        let corner = |point: crate::Point| {
            Ok(sumsolve_point { value: dyadic(point.value)?, temperature: dyadic(point.temperature)? })
        };
        let wall = read(thermograph)?.wall(to_player(player)?).into_iter().map(corner).collect::<Result<Vec<_>>>()?;
        points.write(super::pointer::array(&wall)?);
        count.write(wall.len());
        Ok(())
    })
}

/// Frees an array of points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumsolve_points_free(points: *mut sumsolve_point) {
    // SAFETY: the caller gives back what the library wrote to an output, or null.
    unsafe { super::pointer::release(points) }
}

/// Both walls as MCGS prints them: "L: (1, -1) (0, 0) R: (0, -1)".
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_thermograph_text(
    thermograph: Option<&sumsolve_thermograph>,
    text: Option<&mut MaybeUninit<*mut c_char>>,
) -> sumsolve_status {
    guard(|| output(text, "text", || owned_string(read(thermograph)?.to_string())))
}

/// An SVG document with both walls, the stops and the mast.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_thermograph_svg(
    thermograph: Option<&sumsolve_thermograph>,
    svg: Option<&mut MaybeUninit<*mut c_char>>,
) -> sumsolve_status {
    guard(|| output(svg, "svg", || owned_string(read(thermograph)?.svg())))
}
