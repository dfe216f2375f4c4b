//! Small tables that stay in the processor's cache. A newcomer takes over its slot.

use std::marker::PhantomData;
use std::sync::Arc;

use super::lease::{Lease, Pool};
use super::pages::prefetch;

const FIRST_SLOTS: usize = 1 << 8;

/// How a value is kept with its check.
pub(crate) trait Entry<T>: Copy {
    const EMPTY: Self;

    fn new(check: u64, value: T) -> Self;
    fn read(self, check: u64) -> Option<T>;
}

impl<T: Copy> Entry<T> for Option<(u64, T)> {
    const EMPTY: Self = None;

    #[inline(always)]
    fn new(check: u64, value: T) -> Self {
        Some((check, value))
    }

    #[inline(always)]
    fn read(self, check: u64) -> Option<T> {
        self.filter(|entry| entry.0 == check).map(|entry| entry.1)
    }
}

/// As in the table, a payload takes the place of the ten lowest bits of the check. It restores five of them.
impl Entry<u16> for u64 {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn new(check: u64, payload: u16) -> Self {
        check & !0x3FF | u64::from(payload)
    }

    #[inline(always)]
    fn read(self, check: u64) -> Option<u16> {
        (self ^ check <= 0x3FF).then_some(self as u16 & 0x3FF)
    }
}

/// Values by 128-bit keys: the low word chooses the slot, and the high one is kept to check it.
pub(crate) struct Recent<T, E = Option<(u64, T)>> {
    slots: Vec<E>,
    values: PhantomData<T>,
    most_slots: usize,
    /// Since it last grew.
    stored: usize,
    lease: Lease,
}

impl<T, E: Entry<T>> Recent<T, E> {
    pub fn new(pool: &Arc<Pool>, most_bytes: usize) -> Self {
        let most_slots = (most_bytes / size_of::<E>()).next_power_of_two();
        Self { slots: Vec::new(), values: PhantomData, most_slots, stored: 0, lease: Lease::new(pool) }
    }

    #[inline(always)]
    pub fn get(&self, key: u128) -> Option<T> {
        self.slots.get(key as usize & self.slots.len().wrapping_sub(1))?.read((key >> 64) as u64)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u128) {
        self.slots.get(key as usize & self.slots.len().wrapping_sub(1)).into_iter().for_each(prefetch);
    }

    /// It starts small, so that a quick search clears little memory, and begins afresh as it grows.
    #[inline(always)]
    pub fn put(&mut self, key: u128, value: T) {
        if self.stored == self.slots.len() / 2 && self.slots.len() < self.most_slots {
            self.grow();
        }
        self.stored += 1;
        let at = key as usize & (self.slots.len() - 1);
        self.slots[at] = E::new((key >> 64) as u64, value);
    }

    pub fn clear(&mut self) {
        self.slots.fill(E::EMPTY);
    }

    #[cold]
    fn grow(&mut self) {
        let slots = (8 * self.slots.len()).min(self.most_slots).max(FIRST_SLOTS);
        if self.slots.is_empty() || self.lease.add_spare(slots * size_of::<E>()) {
            (self.slots, self.stored) = (vec![E::EMPTY; slots], 0);
        }
    }
}
