//! Graphs by name, and their products.

use super::Bits;
use super::text::{Graph, check_count, with_edges};
use crate::error::Result;
use crate::rules::scanner::Scanner;

const WANTED: &str =
    "a vertex, `path:`, `cycle:`, `star:`, `wheel:`, `complete:`, `grid:`, `queens:`, `petersen` or `g6:`";

/// Reads one graph, or the Cartesian product of several. In that of G and H, the pair (g, h) has the number g·|H| + h.
pub(super) fn read(scanner: &mut Scanner) -> Result<Graph> {
    let (offset, mut graph) = (scanner.offset(), named(scanner)?);
    while scanner.take('*') || scanner.take('□') {
        let other = named(scanner)?;
        let (size, joins) = (other.rows.len(), |graph: &Graph, a: usize, b: usize| graph.rows[a].has(b));
        graph = with_edges(check_count(graph.rows.len() * size, offset)?, |a, b| {
            a / size == b / size && joins(&other, a % size, b % size)
                || a % size == b % size && joins(&graph, a / size, b / size)
        });
    }
    Ok(graph)
}

fn named(scanner: &mut Scanner) -> Result<Graph> {
    let unknown = scanner.expected(WANTED);
    let name = scanner.take_while(|mark| mark.is_ascii_alphanumeric()).to_ascii_lowercase();
    let least = match &*name {
        "path" | "star" | "complete" | "grid" | "queens" => 0,
        "cycle" | "wheel" | "petersen" => 3,
        _ => return Err(unknown),
    };
    if !scanner.take(':') {
        return if name == "petersen" { Ok(with_edges(10, |a, b| petersen(5, 2, a, b))) } else { Err(unknown) };
    }
    let offset = scanner.offset();
    let n = scanner.integer_in("the size", least, i32::MAX)? as usize;
    let (count, second) = match &*name {
        "grid" | "queens" if ['x', 'X', '×'].into_iter().any(|mark| scanner.take(mark)) => {
            let columns = scanner.count("the number of columns")? as usize;
            (n.saturating_mul(columns), columns)
        }
        "grid" | "queens" => return Err(scanner.expected("'x' and the number of columns")),
        "petersen" if scanner.take(',') => {
            (n.saturating_mul(2), scanner.integer_in("the step", 1, n as i32 - 1)? as usize)
        }
        "petersen" => return Err(scanner.expected("',' and the step")),
        "star" | "wheel" => (n + 1, n),
        _ => (n, n),
    };
    Ok(with_edges(check_count(count, offset)?, |a, b| match &*name {
        "complete" => true,
        "star" => a == 0,
        "wheel" => a == 0 || are_apart(n, 1, a, b),
        "cycle" => are_apart(n, 1, a, b),
        "petersen" => petersen(n, second, a, b),
        "queens" => {
            let (rows, columns) = (b / second - a / second, (a % second).abs_diff(b % second));
            rows == 0 || columns == 0 || rows == columns
        }
        _ => b == a + 1 && b % second > 0 || b == a + second,
    }))
}

/// Whether a < b are `step` apart on a circle of `n` vertices.
fn are_apart(n: usize, step: usize, a: usize, b: usize) -> bool {
    b - a == step || b - a == n - step
}

/// The outer cycle comes first, and then the inner vertices.
fn petersen(n: usize, step: usize, a: usize, b: usize) -> bool {
    if a < n && b >= n { b == a + n } else { are_apart(n, if b < n { 1 } else { step }, a, b) }
}
