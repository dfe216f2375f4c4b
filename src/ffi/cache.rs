//! Caches
//!
//! A cache keeps what has been proved and learned. It starts at a few
//! kilobytes and grows to its cap; there it forgets, and never fails. Any
//! number of threads may use one cache at once.

use std::mem::MaybeUninit;

use super::guard::{Result, free, guard};
use super::pointer::{output, required};
use super::status::sumsolve_status;
use crate::Cache;

/// A handle to a cache.
pub struct sumsolve_cache(pub(super) Cache);

pub(super) fn new_cache(cache: Cache) -> Result<Box<sumsolve_cache>> {
    Ok(Box::new(sumsolve_cache(cache)))
}

/// An empty cache with a cap of `capacity` bytes. 0 means the default, 1 GiB.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_cache_new(
    capacity: usize,
    cache: Option<&mut MaybeUninit<Box<sumsolve_cache>>>,
) -> sumsolve_status {
    guard(|| {
        output(cache, "cache", || new_cache(if capacity == 0 { Cache::new() } else { Cache::with_capacity(capacity) }))
    })
}

/// Frees the handle. The cache lives on until its last solver is freed.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_cache_free(cache: Option<Box<sumsolve_cache>>) {
    free(cache);
}

/// Forgets everything.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_cache_clear(cache: Option<&sumsolve_cache>) -> sumsolve_status {
    guard(|| {
        required(cache, "cache")?.0.clear();
        Ok(())
    })
}

/// The cap in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_cache_capacity(
    cache: Option<&sumsolve_cache>,
    bytes: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| output(bytes, "bytes", || Ok(required(cache, "cache")?.0.capacity())))
}

/// The bytes in use.
#[unsafe(no_mangle)]
pub extern "C" fn sumsolve_cache_memory_used(
    cache: Option<&sumsolve_cache>,
    bytes: Option<&mut MaybeUninit<usize>>,
) -> sumsolve_status {
    guard(|| output(bytes, "bytes", || Ok(required(cache, "cache")?.0.memory_used())))
}
