//! Nim: take any number of counters from one heap.

use crate::error::Result;
use crate::rules::heaps::HeapGame;
use crate::rules::scanner::Scanner;

/// Any number of heaps, or with `SINGLE` one nimber. Move k takes k + 1 counters.
#[derive(Debug)]
pub(crate) struct Nim<const SINGLE: bool = false>;

impl<const SINGLE: bool> HeapGame for Nim<SINGLE> {
    const NAME: &str = if SINGLE { "nimber" } else { "nim" };
    const MCGS_PREFIX: &str = if SINGLE { "nimber:*" } else { "nim:" };
    const IS_NIM: bool = true;

    fn read(scanner: &mut Scanner) -> Result<Vec<u32>> {
        if !SINGLE {
            return scanner.counts("a heap");
        }
        if scanner.is_lenient() {
            scanner.take_spaced('*');
        }
        Ok(vec![scanner.count("a heap")?])
    }

    fn after(heap: u32, mv: u32) -> Vec<u32> {
        vec![heap - 1 - mv]
    }

    fn move_text(heap: u32, mv: u32) -> String {
        format!("*{}", heap - 1 - mv)
    }

    fn nim_value(heap: u32) -> u32 {
        heap
    }

    fn largest_value(heap: u32) -> u32 {
        heap
    }

    fn moves_towards(heap: u32, value: u32) -> impl Iterator<Item = u32> {
        (value < heap).then(|| heap - 1 - value).into_iter()
    }
}
