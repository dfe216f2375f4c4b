//! Comparing and adding canonical forms.

use super::arena::{Forms, Id, Threshold};
use crate::engine::{Metered, Step};

/// Whether G ≤ H, if the numbers around them say. They do whenever one of the two is a number.
pub(super) fn by_thresholds([g, minus_g]: [Threshold; 2], [h, minus_h]: [Threshold; 2]) -> Option<bool> {
    if g > h || minus_h > minus_g {
        return Some(false);
    }
    (-minus_g.stop < h.stop || -minus_g.stop == h.stop && minus_g.is_reached && h.is_reached).then_some(true)
}

impl Forms<'_, '_> {
    pub(super) fn thresholds(&self, id: Id) -> [Threshold; 2] {
        [self.threshold(id), self.threshold(-id)]
    }

    /// G ≤ H unless H ≤ some Left option of G, or some Right option of H ≤ G.
    pub(super) fn is_at_most(&mut self, g: Id, h: Id) -> Step<bool> {
        self.worker.tick(1)?;
        if let Some(known) = (g == h).then_some(true).or_else(|| by_thresholds(self.thresholds(g), self.thresholds(h)))
        {
            return Ok(known);
        }
        if let (Some(g), Some(h)) = (self.value(g), self.value(h)) {
            return Ok(h.checked_add(-g)?.is_nonnegative());
        }
        let (g, h) = (g, h).min((-h, -g));
        let key = g.with(h) << 1;
        let entry = *self.order_slot(key);
        if entry & !1 == key {
            return Ok(entry & 1 == 1);
        }
        let holds =
            self.in_node(key.into(), |forms| Ok(!forms.has_option_above(g, h)? && !forms.has_option_above(-h, -g)?))?;
        self.comparisons += 1;
        // The table may take a quarter of the memory that is left.
        let wanted = 16 * size_of_val(&self.order[..]);
        if self.comparisons == self.order.len()
            && self.worker.lease().add_spare(wanted)
            && self.check_memory(wanted / 4).is_ok()
        {
            self.order = vec![0; 4 * self.order.len()];
        }
        *self.order_slot(key) = key | u64::from(holds);
        Ok(holds)
    }

    fn order_slot(&mut self, key: u64) -> &mut u64 {
        let at = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.order.len().ilog2());
        &mut self.order[at as usize]
    }

    fn has_option_above(&mut self, g: Id, h: Id) -> Step<bool> {
        for at in self.option_range(g)? {
            if self.is_at_most(h, self.pool[at])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// G + H. Nobody needs to move in a number beside a game that is not one (number translation).
    pub(super) fn add(&mut self, g: Id, h: Id) -> Step<Id> {
        self.worker.tick(2)?;
        match (self.value(g), self.value(h)) {
            (Some(g), Some(h)) => return self.exact(g.checked_add(h)?),
            (Some(zero), _) if zero == Default::default() => return Ok(h),
            (_, Some(zero)) if zero == Default::default() => return Ok(g),
            _ if g == -h => return self.exact(Default::default()),
            _ => {}
        }
        let pairs = [(g.min(h), g.max(h)), ((-g).min(-h), (-g).max(-h))];
        let sign = usize::from(pairs[0] > pairs[1]);
        if let Some(&known) = self.sums.get(&pairs[sign]) {
            return Ok(known.signed(sign));
        }
        let sum = self.in_node((g.with(h) << 1 | 1).into(), |forms| {
            let mut options = [Vec::new(), Vec::new()];
            for (side, list) in options.iter_mut().enumerate() {
                for (moved, other) in [(g, h), (h, g)] {
                    if forms.number(moved).is_none() {
                        for at in forms.option_range(moved.signed(side))? {
                            list.push(forms.add(forms.pool[at], other.signed(side))?);
                        }
                    }
                }
            }
            forms.reduce(options)
        })?;
        self.check_memory(0)?;
        self.sums.insert(pairs[sign], sum.signed(sign));
        Ok(sum)
    }
}
