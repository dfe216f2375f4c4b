//! The regions of an engine's board, with what is known of each.

use crate::api::{Board, Form, Region, Solver};
use crate::engine::LowerBound;
use crate::error::Result;
use crate::rules::Parts;
use crate::rules::lanes::Width;

/// A region of up to so many cells is learned when it is first met, if so much work is enough: about 0.1 ms.
const LEARNED_CELLS: u32 = 10;
const LEARNING_WORK: u64 = 3000;

/// A solver forgets its regions when they are so many.
const MOST_REMEMBERED: usize = 1 << 14;

impl Solver {
    /// Replaces `regions` by those of the board. Their sum is the board, so their bounds add up to bounds on it.
    ///
    /// It is meant for an evaluation, and ignores the limits. A small region is learned when it is first met, within about
    /// 0.1 ms. A large one has the bounds that counting gives. A region that this solver has met costs one look-up.
    ///
    /// ```
    /// use sumsolve::{Board, Game, Solver};
    ///
    /// let (board, mut regions) = (Board::from_game(&Game::parse("domineering", "..#.|..#.")?)?, Vec::new());
    /// Solver::new().regions(&board, &mut regions)?;
    /// let found = Vec::from_iter(regions.iter().map(|it| (it.cells, it.mean, it.temperature)));
    /// assert_eq!(found, [(0x33, Some(0.0), Some(1.0)), (0x88, Some(1.0), Some(0.0))]);
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// A user's ruleset failed.
    pub fn regions(&mut self, board: &Board, regions: &mut Vec<Region>) -> Result<()> {
        regions.clear();
        let mut failure = Ok(());
        let is_split = match &board.form {
            Form::Plain(_) => None,
            Form::Tuned(bits, _) => bits.regions(&mut |cells, key, write| {
                let known = self
                    .regions
                    .get(&key)
                    .copied()
                    .map_or_else(|| self.region(board, cells.len(), Some(key), write), Ok);
                match known {
                    Ok(known) => regions.push(Region { cells: cells.bits(), ..known }),
                    Err(error) => failure = Err(error),
                }
            }),
        };
        if is_split.is_none() {
            let game = board.game();
            regions.push(self.region(board, u32::MAX, None, &|out| game.position().parts(out))?);
        }
        failure
    }

    fn region(
        &mut self,
        board: &Board,
        cells: u32,
        key: Option<u128>,
        write: &dyn Fn(&mut Parts) -> Result<()>,
    ) -> Result<Region> {
        let learning = if cells <= LEARNED_CELLS { LEARNING_WORK } else { 0 };
        let bounds = self.consult(board.kernels, |worker| worker.bounds_of(write, learning))?;
        let region = Region::new(0, bounds.unwrap_or([LowerBound::UNKNOWN; 2]));
        if self.regions.len() == MOST_REMEMBERED {
            self.regions.clear();
        }
        self.regions.extend(key.map(|key| (key, region)));
        Ok(region)
    }
}
