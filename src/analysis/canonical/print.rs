//! Writes a canonical form in CGSuite's notation.

use std::fmt::Write;

use super::arena::{Forms, Id};
use super::names::{Look, MOST_BARS, Name, Ups};
use crate::engine::{Metered, Step};
use crate::value::{Dyadic, Exact};

/// What stands around a form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    /// Nothing, or the commas of a list.
    Free,
    /// A longer run of bars, so that it needs no braces.
    Bars,
    /// `+-`, after which a juxtaposition needs parentheses.
    Switch,
}

/// What a text must mean when it is read back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// An equal game. This is CGSuite's text, whose names such as `1*` are read as sums.
    Value,
    /// The form's own tree.
    Tree,
}

impl Forms<'_, '_> {
    pub(super) fn text(&mut self, id: Id, reading: Reading) -> Step<String> {
        let mut text = String::new();
        self.write(id, Context::Free, reading, &mut text)?;
        Ok(text)
    }

    fn write(&mut self, id: Id, context: Context, reading: Reading, out: &mut String) -> Step<()> {
        self.worker.tick(2)?;
        self.check_memory(out.capacity())?;
        let Look { name, options } = self.look(id)?;
        if reading == Reading::Tree && !name.is_tree() {
            if let Some(exact) = self.value(id) {
                _ = write!(out, "<{exact}>");
                return Ok(());
            }
            for (opener, list) in ["{", "|"].into_iter().zip(&options) {
                *out += opener;
                self.write_list(list, Context::Free, reading, out)?;
            }
            *out += "}";
            return Ok(());
        }
        let is_compound = match name {
            Name::Uptimal(_, Exact { number, ups, nimber }) => {
                [number != Dyadic::ZERO, ups != 0, nimber != 0].into_iter().filter(|&part| part).count() > 1
            }
            _ => matches!(name, Name::Tiny { .. }),
        };
        let (open, close) = match name {
            Name::Bars(bars) if context != Context::Bars || bars == MOST_BARS => ("{", "}"),
            _ if is_compound && context == Context::Switch => ("(", ")"),
            Name::Switch if options[0].len() > 1 => ("+-{", "}"),
            Name::Switch => ("+-", ""),
            _ => ("", ""),
        };
        *out += open;
        match name {
            Name::Uptimal(Ups::Multiple, exact) => _ = write!(out, "{exact}"),
            Name::Uptimal(kind, Exact { number, ups, nimber }) => {
                let (arrow, n) = (if ups > 0 { '^' } else { 'v' }, ups.abs());
                write_unless_zero(out, Exact::number(number));
                _ = if kind == Ups::Sum { write!(out, "{arrow}[{n}]") } else { write!(out, "{arrow}<{n}>") };
                write_unless_zero(out, Exact::nimber(nimber));
            }
            Name::Switch => self.write_list(&options[0], Context::Switch, reading, out)?,
            Name::Tiny { number, side, of } => {
                write_unless_zero(out, Exact::number(number));
                *out += ["Tiny(", "Miny("][side];
                self.descend(|forms| forms.write(of, Context::Free, reading, out))?;
                *out += ")";
            }
            Name::Bars(bars) => {
                self.write_list(&options[0], Context::Bars, reading, out)?;
                out.extend(std::iter::repeat_n('|', bars));
                self.write_list(&options[1], Context::Bars, reading, out)?;
            }
        }
        *out += close;
        Ok(())
    }

    /// `alone` is the context of an only member.
    fn write_list(
        &mut self,
        list: &std::ops::Range<u32>,
        alone: Context,
        reading: Reading,
        out: &mut String,
    ) -> Step<()> {
        let context = if list.len() == 1 { alone } else { Context::Free };
        self.descend(|forms| {
            list.clone().try_for_each(|at| {
                out.extend((at > list.start).then_some(','));
                forms.write(forms.pool[at as usize], context, reading, out)
            })
        })
    }
}

fn write_unless_zero(out: &mut String, value: Exact) {
    if value != Exact::ZERO {
        _ = write!(out, "{value}");
    }
}
