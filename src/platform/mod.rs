//! All that the library needs from a system: a clock, files, pages, threads and stack.

mod clock;
mod draft;
mod lease;
mod pages;
mod recent;
mod stack;
mod text;
mod threads;

pub(crate) use clock::{Instant, thread_time};
pub(crate) use draft::{Draft, FileKind};
pub(crate) use lease::{Lease, Pool};
pub(crate) use pages::{Line, Pages, RESERVE, can_spare, ensure_growth, ensure_memory, prefetch};
pub(crate) use recent::Recent;
pub(crate) use stack::deeper;
pub(crate) use text::Decoder;
pub(crate) use threads::{Background, HAS_THREADS, cores, with_helpers};
