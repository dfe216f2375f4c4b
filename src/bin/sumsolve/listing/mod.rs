//! The `--print-...` listings of moves and options, in MCGS's order.

use std::io::Write;

use sumsolve::notation::Command;
use sumsolve::{Game, Move, Player, Sum, SumMove};

use crate::common::failure::Failure;
use crate::common::input::{Inputs, Need};
use crate::common::runner::Runner;
use crate::common::text::move_list;
use crate::solve::report::write_summands;
use crate::solve::{Asker, QuestionOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Listings, once for each sum")]
pub struct ListingOptions {
    /// List each player's winning moves
    #[arg(long)]
    print_winning_moves: bool,
    /// List each player's moves in the sum
    #[arg(long)]
    print_sum_moves: bool,
    /// List the moves in each game of the sum
    #[arg(long)]
    print_subgame_moves: bool,
    /// List the positions that those moves lead to
    #[arg(long)]
    print_subgame_options: bool,
    /// List moves in board order, not from the middle outwards
    #[arg(long)]
    no_pitm: bool,
    /// In an impartial version, list Black's moves before White's
    #[arg(long)]
    no_imp_wrapper_alternate_color: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    WinningMoves,
    SumMoves,
    SubgameMoves,
    SubgameOptions,
}

const PLAYERS: [(Player, char); 2] = [(Player::Left, 'B'), (Player::Right, 'W')];

pub fn run(
    listing: Listing,
    order: &ListingOptions,
    questions: QuestionOptions,
    inputs: &Inputs,
    runner: &mut Runner,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut separator = "";
    for source in &inputs.sources {
        let mut input = inputs.open(source, Need::Block)?;
        while let Some(block) = input.next_block()? {
            writeln!(out, "{}Sum:", std::mem::replace(&mut separator, "\n"))?;
            write_summands(out, &block.sum)?;
            match listing {
                Listing::WinningMoves => winning_moves(&block.sum, Asker::new(questions, false), runner, out)?,
                Listing::SumMoves => sum_moves(&block.sum, order, questions.no_dedupe_movegen, out)?,
                Listing::SubgameMoves | Listing::SubgameOptions => subgames(&block.sum, listing, order, out)?,
            }
            out.flush()?;
            if runner.carry_on().is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn winning_moves(sum: &Sum, mut asker: Asker, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    let players: &[_] = if sum.is_impartial() { &[None] } else { &Player::BOTH.map(Some) };
    for command in players.iter().copied().map(Command::WinningMoves) {
        let (list, _) = asker.result(runner, sum, command)?;
        writeln!(out, "{} winning moves:\n{}", command.player_name(), list.as_deref().unwrap_or("TIMEOUT"))?;
    }
    Ok(())
}

fn sum_moves(sum: &Sum, order: &ListingOptions, with_repeats: bool, out: &mut impl Write) -> Result<(), Failure> {
    let repeats = sum.repeats();
    let listed = sum.games().iter().enumerate().filter(|&(index, _)| with_repeats || !repeats[index]);
    let mut games = Vec::from_iter(listed);
    games.sort_by_key(|(_, game)| matches!(game.ruleset_name(), "integer_game" | "dyadic_rational"));
    writeln!(out)?;
    for (player, letter) in PLAYERS {
        let mut texts = Vec::new();
        for &(index, game) in &games {
            for mv in ordered_moves(game, player, order)? {
                texts.push(sum.move_text(SumMove { index, mv })?);
            }
        }
        writeln!(out, "{letter} sum moves:\n{}", move_list(texts))?;
    }
    Ok(())
}

fn subgames(sum: &Sum, listing: Listing, order: &ListingOptions, out: &mut impl Write) -> Result<(), Failure> {
    for (index, game) in sum.games().iter().enumerate() {
        writeln!(out, "\nSubgame {index}: {}", game.mcgs_text())?;
        for (player, letter) in PLAYERS {
            let moves = ordered_moves(game, player, order)?;
            if listing == Listing::SubgameMoves {
                let texts = moves.into_iter().map(|mv| game.move_text(mv)).collect::<Result<Vec<_>, _>>()?;
                writeln!(out, "{letter} moves:\n{}", move_list(texts))?;
            } else {
                writeln!(out, "{letter} options:")?;
                options(game, &moves, out)?;
            }
        }
    }
    Ok(())
}

fn options(game: &Game, moves: &[Move], out: &mut impl Write) -> Result<(), Failure> {
    if moves.is_empty() {
        writeln!(out, "\t<None>")?;
    }
    for &mv in moves {
        let mut option = game.clone();
        option.play(mv)?;
        writeln!(out, "\t{}", option.mcgs_text())?;
    }
    Ok(())
}

fn ordered_moves(game: &Game, player: Player, order: &ListingOptions) -> sumsolve::Result<Vec<Move>> {
    let mut moves = game.moves(player)?;
    if order.no_imp_wrapper_alternate_color {
        moves.sort_by_key(|mv| mv.partisan_owner());
    }
    Ok(if order.no_pitm { moves } else { middle_out(&moves) })
}

/// The items c, c+1, c−1, c+2, ..., where c is the middle, rounded down.
pub fn middle_out<T: Copy>(items: &[T]) -> Vec<T> {
    let middle = items.len().saturating_sub(1) / 2;
    let index = |step: usize| if step % 2 == 1 { middle + step.div_ceil(2) } else { middle - step / 2 };
    (0..items.len()).map(|step| items[index(step)]).collect()
}
