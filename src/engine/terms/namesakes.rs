//! Tells apart users' rulesets that share a name, in one run and from one run to the next.
//!
//! A part's key depends on its ruleset's name and rank. A database holds a fingerprint for each name and rank that its
//! keys were made with, and a ruleset gets such a rank only if it gives every reply in that fingerprint.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Error, ErrorKind, Result};
use crate::rules::{MOST_PROBES, Probe, UserRules};

/// What says which rules the facts of a file are about.
#[derive(Clone, Default)]
pub(crate) struct Fingerprints {
    /// For each name and rank.
    pub probes: BTreeMap<(String, u32), BTreeSet<Probe>>,
    /// Whether some facts come from a file of version 2, whose word on the games that
    /// [it misjudged](crate::rules::Traits::was_misjudged) may be false. A hash does not tell which facts those are. So
    /// beside them such games take other keys, and no new game joins a class that was known before.
    pub is_doubtful: bool,
}

impl Fingerprints {
    /// Facts under one name and rank are mixed once they are in one cache, so a ruleset must pass the probes of all.
    pub fn add(&mut self, name: String, rank: u32, probes: impl IntoIterator<Item = Probe>) {
        let all = self.probes.entry((name, rank)).or_default();
        all.extend(probes);
        while all.len() > 2 * MOST_PROBES {
            all.pop_last();
        }
    }

    pub fn join(&mut self, other: Self) {
        self.is_doubtful |= other.is_doubtful;
        other.probes.into_iter().for_each(|((name, rank), probes)| self.add(name, rank, probes));
    }

    pub(super) fn bytes(&self) -> usize {
        self.probes.values().flatten().map(|probe| 2 * size_of::<Probe>() + probe.text.len()).sum()
    }

    /// The rank for rules that are new to a cache, where their namesakes have `taken` some. `poll` may stop the probing.
    pub(super) fn rank_for<E: From<Error>>(
        &self,
        rules: &dyn UserRules,
        taken: &[u32],
        poll: &mut dyn FnMut() -> Result<(), E>,
    ) -> Result<u32, E> {
        let saved = Vec::from_iter(self.probes.iter().filter(|((name, _), _)| name == rules.name()));
        let (mut refusal, mut is_known) = (None, false);
        for &(&(_, rank), probes) in &saved {
            match mismatch(rules, probes, poll)? {
                None if !taken.contains(&rank) => return Ok(rank),
                // Two rulesets that pass the same probes may still differ elsewhere.
                None => is_known = true,
                Some(error) => refusal = refusal.or(Some(error)),
            }
        }
        if let Some(error) = refusal.filter(|_| !is_known) {
            return Err(error.into());
        }
        let is_used = |rank: &u32| taken.contains(rank) || saved.iter().any(|((_, own), _)| own == rank);
        Ok((0..).take_while(is_used).count() as u32)
    }

    /// Fails unless these facts may be mixed with those of `rules`, which have `rank`.
    pub(super) fn vet(&self, rules: &dyn UserRules, rank: u32) -> Result<()> {
        let Some(probes) = self.probes.get(&(rules.name().to_owned(), rank)) else { return Ok(()) };
        mismatch::<Error>(rules, probes, &mut || Ok(()))?.map_or(Ok(()), Err)
    }
}

/// The refusal for the first probe that the rules do not pass.
fn mismatch<E>(
    rules: &dyn UserRules,
    probes: &BTreeSet<Probe>,
    poll: &mut dyn FnMut() -> Result<(), E>,
) -> Result<Option<Error>, E> {
    for probe in probes {
        poll()?;
        let (name, text) = (rules.name(), &probe.text);
        let (kind, message) = match rules.passes(probe) {
            Ok(true) => continue,
            Ok(false) => {
                let advice = "give these rules another name, or do without that database";
                (
                    ErrorKind::Database,
                    format!("the database has other rules named {name:?}, which differ at {text:?}; {advice}"),
                )
            }
            Err(error) => (error.kind(), format!("at {text:?}, which the database has for these rules, {error}")),
        };
        return Ok(Some(Error::new(kind, message)));
    }
    Ok(None)
}
