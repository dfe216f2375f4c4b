//! Small rooms as game trees, for a duel over territory.
//!
//! The score adds over separate rooms, but they share the turn, so their values do not decide it. A room can still be
//! replaced by its tree, without the options that are dominated in this sense:
//!
//! Simulation theorem. Let G ≥ H mean that each attacker's option of H is matched by one of G that is ≥ it; that each
//! defender's option of G is matched by one of H that is ≤ it; and that if the defender cannot move in G, then she
//! cannot in H, and he fills no more of H alone than of G. Then beside any other rooms, he scores n ≥ 1 with G if he
//! does with H. For he plays the matching moves: if she is ever stuck, she is in the game with H too.

use std::ops::Index;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::Xxh3Default;

use super::each_move;
use crate::rules::games::territory::{self, Army};
use crate::rules::grid::Frame;
use crate::rules::parts::ONE_MOVE;
use crate::rules::ply::Ply;

/// In a duel, the attacker is Left.
pub(super) const ATTACKER: usize = 0;
pub(super) const DEFENDER: usize = 1;

/// The most open cells of a room, which then has a few thousand positions at most.
pub(super) const MOST_CELLS: i32 = 8;

#[inline]
pub(super) fn after(mut army: Army<u128>, mover: usize, Ply { from, to, extra }: Ply) -> Army<u128> {
    army[1 + mover] ^= 1 << from | 1 << to;
    army[0] &= !(1 << extra);
    army
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RoomId(u32);

pub(super) struct Room {
    /// The same for equal trees, wherever they stand.
    pub key: u128,
    pub options: [SmallVec<[RoomId; 4]>; 2],
    /// The moves that the attacker can make alone, if the defender has none; or else 0.
    pub filling: i32,
    /// Whether it is no more than `filling` spare moves for the attacker.
    pub is_count: bool,
    /// For each side, the most free moves that it can give away and still win the room, starting and replying.
    leads: [[i32; 2]; 2],
    /// The most by which his moves here can outnumber hers, if she answers each one that she can. He may start, or
    /// make her start. So these add over rooms.
    pub ceiling: i32,
    /// The same if she starts, and is able to.
    reply_ceiling: Option<i32>,
    /// A guess at the mean, in [`ONE_MOVE`]s.
    pub mean: i32,
}

impl Room {
    /// The greatest integer that the room is worth to `side`.
    pub fn lead(&self, side: usize) -> i32 {
        self.leads[side][1]
    }
}

#[derive(Default)]
pub(super) struct Rooms {
    rooms: Vec<Room>,
    by_key: FxHashMap<u128, RoomId>,
    /// Each position's room, and the moves that the attacker can make there alone.
    by_position: FxHashMap<Army<u128>, (RoomId, i32)>,
    order: FxHashMap<[RoomId; 2], bool>,
}

impl Index<RoomId> for Rooms {
    type Output = Room;

    fn index(&self, id: RoomId) -> &Room {
        &self.rooms[id.0 as usize]
    }
}

impl Rooms {
    /// The room of a region with at most [`MOST_CELLS`]. Adds what it cost to `work`.
    pub fn add(&mut self, frame: &Frame<u128>, region: Army<u128>, work: &mut usize) -> RoomId {
        let (id, _) = self.explore(frame, region, work);
        *work += 4 * self.order.len();
        (self.by_position, self.order) = Default::default();
        id
    }

    fn explore(&mut self, frame: &Frame<u128>, army: Army<u128>, work: &mut usize) -> (RoomId, i32) {
        *work += 2;
        if let Some(&known) = self.by_position.get(&army) {
            return known;
        }
        let (mut options, mut alone) = <([SmallVec<[RoomId; 4]>; 2], i32)>::default();
        for side in [ATTACKER, DEFENDER] {
            let Ok(()) =
                each_move::<_, std::convert::Infallible>(frame, &army[1 + side], &territory::empty(&army), |step| {
                    let (option, further) = self.explore(frame, after(army, side, step), work);
                    alone = if side == ATTACKER { alone.max(1 + further) } else { alone };
                    let mut is_as_good =
                        |a, b| if side == ATTACKER { self.is_at_least(a, b) } else { self.is_at_least(b, a) };
                    if !options[side].iter().any(|&other| is_as_good(other, option)) {
                        options[side].retain(|other| !is_as_good(option, *other));
                        options[side].push(option);
                    }
                    Ok(())
                });
            tiny_sort::stable::sort_by_key(&mut options[side], |&option| self[option].key);
        }
        let filling = if options[DEFENDER].is_empty() { alone } else { 0 };
        let known = (self.intern(options, filling), alone);
        self.by_position.insert(army, known);
        known
    }

    /// The order of the simulation theorem.
    fn is_at_least(&mut self, g: RoomId, h: RoomId) -> bool {
        let is_stuck = |id: RoomId| self[id].options[DEFENDER].is_empty();
        if g == h || is_stuck(g) && (!is_stuck(h) || self[g].filling < self[h].filling) {
            return g == h;
        } else if let Some(&known) = self.order.get(&[g, h]) {
            return known;
        }
        let ([g_his, g_hers], [h_his, h_hers]) = (self[g].options.clone(), self[h].options.clone());
        let holds = h_his.iter().all(|&h| g_his.iter().any(|&g| self.is_at_least(g, h)))
            && g_hers.iter().all(|&g| h_hers.iter().any(|&h| self.is_at_least(g, h)));
        self.order.insert([g, h], holds);
        holds
    }

    fn intern(&mut self, options: [SmallVec<[RoomId; 4]>; 2], filling: i32) -> RoomId {
        let mut hasher = Xxh3Default::new();
        hasher.update([filling, options[ATTACKER].len() as i32].map(i32::to_le_bytes).as_flattened());
        options.iter().flatten().for_each(|&option| hasher.update(&self[option].key.to_le_bytes()));
        let key = hasher.digest128();
        if let Some(&id) = self.by_key.get(&key) {
            return id;
        }
        let id = RoomId(self.rooms.len() as u32);
        self.rooms.push(self.measure(key, options, filling));
        self.by_key.insert(key, id);
        id
    }

    fn measure(&self, key: u128, options: [SmallVec<[RoomId; 4]>; 2], filling: i32) -> Room {
        let of = |side: usize| options[side].iter().map(|&option| &self[option]);
        // In G − k the opponent has free moves if k > 0, and this side has them if k < 0.
        let leads = [ATTACKER, DEFENDER].map(|side| {
            let own = of(side).map(|option| option.leads[side][1]).max().unwrap_or(-2 * MOST_CELLS);
            let other = of(1 - side).map(|option| option.leads[side][0]).min().unwrap_or(2 * MOST_CELLS);
            [own.max((other - 1).min(-1)), other.min((own + 1).max(0))]
        });
        let reply_ceiling = of(DEFENDER).map(|option| option.ceiling - 1).min();
        let started = of(ATTACKER).map(|option| 1 + option.reply_ceiling.unwrap_or(option.ceiling));
        let ceiling = started.fold(reply_ceiling.unwrap_or(filling), i32::max);
        let mean = match (of(ATTACKER).map(|option| option.mean).max(), of(DEFENDER).map(|option| option.mean).min()) {
            (Some(his), Some(hers)) if his >= 0 || hers <= 0 => (his + hers) / 2,
            (Some(his), None) => (his + ONE_MOVE).max(0),
            (None, Some(hers)) => (hers - ONE_MOVE).min(0),
            _ => 0,
        };
        let is_count =
            options[DEFENDER].is_empty() && of(ATTACKER).all(|next| next.is_count && next.filling + 1 == filling);
        Room { key, options, filling, is_count, leads, ceiling, reply_ceiling, mean }
    }
}
