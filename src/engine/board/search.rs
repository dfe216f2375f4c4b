//! Does she win this board and rest by starting?

use std::ops::Range;

use super::killers::Killers;
use super::levels::is_high;
use super::rest::RestId;
use super::{BoardSearch, BoardState, General};
use crate::engine::answer::Step;
use crate::engine::control::Metered;
use crate::engine::table::BoardSlot;
use crate::engine::technique::Technique;
use crate::rules::kernel::{InPlace, Judged, Reason, Ruling, Survey, Verdict};
use crate::rules::lanes::Width;
use crate::rules::{PASS, Rated, Stakes};

/// Marks an option that is a move in the rest; the other bits say which.
pub(super) const IN_REST: u32 = 1 << 31;

/// Where a node usually takes this much work for each of its options, it looks them all up first; and from this much on,
/// by their normal forms too.
const LOOK_AHEAD_WORK: u64 = 20;
const NORMAL_LOOK_AHEAD_WORK: u64 = 500;

/// Within so many moves of the root, normal forms find many mirror images, which a game's own search would miss. So there a
/// position must be a few cells smaller to be left to that.
const NEAR_ROOT: u32 = 6;
const ROOT_MARGIN: u32 = 2;

/// A position of the search.
#[derive(Default)]
pub(super) struct Node<G> {
    pub position: G,
    pub rest: RestId,
    pub slot: BoardSlot,
}

/// Where a node stands in the search.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// What it usually takes to search a position of its size.
    pub usual: u64,
    /// The moves that led to it.
    pub depth: u32,
    /// The high nodes among it and those above.
    height: u16,
    /// Whether it is the first option of a node that is expected to be won.
    pub is_likely_lost: bool,
    /// Whether the top cannot see its parent, and so must not see it.
    pub is_hidden: bool,
}

impl Line {
    /// That of a node which is reached from outside the search.
    pub fn at(usual: u64, depth: u32) -> Self {
        Self { usual, depth, height: (depth + 1).min(u16::MAX.into()) as u16, ..Self::default() }
    }

    #[inline(always)]
    pub fn child(self, is_first: bool) -> Self {
        Self { depth: self.depth + 1, is_likely_lost: is_first && !self.is_likely_lost, ..self }
    }
}

/// The children of one node. Frames are reused, so that a node allocates nothing.
#[derive(Default)]
pub(super) struct Frame<G> {
    nodes: Vec<Node<G>>,
    /// His replies to her moves at this depth.
    pub killers: Killers,
}

impl<G: Default> Frame<G> {
    #[inline(always)]
    pub fn at(&mut self, at: usize) -> &mut Node<G> {
        if at >= self.nodes.len() {
            self.nodes.resize_with(at + 1, Node::default);
        }
        &mut self.nodes[at]
    }
}

#[inline(always)]
fn searched(wins: bool) -> Ruling {
    Ruling { wins, reason: Reason::Search }
}

impl<'a, S: General<'a>, G: InPlace> BoardSearch<'_, S, G> {
    /// Whether she wins by starting.
    pub(super) fn search(&mut self, node: &Node<G>, line: Line) -> Step<Ruling> {
        let (&Node { ref position, rest, slot }, size) = (node, node.position.cells().len());
        if size == 0 {
            return self.state.rests.wins(self.general, rest).map(searched);
        }
        let line @ Line { usual, .. } = Line { usual: self.levels.usual_work(position.level()), ..line };
        let (before, first) = (self.meter().work(), self.state.options.len());
        self.meter().count_node(|| slot.key)?;

        // 1. Stop if a recent result or the table knows the position.
        let recent = self.state.results.get(slot.key).and_then(|payload| slot.read(payload));
        if let Some(wins) =
            recent.or_else(|| (usual >= self.taste.kept_work).then(|| self.general.cx().by_board_table(slot))?)
        {
            return Ok(searched(wins));
        }

        // 2. Let the game judge it. Or else search the options; at a high node, in sight of the general search.
        let margin = if line.depth < NEAR_ROOT { ROOT_MARGIN } else { 0 };
        let is_judged = matches!(self.taste.judged, Judged::First(most) if size + margin <= most);
        let found = match if is_judged { self.judge(position, rest, true)? } else { Verdict::OPEN } {
            Verdict::Proved(ruling) => Ok(ruling),
            _ if is_high(usual / self.dearness, line.height.into()) => self.search_high(position, rest, line),
            _ => self.has_winning_move(position, rest, line),
        };
        self.state.options.truncate(first);
        let ruling @ Ruling { wins, .. } = found?;

        // 3. Record the result.
        let work = self.meter().cost(before);
        self.levels.note(position.level(), work);
        if self.general.cx().uses(Technique::Table) {
            self.state.results.put(slot.key, slot.payload(wins));
        }
        if usual.min(3 * work) >= self.taste.kept_work {
            self.general.cx().results.keep_board_wins(slot, wins, work);
        }
        Ok(ruling)
    }

    #[inline(never)]
    pub(super) fn has_winning_move(&mut self, position: &G, rest: RestId, line: Line) -> Step<Ruling> {
        // 4. Rate the options, unless counting shows that one of them wins. In misère play she wins if she has none.
        let Some(in_rest) = self.state.rests.options(self.general, rest)? else {
            return self.hand_over(position, rest).map(searched);
        };
        let first = self.state.options.len();
        if let Some(winner) = self.survey(position, rest, in_rest, true)? {
            return Ok(Ruling { wins: true, reason: Reason::Reply(winner) });
        } else if self.state.options.len() == first && self.general.cx().is_misere() {
            return Ok(searched(true));
        }
        self.favour(position, first, line);
        let mut children = self.frames.pop().unwrap_or_default();
        let ruling = self.descend(|this| {
            // 5. Stop if a dear verdict of the game's tells, or the table knows an option to win.
            if this.is_judged_last()
                && let Some(wins) = this.consult(position, rest, first, line)?
            {
                return Ok(searched(wins));
            }
            let mut made = 0;
            if this.looks_ahead(line.usual, first) {
                if this.look_ahead(position, rest, first, line, &mut children)? {
                    return Ok(searched(true));
                }
                made = this.state.options.len() - first;
            }

            // 6. Search the options, best first: she wins if he loses one. Once the first has failed most will be
            //    needed, so each is made a turn early, and its bucket has arrived by its turn. With killers, most
            //    are never made.
            let (count, mut at, has_killers) = (this.state.options.len() - first, 0, this.taste.has_killers);
            let line = Line { is_hidden: line.is_hidden || !this.may_take_long(position, line), ..line };
            if !line.is_hidden {
                if let Some(ruling) = this.long_winner(position, rest, first, line, &mut children)? {
                    return Ok(ruling);
                }
                at = count;
            }
            while at < count {
                if has_killers {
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
                while made < count.min(at + at.min((!has_killers).into()) + 1) {
                    let code = Rated::take_best(&mut this.state.options[first + made..], made);
                    this.make(position, rest, code, children.at(made))?;
                    made += 1;
                }
                let code = this.state.options[first + at].code();
                let answer = this.search(children.at(at), line.child(at == 0))?;
                if let Some(ruling) = this.win_by(code, answer, &mut children.killers) {
                    this.note_win(position, first, code, line);
                    return Ok(ruling);
                }
                at += 1;
            }

            // 7. Try the slow moves.
            this.has_slow_win(position, rest, line.child(false), children.at(0)).map(searched)
        });
        self.frames.push(children);
        ruling
    }

    #[inline(always)]
    pub(super) fn is_judged_last(&self) -> bool {
        G::HAS_DEAR_VERDICTS && self.taste.judged == Judged::Last
    }

    /// Her win by a move, if his `answer` to it loses.
    #[inline(always)]
    pub(super) fn win_by(&mut self, code: u32, answer: Ruling, killers: &mut Killers) -> Option<Ruling> {
        if let (Reason::Reply(reply), true) = (answer.reason, answer.wins && self.taste.has_killers) {
            killers.note(reply);
        }
        let is_counted = answer.reason == Reason::Counting && code & IN_REST == 0;
        (!answer.wins)
            .then_some(Ruling { wins: true, reason: if is_counted { Reason::Reply(code) } else { Reason::Search } })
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
        let board = position.key(&self.ground, None, self.taste.seed);
        *slot = self.state.rests[*rest].slots[usize::from(self.taste.is_all_small)].beside(board);
        self.state.results.prefetch(slot.key);
        if self.levels.usual_work(position.level()) >= self.taste.kept_work {
            self.general.cx().results.prefetch(slot.key);
        }
    }

    #[inline(never)]
    fn search_high(&mut self, position: &G, rest: RestId, line: Line) -> Step<Ruling> {
        let before = self.meter().work();
        self.resize_pieces();
        let (known, slot) = self.descend(|this| {
            let mut sum = this.whole(position, rest)?;
            let (known, slot) = this.general.look_up(&mut sum)?;
            // The general search can take on far larger handicaps than a dear verdict can.
            let has_turn = known.is_none() && line.height == 0 && this.is_judged_last();
            Ok((if has_turn { this.general.by_handicap(&sum)? } else { known }, slot))
        })?;
        if let Some(wins) = known {
            return Ok(searched(wins));
        }
        let ruling = self.has_winning_move(position, rest, Line { height: line.height.saturating_add(1), ..line })?;
        self.general.cx().record(slot, ruling.wins, before);
        Ok(ruling)
    }

    /// Leaves a position to the general search, as the memory has no room for a further rest.
    #[cold]
    fn hand_over(&mut self, position: &G, rest: RestId) -> Step<bool> {
        self.descend(|this| this.whole(position, rest).and_then(|sum| this.general.wins(sum)))
    }

    /// Stacks the options, unless it `counts` and one of them wins by that, as none does in misère play.
    #[inline(always)]
    pub(super) fn survey(
        &mut self,
        position: &G,
        rest: RestId,
        in_rest: Range<u32>,
        counts: bool,
    ) -> Step<Option<u32>> {
        let (BoardState { rests, moves, options, .. }, is_misere) = (&mut *self.state, self.general.cx().is_misere());
        let pass = in_rest.clone().map(|at| rests[rests.option(at)].needed).min();
        let stakes = match is_misere || !counts {
            true => Stakes::none(pass.is_some()),
            false => Stakes { needed: rests[rest].needed, conceded: rests[-rest].needed, pass },
        };
        let (row, instructions) = (&self.rows[position.cells().len() as usize], self.instructions);
        let survey = Survey { stakes, row, instructions, moves, out: options };
        let (winner, count) = position.survey(&mut self.ground, survey);
        if let Some(pass) = options.pop_if(|_| pass.is_some() && winner.is_none()) {
            options.extend(
                in_rest.map(|at| Rated::new(pass.rating() + row[0] + row[1] * rests.gain(rest, at), IN_REST | at)),
            );
        }
        self.tick(2 + count / if winner.is_some() { 4 } else { 2 }).map(|()| winner)
    }

    #[inline(always)]
    fn looks_ahead(&mut self, usual: u64, first: usize) -> bool {
        usual >= LOOK_AHEAD_WORK * (self.state.options.len() - first + 4) as u64
            && self.general.cx().uses(Technique::Lookahead)
    }

    /// Makes the options from `first` on in their order, and looks them all up before any is searched (enhanced
    /// transposition cut-off). Returns whether one is known to win.
    #[inline(never)]
    fn look_ahead(&mut self, position: &G, rest: RestId, first: usize, line: Line, frame: &mut Frame<G>) -> Step<bool> {
        let count = self.state.options.len() - first;
        Rated::sort(&mut self.state.options[first..]);
        for at in 0..count {
            self.make(position, rest, self.state.options[first + at].code(), frame.at(at))?;
        }
        self.general.meter().hold(count * size_of::<Node<G>>());
        self.general.tick(2 * count)?;
        // The root has no measured work yet, and its options may be all that an older database knows of.
        let by_normal_form = line.usual >= NORMAL_LOOK_AHEAD_WORK * self.dearness * count as u64 || line.height == 1;
        for at in 0..count {
            let Node { position: after, rest, slot } = frame.at(at);
            let mut known = self.general.cx().by_board_table(*slot);
            if known.is_none() && by_normal_form {
                known = self.by_normal_form(after, *rest)?;
            }
            if known == Some(false) {
                self.note_win(position, first, self.state.options[first + at].code(), line);
                return Ok(true);
            }
        }
        self.glimpse(first, &mut frame.nodes[..count], line.usual).map(|()| false)
    }

    /// Whether she wins, if the general search knows that.
    #[inline(never)]
    pub(super) fn by_normal_form(&mut self, position: &G, rest: RestId) -> Step<Option<bool>> {
        Ok(self.descend(|this| this.whole(position, rest).and_then(|mut sum| this.general.look_up(&mut sum)))?.0)
    }

    /// A slow move wins only if the sum is at least 1, and one reply of his mostly shows that it is not. The `line` is
    /// that of her options.
    #[inline(always)]
    fn has_slow_win(&mut self, position: &G, rest: RestId, line: Line, after: &mut Node<G>) -> Step<bool> {
        let (mut slow, is_free_moves) =
            (position.slow_moves(&self.ground).peekable(), self.state.rests[rest].is_free_moves);
        if slow.peek().is_none() && !is_free_moves {
            return Ok(false);
        }
        let Some(less) = self.state.rests.less_one(self.general, rest)? else { return self.hand_over(position, rest) };
        position.play(&self.ground, PASS, &mut after.position);
        after.rest = -less;
        if is_free_moves {
            self.name(after);
            return self.is_lost(after, line);
        } else if self.has_quick_win(&after.position, -less, line)? {
            return Ok(false);
        }
        for code in slow {
            if self.move_wins(position, rest, code, line)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether her best-rated move wins. She does not give up a move in her turn, which could go on for ever.
    #[inline(never)]
    fn has_quick_win(&mut self, position: &G, rest: RestId, line: Line) -> Step<bool> {
        let (in_rest, first) =
            (self.state.rests.options(self.general, rest)?.unwrap_or_default(), self.state.options.len());
        if self.survey(position, rest, in_rest, true)?.is_some() {
            return Ok(true);
        }
        let best = self.state.options.drain(first..).max();
        best.map_or(Ok(false), |best| {
            self.move_wins(position, rest, best.code(), Line { is_likely_lost: true, ..line })
        })
    }

    #[inline(never)]
    fn move_wins(&mut self, position: &G, rest: RestId, code: u32, line: Line) -> Step<bool> {
        let child = &mut Node::default();
        self.make(position, rest, code, child)?;
        self.is_lost(child, line)
    }

    pub(super) fn is_lost(&mut self, node: &Node<G>, line: Line) -> Step<bool> {
        Ok(!self.search(node, line)?.wins)
    }
}
