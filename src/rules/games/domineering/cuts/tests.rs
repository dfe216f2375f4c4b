//! Cuts against the referee, with tiles of every size.

use std::sync::Arc;

use super::partition::{Choice, Partition};
use super::strands::Strands;
use super::sums::{Sum, SumSearch};
use super::tiles::Tiles;
use super::values::{MOVE, Value};
use crate::platform::Pool;
use crate::platform::Recent;
use crate::rules::tests::positions::{Random, cases};
use crate::rules::tests::referee::{Game, Referee, Side};
use crate::{Dyadic, Solver};

/// Tiles of up to so many cells are as large as any board here.
const WHOLE: u16 = 128;

struct Bench {
    tiles: Tiles,
    results: Recent<bool>,
}

fn text(lines: &[u64]) -> String {
    let columns = lines.iter().map(|line| 64 - line.leading_zeros()).max().unwrap().max(1);
    let mark = |line: u64, at| if line >> at & 1 == 1 { '.' } else { '#' };
    Vec::from_iter(lines.iter().map(|&line| String::from_iter((0..columns).map(|at| mark(line, at))))).join("|")
}

impl Bench {
    fn new() -> Self {
        let pool = Arc::new(Pool::default());
        pool.resize(256 << 20, 0, Box::new(|_| 0));
        let (tiles, results) = (Tiles::new(super::library::Library::new(&pool), &pool), Recent::new(&pool, 1 << 16));
        Self { tiles, results }
    }

    fn cut(&mut self, lines: &[u64], cells: u16, choices: &mut [Choice]) -> Sum {
        let (strands, mut sum) = (&mut Strands::default(), Sum::default());
        assert!(strands.read(lines));
        let (tick, groups) = (&mut |_| Ok(()), &mut Vec::new());
        let mut partition =
            Partition { strands, most_cells: [cells; 8], tiles: &mut self.tiles, choices, groups, tick };
        partition.add_best(&mut sum, &mut |_| {}).unwrap();
        sum
    }

    /// With numbers that make the result close, Left wins a cut only if she wins the board, and always if it is one tile.
    /// Returns how many cuts into several tiles she won.
    fn check(&mut self, lines: &[u64], sizes: &[u16]) -> usize {
        let (text, mut referee, mut won) = (text(lines), Referee::default(), 0);
        for &cells in sizes {
            let sum = self.cut(lines, cells, &mut [Choice::default(); 256]);
            for (quarters, side) in [-5, -2, 0, 1, 4].into_iter().flat_map(|quarters| [(quarters, 0), (quarters, 1)]) {
                let (quarters, mut sum) = (quarters - 4 * sum.mean / MOVE, sum.clone());
                sum.add(Value { mean: quarters * MOVE / 4, form: 0 });
                let tick = &mut |_| Ok(());
                let mut search = SumSearch { values: &self.tiles.values, results: &mut self.results, tick };
                let left_wins = search.wins(&sum, side).unwrap() == (side == 0);
                if left_wins || cells == WHOLE {
                    let games =
                        [Game::new("domineering", &text), Game::new("dyadic_rational", &format!("{quarters}/4"))];
                    let expected = referee.wins(&games, Side::BOTH[side]) == (side == 0);
                    assert_eq!(left_wins, expected, "{text} + {quarters}/4, side {side}, tiles of {cells}");
                    won += usize::from(cells != WHOLE);
                }
            }
        }
        won
    }
}

/// Cells that lie together, anywhere on a board of this size.
fn blot(random: &mut Random, [rows, columns]: [i64; 2], cells: u32) -> Vec<u64> {
    let mut lines = vec![0u64; rows as usize];
    let (mut row, mut column) = (random.pick(&[0, rows - 1]), random.pick(&[0, columns / 2, columns - 1]));
    while lines.iter().map(|line| line.count_ones()).sum::<u32>() < cells {
        lines[row as usize] |= 1 << column;
        let (down, right) = random.pick(&[(0, 1), (0, -1), (1, 0), (-1, 0)]);
        (row, column) = ((row + down).clamp(0, rows - 1), (column + right).clamp(0, columns - 1));
    }
    lines
}

#[test]
fn every_small_board_is_at_least_its_cuts() {
    let mut bench = Bench::new();
    let boards = (0..1u64 << 12).map(|cells| [cells & 15, cells >> 4 & 15, cells >> 8]);
    let won: usize = boards.map(|lines| bench.check(&lines, &[4, WHOLE])).sum();
    assert!(won > 4096, "{won}");
}

#[test]
fn random_boards_are_at_least_their_cuts() {
    let (mut random, mut bench) = (Random(51), Bench::new());
    for size in [[5, 5], [6, 4], [3, 8]].into_iter().cycle().take(cases(30)) {
        assert!(bench.check(&blot(&mut random, size, 17), &[3, 7, 11, WHOLE]) > 0);
    }
}

#[test]
fn boards_that_outgrow_a_tile_or_end_a_word_are_at_least_their_cuts() {
    let (mut random, mut bench) = (Random(52), Bench::new());
    let blots = [[2, 64], [64, 2], [9, 3]].into_iter().cycle().take(cases(12)).map(|size| blot(&mut random, size, 15));
    let long = [14, 15, 16, 17].map(|size| vec![1 | 1 << (size - 1), (1 << size) - 1, 1 << (size - 1)]);
    for lines in blots.chain(long).chain([vec![1; 6], vec![1; 7], vec![1; 9]]) {
        assert!(bench.check(&lines, &[5, 24]) > 0);
    }
    assert!(Strands::default().read(&[1; 64]) && !Strands::default().read(&[5; 33]));
}

#[test]
fn a_tile_has_the_mean_and_temperature_that_the_general_search_finds() {
    let (mut random, mut bench, mut solver) = (Random(53), Bench::new(), Solver::new());
    for size in [[4, 5], [2, 11]].into_iter().cycle().take(cases(40)) {
        let lines = blot(&mut random, size, 14);
        let game = crate::Game::parse("domineering", &text(&lines)).unwrap().into();
        let expected = solver.thermograph(&game).unwrap().solved().unwrap();
        let sum = bench.cut(&lines, WHOLE, &mut [Choice::default(); 256]);
        let found = [sum.mean, sum.heat(&bench.tiles.values)].map(|it| Dyadic::new(it.into(), MOVE as u128).unwrap());
        assert_eq!(found, [expected.mean(), expected.temperature().max(Dyadic::ZERO)], "{}", text(&lines));
    }
}

#[test]
fn the_best_cut_is_found_with_any_room_for_choices() {
    let (mut random, mut bench) = (Random(54), Bench::new());
    // No straight cut keeps both of these dominoes.
    assert_eq!(bench.cut(&[0b001, 0b101, 0b100], 2, &mut [Choice::default(); 64]).mean, 2 * MOVE);
    for _ in 0..cases(20) {
        let lines = blot(&mut random, [6, 6], 26);
        let means = [4, 7, 10].map(|cells| bench.cut(&lines, cells, &mut [Choice::default(); 1024]).mean);
        assert!(means.is_sorted(), "{}", text(&lines));
        assert_eq!(bench.cut(&lines, 7, &mut [Choice::default(); 1]).mean, means[1], "{}", text(&lines));
    }
}

#[test]
fn another_thread_reads_the_same_games_from_a_library() {
    let pool = Arc::new(Pool::default());
    pool.resize(256 << 20, 0, Box::new(|_| 0));
    let library = super::library::Library::new(&pool);
    let mut benches = [(); 2].map(|()| Bench { tiles: Tiles::new(library.clone(), &pool), ..Bench::new() });
    let boards = || (1..1 << 12).step_by(7).map(|cells: u64| [cells & 15, cells >> 4 & 15, cells >> 8]);
    boards().for_each(|lines| drop(benches[0].cut(&lines, WHOLE, &mut vec![Choice::default(); 64])));
    boards().for_each(|lines| _ = benches[1].check(&lines, &[WHOLE]));
    assert!(benches[0].tiles.work > 0 && benches[1].tiles.work == 0);
}
