//! Writes an expression so that it reads back as the same game tree.

use std::fmt::Write;

use super::tree::{Kind, Summand, members, summands};
use crate::value::Dyadic;

pub(super) fn text(words: &[u64]) -> String {
    let mut text = String::new();
    sum(words, &mut text);
    text
}

fn sum(words: &[u64], out: &mut String) {
    out.extend(words.is_empty().then_some('0'));
    for (offset, summand) in summands(words) {
        let has_sign = match summand.kind() {
            Kind::Number => summand.exact().is_some_and(|value| value.number < Dyadic::ZERO),
            Kind::Braces => summand.side() == 1,
            kind => kind == Kind::Switch,
        };
        out.extend((offset > 0 && !has_sign).then_some('+'));
        super::deeper(|| write(summand, out));
    }
}

fn write(summand: Summand, out: &mut String) {
    let (side, arrow) = (summand.side(), ['^', 'v'][summand.side()]);
    match summand.kind() {
        Kind::Number | Kind::UpStar => _ = write!(out, "{}", summand.exact().unwrap_or_default()),
        Kind::Translated => _ = write!(out, "<{}>", summand.exact().unwrap_or_default()),
        Kind::UpSum => _ = write!(out, "{arrow}[{}]", summand.contents()[0]),
        Kind::UpPower => _ = write!(out, "{arrow}<{}>", summand.contents()[0]),
        Kind::Tiny => {
            *out += ["Tiny(", "Miny("][side];
            sum(summand.contents(), out);
            *out += ")";
        }
        Kind::Switch => {
            *out += "+-{";
            list(summand.list(0), out);
            *out += "}";
        }
        Kind::Braces => {
            *out += ["{", "-{"][side];
            list(summand.list(0), out);
            *out += "|";
            list(summand.list(1), out);
            *out += "}";
        }
    }
}

fn list(words: &[u64], out: &mut String) {
    for (offset, member) in members(words) {
        out.extend((offset > 0).then_some(','));
        sum(member, out);
    }
}
