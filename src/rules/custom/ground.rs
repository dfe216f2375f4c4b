//! Parts and normal forms of users' positions, from which cells are neighbours.

use std::collections::BTreeSet;

use super::positions::Positions;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::graph::{Bits, Graph, Labels, Wide};
use crate::rules::grid::{Direction, Shape, turned};

/// A normal form is the least of at most so many images.
const MOST_SYMMETRIES: usize = 256;

/// A position has a byte for each cell. A `blank` cell takes no part in play.
pub(crate) struct Ground {
    blank: u8,
    layout: Layout,
}

enum Layout {
    /// Rows joined by `|`: the steps between neighbours, and the turns that keep each player's.
    Grid(Vec<Direction>, Vec<usize>),
    /// The graph, and some of its automorphisms.
    Graph(Box<Graph<Wide>>, Vec<Vec<u16>>),
}

fn misfit(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidPosition, cause)
}

impl Ground {
    pub fn grid(blank: u8, steps: [&[Direction]; 2]) -> Self {
        let is_kept = |turn: &usize| steps.iter().all(|own| own.iter().all(|&step| own.contains(&turned(step, *turn))));
        let both_ways = BTreeSet::from_iter(steps.concat().into_iter().flat_map(|step| [step, turned(step, 1)]));
        Self { blank, layout: Layout::Grid(both_ways.into_iter().collect(), (0..8).filter(is_kept).collect()) }
    }

    pub fn graph(blank: u8, graph: Graph<Wide>) -> Self {
        let generators = Labels::of(&graph.rows, [graph.vertices.clone()]).automorphisms;
        let (mut images, mut done) = (vec![Vec::from_iter(0..graph.vertices.count() as u16)], 0);
        while done < images.len() {
            for generator in &generators {
                let image = Vec::from_iter(images[done].iter().map(|&vertex| generator[usize::from(vertex)]));
                if images.len() < MOST_SYMMETRIES && !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        Self { blank, layout: Layout::Graph(graph.into(), images) }
    }

    /// Adds each connected set of cells that are not blank: on a grid cropped, and on a graph among blanks.
    pub(super) fn split(&self, position: &[u8], parts: &mut Positions) -> Result<()> {
        match &self.layout {
            Layout::Grid(steps, _) => {
                let shape = shape_of(position)?;
                let is_cell = |at: usize| at % shape.stride < shape.columns && position[at] != self.blank;
                for cells in shape.groups(steps, is_cell) {
                    let window = shape.window_of(cells.iter().copied());
                    let inner = Shape { rows: window.rows, columns: window.columns, stride: window.columns + 1 };
                    let mut part = self.blanks(inner);
                    cells.iter().for_each(|&at| part[shape.renumber(at, window, inner)] = position[at]);
                    parts.add(&part);
                }
            }
            Layout::Graph(graph, _) => {
                let (cells, mut held) = (vertices_of(graph, position)?, graph.clone());
                held.remove(&Wide::of((0..cells.len()).filter(|&at| cells[at] == self.blank)));
                for component in held.components() {
                    let mut part = vec![self.blank; cells.len()];
                    component.cells().for_each(|vertex| part[vertex] = cells[vertex]);
                    parts.add(&part);
                }
            }
        }
        Ok(())
    }

    /// The least of the images.
    pub(super) fn normal_form(&self, position: &[u8]) -> Result<Vec<u8>> {
        let least = match &self.layout {
            Layout::Grid(_, turns) => {
                let shape = shape_of(position)?;
                turns.iter().map(|&turn| self.image(position, shape, turn)).min()
            }
            Layout::Graph(graph, images) => {
                let cells = vertices_of(graph, position)?;
                images.iter().map(|image| image.iter().map(|&vertex| cells[usize::from(vertex)]).collect()).min()
            }
        };
        Ok(least.expect("the identity is a symmetry"))
    }

    fn blanks(&self, shape: Shape) -> Vec<u8> {
        vec![vec![self.blank; shape.columns]; shape.rows].join(&b'|')
    }

    fn image(&self, position: &[u8], shape: Shape, turn: usize) -> Vec<u8> {
        if shape.columns == 0 {
            return position.to_vec();
        }
        let (down, right) = turned((shape.rows as isize - 1, shape.columns as isize - 1), turn);
        let (rows, columns) = (down.unsigned_abs() + 1, right.unsigned_abs() + 1);
        let mut image = self.blanks(Shape { rows, columns, stride: columns + 1 });
        for (row, cells) in (0..).zip(position.chunks(shape.stride)) {
            for (column, &cell) in (0..).zip(&cells[..shape.columns]) {
                let (row, column) = turned((row, column), turn);
                image[(row - down.min(0)) as usize * (columns + 1) + (column - right.min(0)) as usize] = cell;
            }
        }
        image
    }
}

/// The shape of a grid whose cells are numbered as its bytes are.
fn shape_of(position: &[u8]) -> Result<Shape> {
    let mut lengths = position.split(|&byte| byte == b'|').map(<[u8]>::len);
    let columns = lengths.next().unwrap_or(0);
    match lengths.all(|length| length == columns) {
        true => Ok(Shape { rows: (position.len() + 1) / (columns + 1), columns, stride: columns + 1 }),
        false => Err(misfit("the rows of a grid must be equally long")),
    }
}

fn vertices_of<'p>(graph: &Graph<Wide>, position: &'p [u8]) -> Result<&'p [u8]> {
    let count = graph.vertices.count() as usize;
    if position.len() == count { Ok(position) } else { Err(misfit(&format!("the graph has {count} vertices"))) }
}
