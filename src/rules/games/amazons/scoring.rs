//! The territory score: the players alternate until one is stuck, and the other scores the moves that he can then
//! make alone.
//!
//! "At least n points?" is a duel. The *attacker* needs one point or more, and the *defender* wants to deny them.
//! One-colour regions become counts of spare moves. That is exact for the attacker, whom a spare move never hurts.
//! The defender may gain by wasting hers, to be stuck before she has to open a region; see [`Spares`].

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{each_move, evaluation, filling};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_TERRITORY_CELLS;
use crate::rules::board::Board;
use crate::rules::games::territory::{self, Army};
use crate::rules::grid::{Bits, Frame, QUEEN};
use crate::rules::parts::ONE_MOVE;
use crate::rules::scoring::{Notebook, Territory};
use crate::rules::step::{Step, for_player};
use crate::value::Player;

/// In a duel, the attacker is Left.
const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

/// What stands for the defender's one-colour regions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spares {
    /// A count that she may give up whenever she has no other move. No real waste does more for her.
    Waivable,
    /// A count that she uses up one by one, as she really can.
    Binding,
    /// The regions themselves.
    Literal,
}

#[derive(Clone, Copy)]
struct State {
    army: Army<u128>,
    spare: [i32; 2],
}

impl State {
    fn after(mut self, mover: usize, step: Option<Step>) -> Self {
        match step {
            Some(Step { from, to, extra }) => {
                self.army[1 + mover] ^= 1 << from | 1 << to;
                self.army[0] &= !(1 << extra);
            }
            None => self.spare[mover] -= 1,
        }
        self
    }
}

struct Scored {
    frame: Frame<u128>,
    army: Army<u128>,
}

pub(super) fn scored(board: &Board) -> Result<Box<dyn Territory>> {
    if board.cells.len() > MAX_TERRITORY_CELLS {
        let message = format!("territory is counted on boards of at most {MAX_TERRITORY_CELLS} cells");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(Box::new(Scored { frame: Frame::new(board.shape()), army: board.open_and_pieces() }))
}

impl Territory for Scored {
    fn appraise(&self, mover: Player) -> ([i32; 2], i32) {
        let empty = territory::empty(&self.army);
        let [own, other] = [mover, mover.opponent()]
            .map(|player| (self.frame.flood(&self.army[1 + player.index()], &self.army[0], &QUEEN) & empty).score());
        ([-other, own], for_player(mover, evaluation::estimate(&self.frame, &self.army)) + ONE_MOVE / 2)
    }

    fn is_at_least(&self, mover: Player, points: i32, notebook: &mut dyn Notebook) -> Option<bool> {
        let (attacker, needed) = if points > 0 { (mover, points) } else { (mover.opponent(), 1 - points) };
        let army = [self.army[0], self.army[1 + attacker.index()], self.army[2 - attacker.index()]];
        let mut attack = |spares| {
            let mut duel = Duel { frame: &self.frame, notebook, needed, spares, waivers: 0 };
            duel.attacker_wins(State { army, spare: [0; 2] }, usize::from(attacker != mover))
        };
        let succeeds = attack(Spares::Waivable)? || attack(Spares::Binding)? && attack(Spares::Literal)?;
        Some(succeeds == (attacker == mover))
    }
}

/// Each level of its searches fills a cell, which bounds their depth.
struct Duel<'a> {
    frame: &'a Frame<u128>,
    notebook: &'a mut dyn Notebook,
    needed: i32,
    spares: Spares,
    /// The defences in the proof so far that may rest on giving up spare moves.
    waivers: u64,
}

impl Duel<'_> {
    fn key(&self, [open, lefts, rights]: Army<u128>, numbers: [i32; 4]) -> u128 {
        let numbers = numbers.iter().fold(0, |all, &number| all << 32 | u128::from(number as u32));
        let words = [open, lefts, rights, numbers].map(u128::to_le_bytes);
        xxh3_128_with_seed(words.as_flattened(), self.frame.shape.stride as u64)
    }

    /// Takes the dead regions off the board, and those that can be counted. Returns the work.
    fn count_regions(&self, state: &mut State) -> usize {
        let [open, lefts, rights] = state.army;
        let (mut rest, mut kept, mut work) = (lefts | rights, 0, 0);
        while rest != 0 {
            let region = self.frame.flood(&(1 << rest.first()), &open, &QUEEN);
            rest &= !region;
            let army = state.army.map(|plane| plane & region);
            let empty = territory::empty(&army);
            let owner = territory::owner(&army).map(Player::index);
            if let Some(owner) = owner.filter(|&owner| owner == ATTACKER || self.spares != Spares::Literal) {
                let moves = filling::moves_alone(self.frame, &army[1 + owner], &empty, &mut work);
                if moves.start() == moves.end() {
                    state.spare[owner] += moves.start();
                    continue;
                }
            }
            kept |= if empty == 0 { 0 } else { region };
        }
        state.army = state.army.map(|plane| plane & kept);
        work
    }

    /// The answer, if plodding gives it. While a player plods, the other never gets past her amazons.
    fn by_counting(&self, State { army, spare }: &State, mover: usize) -> Option<bool> {
        let empty = territory::empty(army);
        let race = |side: usize| {
            let can_block =
                |cells: &u128| side != mover && evaluation::can_block(self.frame, &army[2 - side], &empty, cells);
            territory::race(self.frame, army, Player::BOTH[side], can_block)
        };
        let lead = spare[ATTACKER] - spare[DEFENDER] - i32::from(mover == ATTACKER);
        let [his, hers] = race(ATTACKER);
        if lead + his - hers >= self.needed {
            return Some(true);
        }
        // Either he is stuck while she still plods, or he gets at most the cells that her plodding leaves.
        let [hers, his] = race(DEFENDER);
        (lead + his < hers || lead + empty.score() - 2 * hers < self.needed).then_some(false)
    }

    fn attacker_wins(&mut self, mut state: State, mover: usize) -> Option<bool> {
        let work = self.count_regions(&mut state);
        let since = self.notebook.visit(8 + work)?;
        if let Some(wins) = self.by_counting(&state, mover) {
            return Some(wins);
        }
        let key = |duel: &Self, spares: Spares| {
            duel.key(state.army, [1 + 2 * spares as i32 + mover as i32, duel.needed, state.spare[0], state.spare[1]])
        };
        let (own_key, may_waive, waivers) = (key(self, self.spares), self.spares == Spares::Waivable, self.waivers);
        if let Some(wins) = self.notebook.look_up(own_key) {
            let is_doubtful = may_waive && !wins && self.notebook.look_up(key(self, Spares::Binding)) != Some(false);
            self.waivers += u64::from(is_doubtful);
            return Some(wins);
        }
        let wins = self.by_search(state, mover)?;
        self.notebook.record(own_key, wins, since);
        if wins {
            self.waivers = waivers;
        } else if may_waive && self.waivers == waivers {
            // A defence that waives nothing holds with binding counts too.
            self.notebook.record(key(self, Spares::Binding), false, since);
        }
        Some(wins)
    }

    fn by_search(&mut self, state: State, mover: usize) -> Option<bool> {
        let empty = territory::empty(&state.army);
        let mut moves = Vec::from_iter(self.steps(state.army[1 + mover], empty).into_iter().map(Some));
        let has_spare = state.spare[mover] > 0;
        if mover == DEFENDER && moves.is_empty() && (!has_spare || self.spares == Spares::Waivable) {
            let wins = self.fills(state.army[1 + ATTACKER], empty, self.needed - state.spare[ATTACKER])?;
            if !wins || !has_spare {
                self.waivers += u64::from(has_spare);
                return Some(wins);
            }
        }
        moves.extend(has_spare.then_some(None));
        self.notebook.visit(3 * moves.len())?;
        moves.sort_by_cached_key(|&step| {
            let rating = evaluation::rating(self.frame, &state.after(mover, step).army, Player::BOTH[mover]);
            Reverse(rating - if step.is_none() { ONE_MOVE } else { 0 })
        });
        for step in moves {
            if self.attacker_wins(state.after(mover, step), 1 - mover)? == (mover == ATTACKER) {
                return Some(mover == ATTACKER);
            }
        }
        Some(mover == DEFENDER)
    }

    fn steps(&self, amazons: u128, empty: u128) -> Vec<Step> {
        let mut steps = Vec::new();
        let Ok(()) = each_move::<_, std::convert::Infallible>(self.frame, &amazons, &empty, |step| {
            steps.push(step);
            Ok(())
        });
        steps
    }

    /// Whether `amazons` can make `count` moves alone.
    fn fills(&mut self, amazons: u128, empty: u128, count: i32) -> Option<bool> {
        let (empty, mut work) = (self.frame.flood(&amazons, &empty, &QUEEN) & empty, 0);
        if count <= 0 || count > empty.score() {
            return Some(count <= 0);
        }
        let key = self.key([empty, amazons, 0], [0, count, 0, 0]);
        if let Some(fills) = self.notebook.look_up(key) {
            return Some(fills);
        }
        let moves = filling::moves_alone(self.frame, &amazons, &empty, &mut work);
        let since = self.notebook.visit(work)?;
        let mut fills = count <= *moves.start();
        if count <= *moves.end() {
            for step in self.steps(amazons, empty) {
                let State { army, .. } =
                    State { army: [empty | amazons, amazons, 0], spare: [0; 2] }.after(0, Some(step));
                fills = fills || self.fills(army[1], territory::empty(&army), count - 1)?;
            }
        }
        self.notebook.record(key, fills, since);
        Some(fills)
    }
}
