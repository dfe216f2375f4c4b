//! Seeded generators of small legal positions, as text, for every ruleset.

use sumsolve::Player;

use super::referee::{Game, Referee};

pub const RULESETS: [&str; 32] = [
    "amazons",
    "arc_kayles",
    "cannibal_clobber",
    "clobber",
    "clobber_1xn",
    "col",
    "domineering",
    "dyadic_rational",
    "elephants",
    "fission",
    "gen_king_dirt",
    "gen_toads",
    "grundy",
    "hackenbush",
    "integer_game",
    "kayles",
    "konane",
    "nim",
    "nimber",
    "node_kayles",
    "nogo",
    "nogo_1xn",
    "octal",
    "sheep",
    "ski_jumps",
    "snort",
    "subtraction",
    "switch_game",
    "toads_and_frogs",
    "toppling_dominoes",
    "up_star",
    "wythoff",
];

/// `usual` cases, times the environment variable `SUMSOLVE_TEST_SCALE`.
pub fn cases(usual: usize) -> usize {
    let scale = std::env::var("SUMSOLVE_TEST_SCALE").map(|scale| scale.parse());
    usual * scale.unwrap_or(Ok(1)).expect("SUMSOLVE_TEST_SCALE must be a whole number")
}

/// SplitMix64, so that the cases never change with a dependency.
pub struct Random(pub u64);

impl Random {
    /// A number in `low..=high`.
    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((z ^ (z >> 31)) % (high - low + 1) as u64) as i64
    }

    pub fn one_in(&mut self, n: i64) -> bool {
        self.int(1, n) == 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.int(0, items.len() as i64 - 1) as usize]
    }

    /// A position with at most `most` followers, and the number that it has.
    pub fn small_position(&mut self, ruleset: &str, most: usize) -> (String, usize) {
        let mut cells = 4 + 2 * most.ilog2() as i64;
        loop {
            let text = self.position(ruleset, cells);
            match Referee::default().positions(&Game::new(ruleset, &text), most) {
                Some(count) if count > 2 || self.one_in(4) => return (text, count),
                Some(_) => {}
                None => cells = (cells - 1).max(2),
            }
        }
    }

    /// A legal position of at most `cells` cells.
    pub fn position(&mut self, ruleset: &str, cells: i64) -> String {
        loop {
            let text = self.attempt(ruleset, cells);
            if Game::new(ruleset, &text).is_legal() {
                return text;
            }
        }
    }

    fn attempt(&mut self, ruleset: &str, cells: i64) -> String {
        match ruleset {
            "clobber_1xn" => self.strip(cells, &["XO", "XXOO.", "XXXO", "XXXXOOOO."]),
            "nogo_1xn" => self.strip(cells.min(40), &[".", "XO....", "XO..", "X.."]),
            "elephants" => self.strip(cells, &["XO..", "XO....", "X."]),
            "toppling_dominoes" => self.strip(cells, &["XO", "XO#", "XXXO", "X", "O#"]),
            "gen_toads" => {
                let shortest = self.pick(&[1, 1, 1, 2, 3]);
                let longest = shortest + self.int(0, 2);
                let (jump, friendly) = (self.int(0, 3), self.int(0, 1));
                let strip = self.strip(cells, &["XO.", "XO..", "XO....", "X."]);
                format!("{shortest},{longest},{jump},{friendly}:{strip}")
            }
            "clobber" | "cannibal_clobber" => self.grid(cells, &["XO", "XXOO.", "XO.", "XXXO."]),
            "nogo" => self.grid(cells.min(40), &[".", "XO...", "XO..", "XO....#", "XX..", "...#"]),
            "amazons" => self.grid(cells, &["XO....##", "XO..#", "X....###", "O.....##", "XO......"]),
            "gen_king_dirt" => {
                let [left, right] = [(); 2].map(|()| self.pick(&[0, 0, 0, 1, 1, 2]));
                let grid = self.grid(cells, &["XO....##", "XO...", "X....##", "..#"]);
                format!("{left},{right},{}:{grid}", self.int(0, 1))
            }
            "domineering" => self.grid(cells, &[".", "..#", "....#", ".......#"]),
            "fission" => self.grid(2 * cells, &["X..", "X....", "XX.......#"]),
            "sheep" => {
                let stacks = ["0", "0", "0", "0", "0", "0", "1", "-1", "2", "-2", "3", "-3", "5"];
                self.rows(cells, &stacks, ",")
            }
            "integer_game" => self.int(-4, 4).to_string(),
            "dyadic_rational" => self.fraction(),
            "switch_game" => format!("{},{}", self.fraction(), self.fraction()),
            "up_star" => format!("{}{}", self.int(-3, 3), self.pick(&["", ",*"])),
            "nimber" | "kayles" => self.int(0, cells.min(9)).to_string(),
            "nim" => {
                let heaps = (0..self.int(1, 3)).map(|_| self.int(0, 4).to_string());
                heaps.collect::<Vec<_>>().join(" ")
            }
            "toads_and_frogs" => self.strip(cells, &["TF.", "TF..", "TTFF."]),
            "konane" => self.grid(cells, &["XO.", "XO..", "XXOO...#"]),
            "ski_jumps" => self.grid(cells.min(40), &["LR....", "LlRr........", "LR.."]),
            "snort" | "col" => self.graph(cells, false, &["", "", "", "", ":L", ":R", ":X", ":O"]),
            "node_kayles" | "arc_kayles" => self.graph(cells, ruleset == "arc_kayles", &[""]),
            "hackenbush" => {
                let (colours, mut top) = (self.pick(&["lr", "lre", "e", "lree"]).as_bytes(), 0);
                let mut edge = |_| {
                    let (a, b) = (self.int(top / 2, top), if self.one_in(5) { self.int(0, top) } else { top + 1 });
                    top = top.max(b);
                    format!("{a}-{b}:{}", self.pick(colours) as char)
                };
                Vec::from_iter((0..cells.min(40) / 2 + 1).map(&mut edge)).join(" ")
            }
            "octal" => {
                let code = self.strip(3, &["01234567"]);
                format!("{}.{code}:{}", self.pick(&[0, 0, 0, 4]), self.int(0, cells.min(12)))
            }
            "subtraction" => format!("{},{}:{}", self.int(1, 3), self.int(1, 6), self.int(0, cells)),
            "grundy" => self.int(0, cells.min(12)).to_string(),
            "wythoff" => format!("{},{}", self.int(0, cells.min(6)), self.int(0, cells.min(6))),
            _ => panic!("no generator for {ruleset}"),
        }
    }

    /// Edges, then each vertex. Only the first eight get one of the `marks`.
    fn graph(&mut self, cells: i64, has_loops: bool, marks: &[&str]) -> String {
        let count = self.int(1, (cells / 2).clamp(1, 80));
        let edges =
            Vec::from_iter((0..self.int(0, 2 * count)).map(|_| (self.int(0, count - 1), self.int(0, count - 1))));
        let edges = edges.into_iter().filter(|(a, b)| has_loops || a != b).map(|(a, b)| format!("{a}-{b}"));
        let vertices = (0..count).map(|vertex| format!("{vertex}{}", if vertex < 8 { self.pick(marks) } else { "" }));
        Vec::from_iter(edges.chain(vertices)).join(" ")
    }

    fn fraction(&mut self) -> String {
        format!("{}/{}", self.int(-7, 7), self.pick(&[1, 2, 4, 8]))
    }

    /// Cells are drawn from one of the `bags`.
    fn strip(&mut self, cells: i64, bags: &[&str]) -> String {
        let bag = self.pick(bags).as_bytes();
        (0..self.int(1, cells)).map(|_| self.pick(bag) as char).collect()
    }

    fn grid(&mut self, cells: i64, bags: &[&str]) -> String {
        let bag: Vec<&str> = self.pick(bags).split_inclusive(|_| true).collect();
        self.rows(cells, &bag, "")
    }

    fn rows(&mut self, cells: i64, bag: &[&str], between: &str) -> String {
        let short = self.int(1, cells.isqrt());
        let long = self.int((cells / short + 1) / 2, cells / short);
        let (rows, columns) = if self.one_in(2) { (short, long) } else { (long, short) };
        let row = |_| (0..columns).map(|_| self.pick(bag)).collect::<Vec<_>>().join(between);
        (0..rows).map(row).collect::<Vec<_>>().join("|")
    }
}

/// A board after random moves by both players, until about so many are left for the two together.
pub fn midgame(random: &mut Random, ruleset: &str, [rows, columns]: [usize; 2], moves: usize) -> sumsolve::Game {
    let amazons = Vec::from_iter(
        (0..random.pick(&[2, 3, 4, 4]) * 2).map(|_| random.int(1, (rows * columns) as i64) as usize - 1),
    );
    let mark = |row: usize, column: usize| match ruleset {
        "clobber" => ['X', 'O'][(row + column) % 2],
        "amazons" => {
            amazons.iter().position(|&cell| cell == row * columns + column).map_or('.', |at| ['X', 'O'][at % 2])
        }
        _ => '.',
    };
    let text = Vec::from_iter((0..rows).map(|row| String::from_iter((0..columns).map(|column| mark(row, column)))));
    let mut game = sumsolve::Game::parse(ruleset, &text.join("|")).unwrap();
    for player in Player::BOTH.into_iter().cycle() {
        let [own, other] = [player, player.opponent()].map(|player| game.moves(player).unwrap());
        if own.is_empty() || own.len() + other.len() <= moves {
            break;
        }
        game.play(random.pick(&own)).unwrap();
    }
    game
}

/// Arguments of [`midgame`] past the referee's reach, and mostly on boards of two words.
pub const LARGE_BOARDS: [(&str, [usize; 2], usize); 6] = [
    ("domineering", [3, 24], 52),
    ("domineering", [7, 7], 44),
    ("impartial domineering", [3, 22], 66),
    ("nogo", [4, 18], 34),
    ("clobber", [3, 22], 56),
    ("amazons", [5, 5], 60),
];
