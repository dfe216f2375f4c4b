//! Seeded generators of small legal positions, as text, for every ruleset.

use super::referee::{Game, Referee};

pub const RULESETS: [&str; 20] = [
    "amazons",
    "cannibal_clobber",
    "clobber",
    "clobber_1xn",
    "domineering",
    "dyadic_rational",
    "elephants",
    "fission",
    "gen_king_dirt",
    "gen_toads",
    "integer_game",
    "kayles",
    "nim",
    "nimber",
    "nogo",
    "nogo_1xn",
    "sheep",
    "switch_game",
    "toppling_dominoes",
    "up_star",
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
            _ => panic!("no generator for {ruleset}"),
        }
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
