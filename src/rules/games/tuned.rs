//! The games that have an in-place position of their own. The engine visits them, and so names none.

use super::bitboards::{Bitboards, WholeGame};
use super::domineering::Cram;
use super::{amazons, clobber, domineering, nogo};
use crate::rules::board::{BoardGame, is_position_of, legal_position};
use crate::rules::grid::{Shape, shape_of};
use crate::rules::kernel::impartial::ImpartialVisitor;
use crate::rules::kernel::look::Looks;
use crate::rules::kernel::provable::{Provable, ProvableVisitor, Sheet};
use crate::rules::kernel::whole::{Cells, Whole};
use crate::rules::kernel::{Plain, PlainGame, Visitor};
use crate::rules::lanes::{Grid, One, Two, Word};
use crate::rules::parts::{Mode, PartRules};
use crate::rules::position::Position;
use crate::value::Player;

type OnGrid<W, G> = Box<(Grid<W>, G)>;

/// A set of tuned games. A function that takes one as a constant has no code for the others, so a program links only those
/// that it can reach.
pub(crate) type Games = u8;

/// Whether a set may be asked about games that are not tuned.
const fn has_plain(games: Games) -> bool {
    games.count_ones() != 1
}

macro_rules! tuned {
    ($($module:ident::$game:ident, $wide:ident;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Tuned {
            $($game,)*
        }

        impl Tuned {
            pub const ALL: &[Self] = &[$(Self::$game),*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$game => <$module::$game>::NAME,)*
                }
            }

            /// `None` unless the position is a board of one of the `GAMES`, and fits.
            pub fn bitboards<const GAMES: Games>(position: &dyn Position) -> Option<Bitboards> {
                $(
                    if const { Self::$game.is_among(GAMES) } && is_position_of::<$module::$game>(position) {
                        static GAME: WholeGame = WholeGame {
                            name: <$module::$game>::NAME,
                            alphabet: <$module::$game>::ALPHABET,
                            position: legal_position::<$module::$game>,
                            looks: Looks::of::<$module::$game, $module::Position<Cells>>(),
                        };
                        return Bitboards::of(&GAME, position);
                    }
                )*
                None
            }

            #[cfg(all(test, feature = "fit"))]
            pub fn visit_whole<V: crate::rules::kernel::whole::WholeVisitor>(self, visitor: V) -> V::Output {
                match self {
                    $(Self::$game => visitor.visit::<$module::Position<Cells>>(),)*
                }
            }

            /// `None` if the board does not fit.
            pub fn visit_sheet<V: ProvableVisitor>(self, sheet: Sheet, mover: Player, visitor: V) -> Option<V::Output> {
                let shape = Shape::normal(sheet.rows, sheet.columns);
                let (wide, pieces) = (Grid::new(shape)?, sheet.pieces(shape));
                Some(match (self, Grid::<One<Word>>::new(shape)) {
                    $(
                        (Self::$game, Some(grid)) => visitor.visit(grid, $module::Position::laid(&wide, &pieces, mover)?),
                        (Self::$game, None) => visitor.visit(wide, $module::Position::laid(&wide, &pieces, mover)?),
                    )*
                })
            }

            fn serves(self, mode: Mode) -> bool {
                let misere = match self {
                    $(Self::$game => const { <$module::Position<Cells>>::TASTE.misere.is_some() },)*
                };
                mode == Mode::Partisan || mode == Mode::Misere && misere
            }

            /// `None` if the part is better left to the general search.
            #[inline]
            fn read<const GAMES: Games>(self, part: &[u64], mover: Player, is_eager: bool) -> Option<InPlaceBoard> {
                let shape = Some(shape_of(part)).filter(|shape| shape.rows > 1)?;
                match self {
                    $(
                        Self::$game if const { !Self::$game.is_among(GAMES) } => None,
                        Self::$game if shape.span() <= 64 => {
                            let grid = Grid::new(shape)?;
                            let position = $module::Position::read(&grid, part, mover, is_eager)?;
                            Some(InPlaceBoard::$game(Box::new((grid, position))))
                        }
                        Self::$game => {
                            let grid = Grid::new(shape)?;
                            let position = $module::Position::read(&grid, part, mover, is_eager)?;
                            Some(InPlaceBoard::$wide(Box::new((grid, position))))
                        }
                    )*
                }
            }
        }

        /// A part as an [`InPlace`](crate::rules::kernel::InPlace) position.
        pub(crate) enum InPlaceBoard {
            Plain(PlainBoard),
            $(
                $game(OnGrid<One<Word>, $module::Position<One<Word>>>),
                $wide(OnGrid<Two<Word>, $module::Position<Two<Word>>>),
            )*
        }

        impl InPlaceBoard {
            /// It was read among the same `GAMES`.
            pub fn visit<const GAMES: Games, V: Visitor>(self, visitor: V) -> V::Output {
                match self {
                    Self::Plain(board) if const { has_plain(GAMES) } => board.visit(visitor),
                    $(
                        Self::$game(board) if const { Tuned::$game.is_among(GAMES) } => visitor.visit(board.0, board.1),
                        Self::$wide(board) if const { Tuned::$game.is_among(GAMES) } => visitor.visit(board.0, board.1),
                    )*
                    _ => unreachable!("no board of another game is read"),
                }
            }
        }
    };
}

tuned! {
    amazons::Amazons, WideAmazons;
    clobber::Clobber, WideClobber;
    domineering::Domineering, WideDomineering;
    nogo::NoGo, WideNoGo;
}

impl InPlaceBoard {
    /// A part of `rules`, which are those of a `tuned` game if there is one. `None` if it is better left to the general
    /// search, as a small one is unless the search `is_eager`.
    #[inline]
    pub fn read<const GAMES: Games>(
        (rules, tuned, mode): (&dyn PartRules, Option<Tuned>, Mode),
        part: &[u64],
        mover: Player,
        is_eager: bool,
    ) -> Option<Self> {
        match tuned.filter(|game| game.serves(mode)) {
            Some(game) => game.read::<GAMES>(part, mover, is_eager),
            None if const { !has_plain(GAMES) } => None,
            None => PlainBoard::read((rules, tuned, mode), part, mover, is_eager).map(Self::Plain),
        }
    }
}

/// A part that is searched by its rules alone.
pub(crate) enum PlainBoard {
    Flat(Box<(PlainGame, Plain)>),
    /// Its blocks do not fit a sketch.
    ImpartialNoGo(OnGrid<One<Word>, nogo::Impartial>),
}

impl PlainBoard {
    /// As [`InPlaceBoard::read`].
    pub fn read(
        (rules, tuned, mode): (&dyn PartRules, Option<Tuned>, Mode),
        part: &[u64],
        mover: Player,
        is_eager: bool,
    ) -> Option<Self> {
        match tuned.filter(|_| mode.is_impartial()) {
            Some(game) if game.tunes_impartial() => None,
            Some(Tuned::NoGo) => {
                let grid = Grid::new(shape_of(part))?;
                let position = nogo::Position::read(&grid, part, Player::Left, is_eager)?;
                Some(Self::ImpartialNoGo(Box::new((grid, nogo::Impartial(position)))))
            }
            _ => PlainGame::of(rules, mode, part, mover, is_eager).map(|board| Self::Flat(board.into())),
        }
    }

    pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
        match self {
            Self::Flat(board) => visitor.visit(board.0, board.1),
            Self::ImpartialNoGo(board) => visitor.visit(board.0, board.1),
        }
    }
}

impl Tuned {
    pub const EVERY: Games = Games::MAX;

    /// The set of the game with this name. It is empty if that is not tuned.
    pub const fn only(name: &str) -> Games {
        let (mut games, mut at) = (0, 0);
        while at < Self::ALL.len() {
            games |= (name.as_bytes().eq_ignore_ascii_case(Self::ALL[at].name().as_bytes()) as Games) << at;
            at += 1;
        }
        games
    }

    const fn is_among(self, games: Games) -> bool {
        games >> self as u8 & 1 == 1
    }

    /// Each has one name for its positions and its parts.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name() == name)
    }

    /// Whether the game's impartial version has theory of its own, which a search of its plain rules would forgo.
    pub fn tunes_impartial(self) -> bool {
        self == Self::Domineering
    }

    /// Visits a board of the game's impartial version, if that has an in-place search.
    pub fn visit_impartial_sheet<V: ImpartialVisitor>(self, sheet: Sheet, visitor: V) -> Option<V::Output> {
        let shape = self.tunes_impartial().then(|| Cram::shape(Shape::dense(sheet.rows, sheet.columns)))?;
        Some(match Grid::<One<Word>>::new(shape) {
            Some(grid) => visitor.visit::<_, Cram>(grid, sheet.holding(shape, '.')),
            None => visitor.visit::<Cells, Cram>(Grid::new(shape)?, sheet.holding(shape, '.')),
        })
    }

    /// Visits a part of the game's impartial version, unless that is better left to the general search.
    pub fn visit_impartial<V: ImpartialVisitor>(self, part: &[u64], is_eager: bool, visitor: V) -> Option<V::Output> {
        let shape = Cram::shape(shape_of(part));
        if let Some(grid) = Grid::<One<Word>>::new(shape) {
            return Cram::read(&grid, part, is_eager).map(|cells| visitor.visit::<_, Cram>(grid, cells));
        }
        let grid = Grid::<Two<Word>>::new(shape)?;
        Cram::read(&grid, part, is_eager).map(|cells| visitor.visit::<_, Cram>(grid, cells))
    }
}
