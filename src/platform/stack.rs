//! Stack for deep recursions.

/// Runs one level of a recursion, extending the stack if the host's is short.
#[cfg(not(target_family = "wasm"))]
#[inline]
pub(crate) fn deeper<T>(task: impl FnOnce() -> T) -> T {
    /// The stack that must be left for a ruleset's code. Unoptimised vector code has frames of over 800 KiB.
    const RESERVE: usize = if cfg!(debug_assertions) { 1280 << 10 } else { 96 << 10 };
    const EXTENSION: usize = if cfg!(debug_assertions) { 4 << 20 } else { 2 << 20 };

    stacker::maybe_grow(RESERVE, EXTENSION, task)
}

/// A WebAssembly module can neither see nor extend its call stack. The host gets an exception when that is full.
#[cfg(target_family = "wasm")]
#[inline]
pub(crate) fn deeper<T>(task: impl FnOnce() -> T) -> T {
    task()
}
