//! The nim search of a plain game. It makes one option at a time, and uses normal forms only as far as they pay.

use std::ops::Range;

use smallvec::SmallVec;

use super::{NimBoardState, Start, by_normal_form};
use crate::base::logarithm;
use crate::engine::answer::Step;
use crate::engine::board::history::FAVOURED_WORK;
use crate::engine::board::instructions;
use crate::engine::context::{Context, metered_by};
use crate::engine::control::{Metered, Options, Tried};
use crate::engine::table::{Known, bit};
use crate::engine::technique::Technique;
use crate::engine::terms::RulesId;
use crate::engine::top::Ask;
use crate::rules::kernel::{InPlace, Moves, Row, Survey, Taste, Visitor};
use crate::rules::lanes::{Instructions, Plane, Width};
use crate::rules::{Rated, Stakes};
use crate::value::Player;

/// Where a node usually takes this much work for each of its options, it looks them all up first.
const LOOK_AHEAD_WORK: u64 = 16;

/// A share of 1, and the least share of normal forms that is assumed to be known.
const ALL: u64 = 1 << 12;
const LEAST_HITS: u64 = ALL / 64;

struct PlainSearch<'s, 'a, G: InPlace> {
    cx: &'s mut Context<'a>,
    state: &'s mut NimBoardState,
    rules: RulesId,
    game: G::Ground,
    taste: Taste,
    row: Row,
    instructions: Instructions,
    moves: Moves,
    /// The options along the line of play.
    options: Vec<Rated>,
    /// Room for the pieces of one node's options, each with its option's place and its key.
    made: Vec<(usize, G, u128)>,
    /// The work of the latest normal form, and the share of the recent ones that told more than their bitboards.
    writing: u64,
    hits: u64,
}

metered_by!([G: InPlace] PlainSearch<'_, 'a, G>, cx);

impl Visitor for Start<'_, '_> {
    type Output = Step<Known>;

    fn visit<G: InPlace>(self, game: G::Ground, part: G) -> Step<Known> {
        let (Self { cx, state, rules, wanted, excluded }, mut taste) = (self, G::taste(&game));
        taste.favours = taste.favours.filter(|_| cx.uses(Technique::History));
        let (key, row, instructions) = (part.key(&game, None, taste.seed), taste.weights.row(0), instructions(cx));
        let (moves, options, made, writing) = Default::default();
        PlainSearch { cx, state, rules, game, taste, row, instructions, moves, options, made, writing, hits: ALL }
            .search_options(&part, key, wanted, excluded, 0)
    }
}

impl<G: InPlace> PlainSearch<'_, '_, G> {
    /// Makes a move, and returns the pieces that it leaves, the largest last.
    #[inline(always)]
    fn play(&self, position: &G, code: u32, after: &mut G) -> SmallVec<[G::Cells; 4]> {
        let (mut changed, mut pieces) = (position.play(&self.game, code, after), SmallVec::<[G::Cells; 4]>::new());
        let mut rest = after.cells();
        while changed.without_first().any() {
            let (piece, _) = after.piece(&self.game, changed.only_first(), u128::BITS);
            pieces.push(piece);
            (changed, rest) = (changed - piece, rest - piece);
        }
        if rest.any() {
            pieces.push(rest);
        }
        for at in 1..pieces.len() {
            if pieces[at - 1].len() > pieces[at].len() {
                pieces.swap(at - 1, at);
            }
        }
        pieces
    }

    /// One piece as a position, with its key.
    #[inline(always)]
    fn part(&self, position: &G, piece: G::Cells) -> (G, u128) {
        let mut part = position.clone();
        part.remove(position.cells() - piece);
        (part, position.key(&self.game, Some(piece), self.taste.seed))
    }

    #[inline(always)]
    fn look_up(&mut self, key: u128, usual: u64, wanted: Option<u32>) -> Known {
        match Known::read(key, |key| self.state.results.get(key)).unwrap_or(Known::Not(0)) {
            Known::Not(set) if usual >= self.taste.kept_work && !Known::Not(set).settles(wanted) => {
                self.cx.nim_by_table(key).and_not(set)
            }
            known => known,
        }
    }

    #[inline(always)]
    fn keep_recent(&mut self, key: u128, known: Known) {
        if self.cx.uses(Technique::Table) {
            known.write(key, |key, payload| self.state.results.put(key, payload));
        }
    }

    /// Whether so many normal forms are likely to spare more than they cost, at a node of this `usual` work.
    #[inline(always)]
    fn normal_forms_pay(&self, count: usize, usual: u64) -> bool {
        2 * usual * self.hits.max(LEAST_HITS) >= ALL * self.writing * count as u64
    }

    /// Adds what the general search knows to the values that are `excluded`, and gives the part's key there.
    fn by_normal_form(&mut self, part: &G, excluded: u16) -> Step<(Known, Option<u128>)> {
        let (known, key) = by_normal_form(self.cx, self.rules, |out| part.write(&self.game, part.cells(), out))?;
        let known = known.and_not(excluded);
        self.hits = (63 * self.hits + ALL * u64::from(known != Known::Not(excluded))) / 64;
        self.writing = 16 + self.cx.terms.own.parts.work as u64;
        self.tick(self.writing as usize).map(|()| (known, key))
    }

    /// The value of a part, or else that it is not the one `wanted`.
    fn ask(&mut self, (part, key): &(G, u128), wanted: Option<u32>, depth: u32) -> Step<Known> {
        // "Not n" cannot be kept for a large n, so that question would come back for ever.
        let (wanted, level) = (wanted.filter(|&wanted| bit(wanted) != 0), part.level());
        let (usual, before) = (self.state.plain_levels.usual_work(level), self.meter().work());
        self.meter().count_node(|| *key)?;
        let (mut known, mut normal_key) = (self.look_up(*key, usual, wanted), None);
        let Known::Not(excluded) = known else { return Ok(known) };
        if known.settles(wanted) {
            return Ok(known);
        } else if wanted.is_none() || self.normal_forms_pay(1, usual) {
            (known, normal_key) = self.by_normal_form(part, excluded)?;
        }
        if let (Known::Not(excluded), false) = (known, known.settles(wanted)) {
            known = self.descend(|this| this.search_options(part, *key, wanted, excluded, depth))?;
        }
        let work = self.meter().cost(before);
        self.state.plain_levels.note(level, work);
        self.keep_recent(*key, known);
        if usual.min(3 * work) >= self.taste.kept_work {
            self.cx.results.keep_nim(*key, known, work);
        }
        normal_key.into_iter().for_each(|key| self.cx.results.keep_nim(key, known, work));
        Ok(known)
    }

    /// The value is the least that no option has (the mex rule), and so at most their number.
    fn search_options(&mut self, part: &G, key: u128, wanted: Option<u32>, excluded: u16, depth: u32) -> Step<Known> {
        let first = self.options.len();
        // An option without moves has the value 0.
        let stakes = Stakes { needed: i32::from(wanted != Some(0)), ..Stakes::none(false) };
        let (row, instructions) = (&self.row, self.instructions);
        let survey = Survey { stakes, row, instructions, moves: &mut self.moves, out: &mut self.options };
        let has_end = part.survey(&mut self.game, survey).0.is_some();
        let places = first..self.options.len();
        self.tick(2 + places.len() / 2)?;
        let known = if has_end || wanted.is_some_and(|wanted| wanted as usize > places.len()) {
            Known::Not(excluded | wanted.map_or(0, bit))
        } else {
            let usual = self.state.plain_levels.usual_work(part.level());
            if self.taste.favours.is_some() && usual >= FAVOURED_WORK {
                self.state.history.raise(Player::BOTH[depth as usize % 2], depth, &mut self.options[first..]);
            }
            let seek = |value| Candidates { part, places: places.clone(), value, usual, depth };
            Known::by_mex(wanted, excluded, |value, chance| {
                seek(value).any(self, Ask { key: key as u64 ^ u64::from(value), chance })
            })?
        };
        self.options.truncate(first);
        Ok(known)
    }
}

/// The options of a part, of which one may have this value.
struct Candidates<'c, G> {
    part: &'c G,
    places: Range<usize>,
    value: u32,
    usual: u64,
    depth: u32,
}

impl<G: InPlace> Candidates<'_, G> {
    #[inline(always)]
    fn any(mut self, search: &mut PlainSearch<G>, ask: Ask) -> Step<bool> {
        let looks_ahead =
            self.usual >= LOOK_AHEAD_WORK * (self.places.len() as u64 + 4) && search.cx.uses(Technique::Lookahead);
        let (listed, all) = (search.options.len(), self.places.clone());
        let winner = if looks_ahead && let winner @ Some(_) = self.look_ahead(search)? {
            winner
        } else {
            self.winner(search, ask, ask.key)?.map(|at| search.options[self.places.start + at].code())
        };
        search.options.truncate(listed);
        if let (Some(code), Some(favours), true) = (winner, search.taste.favours, self.usual >= FAVOURED_WORK) {
            let player = Player::BOTH[self.depth as usize % 2];
            search.state.history.note_win(favours, player, self.depth, &search.options[all], code);
        }
        Ok(winner.is_some())
    }

    /// An option that is known to have the value. Or else it goes on with a copy of the open ones, rated by their open pieces.
    #[inline(never)]
    fn look_ahead(&mut self, search: &mut PlainSearch<G>) -> Step<Option<u32>> {
        let (start, after) = (search.options.len(), &mut G::default());
        let by_normal_form = search.normal_forms_pay(self.places.len(), self.usual);
        search.tick(3 * self.places.len())?;
        // All are made before any is looked up, so that their buckets arrive side by side.
        let (mut made, mut next) = (std::mem::take(&mut search.made), 0);
        for at in self.places.clone() {
            for piece in search.play(self.part, search.options[at].code(), after) {
                let (part, key) = search.part(after, piece);
                search.cx.results.prefetch(key);
                made.push((at, part, key));
            }
        }
        let mut winner = None;
        for at in self.places.clone() {
            let (mut option, mut wanted, mut open) = (search.options[at], self.value, SmallVec::<[_; 4]>::new());
            let mut all = 0;
            while let Some(&(_, ref part, key)) = made.get(next).filter(|(owner, ..)| *owner == at) {
                let cells = part.cells().len() as i32;
                (all, next) = (all + cells, next + 1);
                let mut known = search.look_up(key, search.state.plain_levels.usual_work(part.level()), None);
                if let (Known::Not(set), true) = (known, by_normal_form) {
                    known = search.by_normal_form(part, set)?.0;
                    if known != Known::Not(set) {
                        search.keep_recent(key, known);
                    }
                }
                match known {
                    Known::Value(value) => wanted ^= value,
                    Known::Not(set) => open.push((cells, set)),
                }
            }
            match open[..] {
                [] if wanted == 0 => {
                    winner = Some(option.code());
                    break;
                }
                [] => continue,
                [(_, set)] if set & bit(wanted) != 0 => continue,
                _ => {}
            }
            let weight = open.iter().map(|(cells, _)| cells * cells).sum();
            option.raise((logarithm(all * all) - logarithm(weight)) / 2);
            search.options.push(option);
        }
        made.clear();
        (self.places, search.made) = (start..search.options.len(), made);
        Ok(winner)
    }
}

impl<'s, 'a, G: InPlace> Options<PlainSearch<'s, 'a, G>> for Candidates<'_, G> {
    type Item = Rated;

    #[inline(always)]
    fn list<'l>(&'l mut self, search: &'l mut PlainSearch<'s, 'a, G>) -> &'l mut [Rated] {
        &mut search.options[self.places.clone()]
    }

    #[inline(always)]
    fn raise(rest: &mut [Rated], taken: usize) {
        Rated::take_best(rest, taken);
    }

    #[inline(always)]
    fn name(option: &Rated) -> u32 {
        option.code()
    }

    /// All pieces but the largest are solved outright, and that one is asked a single question.
    #[inline(always)]
    fn search(&mut self, search: &mut PlainSearch<'s, 'a, G>, at: usize) -> Step<Tried> {
        let (code, after, mut wanted) = (search.options[self.places.start + at].code(), &mut G::default(), self.value);
        let pieces = search.play(self.part, code, after);
        for (at, &piece) in pieces.iter().enumerate() {
            match search.ask(&search.part(after, piece), (at + 1 == pieces.len()).then_some(wanted), self.depth + 1)? {
                Known::Value(value) => wanted ^= value,
                Known::Not(_) => return Ok(Tried::Fails),
            }
        }
        Ok((wanted == 0).into())
    }
}
