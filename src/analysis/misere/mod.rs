//! Misère play, in which the player who cannot move wins.

mod forms;
mod genus;
mod print;

use forms::{Simplifier, Use};
pub use genus::Genus;
use print::Printer;

use super::outcome::require_impartial;
use super::positions;
use crate::api::{Game, Solver, Sum, SumMove};
use crate::engine::{Answer, Halt, Metered, Step, StopReason, Technique, Worker};
use crate::error::Result;
use crate::value::{Outcome, Player};

/// The work of the first try to simplify an impartial sum, and of the last. After each, the search has this many times as much.
const FIRST_TURN: u64 = 1 << 12;
const LAST_TURN: u64 = 1 << 22;
const SEARCH_SHARE: u64 = 4;

/// If the sum is of Nim heaps only. They add as in normal play, unless no heap has two counters (Bouton).
fn nim_value_of_heaps(sum: &Sum) -> Option<u32> {
    let heaps = positions(sum).map(|position| position.nim_heaps()).collect::<Option<Vec<_>>>()?;
    let mut heaps = heaps.into_iter().flatten();
    Some(heaps.clone().fold(0, |total, heap| total ^ heap) ^ u32::from(heaps.all(|&heap| heap < 2)))
}

pub(super) fn wins(worker: &mut Worker, sum: &Sum, player: Player) -> Step<bool> {
    wins_with(&mut Simplifier::new(worker, Use::Shortcut), worker, sum, player)
}

/// An impartial sum is simplified first, if its games have so few positions that this takes less than the search.
fn wins_with(forms: &mut Simplifier, worker: &mut Worker, sum: &Sum, player: Player) -> Step<bool> {
    if let Some(value) = nim_value_of_heaps(sum) {
        return Ok(value != 0);
    }
    let search = |worker: &mut Worker| worker.misere(positions(sum), player.index());
    let mut turn = FIRST_TURN;
    while turn <= LAST_TURN && sum.is_impartial() && worker.cx.uses(Technique::Learning) {
        match worker.within(turn, |worker| forms.of_games(worker, sum)) {
            Ok(Some(total)) => return forms.wins(worker, &total),
            Ok(None) => {}
            Err(Halt::Stopped(StopReason::Memory)) => break,
            Err(halt) => return Err(halt),
        }
        if let Some(wins) = worker.within(SEARCH_SHARE * turn, search)? {
            return Ok(wins);
        }
        turn *= 4;
    }
    *forms = Simplifier::new(worker, Use::Shortcut);
    search(worker)
}

impl Solver {
    /// Whether `player` wins `sum` by starting, if the player who cannot move wins.
    ///
    /// ```
    /// use sumsolve::{Answer, Game, Player, Solver};
    ///
    /// let sum = Game::parse("nim", "1 1 1")?.into();
    /// assert_eq!(Solver::new().misere(&sum, Player::Left)?, Answer::Solved(false));
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn misere(&mut self, sum: &Sum, player: Player) -> Result<Answer<bool>> {
        self.ask(|worker| wins(worker, sum, player))
    }

    /// The outcome class under misère play.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn misere_outcome(&mut self, sum: &Sum) -> Result<Answer<Outcome>> {
        self.ask(|worker| Ok(Outcome::new(wins(worker, sum, Player::Left)?, wins(worker, sum, Player::Right)?)))
    }

    /// Every move with which `player` wins under misère play, in the order of [`Sum::moves`]. A player who cannot move
    /// wins, and has none.
    ///
    /// # Errors
    /// As for [`Solver::winning_moves`].
    pub fn misere_winning_moves(&mut self, sum: &Sum, player: Player) -> Result<Answer<Vec<SumMove>>> {
        self.ask(|worker| {
            let (mut forms, mut found) = (Simplifier::new(worker, Use::Shortcut), Vec::new());
            let moves = if wins_with(&mut forms, worker, sum, player)? { sum.moves(player)? } else { Vec::new() };
            for mv in moves {
                worker.tick(sum.games().len())?;
                if !worker.descend(|worker| wins_with(&mut forms, worker, &sum.after(mv)?, player.opponent()))? {
                    found.push(mv);
                }
            }
            Ok(found)
        })
    }

    /// The size of the Nim heap beside which an impartial sum is lost by starting, under misère play.
    ///
    /// # Errors
    /// As for [`Solver::nim_value`].
    pub fn misere_nim_value(&mut self, sum: &Sum) -> Result<Answer<u32>> {
        require_impartial(sum, "a misere nim value")?;
        self.ask(|worker| {
            if let Some(value) = nim_value_of_heaps(sum) {
                return Ok(value);
            }
            let (mut forms, mut heap) = (Simplifier::new(worker, Use::Shortcut), 0);
            loop {
                let mut beside = sum.clone();
                beside.add(Game::parse("nim", &heap.to_string())?)?;
                if !worker.descend(|worker| wins_with(&mut forms, worker, &beside, Player::Left))? {
                    return Ok(heap);
                }
                heap += 1;
            }
        })
    }

    /// The genus of an impartial sum. It takes a visit to every position.
    ///
    /// ```
    /// use sumsolve::{Game, Solver};
    ///
    /// let genus = Solver::new().genus(&Game::parse("kayles", "5")?.into())?.solved().unwrap();
    /// assert_eq!(genus.to_string(), "4^146");
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::nim_value`].
    pub fn genus(&mut self, sum: &Sum) -> Result<Answer<Genus>> {
        require_impartial(sum, "a genus")?;
        self.ask(|worker| {
            let mut forms = Simplifier::new(worker, Use::Genus);
            let total = forms.of_games(worker, sum)?;
            genus::genus(&mut forms, worker, &total, &mut Default::default())
        })
    }

    /// The misère canonical form of an impartial sum in CGSuite's notation, such as `*[2[2]321]`. Two sums have the same
    /// text exactly if either can stand for the other beside any impartial game.
    ///
    /// # Errors
    /// As for [`Solver::nim_value`]. [`ErrorKind::TooLarge`](crate::ErrorKind) if the text would name more than
    /// `max_size` heaps.
    pub fn misere_value(&mut self, sum: &Sum, max_size: u64) -> Result<Answer<String>> {
        require_impartial(sum, "a misere value")?;
        self.ask(|worker| {
            let mut forms = Simplifier::new(worker, Use::Value);
            let total = forms.of_games(worker, sum)?;
            Printer::write(&mut forms, worker, &total, max_size)
        })
    }
}
