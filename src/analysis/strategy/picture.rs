//! A strategy as an SVG picture: a column of positions for each depth, and a curve for each line.

use std::fmt::Write;

use super::{Station, Strategy};
use crate::api::{Game, cell};

const CELL: usize = 14;
const LINE: usize = 16;
const LETTER: usize = 7;
const MARGIN: usize = 8;
const GAP: usize = 90;

/// A longer text is cut short.
const MOST_LETTERS: usize = 72;

/// A larger board is written and not drawn.
const MOST_CELLS: usize = 400;

/// One position, drawn from its own corner.
#[derive(Default)]
struct Card {
    elements: String,
    width: usize,
    height: usize,
    /// The height at which each of its lines leaves.
    exits: Vec<usize>,
}

impl Card {
    fn text(&mut self, text: &str, colour: &str) {
        let shown = Vec::from_iter(text.chars().take(MOST_LETTERS).chain(text.chars().nth(MOST_LETTERS).map(|_| '…')));
        self.height += LINE;
        self.width = self.width.max(LETTER * shown.len());
        _ = write!(self.elements, r#"<text x="{MARGIN}" y="{}" fill="{colour}">"#, self.height);
        for mark in shown {
            match mark {
                '<' | '>' | '&' => _ = write!(self.elements, "&#{};", u32::from(mark)),
                _ if mark.is_control() || matches!(mark, '\u{FFFE}' | '\u{FFFF}') => self.elements.push('\u{FFFD}'),
                _ => self.elements.push(mark),
            }
        }
        self.elements += "</text>";
    }

    fn game(&mut self, game: &Game) {
        let is_plain = |cells: &[i8]| {
            game.text().bytes().all(|mark| b"XO.#|".contains(&mark)) && (1..=MOST_CELLS).contains(&cells.len())
        };
        let Some((rows, columns, cells)) = game.position().board().filter(|(_, _, cells)| is_plain(cells)) else {
            return self.text(&game.to_string(), "#222");
        };
        for (at, &held) in cells.iter().enumerate() {
            let (x, y) = (MARGIN + at % columns * CELL, self.height + MARGIN + at / columns * CELL);
            let fill = if held == cell::BLOCKED { "#777" } else { "#ecd7a4" };
            _ = write!(
                self.elements,
                r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="#666"/>"##
            );
            if held == cell::LEFT || held == cell::RIGHT {
                let (x, y, fill) = (x + CELL / 2, y + CELL / 2, if held == cell::LEFT { "#222" } else { "#fff" });
                _ = write!(self.elements, r##"<circle cx="{x}" cy="{y}" r="5" fill="{fill}" stroke="#222"/>"##);
            }
        }
        (self.width, self.height) = (self.width.max(columns * CELL), self.height + MARGIN + rows * CELL);
    }
}

impl Strategy {
    fn card(&self, place: usize, Station { sum, lines, reason, .. }: &Station) -> Card {
        let mut card = Card::default();
        card.text(&format!("{}. {}", place + 1, if place == 0 { self.title() } else { String::new() }), "#666");
        sum.games().iter().for_each(|game| card.game(game));
        for (moves, _) in lines {
            card.text(moves, "#222");
            card.exits.push(card.height - LINE / 4);
        }
        reason.iter().for_each(|reason| card.text(reason, "#1a6b3a"));
        Card { width: card.width + 2 * MARGIN, height: card.height + MARGIN, ..card }
    }

    /// An SVG document with the same positions, moves and reasons as its text.
    pub fn svg(&self) -> String {
        let cards = Vec::from_iter(self.stations.iter().enumerate().map(|(place, station)| self.card(place, station)));
        let (mut corners, [mut x, mut y, mut width, mut height]) = (Vec::new(), [MARGIN; 4]);
        for (place, card) in cards.iter().enumerate() {
            if place > 0 && self.stations[place].depth > self.stations[place - 1].depth {
                (x, y) = (width + GAP, MARGIN);
            }
            corners.push((x, y));
            y += card.height + MARGIN;
            (width, height) = (width.max(x + card.width + MARGIN), height.max(y));
        }
        let size = format!(r#"width="{width}" height="{height}""#);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"0 0 {width} {height}\" font-family=\"monospace\" \
             font-size=\"11.5\">\n<rect {size} fill=\"#fff\"/>\n"
        );
        for ((station, card), (x, y)) in self.stations.iter().zip(&cards).zip(&corners) {
            for ((_, next), exit) in station.lines.iter().zip(&card.exits) {
                let ((x, y), (end, top)) = ((x + card.width, y + exit), corners[*next]);
                let (bend, back, level) = (x + GAP / 2, end as i64 - GAP as i64 / 2, top + LINE);
                _ = writeln!(
                    svg,
                    r##"<path d="M{x} {y}C{bend} {y} {back} {level} {end} {level}" fill="none" stroke="#1f5fbf"/>"##
                );
            }
        }
        for (Card { elements, width, height, .. }, (x, y)) in cards.iter().zip(corners) {
            let frame = format!(r##"<rect width="{width}" height="{height}" rx="4" fill="#fff" stroke="#bbb"/>"##);
            _ = writeln!(svg, r#"<g transform="translate({x} {y})">{frame}{elements}</g>"#);
        }
        svg + "</svg>\n"
    }
}
