//! graph6 and sparse6, McKay's formats: the number of vertices and then the edges, six bits to a character.

use super::text::{Graph, check_count, invalid, with_edges};
use crate::error::Result;
use crate::rules::scanner::Scanner;

/// What may stand before the graph, in this order.
const PREFIXES: [&str; 3] = ["g6:", ">>graph6<<", ">>sparse6<<"];

fn is_sextet(mark: char) -> bool {
    ('?'..='~').contains(&mark)
}

fn has_prefix(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Whether `text` starts as these formats do. CGSuite's text may start with a colon too, but soon leaves the alphabet.
pub(crate) fn is_nauty(text: &str) -> bool {
    let is_sparse = |rest: &str| {
        let mut after = rest.chars().take(64).skip_while(|&mark| is_sextet(mark));
        after.find(|mark| !mark.is_whitespace()).is_none_or(|mark| mark == ',' || mark.is_ascii_digit())
    };
    PREFIXES.iter().any(|prefix| has_prefix(text, prefix)) || text.strip_prefix(':').is_some_and(is_sparse)
}

pub(super) fn read(scanner: &mut Scanner) -> Result<Graph> {
    for prefix in PREFIXES {
        if has_prefix(scanner.rest(), prefix) {
            scanner.rest().chars().take(prefix.len()).for_each(|mark| _ = scanner.take(mark));
        }
    }
    let is_sparse = scanner.take(':');
    let (offset, missing) = (scanner.offset(), scanner.expected("graph6 or sparse6 text"));
    let sextets = Vec::from_iter(scanner.take_while(is_sextet).bytes().map(|byte| byte - 63));
    let (count, sextets) = match &sextets[..] {
        [63, a, b, c, rest @ ..] => ([a, b, c].iter().fold(0, |count, &&next| count << 6 | usize::from(next)), rest),
        [count @ 0..63, rest @ ..] => (usize::from(*count), rest),
        _ => return Err(missing),
    };
    let pairs = check_count(count, offset)? * count.saturating_sub(1) / 2;
    let mut bits = (0..6 * sextets.len()).map(|at| usize::from(sextets[at / 6] >> (5 - at % 6) & 1));
    if is_sparse {
        return sparse(count, bits).ok_or_else(|| invalid(format!("sparse6 runs past its {count} vertices"), offset));
    }
    if sextets.len() != pairs.div_ceil(6) {
        let (wanted, found) = (pairs.div_ceil(6), sextets.len());
        return Err(invalid(format!("graph6 needs {wanted} characters for {count} vertices, not {found}"), offset));
    }
    Ok(with_edges(count, |_, _| bits.next() == Some(1)))
}

/// Each step has a bit that moves on by one vertex, and a vertex: a later one to move on to, or else a neighbour. Only
/// the padding of the last character may lead past the last vertex.
fn sparse(count: usize, mut bits: impl ExactSizeIterator<Item = usize>) -> Option<Graph> {
    let width = count.next_power_of_two().ilog2() as usize;
    let (mut graph, mut here) = (with_edges(count, |_, _| false), 0);
    while bits.len() > width {
        let may_be_padding = bits.len() < 6;
        here += bits.next()?;
        match bits.by_ref().take(width).fold(0, |vertex, bit| vertex << 1 | bit) {
            vertex if vertex.max(here) >= count => return may_be_padding.then_some(graph),
            vertex if vertex > here => here = vertex,
            vertex => graph.add_edge(vertex, here),
        }
    }
    Some(graph)
}
