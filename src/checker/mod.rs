//! Tests a user's rules against their laws, on every position that some samples lead to.
//!
//! The positions are first laid out as a graph of bare options. Values are compared in that graph, so no
//! law is trusted while another is tested.

mod graph;

use std::sync::Arc;

use graph::{Bare, Graph, NodeId};

use crate::rules::Host;
use crate::{Answer, Error, ErrorKind, Game, Outcome, Result, Solver, Sum};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Law {
    Negative,
    Split,
    NormalForm,
    ExactValue,
}

/// By `law`, the position `subject` equals the sum of `terms`, or for [`Law::Negative`] its negative.
struct Claim {
    law: Law,
    subject: NodeId,
    terms: Vec<NodeId>,
}

/// The number of positions that were checked.
pub(crate) fn check(host: &Host, samples: &[&str]) -> Result<usize> {
    let mut graph = Graph::default();
    for sample in samples {
        let position = host.parse(sample)?;
        let text = host.print(&position)?;
        if host.parse(&text).and_then(|again| host.print(&again)).as_ref() != Ok(&text) {
            return Err(broken(host, &position, "its text does not parse back to it"));
        }
        graph.explore(host, &position)?;
    }
    let mut claims = claims(host, &mut graph)?;
    // The simplest position that breaks a law is the easiest to mend.
    claims.sort_by_key(|claim| graph[claim.subject].height);

    let graph = Arc::new(graph);
    let (bare, mut solver) = (Host::new(Bare(graph.clone())), Solver::new());
    for claim in &claims {
        if let Some(fault) = claim.fault(host, &graph, &bare, &mut solver)? {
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
    Ok(graph.position_count())
}

/// All that the rules claim of the graph's positions, and of those that the claims bring in.
fn claims(host: &Host, graph: &mut Graph) -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    let mut subject = 0;
    while subject < graph.len() {
        if graph[subject].value.is_none() {
            let position = graph[subject].position.clone();
            let mut claim = |law, terms| claims.push(Claim { law, subject, terms });
            claim(Law::Negative, vec![graph.explore(host, &host.negative(&position)?)?]);
            let parts = host.split(&position)?;
            claim(Law::Split, parts.iter().map(|part| graph.explore(host, part)).collect::<Result<_>>()?);
            claim(Law::NormalForm, vec![graph.explore(host, &host.normal_form(&position)?)?]);
            if let Some(value) = host.exact_value(&position)? {
                claim(Law::ExactValue, vec![graph.add_value(value)]);
            }
        }
        subject += 1;
    }
    Ok(claims)
}

impl Claim {
    /// `None` if the claim holds, or else the end of a sentence that says how it fails.
    fn fault(&self, host: &Host, graph: &Graph, bare: &Arc<Host>, solver: &mut Solver) -> Result<Option<&'static str>> {
        let (subject, terms) = (&graph[self.subject], self.terms.iter().map(|&term| &graph[term]));
        let same_nim_value = terms.clone().fold(subject.nim_value, |sum, term| sum ^ term.nim_value) == 0;
        let equal = if host.is_impartial { same_nim_value } else { self.is_equality(bare, solver)? };
        Ok(if !equal {
            Some("")
        } else if terms.clone().any(|term| term.height > subject.height) {
            Some(" for the search: the value is right, but play can last longer")
        } else if host.keeps_game_tree && self.law != Law::ExactValue && !same_nim_value {
            Some(" in the impartial version, so `keeps_game_tree` does not hold")
        } else {
            None
        })
    }

    /// G = H exactly when the second player wins G − H.
    fn is_equality(&self, bare: &Arc<Host>, solver: &mut Solver) -> Result<bool> {
        let game = |node, negated| bare.position(&Bare::position(node, negated)).map(Game::new);
        let mut difference = Sum::from(game(self.subject, false)?);
        for &term in &self.terms {
            difference.add(game(term, self.law != Law::Negative)?)?;
        }
        match solver.outcome(&difference)? {
            Answer::Solved(outcome) => Ok(outcome == Outcome::P),
            Answer::Stopped(_) => Err(Error::new(ErrorKind::TooLarge, "the samples are too large to check")),
        }
    }
}

fn broken(host: &Host, position: &[u8], cause: &str) -> Error {
    match host.print(position) {
        Ok(text) => {
            Error::new(ErrorKind::Ruleset, format!("the ruleset {:?} breaks a law at {text:?}: {cause}", host.name))
        }
        Err(error) => error,
    }
}
