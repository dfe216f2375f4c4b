//! Thermographs, from temperature −1 upwards.

use std::fmt;

use smallvec::SmallVec;

use super::{Dyadic, Player};
use crate::error::Result;

/// A function of the temperature, from −1 upwards, whose slope is 0 and −1 in turn.
///
/// A left wall is one. A right wall is held as the left wall of the negative game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trajectory {
    /// The value at temperature −1.
    start: Dyadic,
    /// Whether the first slope is −1.
    slanted: bool,
    /// The temperatures at which the slope changes, rising, all above −1.
    bends: SmallVec<[Dyadic; 3]>,
}

/// A point that climbs a trajectory.
struct Cursor<'a> {
    temperature: Dyadic,
    value: Dyadic,
    slanted: bool,
    bends: &'a [Dyadic],
}

impl Cursor<'_> {
    /// Climbs to `temperature`, which is not above the next bend.
    fn climb(&mut self, temperature: Dyadic) -> Result<()> {
        if self.slanted {
            self.value = self.value.checked_sub(temperature.checked_sub(self.temperature)?)?;
        }
        self.temperature = temperature;
        if self.bends.first() == Some(&temperature) {
            (self.slanted, self.bends) = (!self.slanted, &self.bends[1..]);
        }
        Ok(())
    }
}

/// The first temperature at which either cursor bends.
fn next_bend(a: &Cursor, b: &Cursor) -> Option<Dyadic> {
    a.bends.first().into_iter().chain(b.bends.first()).min().copied()
}

impl Trajectory {
    pub fn vertical(value: Dyadic) -> Self {
        Self { start: value, slanted: false, bends: SmallVec::new() }
    }

    fn cursor(&self) -> Cursor<'_> {
        Cursor { temperature: -Dyadic::ONE, value: self.start, slanted: self.slanted, bends: &self.bends }
    }

    /// The value at `temperature` ≥ −1.
    pub fn at(&self, temperature: Dyadic) -> Result<Dyadic> {
        let mut cursor = self.cursor();
        for &bend in self.bends.iter().take_while(|&&bend| bend < temperature) {
            cursor.climb(bend)?;
        }
        cursor.climb(temperature)?;
        Ok(cursor.value)
    }

    /// Whether the slope is −1 just below `temperature`.
    pub fn slants_below(&self, temperature: Dyadic) -> bool {
        self.slanted ^ (self.bends.iter().filter(|&&bend| bend < temperature).count() % 2 == 1)
    }

    /// t ↦ −f(t) − t. From the left wall of −G, this gives G's share of a left scaffold.
    pub fn taxed(&self) -> Result<Self> {
        Ok(Self { start: Dyadic::ONE.checked_sub(self.start)?, slanted: !self.slanted, bends: self.bends.clone() })
    }

    pub fn shifted(&self, by: Dyadic) -> Result<Self> {
        Ok(Self { start: self.start.checked_add(by)?, ..self.clone() })
    }

    /// The greater of the two at each temperature.
    pub fn max(&self, other: &Self) -> Result<Self> {
        let (mut a, mut b) = (self.cursor(), other.cursor());
        let mut upper = Self::vertical(self.start.max(other.start));
        let mut slanted = None;
        loop {
            if (a.value, !a.slanted) < (b.value, !b.slanted) {
                std::mem::swap(&mut a, &mut b);
            }
            match slanted.replace(a.slanted) {
                None => upper.slanted = a.slanted,
                Some(before) if before != a.slanted => upper.bends.push(a.temperature),
                Some(_) => {}
            }
            let gap = a.value.checked_sub(b.value)?;
            let crossing = (a.slanted && !b.slanted).then(|| a.temperature.checked_add(gap)).transpose()?;
            let Some(next) = next_bend(&a, &b).into_iter().chain(crossing).min() else { return Ok(upper) };
            a.climb(next)?;
            b.climb(next)?;
        }
    }

    /// Whether this is nowhere above `other`.
    pub fn is_at_most(&self, other: &Self) -> Result<bool> {
        Ok(self.start <= other.start && self.max(other)? == *other)
    }

    /// Raises a scaffold, which is `None` before the first option, to include `wall`.
    pub fn raise(scaffold: &mut Option<Self>, wall: Self) -> Result<()> {
        *scaffold = Some(match scaffold {
            Some(scaffold) => scaffold.max(&wall)?,
            None => wall,
        });
        Ok(())
    }

    /// The least temperature at which the two add up to 0 or less, if there is one.
    pub fn meeting(&self, other: &Self) -> Result<Option<Dyadic>> {
        let (mut a, mut b) = (self.cursor(), other.cursor());
        loop {
            let gap = a.value.checked_add(b.value)?;
            let rise = match (a.slanted, b.slanted) {
                _ if gap <= Dyadic::ZERO => return Ok(Some(a.temperature)),
                (true, true) => Some(gap.half()?),
                (false, false) => None,
                _ => Some(gap),
            };
            let meeting = rise.map(|rise| a.temperature.checked_add(rise)).transpose()?;
            let Some(next) = next_bend(&a, &b).into_iter().chain(meeting).min() else { return Ok(None) };
            a.climb(next)?;
            b.climb(next)?;
        }
    }

    /// This trajectory up to `temperature` > −1, and vertical from there.
    pub fn frozen(mut self, temperature: Dyadic) -> Self {
        self.bends.retain(|bend| *bend < temperature);
        if self.slants_below(temperature) {
            self.bends.push(temperature);
        }
        self
    }
}

/// A corner of a thermograph's wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    /// The wall's value.
    pub value: Dyadic,
    /// The temperature, at least −1.
    pub temperature: Dyadic,
}

/// The stops of a game cooled by each temperature from −1 upwards.
///
/// An integer is a bare mast, with temperature −1. Any other game has two walls, which meet at its
/// temperature and go on as a mast at its mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph {
    /// The left walls of the game and of its negative.
    walls: [Trajectory; 2],
    left_stop: Dyadic,
    right_stop: Dyadic,
    mean: Dyadic,
    temperature: Dyadic,
}

impl Thermograph {
    fn integer(n: Dyadic) -> Self {
        let walls = [Trajectory::vertical(n), Trajectory::vertical(-n)];
        Self { walls, left_stop: n, right_stop: n, mean: n, temperature: -Dyadic::ONE }
    }

    /// The thermograph of a game from the left scaffolds of it and of its negative, each `None` if
    /// there is no option.
    ///
    /// At −1 a right wall is the greatest integer at most its game, so a left scaffold there is the
    /// least integer that no Left option reaches. If an integer fits between the scaffolds, the game
    /// is the simplest such one (the simplicity theorem).
    pub(crate) fn from_scaffolds(scaffolds: [Option<Trajectory>; 2]) -> Result<Self> {
        let low = scaffolds[0].as_ref().map(|left| left.start);
        let high = scaffolds[1].as_ref().map(|right| -right.start);
        if let ([Some(left), Some(right)], true) = (scaffolds, low > high)
            && let Some(temperature) = left.meeting(&right)?
        {
            let walls = [left.frozen(temperature), right.frozen(temperature)];
            let (left_stop, right_stop) = (walls[0].at(Dyadic::ZERO)?, -walls[1].at(Dyadic::ZERO)?);
            return Ok(Self { mean: walls[0].at(temperature)?, walls, left_stop, right_stop, temperature });
        }
        let nearest = low.map_or(Dyadic::ZERO, |low| low.max(Dyadic::ZERO));
        Ok(Self::integer(high.map_or(nearest, |high| high.min(nearest))))
    }

    /// The left wall of the game for side 0, and of its negative for side 1.
    pub(crate) fn trajectory(&self, side: usize) -> &Trajectory {
        &self.walls[side]
    }

    /// The thermograph of the game plus an integer. Other numbers also change the walls below zero.
    pub(crate) fn shifted(&self, n: Dyadic) -> Result<Self> {
        debug_assert!(n.is_integer());
        Ok(Self {
            walls: [self.walls[0].shifted(n)?, self.walls[1].shifted(-n)?],
            left_stop: self.left_stop.checked_add(n)?,
            right_stop: self.right_stop.checked_add(n)?,
            mean: self.mean.checked_add(n)?,
            temperature: self.temperature,
        })
    }

    /// The thermograph of the negative game.
    #[must_use]
    pub fn negative(mut self) -> Self {
        self.walls.swap(0, 1);
        Self { left_stop: -self.right_stop, right_stop: -self.left_stop, mean: -self.mean, ..self }
    }

    /// The number that play reaches if `player` starts.
    pub fn stop(&self, player: Player) -> Dyadic {
        if player == Player::Left { self.left_stop } else { self.right_stop }
    }

    /// The value of the mast.
    pub fn mean(&self) -> Dyadic {
        self.mean
    }

    /// The temperature at the foot of the mast: −1 for an integer, −1/q for a reduced p/q.
    pub fn temperature(&self) -> Dyadic {
        self.temperature
    }

    /// One wall, by rising temperature: its point at −1, then each point where its slope changes.
    /// Above the last it is vertical.
    pub fn wall(&self, player: Player) -> Vec<Point> {
        let wall = &self.walls[player.index()];
        let temperatures = std::iter::once(-Dyadic::ONE).chain(wall.bends.iter().copied());
        let point = |temperature| {
            // Every corner was reached without overflow when the wall was built.
            let value = wall.at(temperature).ok()?;
            Some(Point { value: if player == Player::Left { value } else { -value }, temperature })
        };
        temperatures.filter_map(point).collect()
    }
}

/// Both walls as MCGS prints them: `L: (1, -1) (0, 0) R: (0, -1)`.
impl fmt::Display for Thermograph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, player) in [("L:", Player::Left), (" R:", Player::Right)] {
            f.write_str(label)?;
            self.wall(player).iter().try_for_each(|point| write!(f, " ({}, {})", point.value, point.temperature))?;
        }
        Ok(())
    }
}
