//! Clobber on a strip as a host's own game, with callbacks that fail on request.

use std::ffi::{CStr, c_char, c_int};
use std::slice;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::SeqCst};

use super::abi::*;

#[derive(Default)]
pub struct Flaky {
    /// The callback that counts this down to 0 fails.
    pub countdown: AtomicI64,
    pub failures: AtomicU64,
}

impl Flaky {
    /// The ruleset holds a reference to `self` until it frees its payload.
    pub fn ruleset(self: &Arc<Self>) -> Owned {
        let rules = Rules {
            version: 1,
            name: c"flaky".as_ptr(),
            parse,
            print,
            options,
            negative,
            split,
            normal_form,
            exact_value: None,
            move_text,
            free_payload,
            keeps_game_tree: true,
            is_impartial: false,
        };
        let payload = Arc::into_raw(self.clone()).cast_mut().cast();
        // SAFETY: it writes a ruleset. The callbacks take the payload for a `Flaky`, and the last one releases it.
        unsafe { Owned::new(sumsolve_ruleset_free, |out| sumsolve_ruleset_new(&rules, payload, out)) }.unwrap()
    }
}

/// A failing callback adds its items first, so that the library has to drop them.
unsafe fn answer(payload: Handle, reply: Handle, items: impl IntoIterator<Item: AsRef<[u8]>>) -> Status {
    // SAFETY: the payload is a counted reference to a `Flaky`, until `free_payload`.
    let flaky = unsafe { &*payload.cast::<Flaky>() };
    let fails = flaky.countdown.fetch_sub(1, SeqCst) == 1;
    flaky.failures.fetch_add(fails.into(), SeqCst);
    for item in items.into_iter().take(if fails { 1 } else { usize::MAX }) {
        // SAFETY: the reply is that of the running callback, and the bytes are a slice.
        unsafe { sumsolve_reply_add(reply, item.as_ref().as_ptr(), item.as_ref().len()) };
    }
    if fails { RULESET } else { OK }
}

fn captures(row: &[u8], player: c_int) -> impl Iterator<Item = (usize, usize)> {
    let stones = [*b"XO", *b"OX"][player as usize];
    let steps = (1..row.len()).flat_map(|at| [(at - 1, at), (at, at - 1)]);
    steps.filter(move |&(from, to)| [row[from], row[to]] == stones)
}

unsafe extern "C" fn parse(payload: Handle, text: *const c_char, reply: Handle) -> Status {
    // SAFETY: the library passes our payload, a string and a reply.
    unsafe { answer(payload, reply, [CStr::from_ptr(text).to_bytes()]) }
}

unsafe extern "C" fn print(payload: Handle, row: *const u8, length: usize, reply: Handle) -> Status {
    // SAFETY: the library passes our payload, `length` bytes and a reply.
    unsafe { answer(payload, reply, [slice::from_raw_parts(row, length)]) }
}

unsafe extern "C" fn options(payload: Handle, row: *const u8, length: usize, player: c_int, reply: Handle) -> Status {
    // SAFETY: the library passes `length` bytes.
    let row = unsafe { slice::from_raw_parts(row, length) };
    let option = |(from, to): (usize, usize)| {
        let mut next = row.to_vec();
        (next[from], next[to]) = (b'.', row[from]);
        next
    };
    // SAFETY: the library passes our payload and a reply.
    unsafe { answer(payload, reply, captures(row, player).map(option)) }
}

unsafe extern "C" fn negative(payload: Handle, row: *const u8, length: usize, reply: Handle) -> Status {
    let other = |&cell: &u8| if cell == b'.' { cell } else { cell ^ b'X' ^ b'O' };
    // SAFETY: the library passes our payload, `length` bytes and a reply.
    unsafe { answer(payload, reply, [Vec::from_iter(slice::from_raw_parts(row, length).iter().map(other))]) }
}

unsafe extern "C" fn split(payload: Handle, row: *const u8, length: usize, reply: Handle) -> Status {
    // SAFETY: the library passes `length` bytes.
    let runs = unsafe { slice::from_raw_parts(row, length) }.split(|&cell| cell == b'.');
    // SAFETY: the library passes our payload and a reply.
    unsafe { answer(payload, reply, runs.filter(|run| run.len() > 1)) }
}

unsafe extern "C" fn normal_form(payload: Handle, row: *const u8, length: usize, reply: Handle) -> Status {
    // SAFETY: the library passes `length` bytes.
    let row = unsafe { slice::from_raw_parts(row, length) };
    // SAFETY: the library passes our payload and a reply.
    unsafe { answer(payload, reply, [row.to_vec().min(row.iter().rev().copied().collect())]) }
}

unsafe extern "C" fn move_text(
    payload: Handle,
    row: *const u8,
    length: usize,
    player: c_int,
    index: usize,
    reply: Handle,
) -> Status {
    // SAFETY: the library passes `length` bytes.
    let capture = captures(unsafe { slice::from_raw_parts(row, length) }, player).nth(index);
    // SAFETY: the library passes our payload and a reply.
    unsafe { answer(payload, reply, capture.map(|(from, to)| format!("{}-{}", from + 1, to + 1))) }
}

unsafe extern "C" fn free_payload(payload: Handle) {
    // SAFETY: the payload came from `into_raw`, and the library frees it once.
    drop(unsafe { Arc::from_raw(payload.cast::<Flaky>()) });
}
