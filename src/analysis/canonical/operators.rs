//! Cooling, heating, Norton's product, the ordinal sum, powers, reduced forms and incentives.

use rustc_hash::FxHashMap;

use super::CanonicalForm;
use super::arena::{Forms, Id};
use crate::analysis::bounds::{only_stop, without_infinitesimals};
use crate::analysis::positions;
use crate::api::{Solver, Sum};
use crate::engine::{Answer, Metered, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Dyadic, Exact, Operator, Player};

/// An operator that commutes with negation. It gives `base` of a form if there is one, and otherwise the game whose Left
/// options are the images of the form's, plus each of the `shifts`.
struct Recursion<'r, F> {
    base: &'r dyn Fn(&mut F, Id) -> Step<Option<Id>>,
    shifts: &'r [Id],
    images: FxHashMap<Id, Id>,
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}

/// The y for which 1:y is the positive number `x`. Its sign expansion is that of x without the first sign.
fn above_one(x: Dyadic) -> Result<Dyadic> {
    if x >= Dyadic::ONE {
        return x.checked_sub(Dyadic::ONE);
    }
    let (mut xs, mut ys) = ([Some(Dyadic::ZERO), Some(Dyadic::ONE)], [None, Some(Dyadic::ZERO)]);
    loop {
        let (middle, y) = (Dyadic::simplest_between(xs[0], xs[1])?, Dyadic::simplest_between(ys[0], ys[1])?);
        if middle == x {
            return Ok(y);
        }
        (xs[usize::from(x < middle)], ys[usize::from(x < middle)]) = (Some(middle), Some(y));
    }
}

impl Forms<'_, '_> {
    fn image(&mut self, id: Id, recursion: &mut Recursion<Self>) -> Step<Id> {
        let (form, sign) = (id.signed(id.side()), id.side());
        self.worker.tick(1)?;
        if let Some(image) = recursion.images.get(&form) {
            return Ok(image.signed(sign));
        }
        let image = match (recursion.base)(self, form)? {
            Some(image) => image,
            None => self.in_node(form.0.into(), |forms| {
                let mut options = [Vec::new(), Vec::new()];
                for (side, list) in options.iter_mut().enumerate() {
                    for option in forms.options(form.signed(side))? {
                        let image = forms.image(option, recursion)?;
                        for &shift in recursion.shifts {
                            list.push(forms.add(image, shift)?);
                        }
                    }
                }
                forms.reduce(options)
            })?,
        };
        self.check_memory(3 * size_of::<(Id, Id)>() * recursion.images.len())?;
        recursion.images.insert(form, image);
        Ok(image.signed(sign))
    }

    fn recur(&mut self, id: Id, shifts: &[Id], base: &dyn Fn(&mut Self, Id) -> Step<Option<Id>>) -> Step<Id> {
        self.image(id, &mut Recursion { base, shifts, images: FxHashMap::default() })
    }

    /// So many copies of `unit` as `id` says, if it is an integer.
    fn multiple(&mut self, id: Id, unit: Id) -> Step<Option<Id>> {
        let Some(count) = self.number(id).filter(|number| number.is_integer()).map(Dyadic::floor) else {
            return Ok(None);
        };
        let mut total = self.exact(Exact::ZERO)?;
        for bit in (0..u64::BITS - count.unsigned_abs().leading_zeros()).rev() {
            total = self.add(total, total)?;
            total = if count.unsigned_abs() >> bit & 1 == 1 { self.add(total, unit)? } else { total };
        }
        Ok(Some(total.signed(usize::from(count < 0))))
    }

    fn cool(&mut self, id: Id, by: Dyadic) -> Step<Id> {
        let tax = self.exact(Exact::number(-by))?;
        self.recur(id, &[tax], &|forms, id| {
            let thermograph = forms.thermograph(id)?;
            let is_frozen = by > thermograph.temperature();
            if is_frozen {
                forms.exact(Exact::number(thermograph.mean())).map(Some)
            } else {
                Ok((by == Dyadic::ZERO).then_some(id))
            }
        })
    }

    fn heat(&mut self, id: Id, by: Id) -> Step<Id> {
        self.recur(id, &[by], &|forms, id| Ok(forms.number(id).map(|_| id)))
    }

    /// Heating by ∗ and then dropping the stars beside numbers gives the reduced form (Calistrate; Grossman and Siegel).
    fn reduced(&mut self, id: Id) -> Step<Id> {
        let star = self.exact(Exact::nimber(1))?;
        let (heated, zero) = (self.heat(id, star)?, self.exact(Exact::ZERO)?);
        self.recur(heated, &[zero], &|forms, id| {
            let starred = forms.value(id).filter(|value| value.ups == 0 && value.nimber < 2);
            starred.map(|value| forms.exact(Exact::number(value.number))).transpose()
        })
    }

    /// The maximal incentives of these sides: Gᴸ − G for side 0, and G − Gᴿ for side 1.
    fn incentives(&mut self, id: Id, sides: &[usize]) -> Step<Vec<Id>> {
        let mut all = Vec::new();
        for game in sides.iter().map(|&side| id.signed(side)) {
            for option in self.options(game)? {
                all.push(self.add(option, -game)?);
            }
        }
        self.undominated(all)
    }

    pub(super) fn norton_multiply(&mut self, id: Id, unit: Id) -> Step<Id> {
        let shifts = self.incentives(unit, &[0, 1])?.into_iter().map(|incentive| self.add(unit, incentive));
        let shifts = shifts.collect::<Step<Vec<_>>>()?;
        self.recur(id, &shifts, &|forms, id| forms.multiple(id, unit))
    }

    /// G:H for the G that has the options `base`. A move in G takes all of H with it.
    fn ordinal_sum(&mut self, base: &[Vec<Id>; 2], top: Id, sums: &mut FxHashMap<Id, Id>) -> Step<Id> {
        self.worker.tick(1)?;
        if let Some(&known) = sums.get(&top) {
            return Ok(known);
        }
        let sum = self.in_node(top.0.into(), |forms| {
            let mut options = base.clone();
            for (side, list) in options.iter_mut().enumerate() {
                for option in forms.options(top.signed(side))? {
                    list.push(forms.ordinal_sum(base, option.signed(side), sums)?.signed(side));
                }
            }
            forms.reduce(options)
        })?;
        sums.insert(top, sum);
        Ok(sum)
    }

    fn power_sum(&mut self, game: Id, exponent: Dyadic) -> Step<Id> {
        if exponent == Dyadic::ZERO {
            return self.exact(Exact::ZERO);
        }
        let (base, top) =
            ([self.options(game)?, self.options(-game)?], self.exact(Exact::number(above_one(exponent)?))?);
        self.ordinal_sum(&base, top, &mut FxHashMap::default())
    }

    fn power(&mut self, game: Id, exponent: Dyadic) -> Step<Id> {
        let (zero, left, right) = (self.exact(Exact::ZERO)?, self.options(game)?, self.options(-game)?);
        if left != [zero] || right.len() != 1 {
            return Err(invalid("the base of Pow must have the form {0|H}").into());
        }
        let lower = self.power_sum(game, exponent.checked_sub(Dyadic::ONE)?)?;
        let right = self.add(right[0], lower)?;
        self.reduce([left, vec![right]])
    }

    /// The values of Left's options in a sum as it is written, and in its negative.
    fn written_options(&mut self, sum: &Sum) -> Step<[Vec<Id>; 2]> {
        let mut options = [Vec::new(), Vec::new()];
        for (player, list) in Player::BOTH.into_iter().zip(&mut options) {
            for (index, position) in positions(sum).enumerate() {
                for code in position.moves(player)? {
                    let after = position.play(player, code)?;
                    let games = positions(sum).enumerate().map(|(at, game)| if at == index { &*after } else { game });
                    let option = self.worker.term_sum(games)?;
                    list.push(self.of_whole(&option)?.signed(player.index()));
                    self.check_memory(size_of_val(&list[..]))?;
                }
            }
        }
        Ok(options)
    }

    pub(super) fn of_games(&mut self, sum: &Sum) -> Step<Id> {
        self.worker.term_sum(positions(sum)).and_then(|game| self.of_whole(&game))
    }

    fn apply(&mut self, sum: &Sum, operator: Operator, operands: &[&Sum], as_written: bool) -> Step<Id> {
        let operands = operands.iter().map(|operand| self.of_games(operand)).collect::<Step<Vec<_>>>()?;
        match operator {
            Operator::Cool => {
                let by = self.number(operands[0]).filter(|&by| by > -Dyadic::ONE);
                let by = by.ok_or_else(|| invalid("a game can be cooled only by a number above -1"))?;
                self.of_games(sum).and_then(|game| self.cool(game, by))
            }
            Operator::Freeze => {
                let game = self.of_games(sum)?;
                let temperature = self.thermograph(game)?.temperature();
                if temperature > Dyadic::ZERO { self.cool(game, temperature) } else { Ok(game) }
            }
            Operator::Heat => self.of_games(sum).and_then(|game| self.heat(game, operands[0])),
            Operator::Overheat => {
                let game = self.of_games(sum)?;
                self.recur(game, &operands[1..], &|forms, id| forms.multiple(id, operands[0]))
            }
            Operator::NortonMultiply => self.of_games(sum).and_then(|game| self.norton_multiply(game, operands[0])),
            Operator::OrdinalSum => {
                let base = match as_written {
                    true => self.written_options(sum)?,
                    false => self.of_games(sum).and_then(|game| Ok([self.options(game)?, self.options(-game)?]))?,
                };
                self.ordinal_sum(&base, operands[0], &mut FxHashMap::default())
            }
            Operator::Pow | Operator::PowTo => {
                let least = if operator == Operator::Pow { Dyadic::ONE } else { Dyadic::ZERO };
                let exponent = self.number(operands[0]).filter(|&exponent| exponent >= least);
                let message = || invalid(format!("the exponent of {operator:?} must be a number from {least} on"));
                let (exponent, game) = (exponent.ok_or_else(message)?, self.of_games(sum)?);
                if operator == Operator::Pow { self.power(game, exponent) } else { self.power_sum(game, exponent) }
            }
            // Infinitesimal summands make no difference, and searches tell if all the rest is close to a number.
            Operator::Reduce => {
                let game = self.worker.read_sum(positions(sum))?.partisan;
                let hot = without_infinitesimals(self.worker, game);
                match only_stop(self.worker, &hot)? {
                    Some(stop) => self.exact(Exact::number(stop)),
                    None => self.of_whole(&hot).and_then(|game| self.reduced(game)),
                }
            }
        }
    }
}

impl Solver {
    /// The canonical form of what `operator` makes of `sum` and its [operands](Operator::operands).
    ///
    /// ```
    /// use sumsolve::{CanonicalForm, Game, Operator, Solver};
    ///
    /// let (board, one) = (Game::parse("domineering", "2x2")?.into(), Game::parse("game", "1")?.into());
    /// let cooled = Solver::new().apply(&board, Operator::Cool, &[&one], CanonicalForm::DEFAULT_MAX_SIZE)?;
    /// assert_eq!(cooled.solved().unwrap().to_string(), "*");
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::canonical_form`]. [`ErrorKind::InvalidArgument`] if the operands do not suit the operator.
    pub fn apply(
        &mut self,
        sum: &Sum,
        operator: Operator,
        operands: &[&Sum],
        max_size: u64,
    ) -> Result<Answer<CanonicalForm>> {
        self.apply_to(sum, operator, operands, max_size, true)
    }

    /// [`Solver::apply`], where an ordinal sum has the canonical form for its base unless `as_written`.
    pub(crate) fn apply_to(
        &mut self,
        sum: &Sum,
        operator: Operator,
        operands: &[&Sum],
        max_size: u64,
        as_written: bool,
    ) -> Result<Answer<CanonicalForm>> {
        if operands.len() != operator.operands() {
            return Err(invalid(format!(
                "{operator:?} takes {} operands, not {}",
                operator.operands(),
                operands.len()
            )));
        }
        self.ask_forms(max_size, |forms| {
            forms.apply(sum, operator, operands, as_written).and_then(|id| forms.written(id))
        })
    }

    /// The maximal incentives in the canonical form: Gᴸ − G for Left, G − Gᴿ for Right, and of both for `None`. They
    /// are sorted by their texts.
    ///
    /// # Errors
    /// As for [`Solver::canonical_form`].
    pub fn incentives(
        &mut self,
        sum: &Sum,
        player: Option<Player>,
        max_size: u64,
    ) -> Result<Answer<Vec<CanonicalForm>>> {
        let sides = player.map_or(vec![0, 1], |player| vec![player.index()]);
        self.ask_forms(max_size, |forms| {
            let incentives = forms.of_games(sum).and_then(|game| forms.incentives(game, &sides))?;
            let mut written = incentives.into_iter().map(|id| forms.written(id)).collect::<Step<Vec<_>>>()?;
            tiny_sort::stable::sort_by(&mut written, |a, b| a.text.cmp(&b.text));
            Ok(written)
        })
    }
}
