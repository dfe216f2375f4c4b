//! The canonical forms of small games. Millions of tiles have only thousands of values, less their means.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use crate::error::Result;
use crate::rules::key::audited;
use crate::value::{Dyadic, Trajectory};

/// Means and stops are whole multiples of this part of a move. A game that needs finer ones gets no value.
pub(super) const MOVE: i32 = 1 << UNIT_BITS;
const UNIT_BITS: u32 = 7;

/// No mean or stop is further from 0, so that sums of a few hundred cannot overflow.
const FURTHEST: i32 = 1 << 20;

/// What Left gains counts up, and what Right gains down.
pub(super) const SIGNS: [i32; 2] = [1, -1];

/// A game: a number plus a form of mean 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Value {
    pub mean: i32,
    /// Form 0 is the game 0. No other is equal to a number.
    pub form: u32,
}

impl Value {
    /// The greatest number with a value that is at most this one.
    pub fn below(number: Dyadic) -> Option<Self> {
        let mean = (number.units() >> (64 - UNIT_BITS)).min(FURTHEST.into());
        (mean >= (-FURTHEST).into()).then_some(Self { mean: mean as i32, form: 0 })
    }

    pub fn exactly(number: Dyadic) -> Option<Self> {
        Self::below(number).filter(|value| dyadic(value.mean) == Ok(number))
    }

    #[inline(always)]
    pub fn plus(self, number: i32) -> Self {
        Self { mean: self.mean + number, ..self }
    }
}

fn dyadic(number: i32) -> Result<Dyadic> {
    Dyadic::from_units(i128::from(number) << (64 - UNIT_BITS))
}

/// Each side's options, of which none dominates another.
pub(super) type Options = [SmallVec<[Value; 8]>; 2];

#[derive(Clone, Default)]
struct Form {
    /// The left and the right stop.
    stops: [i32; 2],
    /// At least the temperature.
    heat: i32,
    options: [Range<u32>; 2],
}

pub(super) struct Values {
    forms: Vec<Form>,
    /// The left walls of each form and of its negative. They count only from temperature 0 upwards.
    walls: Vec<[Trajectory; 2]>,
    options: Vec<Value>,
    by_options: FxHashMap<u128, Option<Value>>,
    sums: FxHashMap<[u32; 2], Option<Value>>,
    /// Whether one form is at most another plus a number.
    order: FxHashMap<(u32, u32, i32), bool>,
    /// The work since it was last taken.
    pub work: usize,
}

impl Default for Values {
    fn default() -> Self {
        let (mast, (options, by_options, sums, order)) = (Trajectory::vertical(Dyadic::ZERO), Default::default());
        let (forms, walls) = (vec![Form::default()], vec![[mast.clone(), mast]]);
        Self { forms, walls, options, by_options, sums, order, work: 0 }
    }
}

impl Values {
    pub fn bytes(&self) -> usize {
        self.forms.capacity() * (size_of::<Form>() + size_of::<[Trajectory; 2]>())
            + self.options.capacity() * size_of::<Value>()
            + 40 * self.by_options.capacity()
            + 24 * (self.sums.capacity() + self.order.capacity())
    }

    #[inline(always)]
    pub fn heat(&self, form: u32) -> i32 {
        self.forms[form as usize].heat
    }

    #[inline(always)]
    pub fn options(&self, form: u32, side: usize) -> &[Value] {
        let Range { start, end } = self.forms[form as usize].options[side];
        &self.options[start as usize..end as usize]
    }

    #[inline(always)]
    fn stop(&self, game: Value, side: usize) -> i32 {
        game.mean + self.forms[game.form as usize].stops[side]
    }

    /// Whether `side` likes `a` no better than `b` in any sum.
    #[inline(always)]
    fn is_no_better(&mut self, a: Value, b: Value, side: usize) -> bool {
        let (a, b) = if side == 0 { (a, b) } else { (b, a) };
        // Means and stops keep the order of games.
        if a.form == b.form || a.mean > b.mean {
            return a.mean <= b.mean;
        }
        let [a_stops, b_stops] = [a, b].map(|game| [self.stop(game, 0), self.stop(game, 1)]);
        a_stops[0] < b_stops[1] || a_stops[0] <= b_stops[0] && a_stops[1] <= b_stops[1] && self.is_at_most(a, b)
    }

    /// A ≤ B unless A has a Left option ≥ B, or B a Right option ≤ A. One of the two is no number, so the other's moves
    /// need no look if it is one (number avoidance).
    fn is_at_most(&mut self, a: Value, b: Value) -> bool {
        let key = (a.form, b.form, b.mean - a.mean);
        if let Some(&known) = self.order.get(&key) {
            return known;
        }
        let is_refuted = [(a, b), (b, a)].into_iter().enumerate().any(|(side, (own, other))| {
            (self.forms[own.form as usize].options[side].clone())
                .any(|at| self.is_no_better(other, self.options[at as usize].plus(own.mean), side))
        });
        self.work += 2;
        self.order.insert(key, !is_refuted);
        !is_refuted
    }

    /// Adds an option unless it is dominated, and drops those that it dominates.
    #[inline]
    pub fn offer(&mut self, options: &mut Options, side: usize, option: Value) {
        if !options[side].iter().any(|&kept| self.is_no_better(option, kept, side)) {
            options[side].retain(|kept| !self.is_no_better(*kept, option, side));
            options[side].push(option);
        }
    }

    #[inline(always)]
    pub fn sum(&mut self, a: Value, b: Value) -> Option<Value> {
        let forms = [a.form.min(b.form), a.form.max(b.form)];
        let sum = if forms[0] == 0 { Value { mean: 0, form: forms[1] } } else { self.sum_of_forms(forms)? };
        Some(sum.plus(a.mean + b.mean)).filter(|sum| sum.mean.abs() <= FURTHEST)
    }

    fn sum_of_forms(&mut self, forms: [u32; 2]) -> Option<Value> {
        if let Some(&known) = self.sums.get(&forms) {
            return known;
        }
        let mut options = Options::default();
        for (side, own) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            for at in self.forms[forms[own] as usize].options[side].clone() {
                let option = self.sum(self.options[at as usize], Value { mean: 0, form: forms[1 - own] })?;
                self.offer(&mut options, side, option);
                self.work += 1;
            }
        }
        let sum = self.game(&options);
        self.sums.insert(forms, sum);
        sum
    }

    /// The game with these options.
    pub fn game(&mut self, options: &Options) -> Option<Value> {
        let key = key(options);
        if let Some(&known) = self.by_options.get(&key) {
            return known;
        }
        // A number fits if no Left option is at least it, and no Right option at most.
        let [(left_stop, least), (right_stop, most)] = [0, 1].map(|side| {
            let stops = options[side].iter().map(|&option| SIGNS[side] * self.stop(option, 1 - side));
            let stop = Value { mean: SIGNS[side] * stops.max().unwrap_or(-2 * FURTHEST), form: 0 };
            let is_reached = options[side].iter().any(|&option| self.is_no_better(stop, option, side));
            (stop.mean, stop.mean + SIGNS[side] * i32::from(is_reached))
        });
        let game = match least <= most {
            true => Some(Value { mean: simplest(least, most), form: 0 }),
            false if left_stop < right_stop || left_stop > FURTHEST || right_stop < -FURTHEST => None,
            false => self.reduced(options.clone(), [left_stop, right_stop]),
        };
        self.work += 4;
        self.by_options.insert(key, game);
        game
    }

    /// The game with these options and stops, which is no number.
    fn reduced(&mut self, mut options: Options, stops: [i32; 2]) -> Option<Value> {
        let (mean, temperature, walls) = self.thermograph(&options).ok()??;
        let (mean, heat) = (Value::exactly(mean)?.mean, -Value::below(-temperature)?.mean);
        // Number translation.
        options.iter_mut().flatten().for_each(|option| option.mean -= mean);
        let first_key = key(&options);
        if let Some(&known) = self.by_options.get(&first_key) {
            return known.map(|known| known.plus(mean));
        }
        let game = Value { mean: 0, form: self.forms.len() as u32 };
        self.forms.push(Form { stops: stops.map(|stop| stop - mean), heat, ..Form::default() });
        self.walls.push(walls);
        self.set_options(game.form, &options);
        let mut bypassed = Options::default();
        for (side, mut open) in options.into_iter().enumerate() {
            while let Some(option) = open.pop() {
                // An option that is reversible through a number is just dropped, as the game is none.
                let mut replies = self.forms[option.form as usize].options[1 - side].clone();
                let reply = |values: &Self, at: u32| values.options[at as usize].plus(option.mean);
                match replies.find(|&at| self.is_no_better(reply(self, at), game, side)).map(|at| reply(self, at)) {
                    Some(reply) => open.extend(self.options(reply.form, side).iter().map(|it| it.plus(reply.mean))),
                    None => self.offer(&mut bypassed, side, option),
                }
                self.work += 8;
            }
        }
        let last_key = key(&bypassed);
        if last_key != first_key {
            self.set_options(game.form, &bypassed);
        }
        let game = *self.by_options.entry(last_key).or_insert(Some(game));
        self.by_options.insert(first_key, game);
        game.map(|game| game.plus(mean))
    }

    fn set_options(&mut self, form: u32, options: &Options) {
        for (range, options) in self.forms[form as usize].options.iter_mut().zip(options) {
            *range = self.options.len() as u32..(self.options.len() + options.len()) as u32;
            self.options.extend_from_slice(options);
        }
    }

    /// The mean and the temperature of a game that is no number, and its walls less that mean.
    fn thermograph(&self, options: &Options) -> Result<Option<(Dyadic, Dyadic, [Trajectory; 2])>> {
        let mut scaffolds = [None, None];
        for (side, scaffold) in scaffolds.iter_mut().enumerate() {
            for option in &options[side] {
                let wall = self.walls[option.form as usize][1 - side].shifted(dyadic(-SIGNS[side] * option.mean)?)?;
                Trajectory::raise(scaffold, wall.taxed()?)?;
            }
        }
        let [Some(left), Some(right)] = scaffolds else { return Ok(None) };
        let Some(temperature) = left.meeting(&right)?.max(Some(Dyadic::ZERO)) else { return Ok(None) };
        let mean = left.at(temperature)?;
        Ok(Some((
            mean,
            temperature,
            [left.frozen(temperature).shifted(-mean)?, right.frozen(temperature).shifted(mean)?],
        )))
    }
}

/// The same in any order of the options: the sum of a hash of each.
fn key(options: &Options) -> u128 {
    let names = || (0..2).flat_map(|side| options[side].iter().map(move |it| [side as u32, it.form, it.mean as u32]));
    let key = names().map(|name| xxh3_128(bytemuck::cast_slice(&name))).fold(0, u128::wrapping_add);
    audited("forms of tiles", key, || std::collections::BTreeSet::from_iter(names()))
}

/// The simplest number from `least` to `most`.
fn simplest(least: i32, most: i32) -> i32 {
    if most < 0 {
        return -simplest(-most, -least);
    }
    let multiples = (0..=UNIT_BITS).rev().map(|bits| ((least.max(0) + (1 << bits) - 1) >> bits) << bits);
    multiples.into_iter().find(|&number| number <= most).unwrap_or(least)
}
