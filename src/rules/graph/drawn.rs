//! CGSuite's text for graphs, such as `L-.(-.;-R)` or `l(l;re)`.

use super::text::check_count;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_NESTING;
use crate::rules::scanner::Scanner;

/// Vertices are numbered as they come.
#[derive(Default)]
pub(crate) struct Drawn<'t> {
    /// The label of each, if it has one.
    pub vertices: Vec<Option<char>>,
    /// The two ends of each, and its mark.
    pub edges: Vec<(usize, usize, char)>,
    names: Vec<(&'t str, usize)>,
}

impl<'t> Drawn<'t> {
    /// Reads the rest of the text. Outside parentheses a `;` starts a new component.
    pub fn read(scanner: &mut Scanner<'t>, labels: &str, edge_marks: &str) -> Result<Self> {
        let (mut drawn, mut forks) = (Self::default(), Vec::new());
        let mut here = drawn.vertex(scanner, labels)?;
        while let Some(mark) = scanner.peek().filter(|_| !scanner.is_done()) {
            let mut after = scanner.clone();
            after.take_spaced(mark);
            match (mark, forks.last()) {
                ('(', _) if forks.len() == MAX_NESTING => {
                    let message = format!("branches may be nested at most {MAX_NESTING} deep");
                    return Err(Error::new(ErrorKind::TooLarge, message).at(scanner.offset()));
                }
                ('(', _) => forks.push(here),
                (')', Some(_)) => here = forks.pop().unwrap_or(here),
                (';', Some(&fork)) => here = fork,
                (';', None) => here = drawn.vertex(&mut after, labels)?,
                _ if edge_marks.contains(mark) => {
                    let next = drawn.vertex(&mut after, labels)?;
                    drawn.edges.push((std::mem::replace(&mut here, next), next, mark));
                }
                _ => return Err(scanner.expected(&format!("an edge (one of \"{edge_marks}\") or a branch"))),
            }
            *scanner = after;
        }
        if forks.is_empty() { Ok(drawn) } else { Err(scanner.expected("')'")) }
    }

    /// A dot or a label, and a name; either may be missing.
    fn vertex(&mut self, scanner: &mut Scanner<'t>, labels: &str) -> Result<usize> {
        let offset = scanner.offset();
        let label = if scanner.take('.') { None } else { labels.chars().find(|&label| scanner.take(label)) };
        let name = scanner.take(':').then(|| Self::name(scanner)).transpose()?;
        let known = self.names.iter().find(|(known, _)| Some(*known) == name).map(|&(_, vertex)| vertex);
        let vertex = known.unwrap_or(self.vertices.len());
        if known.is_none() {
            check_count(vertex + 1, offset)?;
            self.vertices.push(None);
            self.names.extend(name.map(|name| (name, vertex)));
        }
        if label.is_some()
            && self.vertices[vertex].replace(label.unwrap_or_default()).is_some_and(|old| Some(old) != label)
        {
            return Err(Error::new(ErrorKind::InvalidPosition, "this vertex has two labels").at(offset));
        }
        Ok(vertex)
    }

    fn name(scanner: &mut Scanner<'t>) -> Result<&'t str> {
        let rest = scanner.rest();
        if scanner.take('{') {
            let name = scanner.take_while(|mark| mark != '}');
            return if scanner.take('}') { Ok(name) } else { Err(scanner.expected("'}'")) };
        }
        let letter = scanner.peek().filter(char::is_ascii_alphabetic).ok_or_else(|| scanner.expected("a name"))?;
        scanner.take(letter);
        Ok(&rest[..1])
    }
}
