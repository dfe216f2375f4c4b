//! Generalised King Dirt: place a king from a reserve, or step with one and block the cell it left.

use super::territory::{self, Army};
use crate::error::Result;
use crate::rules::board::{BLOCKED, Board, BoardGame, EMPTY, Layout, Rows, piece_of};
use crate::rules::grid::{Bits, Direction, GridRules, Picture, QUEEN, Symmetry, Wide, by_width};
use crate::rules::parts::{Candidate, Mode, ONE_MOVE, Parts};
use crate::rules::ply::{Ply, for_player};
use crate::rules::scanner::Scanner;
use crate::value::{Exact, Player};

/// A board's parameters are Left's reserve, Right's, and 1 if placing is compulsory.
pub(crate) struct KingDirt;

type Region<B> = Picture<KingDirt, B>;
type Parameters = [u32; 3];

const FIELD: usize = 24;

fn pack(parameters: &[u32]) -> u64 {
    parameters.iter().rev().fold(0, |tag, &parameter| tag << FIELD | u64::from(parameter))
}

fn unpack(tag: u64) -> Parameters {
    std::array::from_fn(|index| (tag >> (FIELD * index) & u64::low(FIELD)) as u32)
}

/// No more kings can be placed than there are empty cells, and then no placing can be compulsory.
fn cap(parameters: &mut [u32], empty: u32) {
    parameters[..2].iter_mut().for_each(|reserve| *reserve = empty.min(*reserve));
    parameters[2] *= u32::from(parameters[..2] != [0, 0]);
}

fn cap_board(board: &mut Board) {
    cap(&mut board.parameters, board.cells.iter().filter(|&&cell| cell == EMPTY).count() as u32);
}

fn picture<B: Bits>(board: &Board) -> Region<B> {
    Picture { tag: pack(&board.parameters), ..Picture::new(board.shape(), board.open_and_pieces()) }
}

impl BoardGame for KingDirt {
    const NAME: &str = "gen_king_dirt";
    const LAYOUT: Layout = Layout::Grid;
    const ALPHABET: &str = "XO.#";
    const PARAMETERS: usize = 3;
    const REPEATS: Option<Symmetry> = Some(Symmetry::Square);

    fn read(scanner: &mut Scanner) -> Result<Board> {
        let parameters = vec![
            scanner.parameter("Black's reserve", 0, i32::MAX, ',')?,
            scanner.parameter("White's reserve", 0, i32::MAX, ',')?,
            scanner.parameter("the flag for compulsory placing", 0, 1, ':')?,
        ];
        let mut board = Rows::read_after(parameters, scanner, Self::LAYOUT, Self::ALPHABET)?;
        cap_board(&mut board);
        Ok(board)
    }

    fn moves(board: &Board, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        <Self as GridRules>::moves(&picture::<Wide>(board), player, out)
    }

    fn play(board: &mut Board, player: Player, step: Ply) {
        if step.from == step.to {
            board.cells[step.to] = piece_of(player);
            board.parameters[player.index()] -= 1;
        } else {
            board.shift_piece(step, BLOCKED);
        }
        cap_board(board);
    }

    fn negate(board: &mut Board) {
        board.swap_colours();
        board.parameters.swap(0, 1);
    }

    /// Regions share a reserve while it lasts.
    fn split(board: &Board) -> Option<Vec<Board>> {
        (pack(&board.parameters) == 0).then(|| board.regions(&QUEEN, BLOCKED))
    }

    fn parts(board: &Board, out: &mut Parts) -> Result<()> {
        by_width!(board.cells.len(), B => picture::<B>(board).add_to(out))
    }
}

impl GridRules for KingDirt {
    const ENCODING: &str = Self::NAME;
    const STEPS: &[Direction] = &QUEEN;
    /// The tag holds the parameters.
    const TAGGED: bool = true;
    type Planes<B: Bits> = Army<B>;

    fn swap_colours<B: Bits>(army: &mut Army<B>, tag: &mut u64) {
        army.swap(1, 2);
        let [left, right, compulsory] = unpack(*tag);
        *tag = pack(&[right, left, compulsory]);
    }

    fn moves<B: Bits>(region: &Region<B>, player: Player, out: &mut Vec<Candidate>) -> Result<()> {
        let (empty, parameters) = (territory::empty(&region.planes), unpack(region.tag));
        let can_place = parameters[player.index()] > 0;
        if can_place {
            out.extend(empty.cells().map(|cell| Ply::at(cell).candidate()));
        }
        if !can_place || parameters[2] == 0 {
            for from in region.planes[1 + player.index()].cells() {
                let targets = QUEEN.iter().filter_map(|&direction| region.frame.step(from, direction, &empty));
                out.extend(targets.map(|to| Ply::new(from, to).candidate()));
            }
        }
        Ok(())
    }

    fn play<B: Bits>(region: &mut Region<B>, player: Player, step: Ply) {
        if step.from == step.to {
            region.tag -= 1 << (FIELD * player.index());
        } else {
            region.planes.iter_mut().for_each(|plane| plane.remove(step.from));
        }
        region.planes[1 + player.index()].insert(step.to);
    }

    /// No cell ever becomes empty, so a king without an empty neighbour is a wall. Without a reserve, so is a cell that no
    /// king can reach.
    #[inline(always)]
    fn live<B: Bits>(board: &Region<B>) -> Option<B> {
        let empty = territory::empty(&board.planes);
        let kings = board.support().minus(&empty).and(&board.frame.around(&empty, &QUEEN));
        Some(if Self::is_tied(board) { kings.or(&empty) } else { board.frame.flood(&kings, &empty, &QUEEN) })
    }

    #[inline(always)]
    fn is_tied<B: Bits>(board: &Region<B>) -> bool {
        unpack(board.tag)[..2] != [0, 0]
    }

    #[inline(always)]
    fn count_moves<B: Bits>(region: &Region<B>, player: Player) -> Option<i32> {
        let empty = territory::empty(&region.planes);
        let steps = region.frame.around(&region.planes[1 + player.index()], &QUEEN).and(&empty);
        Some(steps.score() + if unpack(region.tag)[player.index()] > 0 { empty.score() } else { 0 })
    }

    fn add<B: Bits>(board: Region<B>, out: &mut Parts) -> Result<()> {
        let mut board = board.within(&Self::live(&board).unwrap_or_default());
        let empty = territory::empty(&board.planes);
        let mut parameters = unpack(board.tag);
        cap(&mut parameters, empty.count());
        board.tag = pack(&parameters);
        if !Self::is_tied(&board) {
            return board.add_regions(out);
        }
        board.push(empty.count(), out);
        Ok(())
    }

    fn add_region<B: Bits>(mut region: Region<B>, out: &mut Parts) -> Result<()> {
        let empty = territory::empty(&region.planes);
        if empty == *region.support() {
            return Ok(());
        }
        if out.mode().is_impartial() {
            territory::forget_colours(&mut region.planes);
        } else if out.mode() == Mode::Partisan
            && let Some(owner) = territory::owner(&region.planes)
            && territory::plod(&region.frame, &region.planes[1 + owner.index()], &empty).0 == empty.score()
        {
            return out.add(Exact::integer(for_player(owner, empty.score())));
        }
        region.push(empty.count(), out);
        Ok(())
    }

    fn lower_bound<B: Bits>(region: &Region<B>, player: Player) -> Option<i32> {
        (!Self::is_tied(region)).then(|| territory::lower_bound(&region.frame, &region.planes, player))
    }

    fn estimate<B: Bits>(region: &Region<B>) -> i32 {
        let [left, right, _] = unpack(region.tag).map(|reserve| reserve as i32);
        territory::king_lead(&region.frame, &region.planes) * ONE_MOVE / 2 + (left - right) * 2 * ONE_MOVE
    }
}
