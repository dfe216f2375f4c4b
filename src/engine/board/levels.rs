//! What a search has measured of the positions of each size.
//!
//! A technique costs something at every node that uses it, and pays only where a node takes much more than that. So each
//! is used from some usual work on, and backs off by itself on a board whose positions are easy.

/// The largest size.
const MOST_CELLS: usize = 128;

/// A mean is over about so many of the latest samples.
const MEMORY: u64 = 32;

/// The work that is assumed before any is measured.
const FIRST_GUESS: u64 = 500;

/// From this work on, a node is *high*: it is worth its normal form, under which it meets its mirror images,
/// other questions and older databases.
pub(super) const HIGH_WORK: u64 = 3000;

/// Sizes near the root are measured last, so this many levels of nodes are high on less evidence.
const FIRST_HEIGHT: u32 = 4;
const FIRST_HIGH_WORK: u64 = 100;

#[inline(always)]
pub(super) fn is_high(usual_work: u64, high_ancestors: u32) -> bool {
    usual_work >= if high_ancestors < FIRST_HEIGHT { FIRST_HIGH_WORK } else { HIGH_WORK }
}

/// For each size, the running mean of the work in [`MEMORY`]ths, and the samples in it.
#[derive(Clone)]
pub(super) struct Levels([(u64, u64); MOST_CELLS + 1]);

impl Default for Levels {
    fn default() -> Self {
        Self([(FIRST_GUESS * MEMORY, 0); MOST_CELLS + 1])
    }
}

impl Levels {
    /// What it usually takes to search a position of this size.
    #[inline(always)]
    pub fn usual_work(&self, size: u32) -> u64 {
        self.0[size as usize].0 / MEMORY
    }

    pub fn is_measured(&self, size: u32) -> bool {
        self.0[size as usize].1 > 0
    }

    #[inline(always)]
    pub fn note(&mut self, size: u32, work: u64) {
        let (total, samples) = &mut self.0[size as usize];
        if *samples < MEMORY {
            *samples += 1;
            *total = (*total * (*samples - 1) + work * MEMORY) / *samples;
        } else {
            *total = *total - *total / MEMORY + work;
        }
    }
}
