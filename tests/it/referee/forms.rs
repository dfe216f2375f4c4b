//! Canonical forms by the textbook rules. Equal games get the same number.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Game, Side};

pub type Form = usize;
/// Left's and Right's.
pub type Options = [Vec<Form>; 2];

#[derive(Default)]
pub struct Forms {
    options: Vec<Rc<Options>>,
    numbers: FxHashMap<Options, Form>,
    order: FxHashMap<(Form, Form), bool>,
    sums: FxHashMap<(Form, Form), Form>,
    games: FxHashMap<Game, Form>,
    negatives: FxHashMap<Form, Form>,
}

impl Forms {
    fn intern(&mut self, mut options: Options) -> Form {
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        *self.numbers.entry(options).or_insert_with_key(|options| {
            self.options.push(Rc::new(options.clone()));
            self.options.len() - 1
        })
    }

    pub fn at_most(&mut self, g: Form, h: Form) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let (of_g, of_h) = (self.options[g].clone(), self.options[h].clone());
        let holds = !of_g[0].iter().any(|&gl| self.at_most(h, gl)) && !of_h[1].iter().any(|&hr| self.at_most(hr, g));
        self.order.insert((g, h), holds);
        holds
    }

    /// Whether `g` is no better than `h` for Left (side 0) or Right (side 1).
    fn no_better(&mut self, side: usize, g: Form, h: Form) -> bool {
        if side == 0 { self.at_most(g, h) } else { self.at_most(h, g) }
    }

    /// Bypasses reversible options and drops dominated ones.
    pub fn with_options(&mut self, options: Options) -> Form {
        let game = self.intern(options);
        let simplest = [0, 1].map(|side| {
            let (mut open, mut kept) = (self.options[game][side].clone(), Vec::new());
            while let Some(option) = open.pop() {
                let replies = self.options[option][1 - side].clone();
                if let Some(reply) = replies.into_iter().find(|&reply| self.no_better(side, reply, game)) {
                    open.extend(&self.options[reply][side]);
                } else if !kept.iter().any(|&other| self.no_better(side, option, other)) {
                    kept.retain(|&other| !self.no_better(side, other, option));
                    kept.push(option);
                }
            }
            kept
        });
        self.intern(simplest)
    }

    pub fn sum(&mut self, g: Form, h: Form) -> Form {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let (of_g, of_h) = (self.options[g].clone(), self.options[h].clone());
        let options = [0, 1].map(|side| {
            let pairs = of_g[side].iter().map(|&g| (g, h)).chain(of_h[side].iter().map(|&h| (g, h)));
            pairs.map(|(g, h)| self.sum(g, h)).collect()
        });
        let sum = self.with_options(options);
        self.sums.insert((g, h), sum);
        sum
    }

    pub fn negative(&mut self, g: Form) -> Form {
        if let Some(&known) = self.negatives.get(&g) {
            return known;
        }
        let of_g = self.options[g].clone();
        let options = [1, 0].map(|side| of_g[side].iter().map(|&option| self.negative(option)).collect());
        let negative = self.intern(options);
        self.negatives.insert(g, negative);
        negative
    }

    /// The number `count / unit`, where the unit is a power of two.
    pub fn number(&mut self, count: i64, unit: i64) -> Form {
        if unit > 1 && count % 2 == 0 {
            return self.number(count / 2, unit / 2);
        }
        let options = [-1, 1].map(|step| (unit > 1 || count * step < 0).then(|| self.number(count + step, unit)));
        self.intern(options.map(Vec::from_iter))
    }

    /// So many ups, plus a nimber.
    pub fn infinitesimal(&mut self, ups: i64, nimber: usize) -> Form {
        let mut nimbers = vec![];
        for _ in 0..=nimber.max(1) {
            nimbers.push(self.intern([nimbers.clone(), nimbers.clone()]));
        }
        let up = self.intern([vec![nimbers[0]], vec![nimbers[1]]]);
        let unit = if ups < 0 { self.negative(up) } else { up };
        (0..ups.abs()).fold(nimbers[nimber], |sum, _| self.sum(sum, unit))
    }

    pub fn of_game(&mut self, game: &Game) -> Form {
        if let Some(&known) = self.games.get(game) {
            return known;
        }
        let options = Side::BOTH.map(|side| game.moves(side).iter().map(|(_, next)| self.of_game(next)).collect());
        let form = self.with_options(options);
        self.games.insert(game.clone(), form);
        form
    }
}
