//! The loop over the options of a node, which every search runs through here, so that the top can steer it.

use super::line::News;
use super::meter::Metered;
use crate::engine::answer::{Halt, Step};
use crate::engine::top::Ask;

/// What came of searching an option.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Tried {
    Wins,
    Fails,
    /// It has been rated anew, and waits for its turn again.
    Later,
}

impl From<bool> for Tried {
    #[inline(always)]
    fn from(wins: bool) -> Self {
        if wins { Self::Wins } else { Self::Fails }
    }
}

/// The options of one node of the search `S`.
pub(in crate::engine) trait Options<S> {
    type Item;

    fn list<'l>(&'l mut self, search: &'l mut S) -> &'l mut [Self::Item];

    /// Brings the best of the `rest` to its front, after `taken` options.
    #[inline(always)]
    fn raise(_rest: &mut [Self::Item], _taken: usize) {}

    /// It should be the same in every thread and process, and differ from the other options'. If not, time is lost.
    fn name(item: &Self::Item) -> u32;

    fn search(&mut self, search: &mut S, at: usize) -> Step<Tried>;

    /// What the search has learned about which moves to keep to.
    fn habits(_: &mut S) -> &mut [u16] {
        &mut []
    }

    /// The place of an option that wins. Those that have failed stand before it. The key of the `whole` question tells it from
    /// any other.
    #[inline(always)]
    fn winner<'a>(&mut self, search: &mut S, ask: Ask, whole: u64) -> Step<Option<usize>>
    where
        S: Metered<'a>,
    {
        let (count, mut at, mut news) = (self.list(search).len(), 0, News::None);
        let meter = search.meter();
        let level = meter.line.open(ask, whole, count, meter.work);
        let found = loop {
            if at == count {
                break Ok(None);
            }
            Self::raise(&mut self.list(search)[at..], at);
            if level.is_some_and(|level| search.meter().line.steers(level))
                && let Err(halt) = self.steer(search, level.unwrap_or(0), at, news)
            {
                break Err(halt);
            }
            let (name, meter) = (Self::name(&self.list(search)[at]), search.meter());
            level.into_iter().for_each(|_| meter.line.begin_try(name, meter.work));
            news = match self.search(search, at) {
                Ok(Tried::Wins) => break Ok(Some((at, name))),
                Ok(Tried::Fails) => News::Failed(name),
                Ok(Tried::Later) => News::Reordered,
                Err(Halt::Recalled(to)) if Some(to) == level => News::None,
                Err(halt) => break Err(halt),
            };
            let (has_failed, meter) = (news.failed().is_some(), search.meter());
            level.into_iter().for_each(|_| meter.line.end_try(has_failed, meter.work));
            at += usize::from(has_failed);
        };
        if let Some(level) = level {
            let is_stopped = found.as_ref().is_err_and(|halt| !matches!(halt, Halt::Recalled(_)));
            let names = (is_stopped && search.meter().line.wants_names(level)).then(|| self.names(search, at));
            let (ending, meter) = (found.as_ref().map(|found| found.map(|(_, name)| name)), search.meter());
            meter.line.close(ending.map_err(|_| names.as_deref()), news, meter.work);
        }
        found.map(|found| found.map(|(at, _)| at))
    }

    /// Those of the options from `at` on, best first.
    #[cold]
    fn names(&mut self, search: &mut S, at: usize) -> Vec<u32> {
        let list = self.list(search);
        (at..list.len()).for_each(|at| Self::raise(&mut list[at..], at));
        list[at..].iter().map(Self::name).collect()
    }

    /// Brings the option that the top wants to the place `at`.
    #[cold]
    fn steer<'a>(&mut self, search: &mut S, level: usize, at: usize, mut news: News) -> Step<()>
    where
        S: Metered<'a>,
    {
        let meter = search.meter();
        meter.line.mingle(meter.work).into_iter().for_each(|mingle| mingle(Self::habits(search)));
        let mut wanted = search.meter().line.wanted(level).filter(|_| news == News::None);
        loop {
            if let Some(name) = wanted {
                let rest = &mut self.list(search)[at..];
                match rest.iter().position(|item| Self::name(item) == name) {
                    Some(place) => {
                        rest[..=place].rotate_right(1);
                        return Ok(());
                    }
                    // Its search has left it out, mostly since the table shows it to fail.
                    None => news = News::Failed(name),
                }
            }
            let wants_names = news == News::Reordered || search.meter().line.wants_names(level);
            let (names, meter) = (wants_names.then(|| self.names(search, at)), search.meter());
            meter.line.consult(news, names.as_deref(), meter.work)?;
            let Some(name) = meter.line.wanted(level) else { return Ok(()) };
            wanted = Some(name);
        }
    }
}
