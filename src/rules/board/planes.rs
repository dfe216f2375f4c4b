//! A board game's rules on cells, from its rules on bitboards.

use super::{BLOCKED, Board, Cell, EMPTY, LEFT, RIGHT};
use crate::error::Result;
use crate::rules::grid::{Bits, Bitset, GridRules, Picture, Planes, Wide};
use crate::rules::parts::Parts;
use crate::rules::ply::Ply;
use crate::value::Player;

/// For each plane, what may stand on its cells.
type Contents<'c> = &'c [&'c [Cell]];

/// The members of a [`BoardGame`](super::BoardGame) that follow from its [`GridRules`], given each plane's contents.
macro_rules! by_planes {
    ($rules:ty: $($contents:expr),+) => {
        fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
            <$rules as GridRules>::moves(&board.picture::<$rules, $crate::rules::grid::Wide>(&[$(&$contents),+]), player, out)
        }

        fn play(board: &mut Board, player: Player, step: Ply) {
            board.play::<$rules>(&[$(&$contents),+], player, step);
        }

        fn split(board: &Board) -> Option<Vec<Board>> {
            Some(board.split::<$rules>(&[$(&$contents),+]))
        }

        fn parts(board: &Board, out: &mut Parts) -> Result<()> {
            $crate::rules::grid::by_width!(board.cells.len(), B => board.picture::<$rules, B>(&[$(&$contents),+]).add_to(out))
        }
    };
}
pub(crate) use by_planes;

/// What stands on a cell that is in just those planes.
fn held(contents: Contents, is_in: impl Fn(usize) -> bool) -> Cell {
    let fits = |cell: &Cell| (0..contents.len()).all(|plane| contents[plane].contains(cell) == is_in(plane));
    [EMPTY, BLOCKED, LEFT].into_iter().find(fits).unwrap_or(RIGHT)
}

impl Board {
    #[inline]
    pub fn picture<G: GridRules, B: Bits>(&self, contents: Contents) -> Picture<G, B> {
        let plane =
            |at: usize| self.plane(|cell| contents[at].iter().fold(false, |is_in, &held| is_in | (held == cell)));
        Picture::new(self.shape(), Planes::from_fn(contents.len(), plane))
    }

    pub fn play<G: GridRules>(&mut self, contents: Contents, player: Player, step: Ply) {
        let mut picture = self.picture::<G, Wide>(contents);
        let before = picture.planes.clone();
        G::play(&mut picture, player, step);
        for (old, new) in before.as_ref().iter().zip(picture.planes.as_ref()) {
            for cell in old.minus(new).or(&new.minus(old)).cells() {
                self.cells[cell] = held(contents, |plane| picture.planes.as_ref()[plane].has(cell));
            }
        }
    }

    pub fn split<G: GridRules>(&self, contents: Contents) -> Vec<Self> {
        self.regions(G::STEPS, held(contents, |_| false))
    }
}

impl<G: GridRules, B: Bits> Picture<G, B> {
    /// [`BoardGame::parts`](super::BoardGame::parts) of the board that this shows.
    pub fn add_to(self, out: &mut Parts) -> Result<()> {
        out.set_rules(crate::rules::grid::rules::<G>());
        G::add(self, out)
    }
}
