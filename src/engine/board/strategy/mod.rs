//! Writes the winner's strategy on one board, in the bytes of `docs/proofs.md`.
//!
//! It walks the in-place position. Where the loser starts it makes all her moves, in the checker's order; `choice` finds
//! the winner's, and `rests` names the rest of the sum.

mod choice;
mod rests;

use rests::Names;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::killers::Killers;
use super::levels::is_high;
use super::rest::{RestId, Rests};
use super::script::{Page, Script, contradiction};
use super::search::{IN_REST, Node};
use super::{BoardSearch, BoardState, General, with_search};
use crate::engine::answer::{Halt, Step, StopReason};
use crate::engine::context::metered_by;
use crate::engine::control::Metered;
use crate::engine::table::{BoardSlot, Fact, Results};
use crate::engine::terms::{AtLeast, RulesId, TermSum};
use crate::rules::PASS;
use crate::rules::kernel::provable::{Provable, ProvableVisitor, Witness, image};
use crate::rules::lanes::{Grid, Width, Word};
use crate::value::{Dyadic, Player};

// What a byte says of a position, unless it is the first cell of the winner's move.
const TAKE: u8 = 128;
const MOVE_IN_REST: u8 = 129;
const REPLIES: u8 = 130;
const BOUND: u8 = 131;
const KEPT_BOUND: u8 = 132;
const KNOWN: u8 = 136;

/// Stands for all the loser's slow moves: she gives up a move.
const SLOW: u32 = !0;

const NO_ROOM: Halt = Halt::Stopped(StopReason::Memory);

/// That she wins a board and a `rest` of learned terms by starting, or that she does not.
pub(in crate::engine) struct Plot<'p, 's, S> {
    pub general: &'p mut S,
    pub state: &'p mut BoardState,
    pub rules: RulesId,
    pub rest: TermSum,
    pub wins: bool,
    pub script: Script<'s>,
}

/// The position after a move.
#[derive(Default)]
struct Child<G> {
    node: Node<G>,
    /// Of a move on the board, or [`IN_REST`] with its place among the checker's options.
    code: u32,
    /// What a move in the rest has left, as she saw it.
    option: Option<RestId>,
    /// A cell of each piece that has gone into the rest, and that rest.
    taken: SmallVec<[(u8, RestId); 4]>,
    /// Its place among the written positions.
    written: BoardSlot,
}

struct Writer<'w, 's, 'b, S, W: Width, G: Provable<W>> {
    search: &'w mut BoardSearch<'b, S, G>,
    page: Page<'s>,
    written: Results<'s>,
    /// Sets apart the positions that the checker does: by the size of the board, and by the loser.
    seed: u64,
    names: Names,
    /// The bytes of the last bound that was found.
    witness: Witness,
    frames: Vec<Vec<Child<G>>>,
    /// By depth.
    killers: Vec<Killers>,
    width: std::marker::PhantomData<W>,
}

metered_by!([S: General<'a>, W: Width, G: Provable<W>] Writer<'_, '_, '_, S, W, G>, search);

impl<'a, S: General<'a>> ProvableVisitor for Plot<'_, '_, S> {
    type Output = Step<()>;

    fn visit<W: Width, G: Provable<W>>(self, grid: Grid<W>, position: G) -> Step<()> {
        let (Self { general, state, rules, rest, wins, script }, shape) = (self, grid.shape);
        let loser = if wins { position.mover().opponent() } else { position.mover() };
        let result = with_search(general, state, rules, grid, |search| {
            let seed = xxh3_64_with_seed(&[shape.rows as u8, shape.columns as u8, loser as u8], search.taste.seed);
            let [out, witness] = [(); 2].map(|()| Witness::new(shape, shape.columns));
            let (written, (names, frames, killers, width)) = (script.written.results(), Default::default());
            let page = Page::new(script, out);
            let mut writer = Writer { search, page, written, seed, names, witness, frames, killers, width };
            // A search can leave a rest without a number to the general one, but a strategy cannot.
            writer.search.state.rests.insist(true);
            let result = writer.start(position, rest, wins);
            writer.search.state.rests.insist(false);
            writer.page.pass_on(writer.search.meter()).and(result)
        });
        if matches!(result, Err(Halt::Stopped(StopReason::Memory))) {
            state.rests = Rests::new(&state.pool);
            state.pieces.clear();
        }
        result
    }
}

impl<'a, S: General<'a>, W: Width, G: Provable<W>> Writer<'_, '_, '_, S, W, G> {
    fn start(&mut self, position: G, rest: TermSum, wins: bool) -> Step<()> {
        let rest = self.id(rest)?;
        self.name_rest(rest, position.mover())?;
        let (cells, mut root) =
            (position.cells(), Child { node: Node { position, rest, ..Node::default() }, ..Child::default() });
        self.take_pieces(&mut root, cells)?;
        if wins {
            return self.win(&root, 0).map(drop);
        }
        self.write_taken(&root)?;
        root.written = self.slot(&root.node.position, root.node.rest);
        self.lose(&root, 0)
    }

    /// Writes how a position came about, and that she wins it by starting. After a [`SLOW`] move she must not just take
    /// it back in the number, which would go on for ever; if nothing else wins, this writes nothing and returns false.
    fn win(&mut self, parent: &Child<G>, depth: u32) -> Step<bool> {
        let (Node { position, rest, .. }, is_slow) = (&parent.node, parent.code == SLOW);
        let mut children = self.frames.pop().unwrap_or_default();
        let is_written = self.descend(|this| {
            this.meter().note_progress(0, 1);
            let Some((at, is_bound)) = this.choose(position, *rest, !is_slow, depth, &mut children)? else {
                return if is_slow { Ok(false) } else { Err(contradiction()) };
            };
            is_slow.then(|| this.page.push(1));
            this.write_taken(parent)?;
            let child = &children[at];
            if child.code & IN_REST != 0 {
                this.page.push(MOVE_IN_REST);
                this.page.out.natural((child.code - IN_REST).into());
            } else {
                child.code.to_le_bytes()[..G::CELLS].iter().for_each(|&cell| this.page.out.cell(cell.into()));
            }
            this.write_taken(child)?;
            if is_bound { this.write_bound(child) } else { this.lose(child, depth + 1) }.map(|()| true)
        });
        self.frames.push(children);
        is_written
    }

    /// Shows that she loses by starting.
    fn lose(&mut self, child: &Child<G>, depth: u32) -> Step<()> {
        // 1. Refer to this position, or to an image of it, if that is written.
        let (&Node { ref position, rest, .. }, before) = (&child.node, self.meter().work());
        let is_high = is_high(self.search.levels.usual_work(position.cells().len()), depth);
        if let Some(symmetry) = self.written_image(child, is_high) {
            self.page.push(KNOWN + symmetry);
            return Ok(());
        }

        // 2. Give a bound, if the game has one.
        if self.is_bound(position, rest)? {
            return self.write_bound(child);
        }

        // 3. Answer each of her moves: on the board, in the rest, and last the slow ones.
        self.page.push(REPLIES);
        let moves = &mut self.search.state.moves;
        moves.clear();
        position.moves::<Word>(&self.search.ground, moves);
        let count = moves.len();
        let mut codes = SmallVec::<[u32; 32]>::from_iter(moves.padded()[..count].iter().map(|&code| code as u32));
        tiny_sort::stable::sort_by_key(&mut codes, |code| code.swap_bytes());
        codes.extend((0..self.options(rest)?.len() as u32).map(|at| IN_REST | at));
        codes.extend(position.slow_moves(&self.search.ground).next().map(|_| SLOW));
        let mut frame = self.frames.pop().unwrap_or_default();
        frame.resize_with(frame.len().max(1), Child::default);
        self.descend(|this| {
            let mut at = 0;
            while let Some(&code) = codes.get(at) {
                this.meter().note_progress(at, codes.len());
                this.make(position, rest, code, &mut frame[0], true)?;
                if !this.win(&frame[0], depth + 1)? {
                    this.page.push(0);
                    codes.extend(position.slow_moves(&this.search.ground));
                }
                at += 1;
            }
            Ok(())
        })?;
        self.frames.push(frame);
        let fact = Fact::lost(child.written, self.meter().work() - before);
        self.page.keep([fact], self.search.meter())
    }

    /// Makes a move, and takes the small pieces off if it `splits`.
    fn make(&mut self, position: &G, rest: RestId, code: u32, child: &mut Child<G>, splits: bool) -> Step<()> {
        child.option = match code {
            SLOW => Some(self.search.state.rests.less_one(self.search.general, rest)?.ok_or(NO_ROOM)?),
            IN_REST.. => Some(self.options(rest)?[(code - IN_REST) as usize]),
            _ => None,
        };
        let on_board = if child.option.is_some() { PASS } else { code };
        let mut changed = position.play(&self.search.ground, on_board, &mut child.node.position);
        if on_board != PASS {
            changed = changed | child.node.position.tidy(&self.search.ground);
        }
        (child.code, child.node.rest) = (code, -child.option.unwrap_or(rest));
        self.take_pieces(child, if splits { changed } else { W::none() })?;
        self.tick(2)
    }

    #[inline(always)]
    fn take_pieces(&mut self, Child { node, taken, .. }: &mut Child<G>, changed: W) -> Step<()> {
        taken.clear();
        let note = |piece: W, rest| taken.push((piece.number().trailing_zeros() as u8, rest));
        node.rest = self.search.take_pieces(&mut node.position, changed, node.rest, note)?;
        Ok(())
    }

    /// Writes how a move has changed the rest.
    #[inline]
    fn write_taken(&mut self, child: &Child<G>) -> Step<()> {
        let mover: Player = child.node.position.mover();
        child.option.map(|option| self.name_rest(option, mover.opponent())).transpose()?;
        for &(cell, rest) in &child.taken {
            self.page.push(TAKE);
            self.page.out.cell(cell.into());
            self.name_rest(rest, mover)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn slot(&self, position: &G, rest: RestId) -> BoardSlot {
        let slot = self.search.state.rests[rest].slots[usize::from(self.search.taste.is_all_small)];
        slot.beside(position.proof_key(&self.search.ground, self.seed))
    }

    /// The symmetry that takes a position to one that is written. Images are made only if that `pays`.
    #[inline]
    fn written_image(&self, Child { node, written, .. }: &Child<G>, pays: bool) -> Option<u8> {
        let (shape, is_written) = (self.search.ground.shape, |slot| self.written.board_wins(slot) == Some(false));
        if is_written(*written) {
            return Some(0);
        }
        let mut images = 1..if pays { 4 << u8::from(G::TRANSPOSES && shape.rows == shape.columns) } else { 1 };
        images.find(|&it| is_written(self.slot(&node.position.mapped(|cells| image(shape, cells, it)), node.rest)))
    }

    /// Whether she loses by a bound that the checker confirms. The witness stays until the next call.
    #[inline]
    fn is_bound(&mut self, position: &G, rest: RestId) -> Step<bool> {
        self.witness.bytes.clear();
        let search = &mut *self.search;
        if !position.cells().any() {
            return Ok(search.state.rests.sum(rest).terms.is_empty() && !search.state.rests.wins(search.general, rest)?);
        }
        // An all-small board weighs less than any number.
        if search.taste.is_all_small && search.state.rests.sum(rest).exact.number < Dyadic::ZERO {
            let sum = search.state.rests.sum(rest);
            return Ok(search.general.cx().terms.summarise(sum).bounds_with(&sum.exact)[1].right_stop() > AtLeast::ZERO);
        }
        let out = &mut self.witness;
        search.lend(rest, true, |ground, notes, case, bench| position.witness(ground, notes, case, bench, out))
    }

    fn write_bound(&mut self, child: &Child<G>) -> Step<()> {
        let is_dear = self.search.is_judged_last();
        self.page.push(if is_dear { KEPT_BOUND } else { BOUND });
        self.page.out.bytes.extend_from_slice(&self.witness.bytes);
        let fact = is_dear.then(|| Fact::lost(self.slot(&child.node.position, child.node.rest), 100));
        if is_dear { self.page.keep(fact, self.search.meter()) } else { Ok(()) }
    }
}
