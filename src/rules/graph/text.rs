//! Graphs as text: edges and vertices, and stones and tints.

use super::{Bits, Drawn, Extras, Wide, families, nauty};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_VERTICES;
use crate::rules::grid::Bitset;
use crate::rules::position::Syntax;
use crate::rules::scanner::Scanner;

/// A graph as it is written may have any size.
pub(super) type Graph = super::Graph<Wide>;

/// A graph with Left's stones and Right's on it.
#[derive(Clone, Default)]
pub(super) struct Stoned {
    pub graph: Graph,
    pub stones: [Wide; 2],
}

pub(super) fn invalid(message: String, offset: usize) -> Error {
    Error::new(ErrorKind::InvalidPosition, message).at(offset)
}

pub(super) fn check_count(count: usize, offset: usize) -> Result<usize> {
    let message = || format!("a graph may have at most {MAX_VERTICES} vertices, which are numbered from 0");
    if count > MAX_VERTICES { Err(Error::new(ErrorKind::TooLarge, message()).at(offset)) } else { Ok(count) }
}

pub(crate) fn vertex(scanner: &mut Scanner) -> Result<usize> {
    let offset = scanner.offset();
    Ok(check_count(scanner.count("a vertex")? as usize + 1, offset)? - 1)
}

/// A scanner of the text, inside the parentheses that the input language would put around it.
pub(crate) fn unwrapped(text: &str) -> Scanner<'_> {
    let inner = text.trim_end().strip_suffix(')').filter(|inner| inner.trim_start().starts_with('('));
    let inner = inner.filter(|inner| !inner.contains(')'));
    let mut scanner = Scanner::new(inner.unwrap_or(text), Syntax::Lenient);
    scanner.skip_blanks();
    _ = inner.is_some() && scanner.take_spaced('(');
    scanner
}

pub(super) fn read(text: &str, extras: Extras) -> Result<Stoned> {
    let (mut scanner, mut board) = (unwrapped(text), Stoned::default());
    let (start, has_stones) = (scanner.offset(), matches!(extras, Extras::Stones { .. }));
    if nauty::is_nauty(scanner.rest()) {
        board.graph = nauty::read(&mut scanner)?;
    } else if scanner.rest().starts_with(['.', '-', ':', '(', 'L', 'R']) {
        let drawn = Drawn::read(&mut scanner, if has_stones { "LR" } else { "" }, "-")?;
        for (vertex, label) in drawn.vertices.into_iter().enumerate() {
            board.graph.add_vertex(vertex);
            label.inspect(|&label| board.graph.tints[usize::from(label == 'R')].insert(vertex));
        }
        drawn.edges.into_iter().for_each(|(a, b, _)| board.graph.add_edge(a, b));
    } else if scanner.peek().is_some_and(|mark| mark.is_ascii_alphabetic()) {
        board.graph = families::read(&mut scanner)?;
    }
    while !scanner.is_done() {
        if scanner.offset() > start {
            scanner.separator()?;
        }
        let first = vertex(&mut scanner)?;
        board.graph.add_vertex(first);
        let mut last = first;
        while scanner.take('-') {
            let next = vertex(&mut scanner)?;
            board.graph.add_edge(std::mem::replace(&mut last, next), next);
        }
        if has_stones && last == first && scanner.take(':') {
            let mark = "XOLR".chars().position(|mark| scanner.take(mark) || scanner.take(mark.to_ascii_lowercase()));
            let mark = mark.ok_or_else(|| scanner.expected("a stone (X or O) or a tint (L or R)"))?;
            (if mark < 2 { &mut board.stones } else { &mut board.graph.tints })[mark % 2].insert(first);
        }
    }
    check(&board, extras).map_or(Ok(board), |fault| Err(invalid(fault, start)))
}

/// What is wrong with a graph, if anything is.
fn check(Stoned { graph, stones }: &Stoned, extras: Extras) -> Option<String> {
    if let Some(vertex) = stones[0].and(&stones[1]).cells().next() {
        return Some(format!("vertex {vertex} has two stones"));
    }
    graph.edges().find_map(|(a, b)| match extras {
        _ if a == b => (extras != Extras::Loops).then(|| format!("this game has no loops, but {a}-{a} is one")),
        Extras::Stones { repel_own } => (0..2)
            .any(|side| stones[side].has(a) && stones[side ^ usize::from(!repel_own)].has(b))
            .then(|| format!("the stones on {a} and {b} may not be adjacent")),
        _ => None,
    })
}

/// Asks about each pair in the order of graph6: 0-1, 0-2, 1-2, 0-3 and so on.
pub(super) fn with_edges(count: usize, mut is_edge: impl FnMut(usize, usize) -> bool) -> Graph {
    let mut graph = Graph::default();
    for b in 0..count {
        graph.add_vertex(b);
        (0..b).filter(|&a| is_edge(a, b)).for_each(|a| graph.add_edge(a, b));
    }
    graph
}

/// The edges, then the vertices that are alone or marked.
pub(super) fn write(Stoned { graph, stones }: &Stoned) -> String {
    let mut items = Vec::from_iter(graph.edges().map(|(a, b)| format!("{a}-{b}")));
    for vertex in graph.vertices.cells() {
        let (sets, before) = (stones.iter().chain(&graph.tints), items.len());
        let marks = sets.zip("XOLR".chars()).filter(|(set, _)| set.has(vertex));
        items.extend(marks.map(|(_, mark)| format!("{vertex}:{mark}")));
        items.extend((items.len() == before && graph.rows[vertex].is_empty()).then(|| vertex.to_string()));
    }
    items.join(" ")
}
