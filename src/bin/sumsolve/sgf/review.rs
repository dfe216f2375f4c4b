//! Who wins each position of a record, from the end backwards.

use std::time::Duration;

use sumsolve::{Answer, Game, Player, Sum};

use super::record::Record;
use crate::common::runner::Runner;

/// A move from a won position to a lost one. Moves are given as by [`Record::move_texts`].
pub struct Mistake {
    pub number: usize,
    pub player: Player,
    pub played: [String; 2],
    /// `None` if none was found within the limits.
    pub winning: Option<[String; 2]>,
}

/// What is proved of the end of a game.
pub struct Review {
    /// Every position is proved from the one after this many moves on.
    pub from: usize,
    /// Who wins that position, and the last one.
    pub winners: [Player; 2],
    pub mistakes: Vec<Mistake>,
}

/// Goes back until a position is not solved within the limits. `None` if that is the last one already.
pub fn review(record: &Record, time: Option<Duration>, runner: &mut Runner) -> sumsolve::Result<Option<Review>> {
    let (mut game, mut moves) = (record.game()?, Vec::new());
    for &(mover, cells) in &record.moves {
        let mv = game.cell_move(mover, cells)?;
        game.play(mv)?;
        moves.push(mv);
    }
    let Some(last) = winner(&game, record.turn(moves.len()), time, runner)? else { return Ok(None) };
    let mut review = Review { from: moves.len(), winners: [last; 2], mistakes: Vec::new() };
    while let Some(mv) = moves.pop() {
        // A move is judged with the opponent to reply, even where the record lets its player move again.
        let (player, mut after) = (mv.player(), review.winners[0]);
        if record.turn(moves.len() + 1) == player {
            let Some(winner) = winner(&game, player.opponent(), time, runner)? else { break };
            after = winner;
        }
        game.undo()?;
        // A move to a position that she wins is itself the proof that she wins.
        if after == player {
            review.winners[0] = player;
        } else {
            let Some(winner) = winner(&game, player, time, runner)? else { break };
            if winner == player {
                let found = runner.search(|solver| solver.winning_move(&Sum::from(game.clone()), player))?;
                let winning = found.solved().flatten().map(|found| record.move_texts(&game, found.mv)).transpose()?;
                let played = record.move_texts(&game, mv)?;
                review.mistakes.push(Mistake { number: moves.len() + 1, player, played, winning });
            }
            review.winners[0] = winner;
        }
        review.from = moves.len();
    }
    review.mistakes.reverse();
    Ok(Some(review))
}

fn winner(game: &Game, mover: Player, time: Option<Duration>, runner: &mut Runner) -> sumsolve::Result<Option<Player>> {
    let wins = runner.search(|solver| {
        solver.set_time_limit(time);
        solver.solve(&Sum::from(game.clone()), mover)
    });
    wins.map(Answer::solved).map(|wins| wins.map(|wins| if wins { mover } else { mover.opponent() }))
}
