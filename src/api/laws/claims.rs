//! What a user's rules claim of their positions, and whether it is so.

use std::sync::Arc;

use super::graph::{Bare, Graph, NodeId, broken};
use crate::api::Solver;
use crate::error::Result;
use crate::rules::Host;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Law {
    Negative,
    Split,
    NormalForm,
    ExactValue,
}

/// By `law`, the position `subject` equals the sum of `terms`, or for [`Law::Negative`] its negative.
pub(super) struct Claim {
    law: Law,
    subject: NodeId,
    terms: Vec<NodeId>,
}

pub(super) fn check_text(host: &Host, position: &[u8]) -> Result<()> {
    let text = host.print(position)?;
    match host.parse(&text) {
        Ok(again) if host.print(&again)? == text => Ok(()),
        Ok(_) => Err(broken(host, position, "its text does not parse back to it")),
        Err(error) => Err(broken(host, position, &format!("its text does not parse back to it: {error}"))),
    }
}

/// Fails at a claim that does not hold. Otherwise it says whether `solver` got through them all.
pub(super) fn judge(host: &Host, graph: Graph, mut claims: Vec<Claim>, solver: &mut Solver) -> Result<bool> {
    // The simplest position that breaks a law is the easiest to mend.
    tiny_sort::stable::sort_by_key(&mut claims, |claim| graph[claim.subject].height);
    let graph = Arc::new(graph);
    let bare = Host::new(Bare(graph.clone()));
    for claim in &claims {
        let is_equality = if host.is_impartial { Some(true) } else { claim.is_equality(&bare, solver)? };
        let Some(is_equality) = is_equality else { return Ok(false) };
        if let Some(fault) = claim.fault(host, &graph, is_equality) {
            let (subject, terms) = (&graph[claim.subject].position, claim.terms.iter());
            let texts = || terms.map(|&term| host.print(&graph[term].position)).collect::<Result<Vec<_>>>();
            let cause = match claim.law {
                Law::Negative => format!("its negative {:?} is wrong", texts()?[0]),
                Law::Split => format!("its parts {:?} do not sum to the whole", texts()?),
                Law::NormalForm => format!("its normal form {:?} is not equal to it", texts()?[0]),
                Law::ExactValue => "its exact value is wrong".to_owned(),
            };
            return Err(broken(host, subject, &format!("{cause}{fault}")));
        }
    }
    Ok(true)
}

/// All that the rules claim of the graph's positions, and of those that the claims bring in. A claim is
/// left out if the graph has no room for its positions.
pub(super) fn claims(host: &Host, graph: &mut Graph) -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    let mut subject = 0;
    while subject < graph.len() {
        if graph[subject].value.is_none() {
            let position = graph[subject].position.clone();
            let mut claim =
                |law, terms: Option<Vec<_>>| claims.extend(terms.map(|terms| Claim { law, subject, terms }));
            if let Some(negative) = &*host.negative(&position)? {
                claim(Law::Negative, graph.explore(host, negative)?.map(|node| vec![node]));
            }
            let parts = host.split(&position)?;
            claim(Law::Split, parts.iter().map(|part| graph.explore(host, part)).collect::<Result<_>>()?);
            claim(Law::NormalForm, graph.explore(host, &host.normal_form(&position)?)?.map(|node| vec![node]));
            claim(Law::ExactValue, host.exact_value(&position)?.map(|value| vec![graph.add_value(value)]));
        }
        subject += 1;
    }
    Ok(claims)
}

impl Claim {
    /// `None` if the claim holds, or else the end of a sentence that says how it fails. `is_equality` says whether it
    /// holds of the partisan values.
    fn fault(&self, host: &Host, graph: &Graph, is_equality: bool) -> Option<&'static str> {
        let (subject, terms) = (&graph[self.subject], self.terms.iter().map(|&term| &graph[term]));
        let same_nim_value = terms.clone().fold(subject.nim_value, |sum, term| sum ^ term.nim_value) == 0;
        let equal = if host.is_impartial { same_nim_value } else { is_equality };
        if !equal {
            Some("")
        } else if terms.clone().any(|term| term.height > subject.height) {
            Some(" for the search: the value is right, but play can last longer")
        } else if host.keeps_game_tree && self.law != Law::ExactValue && !same_nim_value {
            Some(" in the impartial version, so `keeps_game_tree` does not hold")
        } else {
            None
        }
    }

    /// G = H exactly when the second player wins G − H. `None` if the solver stops.
    fn is_equality(&self, bare: &Arc<Host>, solver: &mut Solver) -> Result<Option<bool>> {
        if self.law != Law::Negative && self.terms == [self.subject] {
            return Ok(Some(true));
        }
        let term = |&term: &NodeId| (term, self.law != Law::Negative);
        let nodes = [(self.subject, false)].into_iter().chain(self.terms.iter().map(term));
        let games = nodes.map(|(node, negated)| bare.position(&Bare::position(node, negated)));
        let games = games.collect::<Result<Vec<_>>>()?;
        let answer = solver.ask(|worker| {
            let difference = worker.term_sum(games.iter().map(|game| &**game))?;
            Ok(!worker.solve(difference.clone())? && !worker.solve(difference.signed(1))?)
        });
        Ok(answer?.solved())
    }
}
