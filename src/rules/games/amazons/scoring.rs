//! The territory score: the players alternate until one is stuck, and the other scores the moves that he can then
//! make alone.
//!
//! "At least n points?" is a duel. The *attacker* needs one point or more, and the *defender* wants to deny them.
//! One-colour regions become counts of spare moves. That is exact for the attacker, whom a spare move never hurts.
//! The defender may gain by wasting hers, to be stuck before she has to open a region; see [`Spares`].
//! If several regions are contested from the start, the small ones become [`Rooms`].

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::rooms::{ATTACKER, DEFENDER, MOST_CELLS, Room, RoomId, Rooms, after};
use super::{each_move, evaluation, filling};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_TERRITORY_CELLS;
use crate::rules::board::Board;
use crate::rules::games::territory::{self, Army};
use crate::rules::grid::{Bits, Frame, QUEEN};
use crate::rules::key::audited;
use crate::rules::parts::ONE_MOVE;
use crate::rules::ply::{Ply, for_player};
use crate::rules::scoring::{Notebook, Territory};
use crate::value::Player;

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
    fn after(mut self, mover: usize, step: Option<Ply>) -> Self {
        match step {
            Some(step) => self.army = after(self.army, mover, step),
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

/// The regions that have an amazon.
fn regions(frame: &Frame<u128>, army: Army<u128>) -> impl Iterator<Item = Army<u128>> {
    let mut rest = army[1] | army[2];
    std::iter::from_fn(move || {
        let region = frame.flood(&(1 << (rest != 0).then(|| rest.first())?), &army[0], &QUEEN);
        rest &= !region;
        Some(army.map(|plane| plane & region))
    })
}

impl Scored {
    /// Takes the small contested regions off the board, unless one region is the whole contest.
    fn take_rooms(&self, state: &mut State, rooms: &mut Rooms, notebook: &mut dyn Notebook) -> Option<Vec<RoomId>> {
        let is_contested = |region: &Army<u128>| territory::owner(region).is_none() && territory::empty(region) != 0;
        let contested = Vec::from_iter(regions(&self.frame, state.army).filter(is_contested));
        let mut taken = Vec::new();
        for &region in contested.iter().filter(|region| contested.len() > 1 && region[0].score() <= MOST_CELLS) {
            let mut work = 0;
            taken.push(rooms.add(&self.frame, region, &mut work));
            notebook.visit(work)?;
            state.army = state.army.map(|plane| plane & !region[0]);
        }
        Some(taken)
    }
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
        let (mut rooms, mut state) = (Rooms::default(), State { army, spare: [0; 2] });
        let standing = self.take_rooms(&mut state, &mut rooms, notebook)?;
        let mut attack = |spares| {
            let (frame, rooms, standing) = (&self.frame, &rooms, standing.clone());
            let mut duel = Duel { frame, notebook, needed, spares, waivers: 0, rooms, standing };
            duel.attacker_wins(state, usize::from(attacker != mover))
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
    rooms: &'a Rooms,
    /// The rooms as they are now, beside the board of a [`State`].
    standing: Vec<RoomId>,
}

impl Duel<'_> {
    fn key(&self, [open, lefts, rights]: Army<u128>, numbers: [i32; 4]) -> u128 {
        let numbers = numbers.iter().fold(0, |all, &number| all << 32 | u128::from(number as u32));
        let words = [open, lefts, rights, numbers].map(u128::to_le_bytes);
        xxh3_128_with_seed(words.as_flattened(), self.frame.shape.stride as u64)
    }

    /// Takes the dead regions off the board, and those that can be counted. Returns the work.
    fn count_regions(&self, state: &mut State) -> usize {
        let (mut kept, mut work) = (0, 0);
        for army @ [region, ..] in regions(self.frame, state.army) {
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

    fn total(&self, of: impl Fn(&Room) -> i32) -> i32 {
        self.standing.iter().map(|&id| of(&self.rooms[id])).sum()
    }

    /// The answer, if plodding and the rooms' own bounds give it. While a player plods, the other never gets past her
    /// amazons.
    fn by_counting(&self, State { army, spare }: &State, mover: usize) -> Option<bool> {
        let empty = territory::empty(army);
        let race = |side: usize| {
            let can_block =
                |cells: &u128| side != mover && evaluation::can_block(self.frame, &army[2 - side], &empty, cells);
            territory::race(self.frame, army, Player::BOTH[side], can_block)
        };
        let lead = spare[ATTACKER] - spare[DEFENDER] - i32::from(mover == ATTACKER);
        let [his, hers] = race(ATTACKER);
        if lead + his - hers + self.total(|room| room.lead(ATTACKER)) >= self.needed {
            return Some(true);
        }
        // Either he is stuck while she still plods, or he gets at most the cells that her plodding leaves.
        let [hers, his] = race(DEFENDER);
        let most = lead + empty.score() - 2 * hers + self.total(|room| room.ceiling);
        (lead + his < hers + self.total(|room| room.lead(DEFENDER)) || most < self.needed).then_some(false)
    }

    fn attacker_wins(&mut self, mut state: State, mover: usize) -> Option<bool> {
        let work = self.count_regions(&mut state);
        let since = self.notebook.visit(8 + work)?;
        if let Some(wins) = self.by_counting(&state, mover) {
            return Some(wins);
        }
        let rooms = self.standing.iter().map(|&id| self.rooms[id].key).fold(0, u128::wrapping_add);
        let key = |duel: &Self, spares: Spares| {
            let numbers = [1 + 2 * spares as i32 + mover as i32, duel.needed, state.spare[0], state.spare[1]];
            audited("duels", duel.key(state.army, numbers).wrapping_add(rooms), || {
                let mut rooms = Vec::from_iter(duel.standing.iter().map(|&id| duel.rooms[id].key));
                rooms.sort_unstable();
                (duel.frame.shape.stride, state.army, numbers, rooms)
            })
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
        let in_rooms = self.moves_in_rooms(mover);
        if mover == DEFENDER
            && moves.is_empty()
            && in_rooms.is_empty()
            && (!has_spare || self.spares == Spares::Waivable)
        {
            let missing = self.needed - state.spare[ATTACKER] - self.total(|room| room.filling);
            let wins = self.fills(state.army[1 + ATTACKER], empty, missing)?;
            if !wins || !has_spare {
                self.waivers += u64::from(has_spare);
                return Some(wins);
            }
        }
        for (at, option) in in_rooms {
            if self.after_move_in_room(state, mover, at, option)? == (mover == ATTACKER) {
                return Some(mover == ATTACKER);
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

    /// Each room's place with one of its options, the greatest gain first. Of equal rooms, one stands for all.
    fn moves_in_rooms(&self, mover: usize) -> Vec<(usize, RoomId)> {
        let distinct = self.standing.iter().enumerate().filter(|&(at, id)| !self.standing[..at].contains(id));
        let options = distinct.flat_map(|(at, &id)| self.rooms[id].options[mover].iter().map(move |&next| (at, next)));
        let mut moves = Vec::from_iter(options);
        tiny_sort::stable::sort_by_key(&mut moves, |&(at, next)| {
            for_player(Player::BOTH[mover], self.rooms[self.standing[at]].mean - self.rooms[next].mean)
        });
        moves
    }

    /// Whether the attacker wins after the room at `at` has become `option`.
    fn after_move_in_room(&mut self, mut state: State, mover: usize, at: usize, option: RoomId) -> Option<bool> {
        let (before, count) = (self.standing.remove(at), self.standing.len());
        match &self.rooms[option] {
            room if room.is_count => state.spare[ATTACKER] += room.filling,
            _ => self.standing.push(option),
        }
        let wins = self.attacker_wins(state, 1 - mover);
        self.standing.truncate(count);
        self.standing.insert(at, before);
        wins
    }

    fn steps(&self, amazons: u128, empty: u128) -> Vec<Ply> {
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
                let army = after([empty | amazons, amazons, 0], ATTACKER, step);
                fills = fills || self.fills(army[1], territory::empty(&army), count - 1)?;
            }
        }
        self.notebook.record(key, fills, since);
        Some(fills)
    }
}
