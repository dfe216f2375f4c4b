//! The C ABI: a thin skin on the public Rust API.
//!
//! Each `pub mod` below is a section of `include/sumsolve.h`, in this order. A test makes the section's heading
//! from the module's opening comment, so all doc comments in those modules are written for C programmers.
//!
//! Signatures use `Option<&T>`, `Option<&mut T>` and `Option<Box<T>>`, which have the ABI of a pointer that may be
//! null. An enum that C supplies is a `MaybeUninit`, since C may pass any integer for it.
//!
//! Bare WebAssembly leaves out the sections that its package has no use for, as the module must stay small.

#![allow(non_camel_case_types)]

mod guard;
mod pointer;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod wasm;

// The blank lines keep rustfmt from sorting the sections.
pub mod status;

pub mod values;

pub mod moves;

pub mod game;

pub mod ruleset;

#[cfg(not(target_os = "unknown"))]
pub mod listing;

pub mod sum;

pub mod cache;

#[cfg(not(target_os = "unknown"))]
pub mod database;

pub mod solver;

pub mod questions;

pub mod playing;

#[cfg(not(target_os = "unknown"))]
pub mod board;

#[cfg(not(target_os = "unknown"))]
pub mod one_game;

pub mod order;

pub mod thermography;

#[cfg(not(target_os = "unknown"))]
pub mod proofs;

#[cfg(not(target_os = "unknown"))]
pub mod division;

pub mod operators;

pub mod forms;

pub mod misere;

pub mod statistics;

#[cfg(not(target_os = "unknown"))]
pub mod rules;

#[cfg(not(target_os = "unknown"))]
pub mod own_heaps;

#[cfg(not(target_os = "unknown"))]
pub mod reader;
