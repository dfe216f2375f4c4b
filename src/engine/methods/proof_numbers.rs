//! Depth-first proof-number search (Nagai), and its weak variant (Ueda, Hashimoto, Hashimoto and Iida).

use crate::engine::answer::Step;
use crate::engine::context::Context;
use crate::engine::control::Metered;
use crate::engine::terms::TermSum;

const INFINITE: u32 = u32::MAX;
const REMEMBERED: usize = 1 << 16;

/// The effort that it seems to take to prove that the mover wins, and that she loses. 0 is a proof.
type Numbers = [u32; 2];

fn settled(wins: bool) -> Numbers {
    if wins { [0, INFINITE] } else { [INFINITE, 0] }
}

/// Whether Left wins a normalised sum by starting, if the bounds or the table say.
fn decided_already(cx: &mut Context, sum: &TermSum) -> Option<bool> {
    cx.look_up(sum, &cx.terms.summarise(sum)).ok()
}

pub(crate) struct ProofNumbers {
    is_weak: bool,
    /// A tag and the numbers of unsettled sums. They only steer: proofs go to the table.
    unsettled: Vec<[u32; 3]>,
}

impl ProofNumbers {
    pub fn new(is_weak: bool) -> Self {
        Self { is_weak, unsettled: vec![[0; 3]; REMEMBERED] }
    }

    /// Whether Left wins `sum` by starting.
    pub fn wins(&mut self, cx: &mut Context, mut sum: TermSum) -> Step<bool> {
        cx.terms.normalise(&mut sum)?;
        cx.terms.shrink_remote_star(&mut sum);
        Ok(cx.descend(|cx| self.search(cx, sum, [INFINITE; 2]))?[0] == 0)
    }

    fn entry(&mut self, cx: &Context, sum: &TermSum) -> (&mut [u32; 3], u32) {
        let key = cx.terms.slot_of(sum).whole_key();
        (&mut self.unsettled[key as usize % REMEMBERED], (key >> 64) as u32 | 1)
    }

    fn numbers(&mut self, cx: &mut Context, sum: &TermSum) -> Numbers {
        decided_already(cx, sum).map(settled).unwrap_or_else(|| match self.entry(cx, sum) {
            (&mut [stored, win, loss], tag) if stored == tag => [win, loss],
            _ => [1, 1],
        })
    }

    /// Searches until the sum is settled or one of its numbers reaches its limit.
    fn search(&mut self, cx: &mut Context, mut sum: TermSum, limits: Numbers) -> Step<Numbers> {
        cx.count_node(&sum)?;
        cx.terms.normalise(&mut sum)?;
        if let Some(wins) = decided_already(cx, &sum) {
            return Ok(settled(wins));
        }
        let start = cx.meter.work();
        let options = super::replies(cx, &sum)?;
        let mut children = Vec::from_iter(options.into_iter().map(|option| (self.numbers(cx, &option), option)));
        loop {
            cx.tick(children.len() / 4)?;
            children.retain(|([win, _], _)| *win != 0);
            tiny_sort::stable::sort_by_key(&mut children, |([_, loss], _)| *loss);
            let Some(&([best_win, best_loss], _)) = children.first().filter(|([_, loss], _)| *loss != 0) else {
                cx.record(cx.terms.slot_of(&sum), !children.is_empty(), start);
                return Ok(settled(!children.is_empty()));
            };
            let (wins, others) = (children.iter().map(|([win, _], _)| *win), children.len() as u32 - 1);
            let loss = match self.is_weak {
                true => wins.fold(0, u32::max).saturating_add(others),
                false => wins.fold(0, u32::saturating_add),
            };
            let loss = loss.min(INFINITE - 1);
            if best_loss >= limits[0] || loss >= limits[1] {
                let (entry, tag) = self.entry(cx, &sum);
                *entry = [tag, best_loss, loss];
                return Ok([best_loss, loss]);
            }
            // Staying a quarter longer than the runner-up allows saves many returns (the 1 + ε trick).
            let second = children.get(1).map_or(INFINITE, |([_, loss], _)| loss.saturating_add(1 + loss / 4));
            let rest = if self.is_weak { others } else { loss - best_win };
            let (option, limits) = (children[0].1.clone(), [limits[1] - rest, limits[0].min(second)]);
            children[0].0 = cx.descend(|cx| self.search(cx, option, limits))?;
        }
    }
}
