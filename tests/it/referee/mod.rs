//! The referee: a plain memoised minimax on unsplit positions.
//!
//! It shares no code with the library and knows no theory: no splitting, no symmetry, no values.
//! All it assumes is that the order of a sum's terms does not matter. The moves are those of `sumsolve-check`.

#[allow(dead_code, reason = "the unit tests use the rest")]
pub mod forms;
pub mod sections;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use sumsolve_check::games::Position;
pub use sumsolve_check::games::Side;

/// One summand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    state: Position,
    /// The players have changed places.
    negative: bool,
    /// Either player may make either colour's moves.
    impartial: bool,
}

impl Game {
    /// Reads a legal position, written without shorthands.
    pub fn new(ruleset: &str, text: &str) -> Game {
        let state = Position::read(ruleset, text);
        Game::of(state.unwrap_or_else(|| panic!("the referee cannot read [{ruleset}] {text}")))
    }

    pub fn of(state: Position) -> Game {
        Game { state, negative: false, impartial: false }
    }

    pub fn negative(&self) -> Game {
        Game { negative: !self.negative, ..self.clone() }
    }

    pub fn impartial(&self) -> Game {
        Game { impartial: true, ..self.clone() }
    }

    pub fn is_impartial(&self) -> bool {
        self.impartial || self.state.rules.is_impartial
    }

    /// False for a NoGo board with a block that has no liberty.
    pub fn is_legal(&self) -> bool {
        (self.state.rules.is_legal)(&self.state)
    }

    /// Each move's text and result, in generation order. An impartial game interleaves the colours.
    pub fn moves(&self, side: Side) -> Vec<(String, Game)> {
        if !self.impartial || self.state.rules.is_impartial {
            return self.moves_of_colour(if self.negative { side.other() } else { side });
        }
        let [left, right] = Side::BOTH.map(|colour| self.moves_of_colour(colour));
        (0..left.len().max(right.len())).flat_map(|i| [left.get(i), right.get(i)]).flatten().cloned().collect()
    }

    fn moves_of_colour(&self, colour: Side) -> Vec<(String, Game)> {
        let mut moves = Vec::new();
        let mut keep = |text: std::fmt::Arguments, state| moves.push((text.to_string(), Game { state, ..*self }));
        (self.state.rules.moves)(&self.state, colour, &mut keep);
        moves
    }
}

/// The minimax and its memory. Positions are numbered as they are met.
#[derive(Default)]
pub struct Referee {
    games: Vec<Game>,
    numbers: FxHashMap<Game, usize>,
    options: FxHashMap<(usize, Side), Rc<[usize]>>,
    /// Whether the player who cannot move wins.
    is_misere: bool,
    wins: FxHashMap<(Vec<usize>, Side), bool>,
    nim_values: FxHashMap<Vec<usize>, u32>,
}

impl Referee {
    pub fn misere() -> Self {
        Self { is_misere: true, ..Self::default() }
    }

    /// Does `side`, moving first, win the sum?
    pub fn wins(&mut self, sum: &[Game], side: Side) -> bool {
        let sum = self.number_all(sum);
        self.search(sum, side)
    }

    /// Does whoever starts lose?
    pub fn is_zero(&mut self, sum: &[Game]) -> bool {
        Side::BOTH.iter().all(|&side| !self.wins(sum, side))
    }

    /// The nim value of a sum of impartial games, by the mex rule on the whole sum.
    pub fn nim_value(&mut self, sum: &[Game]) -> u32 {
        let sum = self.number_all(sum);
        self.mex(sum)
    }

    /// Every winning move, as its summand's index and its text; sorted, without repeats.
    pub fn winning_moves(&mut self, sum: &[Game], side: Side) -> Vec<(usize, String)> {
        let mut found = Vec::new();
        for (index, game) in sum.iter().enumerate() {
            for (text, next) in game.moves(side) {
                let mut after = sum.to_vec();
                after[index] = next;
                if !self.wins(&after, side.other()) {
                    found.push((index, text));
                }
            }
        }
        found.sort();
        found.dedup();
        found
    }

    /// How many positions can arise from `game`, or `None` if more than `most`.
    pub fn positions(&mut self, game: &Game, most: usize) -> Option<usize> {
        let mut open = vec![self.number(game)];
        let mut seen: std::collections::HashSet<usize> = open.iter().copied().collect();
        while let Some(game) = open.pop() {
            for side in Side::BOTH {
                open.extend(self.options(game, side).iter().filter(|&&next| seen.insert(next)));
            }
            if seen.len() > most {
                return None;
            }
        }
        Some(seen.len())
    }

    fn number(&mut self, game: &Game) -> usize {
        if let Some(&number) = self.numbers.get(game) {
            return number;
        }
        self.numbers.insert(game.clone(), self.games.len());
        self.games.push(game.clone());
        self.games.len() - 1
    }

    fn number_all(&mut self, sum: &[Game]) -> Vec<usize> {
        sum.iter().map(|game| self.number(game)).collect()
    }

    fn options(&mut self, game: usize, side: Side) -> Rc<[usize]> {
        if let Some(known) = self.options.get(&(game, side)) {
            return known.clone();
        }
        let moves = self.games[game].moves(side);
        let options: Rc<[usize]> = moves.iter().map(|(_, next)| self.number(next)).collect();
        self.options.insert((game, side), options.clone());
        options
    }

    fn children(&mut self, sum: &[usize], side: Side) -> Vec<Vec<usize>> {
        let mut children = Vec::new();
        for (index, &game) in sum.iter().enumerate() {
            for &option in self.options(game, side).iter() {
                let mut child = sum.to_vec();
                child[index] = option;
                children.push(child);
            }
        }
        children
    }

    fn search(&mut self, mut sum: Vec<usize>, side: Side) -> bool {
        sum.sort_unstable();
        let key = (sum, side);
        if let Some(&known) = self.wins.get(&key) {
            return known;
        }
        let children = self.children(&key.0, side);
        let wins = self.is_misere && children.is_empty()
            || children.into_iter().any(|child| !self.search(child, side.other()));
        self.wins.insert(key, wins);
        wins
    }

    fn mex(&mut self, mut sum: Vec<usize>) -> u32 {
        sum.sort_unstable();
        if let Some(&known) = self.nim_values.get(&sum) {
            return known;
        }
        let children = self.children(&sum, Side::Left);
        let values: Vec<u32> = children.into_iter().map(|child| self.mex(child)).collect();
        let value = (0..).find(|value| !values.contains(value)).unwrap();
        self.nim_values.insert(sum, value);
        value
    }
}

#[test]
fn the_referee_knows_textbook_values() {
    let mut referee = Referee::default();
    let equalities = [
        (("clobber_1xn", "XXO"), ("up_star", "1")),
        (("clobber", "X|O"), ("nimber", "1")),
        (("cannibal_clobber", "XX"), ("integer_game", "1")),
        (("domineering", "..|.."), ("switch_game", "1,-1")),
        (("domineering", ".#|.#|.."), ("dyadic_rational", "1/2")),
        (("nogo_1xn", "."), ("integer_game", "0")),
        (("nogo", ".."), ("up_star", "*")),
        (("elephants", "X..."), ("integer_game", "3")),
        (("gen_toads", "1,1,1,0:X.O"), ("nimber", "1")),
        (("toppling_dominoes", "XOX"), ("dyadic_rational", "1/2")),
        (("amazons", "O.."), ("integer_game", "-2")),
        (("gen_king_dirt", "1,0,0:.."), ("integer_game", "2")),
        (("fission", ".|X|."), ("integer_game", "1")),
        (("sheep", "3,0,0"), ("integer_game", "2")),
        (("kayles", "5"), ("nim", "1 5")),
    ];
    for (a, b) in equalities {
        let difference = [Game::new(a.0, a.1), Game::new(b.0, b.1).negative()];
        assert!(referee.is_zero(&difference), "{a:?} = {b:?}");
    }
    assert_eq!(referee.nim_value(&[Game::new("switch_game", "-2,5").impartial()]), 2);
}
