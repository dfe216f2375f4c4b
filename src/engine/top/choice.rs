//! What is left to do, and which try of a won node promises the cheapest proof.

use super::model::Model;
use super::tree::{Node, State, Tree, Try};
use crate::base::{exp2, log2};

/// A node seems lost once so many of its tries have failed, whatever is seen below it.
const TELLING_FAILURES: usize = 3;

/// So many tries of a node compete. Each rank further down is dearer by this share, since its forecast rests on less.
const RIVALS: usize = 3;
const RANK_PRICE: f32 = 0.5;

/// A try that seems to fail leaves a whole proof to be done after it.
const FAILING_FACTOR: f32 = 2.0;

/// What is left of a try beyond this many times the usual work, times this share, may go into each of its rivals.
const USUAL_FACTOR: f32 = 2.0;
const SCOUTED_SHARE: f32 = 0.03;

/// A forecast is a mean over about this share of the work so far.
const FORECAST_SHARE: f32 = 0.1;

/// What is expected of a try.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The work that it still takes. Of a job that has no node, little is left.
    pub left: f32,
    /// Whether it wins, if there is any sign.
    pub wins: Option<bool>,
}

impl Try {
    pub fn outlook(&self, model: &Model) -> Outlook {
        let led = self.inner.as_deref().and_then(|node| Some((node, &node.tries[node.lead_place()?])));
        let Some((node, lead)) = led else { return Outlook { left: 0.0, wins: None } };
        let (failed, below) = (|| node.tries.iter().filter(|it| it.state == State::Failed), lead.outlook(model));
        let (count, sign) = (failed().count(), below.wins.filter(|_| !node.kind.is_by_search()));
        let sign = if count >= TELLING_FAILURES { Some(false) } else { sign };
        let through = failed().chain([lead]).map(|it| it.spent as f32).sum::<f32>() + below.left;
        let growth = model.growth(sign.unwrap_or(node.kind.seems_won()), count + 1, node.options());
        Outlook { left: below.left + through * (growth - 1.0), wins: sign.map(|is_won| !is_won) }
    }
}

impl Node {
    pub fn first_open(&self) -> Option<usize> {
        self.tries.iter().position(|it| it.state != State::Failed)
    }

    fn lead_place(&self) -> Option<usize> {
        self.tries.get(self.lead).filter(|it| it.state != State::Failed).map(|_| self.lead).or(self.first_open())
    }

    /// Chooses the lead of a node that seems won.
    ///
    /// The first try goes on alone while it promises no more than the usual work at this depth. A share of anything beyond that
    /// goes into *scouting* the next ones, under growing budgets, and the one with the least price leads.
    fn choose(&mut self, model: &Model, depth: usize, job_work: f32) {
        let (Some(first), Some(lead)) = (self.first_open(), self.lead_place()) else { return };
        let has_work = lead == self.lead && self.tries[lead].spent < self.lead_work;
        if !self.kind.seems_won() || first >= TELLING_FAILURES || has_work {
            return;
        }
        let rivals = (first..self.tries.len()).filter(|&at| self.tries[at].state != State::Failed).take(RIVALS);
        let left = |at: usize| match self.tries[at].outlook(model) {
            Outlook { left, wins: Some(false) } => FAILING_FACTOR * left,
            Outlook { left, .. } => left,
        };
        let price = |at: usize| left(at) * (1.0 + RANK_PRICE * (at - first) as f32);
        let begun = rivals.clone().filter(|&at| self.tries[at].inner.is_some());
        let Some(best) = begun.min_by(|&a, &b| price(a).total_cmp(&price(b))) else { return };
        let excess = left(best) - USUAL_FACTOR * model.usual_winner(depth).unwrap_or(0.0);
        let share = |at: usize| SCOUTED_SHARE * excess * (price(best) / price(at).max(1.0)).min(1.0).sqrt();
        let spent = |at: usize| (self.tries[at].spent as f32).max(job_work);
        (self.lead, self.lead_work) = match rivals.clone().find(|&at| at != best && share(at) >= 2.0 * spent(at)) {
            Some(scout) => (scout, share(scout).min(4.0 * spent(scout)) as u64),
            None => (best, (1.25 * spent(best)) as u64),
        };
    }
}

impl Tree {
    /// The work that is expected to be left.
    pub(crate) fn left(&self) -> f32 {
        (exp2(self.forecast.1) - self.spent() as f32).max(self.root.outlook(&self.model).left / 4.0)
    }

    /// Renews the forecast, and if it `chooses`, the leads along the leading line.
    pub(crate) fn review(&mut self, chooses: bool) {
        let (spent, (before, expected)) = (self.spent(), self.forecast);
        let weight = (spent.saturating_sub(before) as f32 / (1.0 + FORECAST_SHARE * spent as f32)).min(1.0);
        self.forecast =
            (spent, expected + weight * (log2(spent as f32 + self.root.outlook(&self.model).left) - expected));
        let (mut above, mut depth) = (&mut self.root, 0);
        while let Some(node) = above.inner.as_deref_mut().filter(|_| chooses) {
            node.choose(&self.model, depth, self.job_work as f32);
            let Some(lead) = node.lead_place() else { return };
            (above, depth) = (&mut node.tries[lead], depth + 1);
        }
    }
}
