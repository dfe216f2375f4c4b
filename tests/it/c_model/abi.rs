//! The part of `sumsolve.h` that the model calls, declared as a host in another language would.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::MaybeUninit;

pub type Status = c_int;
pub type Handle = *mut c_void;

pub const OK: Status = 0;
pub const STOPPED: Status = 1;
pub const INVALID_ARGUMENT: Status = 3;
pub const SYNTAX: Status = 4;
pub const ILLEGAL_MOVE: Status = 7;
pub const TOO_LARGE: Status = 9;
pub const RULESET: Status = 10;
pub const DATABASE: Status = 12;

pub const STOP_NODES: c_int = 2;
pub const STOP_CALLBACK: c_int = 3;
pub const STOP_INTERRUPT: c_int = 4;
pub const STOP_MEMORY: c_int = 5;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    pub code: u64,
    pub index: u32,
    pub player: c_int,
}

#[repr(C)]
pub struct Score {
    pub lower: i64,
    pub upper: i64,
    best_move: Move,
    flags: [bool; 2],
}

#[repr(C)]
pub struct Dyadic {
    pub numerator: i64,
    pub exponent: u32,
}

type Callback = unsafe extern "C" fn(Handle, u64) -> bool;
type OnPosition = unsafe extern "C" fn(Handle, *const u8, usize, Handle) -> Status;

#[repr(C)]
pub struct Rules {
    pub version: u32,
    pub name: *const c_char,
    pub parse: unsafe extern "C" fn(Handle, *const c_char, Handle) -> Status,
    pub print: OnPosition,
    pub options: unsafe extern "C" fn(Handle, *const u8, usize, c_int, Handle) -> Status,
    pub negative: OnPosition,
    pub split: OnPosition,
    pub normal_form: OnPosition,
    pub exact_value: Option<OnPosition>,
    pub move_text: unsafe extern "C" fn(Handle, *const u8, usize, c_int, usize, Handle) -> Status,
    pub free_payload: unsafe extern "C" fn(Handle),
    pub keeps_game_tree: bool,
    pub is_impartial: bool,
}

unsafe extern "C" {
    pub fn sumsolve_last_error() -> *const c_char;
    pub fn sumsolve_string_free(string: *mut c_char);
    pub fn sumsolve_moves_free(moves: *mut Move);

    pub fn sumsolve_ruleset_new(rules: *const Rules, payload: Handle, ruleset: *mut Handle) -> Status;
    pub fn sumsolve_ruleset_parse(ruleset: Handle, text: *const c_char, game: *mut Handle) -> Status;
    pub fn sumsolve_ruleset_free(ruleset: Handle);
    pub fn sumsolve_reply_add(reply: Handle, bytes: *const u8, length: usize) -> Status;

    pub fn sumsolve_game_parse(ruleset: *const c_char, text: *const c_char, game: *mut Handle) -> Status;
    pub fn sumsolve_game_impartial(game: Handle, impartial: *mut Handle) -> Status;
    pub fn sumsolve_game_free(game: Handle);

    pub fn sumsolve_sum_new(sum: *mut Handle) -> Status;
    pub fn sumsolve_sum_parse(text: *const c_char, sum: *mut Handle) -> Status;
    pub fn sumsolve_sum_clone(sum: Handle, copy: *mut Handle) -> Status;
    pub fn sumsolve_sum_free(sum: Handle);
    pub fn sumsolve_sum_add(sum: Handle, game: Handle) -> Status;
    pub fn sumsolve_sum_remove(sum: Handle, index: usize) -> Status;
    pub fn sumsolve_sum_moves(sum: Handle, player: c_int, moves: *mut *mut Move, count: *mut usize) -> Status;
    pub fn sumsolve_sum_move_text(sum: Handle, mv: Move, text: *mut *mut c_char) -> Status;
    pub fn sumsolve_sum_play(sum: Handle, mv: Move) -> Status;
    pub fn sumsolve_sum_undo(sum: Handle) -> Status;

    pub fn sumsolve_cache_new(capacity: usize, cache: *mut Handle) -> Status;
    pub fn sumsolve_cache_free(cache: Handle);
    pub fn sumsolve_cache_clear(cache: Handle) -> Status;
    pub fn sumsolve_cache_reset(cache: Handle) -> Status;
    pub fn sumsolve_cache_save(cache: Handle, path: *const c_char, description: *const c_char) -> Status;
    pub fn sumsolve_cache_load(cache: Handle, path: *const c_char) -> Status;

    pub fn sumsolve_solver_new(cache: Handle, solver: *mut Handle) -> Status;
    pub fn sumsolve_solver_free(solver: Handle);
    pub fn sumsolve_solver_cache(solver: Handle, cache: *mut Handle) -> Status;
    pub fn sumsolve_solver_set_node_limit(solver: Handle, nodes: u64) -> Status;
    pub fn sumsolve_solver_set_callback(solver: Handle, callback: Option<Callback>, payload: Handle) -> Status;
    pub fn sumsolve_solver_set_threads(solver: Handle, threads: usize) -> Status;
    pub fn sumsolve_solver_set_technique(solver: Handle, name: *const c_char, on: bool) -> Status;
    pub fn sumsolve_solver_interrupt(solver: Handle) -> Status;
    pub fn sumsolve_solver_reset_interrupt(solver: Handle) -> Status;
    pub fn sumsolve_solver_stop_reason(solver: Handle, reason: *mut c_int) -> Status;
    pub fn sumsolve_solver_learn(solver: Handle, sum: Handle) -> Status;

    pub fn sumsolve_solve(solver: Handle, sum: Handle, player: c_int, wins: *mut bool) -> Status;
    pub fn sumsolve_solve_nim_value(solver: Handle, sum: Handle, value: *mut u32) -> Status;
    pub fn sumsolve_solve_winning_moves(
        solver: Handle,
        sum: Handle,
        player: c_int,
        moves: *mut *mut Move,
        count: *mut usize,
    ) -> Status;
    pub fn sumsolve_solve_score(
        solver: Handle,
        sum: Handle,
        player: c_int,
        scoring: c_int,
        score: *mut Score,
    ) -> Status;
    pub fn sumsolve_solve_stop(solver: Handle, sum: Handle, player: c_int, stop: *mut Dyadic) -> Status;
    pub fn sumsolve_solve_temperature(solver: Handle, sum: Handle, temperature: *mut Dyadic) -> Status;
    pub fn sumsolve_solve_canonical_form(
        solver: Handle,
        sum: Handle,
        max_size: u64,
        text: *mut *mut c_char,
        stops: *mut u64,
    ) -> Status;
}

pub fn done(status: Status) -> Result<(), Status> {
    if status == OK { Ok(()) } else { Err(status) }
}

/// # Safety
/// `call` writes its argument when it returns `OK`.
pub unsafe fn output<T>(call: impl FnOnce(*mut T) -> Status) -> Result<T, Status> {
    let mut value = MaybeUninit::uninit();
    // SAFETY: by the contract, it was written.
    done(call(value.as_mut_ptr())).map(|()| unsafe { value.assume_init() })
}

/// # Safety
/// `call` writes a string of the library's when it returns `OK`.
pub unsafe fn text(call: impl FnOnce(*mut *mut c_char) -> Status) -> Result<String, Status> {
    // SAFETY: by the contract it is a string of the library's, which is copied before it is freed.
    unsafe {
        let string = output(call)?;
        let text = CStr::from_ptr(string).to_str().unwrap().to_owned();
        sumsolve_string_free(string);
        Ok(text)
    }
}

/// # Safety
/// `call` writes an array of the library's, and its length, when it returns `OK`.
pub unsafe fn moves(call: impl FnOnce(*mut *mut Move, *mut usize) -> Status) -> Result<Vec<Move>, Status> {
    // SAFETY: by the contract it is an array of the library's, which is copied before it is freed.
    unsafe {
        let mut count = 0;
        let array = output(|array| call(array, &raw mut count))?;
        let moves = std::slice::from_raw_parts(array, count).to_vec();
        sumsolve_moves_free(array);
        Ok(moves)
    }
}

pub fn last_error() -> String {
    // SAFETY: the text is never null, and lasts until this thread's next failure.
    unsafe { CStr::from_ptr(sumsolve_last_error()) }.to_string_lossy().into_owned()
}

/// A handle, and the function that frees it.
pub struct Owned(pub Handle, unsafe extern "C" fn(Handle));

// SAFETY: any thread may use any handle. The tests share only those that the header lets them share.
unsafe impl Send for Owned {}
// SAFETY: as above.
unsafe impl Sync for Owned {}

impl Owned {
    /// # Safety
    /// `call` writes a handle that `free` takes, when it returns `OK`.
    pub unsafe fn new(
        free: unsafe extern "C" fn(Handle),
        call: impl FnOnce(*mut Handle) -> Status,
    ) -> Result<Self, Status> {
        // SAFETY: the contract is the same.
        unsafe { output(call) }.map(|handle| Self(handle, free))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: `new` took the handle with its own function, and nothing else frees it.
        unsafe { self.1(self.0) }
    }
}
