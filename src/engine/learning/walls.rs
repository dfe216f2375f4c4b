//! Walls by searches, which cut off far more than a walk through the options' thermographs can.
//!
//! All rests on this: if G ≤ H, then neither wall of G passes that of H.

use super::Learning;
use crate::engine::answer::Step;
use crate::engine::stops::right_stop;
use crate::engine::technique::Technique;
use crate::engine::terms::TermSum;
use crate::value::{Dyadic, Exact, Player, Thermograph, Trajectory};

/// In a shorter game a walk is quicker, since the thermographs of its options are soon all known.
const LEAST_HEIGHT: u32 = 10;

/// So many ups outweigh the infinitesimals of most games.
const UPS: i64 = 4;

impl Learning<'_, '_> {
    fn is_worth_searches(&self, game: &TermSum) -> bool {
        let is_tall = self.cx.terms.height(game) >= LEAST_HEIGHT || !self.cx.uses(Technique::SmallBoards);
        is_tall && !self.state.is_at_work && !game.terms.is_empty()
    }

    /// For a game and for its negative, the left stop, less an up if the game is at most that. Up to temperature 0 the walls
    /// depend on nothing else.
    pub(super) fn tops(&mut self, game: &TermSum) -> Step<Option<[Exact; 2]>> {
        if !self.is_worth_searches(game) {
            return Ok(None);
        }
        let mut tops = [Exact::ZERO; 2];
        for (game, top) in [game, &-game].into_iter().zip(&mut tops) {
            let stop = Exact::number(-right_stop(&mut |value| self.is_at_most(game, &(-value).into()))?);
            *top = Exact { ups: -i64::from(self.is_at_most(game, &stop.into())?), ..stop };
        }
        Ok(Some(tops))
    }

    /// A wall that does not pass the thermograph's on this side, and that an option's share of the scaffold does not pass.
    ///
    /// If the option is not at least H, it is at most a Left option of H, or has a Right option that is at most H. Either
    /// keeps its share below the left wall of H.
    pub(super) fn wall_above(&mut self, option: &TermSum, of: &Thermograph, side: usize) -> Step<Option<Trajectory>> {
        if !self.is_worth_searches(option) {
            return Ok(None);
        }
        let signed = |number: Dyadic| if side == 0 { number } else { -number };
        let (number, mean) = (signed(of.stop(Player::BOTH[side])), signed(of.mean()));
        for (ups, nimber) in [(UPS, 0), (0, 0), (0, 1), (-1, 0)] {
            let (game, wall) = self.greatest_with(Exact { number, ups, nimber }, mean)?;
            if wall.is_at_most(of.trajectory(side))? {
                return Ok((!self.is_at_most(&game, option)?).then_some(wall));
            }
        }
        Ok(None)
    }

    /// A game whose right wall is a mast at `mean`, and its left wall, which slants straight there from the number of `top`.
    fn greatest_with(&mut self, top: Exact, mean: Dyadic) -> Step<(TermSum, Trajectory)> {
        let heat = top.number.checked_sub(mean)?;
        let [level, threat] =
            [mean, mean.checked_sub(heat)?.checked_sub(heat)?].map(|number| Exact { number, ups: UPS, nimber: 0 });
        self.state.is_at_work = true;
        let game = match heat == Dyadic::ZERO {
            true => Ok(top.into()),
            false => self.switch(level, threat.into()).and_then(|answer| self.switch(top, answer)),
        };
        let walled = game.and_then(|game| Ok((game.clone(), self.thermograph(game)?.trajectory(0).clone())));
        self.state.is_at_work = false;
        walled
    }

    /// The learned game {`left` | `right`}, which must be hot.
    fn switch(&mut self, left: Exact, right: TermSum) -> Step<TermSum> {
        let form = [vec![left.into()], vec![right.signed(1)]];
        self.tree(&form).and_then(|tree| self.identify(&tree, &form))
    }
}
