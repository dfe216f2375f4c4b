//! The `--print-...` listings of moves and options, in MCGS's order.

use std::io::Write;

use sumsolve::notation::Command;
use sumsolve::{Game, Move, Player, Sum, SumMove};

use crate::args::Args;
use crate::failure::Failure;
use crate::input::Input;
use crate::question::move_list;
use crate::report::write_summands;
use crate::runner::Runner;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    WinningMoves,
    SumMoves,
    SubgameMoves,
    SubgameOptions,
}

const PLAYERS: [(Player, char); 2] = [(Player::Left, 'B'), (Player::Right, 'W')];

pub fn run(listing: Listing, args: &Args, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    let mut input = Input::open(args)?;
    let mut separator = "";
    while let Some(block) = input.next_block()? {
        writeln!(out, "{}Sum:", std::mem::replace(&mut separator, "\n"))?;
        write_summands(out, &block.sum)?;
        match listing {
            Listing::WinningMoves => winning_moves(&block.sum, runner, out)?,
            Listing::SumMoves => sum_moves(&block.sum, args, out)?,
            Listing::SubgameMoves | Listing::SubgameOptions => subgames(&block.sum, listing, args, out)?,
        }
        out.flush()?;
        if runner.carry_on().is_break() {
            break;
        }
    }
    Ok(())
}

fn winning_moves(sum: &Sum, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    let players: &[_] = if sum.is_impartial() { &[None] } else { &Player::BOTH.map(Some) };
    for command in players.iter().copied().map(Command::WinningMoves) {
        let (list, _) = runner.result(sum, command)?;
        writeln!(out, "{} winning moves:\n{}", command.player_name(), list.as_deref().unwrap_or("TIMEOUT"))?;
    }
    Ok(())
}

fn sum_moves(sum: &Sum, args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let repeats = sum.repeats();
    let listed = sum.games().iter().enumerate().filter(|&(index, _)| args.no_dedupe_movegen || !repeats[index]);
    let mut games = Vec::from_iter(listed);
    games.sort_by_key(|(_, game)| matches!(game.ruleset_name(), "integer_game" | "dyadic_rational"));
    writeln!(out)?;
    for (player, letter) in PLAYERS {
        let mut texts = Vec::new();
        for &(index, game) in &games {
            for mv in ordered_moves(game, player, args)? {
                texts.push(sum.move_text(SumMove { index, mv })?);
            }
        }
        writeln!(out, "{letter} sum moves:\n{}", move_list(texts))?;
    }
    Ok(())
}

fn subgames(sum: &Sum, listing: Listing, args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    for (index, game) in sum.games().iter().enumerate() {
        writeln!(out, "\nSubgame {index}: {}", game.mcgs_text())?;
        for (player, letter) in PLAYERS {
            let moves = ordered_moves(game, player, args)?;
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

fn ordered_moves(game: &Game, player: Player, args: &Args) -> sumsolve::Result<Vec<Move>> {
    let mut moves = game.moves(player)?;
    if args.no_imp_wrapper_alternate_color {
        moves.sort_by_key(|mv| mv.partisan_owner());
    }
    Ok(if args.no_pitm { moves } else { middle_out(&moves) })
}

/// The items c, c+1, c−1, c+2, ..., where c is the middle, rounded down.
pub fn middle_out<T: Copy>(items: &[T]) -> Vec<T> {
    let middle = items.len().saturating_sub(1) / 2;
    let index = |step: usize| if step % 2 == 1 { middle + step.div_ceil(2) } else { middle - step / 2 };
    (0..items.len()).map(|step| items[index(step)]).collect()
}
