//! The games that have an in-place search, at each word size. The engine visits them, and so names none.

use super::domineering::Cram;
use super::{amazons, clobber, domineering, nogo};
use crate::rules::grid::shape_of;
use crate::rules::impartial_in_place::ImpartialVisitor;
use crate::rules::in_place::{InPlace, Visitor};
use crate::rules::lanes::{Grid, One, Two, Width, Word};
use crate::rules::parts::InPlaceGame;
use crate::value::Player;

fn read<W: Width, G: InPlace<W>>(part: &[u64], mover: Player) -> Option<Box<(Grid<W>, G)>> {
    let grid = Grid::new(shape_of(part))?;
    G::read(&grid, part, mover).map(|position| Box::new((grid, position)))
}

macro_rules! boards {
    ($($game:ident in $module:ident: $narrow:ident, $wide:ident;)*) => {
        /// A part as its game's [`InPlace`] position.
        pub(crate) enum InPlaceBoard {
            $(
                $narrow(Box<(Grid<One<Word>>, $module::Position<One<Word>>)>),
                $wide(Box<(Grid<Two<Word>>, $module::Position<Two<Word>>)>),
            )*
        }

        impl InPlaceBoard {
            /// `None` if the part is better left to the general search.
            #[inline]
            pub fn read(game: InPlaceGame, part: &[u64], mover: Player) -> Option<Self> {
                let shape = Some(shape_of(part)).filter(|shape| shape.rows > 1)?;
                match game {
                    $(
                        InPlaceGame::$game if shape.span() <= 64 => read(part, mover).map(Self::$narrow),
                        InPlaceGame::$game => read(part, mover).map(Self::$wide),
                    )*
                }
            }

            pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
                match self {
                    $(
                        Self::$narrow(board) => visitor.visit(board.0, &board.1),
                        Self::$wide(board) => visitor.visit(board.0, &board.1),
                    )*
                }
            }
        }
    };
}

boards! {
    Amazons in amazons: Amazons, WideAmazons;
    Clobber in clobber: Clobber, WideClobber;
    Domineering in domineering: Domineering, WideDomineering;
    NoGo in nogo: NoGo, WideNoGo;
}

impl InPlaceBoard {
    /// Visits a part of the game's impartial version, unless that is better left to the general search.
    pub fn visit_impartial<V: ImpartialVisitor>(game: InPlaceGame, part: &[u64], visitor: V) -> Option<V::Output> {
        let shape = (game == InPlaceGame::Domineering).then(|| Cram::shape(shape_of(part)))?;
        if let Some(grid) = Grid::<One<Word>>::new(shape) {
            return Cram::read(&grid, part).map(|cells| visitor.visit::<_, Cram>(grid, cells));
        }
        let grid = Grid::<Two<Word>>::new(shape)?;
        Cram::read(&grid, part).map(|cells| visitor.visit::<_, Cram>(grid, cells))
    }
}
