//! Impartial games in misère play, simplified by Conway's rule (*On Numbers and Games*, chapter 12; Siegel, V.3).
//!
//! The equalities hold beside impartial games only, so the engine, which also serves partisan sums, never sees them.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use crate::analysis::positions;
use crate::api::Sum;
use crate::engine::{Lease, Metered, Step, TermId, TermSum, Worker};

/// A sum of forms, and perhaps ∗. That is kept apart, since ∗ + ∗ = 0.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Total {
    /// In rising order.
    pub forms: SmallVec<[u32; 4]>,
    pub star: bool,
}

impl Total {
    pub fn starred(mut self, star: bool) -> Self {
        self.star ^= star;
        self
    }

    fn join(&mut self, other: &Self) {
        self.star ^= other.star;
        other.forms.iter().for_each(|&form| self.forms.insert(self.forms.partition_point(|&own| own < form), form));
    }
}

struct Form {
    /// In rising order.
    options: Arc<[Total]>,
    birthday: u32,
    nim_value: u32,
    /// A hash of its tree.
    key: u128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// Beside a search, whose budget it keeps to. Its parts are not counted as nodes.
    Shortcut,
    Genus,
    /// Every sum is added out into one form, which makes that canonical, and may make it huge.
    Value,
}

pub(super) struct Simplifier {
    purpose: Use,
    forms: Vec<Form>,
    by_options: FxHashMap<Arc<[Total]>, u32>,
    /// By the engine's key.
    parts: FxHashMap<u128, Total>,
    sums: FxHashMap<Total, Total>,
    star_key: u128,
    lease: Lease,
    bytes: usize,
}

/// The least natural that is not among these.
pub(super) fn mex(values: impl Iterator<Item = u32>) -> u32 {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.into_iter().fold(0, |least, value| least + u32::from(value == least))
}

impl Simplifier {
    pub fn new(worker: &Worker, purpose: Use) -> Self {
        let (forms, by_options, parts, sums) = Default::default();
        let star_key = xxh3_128(b"misere star");
        Self { purpose, forms, by_options, parts, sums, star_key, lease: worker.lease(), bytes: 0 }
    }

    /// Stops unless the cap has room for an entry of a map that holds these, while the map grows.
    pub fn charge(&mut self, totals: &[Total]) -> Step<()> {
        self.bytes += 192 + totals.iter().map(|total| size_of::<Total>() + 4 * total.forms.len()).sum::<usize>();
        self.lease.require(self.bytes)
    }

    fn each<'f>(&'f self, total: &'f Total) -> impl Iterator<Item = &'f Form> {
        total.forms.iter().map(|&form| &self.forms[form as usize])
    }

    pub fn birthday(&self, total: &Total) -> u32 {
        self.each(total).fold(total.star.into(), |sum, form| sum.saturating_add(form.birthday))
    }

    pub fn nim_value(&self, total: &Total) -> u32 {
        self.each(total).fold(total.star.into(), |sum, form| sum ^ form.nim_value)
    }

    fn key(&self, total: &Total) -> u128 {
        self.each(total).fold(if total.star { self.star_key } else { 0 }, |sum, form| sum.wrapping_add(form.key))
    }

    /// Each option once, in rising order.
    pub fn options(&self, worker: &mut Worker, total: &Total) -> Step<Vec<Total>> {
        let mut options = Vec::from_iter(total.star.then(|| total.clone().starred(true)));
        for at in (0..total.forms.len()).filter(|&at| at == 0 || total.forms[at - 1] != total.forms[at]) {
            let mut rest = total.clone();
            let own = &self.forms[rest.forms.remove(at) as usize].options;
            worker.tick(own.len() * (2 + total.forms.len() / 4))?;
            worker.meter().hold(own.len() * (size_of::<Total>() + 4 * total.forms.len()));
            options.extend(own.iter().map(|change| {
                let mut option = rest.clone();
                option.join(change);
                option
            }));
        }
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    /// A sum of impartial games.
    pub fn of_games(&mut self, worker: &mut Worker, sum: &Sum) -> Step<Total> {
        worker.under_misere(|worker| {
            positions(sum).try_fold(Total::default(), |total, position| {
                let game = worker.descend(|worker| worker.image(position).and_then(|it| self.of_terms(worker, &it)))?;
                self.add(worker, total, &game)
            })
        })
    }

    fn of_terms(&mut self, worker: &mut Worker, sum: &TermSum) -> Step<Total> {
        sum.terms.iter().try_fold(Total::default(), |total, &term| {
            self.of_term(worker, term).and_then(|part| self.add(worker, total, &part))
        })
    }

    fn of_term(&mut self, worker: &mut Worker, term: TermId) -> Step<Total> {
        let game = TermSum::of(term);
        let key = worker.cx.terms.key_of(&game);
        if let Some(known) = self.parts.get(&key) {
            return Ok(known.clone());
        } else if self.purpose != Use::Shortcut {
            worker.meter().count_node(|| key)?;
        }
        let total = worker.descend(|worker| {
            let options = worker.cx.terms.left_options(&mut worker.cx.meter, &game)?;
            let options = options.iter().map(|option| self.of_terms(worker, option)).collect::<Step<_>>()?;
            self.simplify(worker, options)
        })?;
        self.charge(&[])?;
        self.parts.insert(key, total.clone());
        Ok(total)
    }

    pub fn add(&mut self, worker: &mut Worker, mut total: Total, other: &Total) -> Step<Total> {
        worker.tick(1 + total.forms.len() / 16)?;
        total.join(other);
        self.settled(worker, total)
    }

    /// For [`Use::Value`], the one form that equals a sum.
    fn settled(&mut self, worker: &mut Worker, mut total: Total) -> Step<Total> {
        if self.purpose != Use::Value || total.forms.len() < 2 {
            return Ok(total);
        }
        let star = std::mem::take(&mut total.star);
        if let Some(known) = self.sums.get(&total) {
            return Ok(known.clone().starred(star));
        }
        worker.meter().count_node(|| self.key(&total))?;
        let form = worker.descend(|worker| {
            let options = self.options(worker, &total)?.into_iter().map(|option| self.settled(worker, option));
            options.collect::<Step<_>>().and_then(|options| self.simplify(worker, options))
        })?;
        self.charge(&[])?;
        self.sums.insert(total, form.clone());
        Ok(form.starred(star))
    }

    /// The game G with these options. It equals H if it has all the options of H, and H is an option of each of its others;
    /// provided, if H is 0, that G is won by starting. Such an H is an option of G's tallest option, or else G has no
    /// other options. So H is a known form, or a tallest option plus ∗.
    pub fn simplify(&mut self, worker: &mut Worker, mut options: Vec<Total>) -> Step<Total> {
        options.sort_unstable();
        options.dedup();
        let Some(tallest) = options.iter().max_by_key(|option| self.birthday(option)) else {
            return Ok(Total::default());
        };
        let birthday = self.birthday(tallest).saturating_add(1);
        if let Some(&known) = self.by_options.get(&options[..]) {
            return Ok(Total { forms: [known][..].into(), star: false });
        }
        let nim_value = mex(options.iter().map(|option| self.nim_value(option)));
        let mut candidates = self.options(worker, tallest)?;
        let even = options.iter().filter(|option| !option.star && self.birthday(option) + 1 >= birthday);
        candidates.extend(even.map(|option| option.clone().starred(true)));
        // Equal games have the same nim value.
        for simpler in candidates.into_iter().filter(|candidate| self.nim_value(candidate) == nim_value) {
            if self.reverses_to(worker, &options, &simpler)? {
                return Ok(simpler);
            }
        }

        let mut keys = Vec::from_iter(options.iter().map(|option| self.key(option).to_le_bytes()));
        tiny_sort::stable::sort(&mut keys);
        let key = xxh3_128(&[b"misere form", keys.as_flattened()].concat());
        self.charge(&options)?;
        let (options, form) = (Arc::<[Total]>::from(options), self.forms.len() as u32);
        self.by_options.insert(options.clone(), form);
        self.forms.push(Form { options, birthday, nim_value, key });
        Ok(Total { forms: [form][..].into(), star: false })
    }

    fn reverses_to(&self, worker: &mut Worker, options: &[Total], simpler: &Total) -> Step<bool> {
        let kept = self.options(worker, simpler)?;
        if !kept.iter().all(|option| options.binary_search(option).is_ok()) {
            return Ok(false);
        }
        for other in options.iter().filter(|option| kept.binary_search(option).is_err()) {
            if self.options(worker, other)?.binary_search(simpler).is_err() {
                return Ok(false);
            }
        }
        Ok(!kept.is_empty() || self.has_lost(worker, options)?)
    }

    /// Whether the player who starts wins. The results go into the engine's table.
    pub fn wins(&self, worker: &mut Worker, total: &Total) -> Step<bool> {
        if let Some(wins) = self.recall(worker, total) {
            return Ok(wins);
        }
        let (key, since) = (self.key(total), worker.meter().work());
        worker.meter().count_node(|| key)?;
        let wins = worker.descend(|worker| {
            let mut options = self.options(worker, total)?;
            // Most large games are won as in normal play.
            options.sort_by_cached_key(|option| (self.nim_value(option) != 0, self.birthday(option)));
            self.has_lost(worker, &options)
        })?;
        worker.cx.keep(key, wins, since);
        Ok(wins)
    }

    fn recall(&self, worker: &mut Worker, total: &Total) -> Option<bool> {
        if total.forms.is_empty() { Some(!total.star) } else { worker.cx.recall(self.key(total)) }
    }

    /// Whether one of these is lost by starting.
    fn has_lost(&self, worker: &mut Worker, options: &[Total]) -> Step<bool> {
        let known = Vec::from_iter(options.iter().map(|option| self.recall(worker, option)));
        if known.contains(&Some(false)) {
            return Ok(true);
        }
        for (option, _) in options.iter().zip(known).filter(|(_, known)| known.is_none()) {
            if !self.wins(worker, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
