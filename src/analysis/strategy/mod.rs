//! A winning strategy for people to read: its first moves, and the reasons for what is left.

mod picture;
mod reasons;

use std::fmt;

use reasons::{Name, copying, name_of, values};
use rustc_hash::FxHashMap;

use super::outcome::wins;
use super::winning_moves::move_with_margin;
use crate::api::{Solver, Sum};
use crate::engine::{Answer, Metered, Step, Worker, metered_by};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_STRATEGY_POSITIONS;
use crate::value::Player;

/// How the winner answers each move, down to some depth. Positions that differ only by symmetry or by cells out of play are
/// merged. It prints as a numbered list.
#[derive(Clone, Debug)]
pub struct Strategy {
    winner: Player,
    starter: Player,
    /// The start, and then the positions that the loser is to move in, by depth.
    stations: Vec<Station>,
}

#[derive(Clone, Debug)]
struct Station {
    sum: Sum,
    depth: usize,
    /// Each line's moves in words, and the place of the position that it leads to.
    lines: Vec<(String, usize)>,
    /// Why the winner wins, if no line goes on.
    reason: Option<String>,
}

struct Writer<'w, 'a> {
    worker: &'w mut Worker<'a>,
    strategy: Strategy,
    places: FxHashMap<Name, usize>,
}

impl Writer<'_, '_> {
    /// Her winning move, and the place of its result. She prefers a position that she can copy in, and then a known one.
    fn reply(&mut self, sum: &Sum, depth: usize) -> Step<(String, usize)> {
        /// Among more moves than this, looking for those costs far more than the search does.
        const MOST_NAMED: usize = 256;
        let (winner, mut known) = (self.strategy.winner, None);
        let moves = sum.moves(winner)?;
        for mv in if moves.len() <= MOST_NAMED { moves } else { Vec::new() } {
            let after = sum.after(mv)?;
            let name = name_of(self.worker, &after)?;
            if copying(&name).is_some() {
                known = Some(mv);
                break;
            }
            known = known.or(self.places.contains_key(&name).then_some(mv));
        }
        let found = || move_with_margin(self.worker, sum, winner, 0)?.ok_or_else(|| Error::unproved().into());
        let mv = known.map_or_else(found, Step::Ok)?;
        Ok((format!("{winner} {}", sum.move_text(mv)?), self.place(sum.after(mv)?, depth)?))
    }

    fn place(&mut self, sum: Sum, depth: usize) -> Step<usize> {
        let stations = &mut self.strategy.stations;
        let place = *self.places.entry(name_of(self.worker, &sum)?).or_insert(stations.len());
        if place == MAX_STRATEGY_POSITIONS {
            let message = format!("a strategy has at most {MAX_STRATEGY_POSITIONS} positions; lower its depth");
            return Err(Error::new(ErrorKind::TooLarge, message).into());
        } else if place == stations.len() {
            stations.push(Station { sum, depth, lines: Vec::new(), reason: None });
        }
        Ok(place)
    }

    /// Gives a position that he is to move in its lines, or else its reason.
    fn explain(&mut self, place: usize, goes_on: bool) -> Step<()> {
        let (loser, Station { sum, depth, .. }) =
            (self.strategy.winner.opponent(), self.strategy.stations[place].clone());
        let moves = sum.moves(loser)?;
        let reason =
            if moves.is_empty() { Some(format!("{loser} has no move")) } else { copying(&name_of(self.worker, &sum)?) };
        if reason.is_some() || !goes_on {
            self.strategy.stations[place].reason = Some(reason.map_or_else(|| values(self.worker, &sum), Ok)?);
            return Ok(());
        }
        let (mut alike, mut groups) = (FxHashMap::default(), Vec::<(Sum, Vec<String>)>::new());
        for mv in moves {
            let after = sum.after(mv)?;
            let group = *alike.entry(name_of(self.worker, &after)?).or_insert(groups.len());
            groups.extend((group == groups.len()).then(|| (after, Vec::new())));
            groups[group].1.push(sum.move_text(mv)?);
        }
        for (after, texts) in groups {
            let (reply, next) = self.reply(&after, depth + 1)?;
            let likewise =
                if texts.len() > 1 { format!(" (likewise {})", texts[1..].join(" ")) } else { String::new() };
            self.strategy.stations[place].lines.push((format!("{loser} {}{likewise}, {reply}", texts[0]), next));
        }
        Ok(())
    }
}

metered_by!(Writer<'_, 'a>, worker);

impl Solver {
    /// The strategy of whoever wins when `player` starts. It answers the loser's first `depth` moves, and gives a reason in
    /// words for each position that is left.
    ///
    /// ```
    /// use sumsolve::{Player, Solver};
    ///
    /// let strategy = Solver::new().strategy(&"[nim] (3 5)".parse()?, Player::Left, 2)?.solved().unwrap();
    /// assert!(strategy.to_string().ends_with("Left wins: copy the opponent.\n"));
    /// # Ok::<(), sumsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::winning_moves`], or it has more than [`MAX_STRATEGY_POSITIONS`].
    pub fn strategy(&mut self, sum: &Sum, player: Player, depth: usize) -> Result<Answer<Strategy>> {
        self.ask(|worker| {
            let winner = if wins(worker, sum, player)? { player } else { player.opponent() };
            let strategy = Strategy { winner, starter: player, stations: Vec::new() };
            let (mut writer, opens) =
                (Writer { worker, strategy, places: FxHashMap::default() }, usize::from(winner == player));
            if winner == player {
                writer.strategy.stations.push(Station { sum: sum.clone(), depth: 0, lines: Vec::new(), reason: None });
                let line = writer.reply(sum, 1)?;
                writer.strategy.stations[0].lines.push(line);
            } else {
                writer.place(sum.clone(), 0)?;
            }
            let mut place = opens;
            while let Some(station) = writer.strategy.stations.get(place) {
                let goes_on = station.depth - opens < depth;
                writer.descend(|writer| writer.explain(place, goes_on))?;
                place += 1;
            }
            Ok(writer.strategy)
        })
    }
}

impl Strategy {
    /// The player whose strategy it is.
    pub fn winner(&self) -> Player {
        self.winner
    }

    fn title(&self) -> String {
        format!("{} {} by starting.", self.starter, if self.winner == self.starter { "wins" } else { "loses" })
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        for (place, Station { sum, lines, reason, .. }) in self.stations.iter().enumerate() {
            writeln!(f, "{}. {}", place + 1, if sum.games().is_empty() { "0".into() } else { sum.to_string() })?;
            lines.iter().try_for_each(|(moves, next)| writeln!(f, "   {moves}: see {}.", next + 1))?;
            reason.iter().try_for_each(|reason| writeln!(f, "   {} wins: {reason}.", self.winner))?;
        }
        Ok(())
    }
}
