//! A naive calculator of canonical forms, stops and cooling, straight from the definitions.
//!
//! It shares no code with the library. Its numbers are small dyadic rationals, so `f64` holds them exactly.

use std::collections::HashMap;

use crate::referee::{self, Side};

/// A game tree. Canonical forms are equal exactly when their indices are.
pub type Tree = usize;

#[derive(Default)]
pub struct Calculator {
    pub options: Vec<[Vec<Tree>; 2]>,
    indices: HashMap<[Vec<Tree>; 2], Tree>,
    order: HashMap<(Tree, Tree), bool>,
    sums: HashMap<(Tree, Tree), Tree>,
    cooled: HashMap<(Tree, u64), Tree>,
    positions: HashMap<referee::Game, Tree>,
}

impl Calculator {
    fn tree(&mut self, mut options: [Vec<Tree>; 2]) -> Tree {
        for list in &mut options {
            list.sort_unstable();
            list.dedup();
        }
        *self.indices.entry(options.clone()).or_insert_with(|| {
            self.options.push(options);
            self.options.len() - 1
        })
    }

    pub fn is_at_most(&mut self, g: Tree, h: Tree) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let holds = !self.options[g][0].clone().into_iter().any(|left| self.is_at_most(h, left))
            && !self.options[h][1].clone().into_iter().any(|right| self.is_at_most(right, g));
        self.order.insert((g, h), holds);
        holds
    }

    /// Whether the player on `side` likes `h` at least as much as `g`.
    pub fn prefers(&mut self, side: usize, g: Tree, h: Tree) -> bool {
        if side == 0 { self.is_at_most(g, h) } else { self.is_at_most(h, g) }
    }

    /// The canonical form of a game whose options are canonical.
    pub fn game(&mut self, options: [Vec<Tree>; 2]) -> Tree {
        let game = self.tree(options);
        let mut options = self.options[game].clone();
        for side in 0..2 {
            for (at, option) in options[side].clone().into_iter().enumerate() {
                let dominated = options[side].iter().any(|&other| other != option && self.prefers(side, option, other));
                let answers = self.options[option][1 - side].clone();
                let reversal = answers.into_iter().find(|&answer| self.prefers(side, answer, game));
                if dominated || reversal.is_some() {
                    options[side].remove(at);
                    options[side].extend(reversal.iter().flat_map(|&answer| &self.options[answer][side]));
                    return self.game(options);
                }
            }
        }
        game
    }

    pub fn negative(&mut self, g: Tree) -> Tree {
        let options = [1, 0].map(|side| self.options[g][side].clone().into_iter().map(|o| self.negative(o)).collect());
        self.tree(options)
    }

    pub fn add(&mut self, g: Tree, h: Tree) -> Tree {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let options = [0, 1].map(|side| {
            let pairs = self.options[g][side].iter().map(|&option| (option, h));
            let pairs = Vec::from_iter(pairs.chain(self.options[h][side].iter().map(|&option| (g, option))));
            pairs.into_iter().map(|(g, h)| self.add(g, h)).collect()
        });
        let sum = self.game(options);
        self.sums.insert((g, h), sum);
        sum
    }

    pub fn position(&mut self, game: &referee::Game) -> Tree {
        if let Some(&known) = self.positions.get(game) {
            return known;
        }
        let options = Side::BOTH.map(|side| game.moves(side).iter().map(|(_, next)| self.position(next)).collect());
        let tree = self.game(options);
        self.positions.insert(game.clone(), tree);
        tree
    }

    pub fn number(&mut self, x: f64) -> Tree {
        let step = (0..).map(|k| 0.5_f64.powi(k)).find(|step| x % step == 0.0).unwrap();
        let options = [-step, step].map(|by| Vec::from_iter((step < 1.0 || by * x < 0.0).then(|| self.number(x + by))));
        self.tree(options)
    }

    /// The number that a canonical form is, if it is one.
    pub fn as_number(&self, g: Tree) -> Option<f64> {
        match (&self.options[g][0][..], &self.options[g][1][..]) {
            ([], []) => Some(0.0),
            ([left], []) => Some(self.as_number(*left)? + 1.0),
            ([], [right]) => Some(self.as_number(*right)? - 1.0),
            ([left], [right]) => {
                let (left, right) = (self.as_number(*left)?, self.as_number(*right)?);
                (left < right).then(|| left.midpoint(right))
            }
            _ => None,
        }
    }

    pub fn stop(&self, g: Tree, side: usize) -> f64 {
        let stops = self.options[g][side].iter().map(|&option| self.stop(option, 1 - side));
        self.as_number(g).unwrap_or_else(|| stops.reduce(if side == 0 { f64::max } else { f64::min }).unwrap())
    }

    pub fn stop_count(&self, g: Tree) -> u64 {
        let options = self.options[g].iter().flatten();
        if self.as_number(g).is_some() { 1 } else { options.map(|&option| self.stop_count(option)).sum() }
    }

    /// G cooled by t ≥ 0: each move is taxed by t, unless a lower tax has left G infinitely close to a number.
    /// Then the taxed game is a number too, but perhaps not that one, which is found by halving.
    pub fn cool(&mut self, g: Tree, t: f64) -> Tree {
        if self.as_number(g).is_some() {
            return g;
        }
        if let Some(&known) = self.cooled.get(&(g, t.to_bits())) {
            return known;
        }
        let mut cooled = self.taxed(g, t);
        if self.as_number(cooled).is_some() {
            let (mut low, mut high) = (0.0, t.log2().ceil().exp2());
            let mut taxed = g;
            while self.as_number(taxed).is_some() || self.stop(taxed, 0) != self.stop(taxed, 1) {
                let middle = f64::midpoint(low, high);
                taxed = self.taxed(g, middle);
                *if self.as_number(taxed).is_some() { &mut high } else { &mut low } = middle;
            }
            cooled = self.number(self.stop(taxed, 0));
        }
        self.cooled.insert((g, t.to_bits()), cooled);
        cooled
    }

    fn taxed(&mut self, g: Tree, t: f64) -> Tree {
        let options = [(0, -t), (1, t)].map(|(side, tax)| {
            let (tax, options) = (self.number(tax), self.options[g][side].clone());
            let cooled = Vec::from_iter(options.into_iter().map(|option| self.cool(option, t)));
            cooled.into_iter().map(|option| self.add(option, tax)).collect()
        });
        self.game(options)
    }

    /// With every brace, and no other notation.
    pub fn text(&self, g: Tree) -> String {
        let list =
            |side: usize| Vec::from_iter(self.options[g][side].iter().map(|&option| self.text(option))).join(",");
        format!("{{{}|{}}}", list(0), list(1))
    }
}
