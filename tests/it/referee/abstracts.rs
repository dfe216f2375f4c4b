//! The referee's rules for the games without a board.

use super::Side;

/// Numerator and denominator, reduced.
type Fraction = (i64, i64);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Abstract {
    Integer(i64),
    Dyadic(Fraction),
    Switch(Fraction, Fraction),
    UpStar(i64, bool),
    Nimber(i64),
    Nim(Vec<i64>),
    Kayles(Vec<i64>),
}
use Abstract::*;

fn reduced((mut p, mut q): Fraction) -> Fraction {
    while q > 1 && p % 2 == 0 {
        (p, q) = (p / 2, q / 2);
    }
    (p, q)
}

fn fraction(text: &str) -> Fraction {
    let (p, q) = text.split_once('/').unwrap_or((text, "1"));
    reduced((p.parse().unwrap(), q.parse().unwrap()))
}

/// A move in one of several heaps or rows is prefixed with its index.
fn in_heap(heaps: &[i64], index: usize, text: String) -> String {
    if heaps.len() > 1 { format!("{index}:{text}") } else { text }
}

impl Abstract {
    pub fn new(ruleset: &str, text: &str) -> Option<Abstract> {
        let items: Vec<&str> = text.split([' ', ',']).filter(|item| !item.is_empty()).collect();
        let ints: Vec<i64> = items.iter().filter_map(|item| item.parse().ok()).collect();
        Some(match ruleset {
            "integer_game" => Integer(ints[0]),
            "dyadic_rational" => Dyadic(fraction(items[0])),
            "switch_game" if items.len() == 1 => Dyadic(fraction(items[0])),
            "switch_game" => Switch(fraction(items[0]), fraction(items[1])),
            "up_star" => UpStar(ints.iter().sum(), items.contains(&"*")),
            "nimber" => Nimber(ints[0]),
            "nim" => Nim(ints),
            "kayles" => Kayles(ints),
            _ => return None,
        })
    }

    pub fn is_impartial(&self) -> bool {
        matches!(self, Nimber(_) | Nim(_) | Kayles(_))
    }

    pub fn moves(&self, side: Side) -> Vec<(String, Abstract)> {
        let left = side == Side::Left;
        let sign = if left { 1 } else { -1 };
        let mut moves = Vec::new();
        match *self {
            Integer(n) if n * sign > 0 => moves.push(("INT".into(), Integer(n - sign))),
            Dyadic((p, q)) if q > 1 || p * sign > 0 => {
                let text = if left { "DEC" } else { "INC" };
                moves.push((text.into(), Dyadic(reduced((p - sign, q)))));
            }
            Integer(_) | Dyadic(_) => {}
            Switch(l, _) if left => moves.push(("SWITCH_L".into(), Dyadic(l))),
            Switch(_, r) => moves.push(("SWITCH_R".into(), Dyadic(r))),
            UpStar(n, star) => {
                let results = match (n * sign, star) {
                    (0, false) => vec![],
                    (1, true) => vec![(0, false), (0, true)],
                    (0.., _) => vec![(0, false)],
                    _ => vec![(n + sign, !star)],
                };
                for (n, star) in results {
                    moves.push((format!("{n}{}", if star { "*" } else { "" }), UpStar(n, star)));
                }
            }
            Nimber(n) => moves.extend((0..n).rev().map(|m| (format!("*{m}"), Nimber(m)))),
            Nim(ref heaps) => {
                for (index, &n) in heaps.iter().enumerate() {
                    for m in (0..n).rev() {
                        let mut next = heaps.clone();
                        next[index] = m;
                        moves.push((in_heap(heaps, index, format!("*{m}")), Nim(next)));
                    }
                }
            }
            Kayles(ref rows) => {
                for (index, &n) in rows.iter().enumerate() {
                    for taken in 1..=2 {
                        for small in (0..n).filter(|small| 2 * small + taken <= n) {
                            let large = n - taken - small;
                            let mut next = rows.clone();
                            next.splice(index..=index, [small, large]);
                            next.retain(|&row| row > 0);
                            let text = in_heap(rows, index, format!("{taken}-{small}-{large}"));
                            moves.push((text, Kayles(next)));
                        }
                    }
                }
            }
        }
        moves
    }
}
