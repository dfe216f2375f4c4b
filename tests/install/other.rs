//! Another Rust static library, which allocates and unwinds.

/// The length of what it threw and caught.
#[unsafe(no_mangle)]
pub extern "C" fn other_catch(length: usize) -> usize {
    let caught = std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new("x".repeat(length))));
    caught.err().and_then(|thrown| thrown.downcast::<String>().ok()).map_or(0, |text| text.len())
}
