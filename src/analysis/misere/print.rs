//! Conway's notation for misère canonical forms, as CGSuite has it in plain text.

use std::cmp::Reverse;

use super::forms::{Simplifier, Total};
use crate::engine::{Metered, Step, Worker};
use crate::error::{Error, ErrorKind};

pub(super) struct Printer<'f> {
    forms: &'f mut Simplifier,
    /// The Nim heaps from 0 on.
    heaps: Vec<Total>,
    leaves: u64,
    max_size: u64,
}

/// A heap or a list of options. Each subscript adds a heap to that, or as `#` makes it the only option.
struct Name {
    base: String,
    is_list: bool,
    subscripts: String,
}

impl Name {
    fn with(mut self, subscript: &str) -> Self {
        self.subscripts += subscript;
        self
    }

    fn text(self, is_whole: bool) -> String {
        let Self { base, is_list, subscripts } = self;
        let base = if is_list && !(is_whole && subscripts.is_empty()) { format!("({base})") } else { base };
        if subscripts.chars().all(|mark| mark == '#') { base + &subscripts } else { format!("{base}[{subscripts}]") }
    }
}

fn digit(heap: u32) -> String {
    if heap < 10 { heap.to_string() } else { format!("&{heap};") }
}

impl<'f> Printer<'f> {
    pub fn write(forms: &'f mut Simplifier, worker: &mut Worker, total: &Total, max_size: u64) -> Step<String> {
        let name = Self { forms, heaps: Vec::new(), leaves: 0, max_size }.name(worker, total)?;
        Ok(format!("*[{}]", name.text(true)))
    }

    fn heap(&mut self, worker: &mut Worker, size: u32) -> Step<Total> {
        while self.heaps.len() <= size as usize {
            self.heaps.push(self.forms.simplify(worker, self.heaps.clone())?);
        }
        Ok(self.heaps[size as usize].clone())
    }

    fn name(&mut self, worker: &mut Worker, total: &Total) -> Step<Name> {
        let nim_value = self.forms.nim_value(total);
        if nim_value == self.forms.birthday(total) && self.heap(worker, nim_value)? == *total {
            self.leaves += 1;
            if self.leaves > self.max_size {
                let message = format!("the form has more than {} leaves, which is the size limit", self.max_size);
                return Err(Error::new(ErrorKind::TooLarge, message).into());
            }
            self.forms.charge(&[])?;
            return Ok(Name { base: digit(nim_value), is_list: false, subscripts: String::new() });
        }
        worker.descend(|worker| {
            let even = total.clone().starred(total.star);
            let options = self.forms.options(worker, &even)?;
            for part in options.iter().map(|option| option.clone().starred(option.star)) {
                let size = self.forms.nim_value(&part) ^ self.forms.nim_value(&even);
                if size >= 2
                    && size.is_multiple_of(2)
                    && self.forms.birthday(&part) + size >= self.forms.birthday(&even)
                {
                    let heap = self.heap(worker, size)?;
                    if self.forms.add(worker, heap, &part)? == even {
                        return Ok(self.name(worker, &part)?.with(&digit(size + u32::from(total.star))));
                    }
                }
            }
            if total.star {
                return Ok(self.name(worker, &even)?.with("1"));
            } else if let [only] = &options[..] {
                return Ok(self.name(worker, only)?.with("#"));
            }
            let mut texts = Vec::new();
            for option in &options {
                texts.push((Reverse(self.forms.birthday(option)), self.name(worker, option)?.text(false)));
            }
            tiny_sort::stable::sort(&mut texts);
            Ok(Name {
                base: texts.into_iter().map(|(_, text)| text).collect(),
                is_list: true,
                subscripts: String::new(),
            })
        })
    }
}
