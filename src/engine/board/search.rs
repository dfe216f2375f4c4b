//! Does she win this board and rest by starting?

use std::ops::Range;

use super::killers::{self, Count, Killers, Trial};
use super::levels::{KEPT_WORK, is_high};
use super::options::{Rated, Survey};
use super::rest::RestId;
use super::{BoardSearch, BoardState, General};
use crate::engine::answer::Step;
use crate::engine::control::{Metered, Question, Turn};
use crate::engine::table::{BoardSlot, Slot};
use crate::engine::technique::Technique;
use crate::engine::terms::TermSum;
use crate::rules::in_place::{InPlace, PASS};
use crate::rules::lanes::Width;

/// Marks an option that is a move in the rest; the other bits say which.
pub(super) const IN_REST: u32 = 1 << 31;

/// Where a node usually takes this much work for each of its options, it looks them all up first; and from this much on,
/// by their normal forms too.
const LOOK_AHEAD_WORK: u64 = 20;
const NORMAL_LOOK_AHEAD_WORK: u64 = 500;

/// The work of counting once more, or of trying the killers.
const COUNTING_WORK: usize = 4;

/// A position of the search.
#[derive(Default)]
pub(super) struct Node<G> {
    pub position: G,
    pub rest: RestId,
    pub slot: BoardSlot,
}

/// The children of one node. Frames are reused, so that a node allocates nothing.
#[derive(Default)]
pub(super) struct Frame<G> {
    nodes: Vec<Node<G>>,
    /// His replies to her moves at this depth.
    killers: Killers,
}

impl<G: Default> Frame<G> {
    #[inline(always)]
    fn at(&mut self, at: usize) -> &mut Node<G> {
        if at >= self.nodes.len() {
            self.nodes.resize_with(at + 1, Node::default);
        }
        &mut self.nodes[at]
    }
}

impl<'a, S: General<'a>, W: Width, G: InPlace<W>> BoardSearch<'_, S, W, G> {
    /// Whether she wins by starting; `None` if the node is put off, as it never is on its last turn.
    pub(super) fn search(&mut self, &Node { ref position, rest, slot }: &Node<G>, turn: Turn) -> Step<Option<bool>> {
        let size = position.cells().len();
        if G::HAS_KILLERS {
            (self.killer, self.is_counted) = (killers::NONE, false);
        }
        if size == 0 {
            return self.state.rests.wins(self.general, rest).map(Some);
        }
        let usual = self.game.levels.usual_work(size);
        let (before, first) = (self.meter().work(), self.state.options.len());
        self.meter().count_node(|| slot.key)?;

        // 1. Stop if a recent result or the table knows the position.
        let recent = self.state.results.get(slot.key).and_then(|payload| slot.read(payload));
        if let Some(wins) = recent.or_else(|| (usual >= KEPT_WORK).then(|| self.general.cx().by_board_table(slot))?) {
            return Ok(Some(wins));
        }

        // 2. Let the game play an endgame out. Or else search the options; at a high node, in sight of the general search.
        let found = match self.by_endgame(position, rest)? {
            Some(wins) => Ok(Some(wins)),
            None if is_high(usual, self.height) => self.search_high(position, rest, turn, usual),
            None => self.has_winning_move(position, rest, usual).map(Some),
        };
        self.state.options.truncate(first);
        let Some(wins) = found? else { return Ok(None) };

        // 3. Record the result.
        let work = self.meter().work() - before;
        self.game.levels.note(size, work);
        #[cfg(test)]
        self.sample(position, rest, wins, work);
        if self.general.cx().uses(Technique::Table) {
            self.state.results.put(slot.key, slot.payload(wins));
        }
        if usual.min(3 * work) >= KEPT_WORK {
            self.general.cx().results.keep_board_wins(slot, wins, work);
        }
        Ok(Some(wins))
    }

    #[inline(never)]
    fn has_winning_move(&mut self, position: &G, rest: RestId, usual: u64) -> Step<bool> {
        // 4. Rate the options, unless counting shows that she loses or that one of them wins.
        if self.is_lost(position, rest)? {
            return Ok(false);
        }
        let Some(in_rest) = self.state.rests.options(self.general, rest)? else {
            return self.hand_over(position, rest);
        };
        let first = self.state.options.len();
        if self.survey(position, rest, in_rest)? {
            return Ok(true);
        }
        let is_likely_lost = self.is_likely_lost;
        self.favour(position, first, usual);
        let mut children = self.frames.pop().unwrap_or_default();
        let (uses_killers, mut killer) = (self.uses_killers(), killers::NONE);
        self.depth += 1;
        let wins = self.descend(|this| {
            // 5. Stop if either player wins even with one hand tied, or the table knows an option to win.
            if G::TILING.is_some()
                && this.general.cx().uses(Technique::Handicaps)
                && let Some(wins) = this.by_cuts(position, rest, first, usual)?
            {
                return Ok(wins);
            }
            let mut made = 0;
            if this.looks_ahead(usual, first) {
                if this.look_ahead(position, rest, first, usual, &mut children)? {
                    return Ok(true);
                }
                made = this.state.options.len() - first;
            }

            // 6. Search the options, best first: she wins if he loses one. Once the first has failed most will be
            //    needed, so each is made a turn early, and its bucket has arrived by its turn. With killers, most
            //    are never made.
            let (count, mut at, early) = (this.state.options.len() - first, 0, usize::from(!G::HAS_KILLERS));
            while first + at < this.state.options.len() {
                if uses_killers {
                    let options = &mut this.state.options[first + at..];
                    let code = if at < made { options[0].code() } else { Rated::take_best(options, at) };
                    if this.is_killed(position, rest, code, &mut children.killers)? {
                        at += 1;
                        continue;
                    } else if at >= made {
                        this.make(position, rest, code, children.at(at))?;
                        made = at + 1;
                    }
                }
                while made < (this.state.options.len() - first).min(at + at.min(early) + 1) {
                    let code = Rated::take_best(&mut this.state.options[first + made..], made);
                    this.make(position, rest, code, children.at(made))?;
                    made += 1;
                }
                this.general.meter().note_progress(at, this.state.options.len() - first);
                this.is_likely_lost = at == 0 && !is_likely_lost;
                match this.search(children.at(at), Turn::at(at, count))? {
                    Some(false) => {
                        let code = this.state.options[first + at].code();
                        this.note_win(position, first, code, usual);
                        if this.is_counted && code & IN_REST == 0 {
                            killer = code;
                        }
                        return Ok(true);
                    }
                    Some(true) if uses_killers => children.killers.note(this.killer),
                    Some(true) => {}
                    None => this.state.options.push(Rated::new(i32::MIN, this.state.options[first + at].code())),
                }
                at += 1;
            }

            // 7. Try the slow moves.
            this.has_slow_win(position, rest, children.at(0))
        });
        self.depth -= 1;
        self.frames.push(children);
        (self.killer, self.is_counted) = (killer, false);
        wins
    }

    #[inline(always)]
    fn uses_killers(&mut self) -> bool {
        G::HAS_KILLERS && self.general.cx().uses(Technique::History)
    }

    /// Whether she loses by counting.
    #[inline(always)]
    fn is_lost(&mut self, position: &G, rest: RestId) -> Step<bool> {
        if !G::HAS_KILLERS {
            return Ok(false);
        }
        self.is_counted = self.instructions.run(Count(&self.grid, position, self.state.rests[-rest].needed));
        self.tick(COUNTING_WORK).map(|()| self.is_counted)
    }

    /// Whether one of the `killers` refutes a move.
    #[inline(always)]
    fn is_killed(&mut self, position: &G, rest: RestId, code: u32, killers: &mut Killers) -> Step<bool> {
        let after = &mut G::default();
        let needed = self.state.rests[self.play_whole(position, rest, code, after).1].needed;
        let is_killed = self.instructions.run(Trial { grid: &self.grid, position: after, needed, killers });
        self.tick(COUNTING_WORK).map(|()| is_killed)
    }

    /// Makes a move, and starts to fetch what is known of the result.
    #[inline(never)]
    pub(super) fn make(&mut self, position: &G, rest: RestId, code: u32, child: &mut Node<G>) -> Step<()> {
        child.rest = self.play(position, rest, code, &mut child.position)?;
        self.name(child);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn name(&mut self, Node { position, rest, slot }: &mut Node<G>) {
        let board = position.key(position.cells(), 0, self.board_seed);
        *slot = self.state.rests[*rest].slots[usize::from(G::ALL_SMALL)].beside(board);
        self.state.results.prefetch(slot.key);
        if self.game.levels.usual_work(position.cells().len()) >= KEPT_WORK {
            self.general.cx().results.prefetch(slot.key);
        }
    }

    #[inline(never)]
    fn search_high(&mut self, position: &G, rest: RestId, turn: Turn, usual: u64) -> Step<Option<bool>> {
        let (before, first) = (self.meter().work(), self.state.options.len());
        self.resize_pieces();
        loop {
            let (known, slot) = self.descend(|this| {
                let mut sum = this.whole(position, rest)?;
                let (known, slot) = this.look_up(&mut sum)?;
                // The general search can take on far longer bands than tiles can be.
                Ok((if known.is_none() && this.height == 0 { this.general.by_handicap(&sum)? } else { known }, slot))
            })?;
            if known.is_some() || self.meter().is_taken(Question::Wins(slot), turn) {
                return Ok(known);
            }
            self.height += 1;
            let wins = self.claim(Question::Wins(slot), turn, |this| this.has_winning_move(position, rest, usual));
            self.height -= 1;
            if let Some(wins) = wins? {
                self.general.cx().record(slot, wins, before);
                return Ok(Some(wins));
            }
            self.state.options.truncate(first);
        }
    }

    /// What the general search knows of a sum, and its place in the table.
    fn look_up(&mut self, sum: &mut TermSum) -> Step<(Option<bool>, Slot)> {
        let (known, slot) = self.general.look_up(sum)?;
        #[cfg(test)]
        let known = known.filter(|_| !self.is_labelling());
        Ok((known, slot))
    }

    /// Leaves a position to the general search, as the memory has no room for a further rest.
    #[cold]
    fn hand_over(&mut self, position: &G, rest: RestId) -> Step<bool> {
        self.descend(|this| this.whole(position, rest).and_then(|sum| this.general.wins(sum)))
    }

    /// Stacks the options, unless one of them wins by counting.
    #[inline(always)]
    pub(super) fn survey(&mut self, position: &G, rest: RestId, in_rest: Range<u32>) -> Step<bool> {
        let BoardState { rests, moves, options, .. } = &mut *self.state;
        let pass = in_rest.clone().map(|at| rests[rests.option(at)].needed).min();
        let (grid, row, needed) = (&self.grid, &self.game.rows[position.cells().len() as usize], rests[rest].needed);
        let (winner, count) = self.instructions.run(Survey { grid, position, needed, pass, row, moves, out: options });
        let wins = winner.inspect(|&winner| self.killer = winner).is_some();
        if let Some(pass) = options.pop_if(|_| pass.is_some() && !wins) {
            options.extend(
                in_rest.map(|at| Rated::new(pass.rating() + row[0] + row[1] * rests.gain(rest, at), IN_REST | at)),
            );
        }
        self.tick(2 + count / if wins { 4 } else { 2 }).map(|()| wins)
    }

    #[inline(always)]
    fn looks_ahead(&mut self, usual: u64, first: usize) -> bool {
        usual >= LOOK_AHEAD_WORK * (self.state.options.len() - first + 4) as u64
            && self.general.cx().uses(Technique::Lookahead)
    }

    /// Makes the options from `first` on in their order, and looks them all up before any is searched (enhanced
    /// transposition cut-off). Returns whether one is known to win.
    #[inline(never)]
    fn look_ahead(
        &mut self,
        position: &G,
        rest: RestId,
        first: usize,
        usual: u64,
        children: &mut Frame<G>,
    ) -> Step<bool> {
        let count = self.state.options.len() - first;
        Rated::sort(&mut self.state.options[first..]);
        for at in 0..count {
            self.make(position, rest, self.state.options[first + at].code(), children.at(at))?;
        }
        self.general.meter().hold(count * size_of::<Node<G>>());
        self.general.tick(2 * count)?;
        // The root has no measured work yet, and its options may be all that an older database knows of.
        let by_normal_form = usual >= NORMAL_LOOK_AHEAD_WORK * count as u64 || self.height == 1;
        for at in 0..count {
            let Node { position: after, rest, slot } = children.at(at);
            let mut known = self.general.cx().by_board_table(*slot);
            if known.is_none() && by_normal_form {
                known = self.descend(|this| this.whole(after, *rest).and_then(|mut sum| this.look_up(&mut sum)))?.0;
            }
            if known == Some(false) {
                self.note_win(position, first, self.state.options[first + at].code(), usual);
                return Ok(true);
            }
        }
        self.glimpse(first, &mut children.nodes[..count], usual).map(|()| false)
    }

    /// A slow move wins only if the sum is at least 1, and one reply of his mostly shows that it is not.
    #[inline(always)]
    fn has_slow_win(&mut self, position: &G, rest: RestId, after: &mut Node<G>) -> Step<bool> {
        let (mut slow, is_free_moves) = (position.slow_moves(&self.grid), self.state.rests[rest].is_free_moves);
        if !slow.any() && !is_free_moves {
            return Ok(false);
        }
        let Some(less) = self.state.rests.less_one(self.general, rest)? else { return self.hand_over(position, rest) };
        position.play(&self.grid, PASS, &mut after.position);
        after.rest = -less;
        if is_free_moves {
            self.name(after);
            return Ok(self.search(after, Turn::Last)? == Some(false));
        } else if self.has_quick_win(&after.position, -less)? {
            return Ok(false);
        }
        while slow.any() {
            if self.move_wins(position, rest, position.slow_move(&self.grid, slow.only_first()))? {
                return Ok(true);
            }
            slow = slow.without_first();
        }
        Ok(false)
    }

    /// Whether her best-rated move wins. She does not give up a move in her turn, which could go on for ever.
    #[inline(never)]
    fn has_quick_win(&mut self, position: &G, rest: RestId) -> Step<bool> {
        let (in_rest, first) =
            (self.state.rests.options(self.general, rest)?.unwrap_or_default(), self.state.options.len());
        if self.survey(position, rest, in_rest)? {
            return Ok(true);
        }
        let best = self.state.options.drain(first..).max();
        best.map_or(Ok(false), |best| self.move_wins(position, rest, best.code()))
    }

    #[inline(never)]
    pub(super) fn move_wins(&mut self, position: &G, rest: RestId, code: u32) -> Step<bool> {
        let child = &mut Node::default();
        self.make(position, rest, code, child)?;
        Ok(self.search(child, Turn::Last)? == Some(false))
    }
}
