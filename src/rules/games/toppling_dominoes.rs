//! Toppling Dominoes: push one of your dominoes, or a grey one, and all on that side fall with it.

use crate::error::Result;
use crate::rules::board::{Board, BoardGame, LEFT, Layout, RIGHT};
use crate::rules::grid::{Bits, GridRules, Picture, Wide, by_width};
use crate::rules::parts::{Candidate, Mode, ONE_MOVE, Parts};
use crate::rules::ply::Ply;
use crate::value::{Exact, Player};

/// A step's extra field is 0 for a push to the left and 1 for a push to the right.
pub(crate) struct TopplingDominoes;

type Row<B> = Picture<TopplingDominoes, B>;

fn planes<B: Bits>(board: &Board) -> [B; 3] {
    [B::low(board.columns), board.plane(|cell| cell == LEFT), board.plane(|cell| cell == RIGHT)]
}

fn pushable<B: Bits>(row: &Row<B>, player: Player) -> B {
    row.support().minus(&row.planes[1 + player.opponent().index()])
}

impl BoardGame for TopplingDominoes {
    const NAME: &str = "toppling_dominoes";
    const LAYOUT: Layout = Layout::Strip;
    const ALPHABET: &str = "XO#";

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        <Self as GridRules>::moves(&Picture::new(board.shape(), planes::<Wide>(board)), player, out)
    }

    fn play(board: &mut Board, _: Player, step: Ply) {
        *board = board.strip(if step.extra == 0 { &board.cells[step.to + 1..] } else { &board.cells[..step.to] });
    }

    fn move_text(board: &Board, _: Player, step: Ply) -> String {
        board.cell_name(Layout::Strip, step.to) + ["L", "R"][step.extra]
    }

    fn split(_: &Board) -> Option<Vec<Board>> {
        None
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        by_width!(board.cells.len(), B => Picture::<Self, B>::new(board.shape(), planes(board)).add_to(out))
    }
}

impl GridRules for TopplingDominoes {
    const ENCODING: &str = Self::NAME;
    const IS_STRIP: bool = true;
    /// All dominoes, Left's and Right's.
    type Planes<B: Bits> = [B; 3];

    fn moves<B: Bits>(row: &Row<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let pushes = |domino| [0, 1].map(|extra| Ply { extra, ..Ply::at(domino) }.candidate());
        out.extend(pushable(row, player).cells().flat_map(pushes));
        Ok(())
    }

    fn play<B: Bits>(row: &mut Row<B>, _: Player, step: Ply) {
        *row = row.within(&if step.extra == 0 { row.support().minus(&B::low(step.to + 1)) } else { B::low(step.to) });
    }

    fn add<B: Bits>(row: Row<B>, out: &mut Parts) -> Result<()> {
        Self::add_region(row, out)
    }

    fn add_region<B: Bits>(row: Row<B>, out: &mut Parts) -> Result<()> {
        let [all, lefts, rights] = row.planes.each_ref().map(Bits::score);
        let by_value = !out.mode().is_misere();
        if all == 0 || by_value && (out.mode() == Mode::Impartial || lefts + rights == 0) {
            // Every shorter row is an option, as in Nim.
            return out.add(Exact::nimber(all as u32));
        }
        if by_value && (lefts == all || rights == all) {
            return out.add(Exact::integer(lefts - rights));
        }
        row.push(all as u32, out);
        Ok(())
    }

    /// Each move of his uses up a domino that he may push.
    fn lower_bound<B: Bits>(row: &Row<B>, player: Player) -> Option<i32> {
        Some(-pushable(row, player.opponent()).score())
    }

    /// A player can topple her own dominoes at either end one by one.
    fn estimate<B: Bits>(row: &Row<B>) -> i32 {
        let [left, right] = [1, 2].map(|plane| {
            let (own, others) = (&row.planes[plane], row.support().minus(&row.planes[plane]));
            if others.is_empty() {
                own.score()
            } else {
                own.minus(&B::low(others.last()).minus(&B::low(others.first()))).score()
            }
        });
        (left - right) * ONE_MOVE / 2
    }
}
