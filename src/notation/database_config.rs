//! MCGS's text that says which positions go into a database.

use std::str::FromStr;

use crate::api::{Game, Ruleset};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_DATABASE_CELLS, MAX_DATABASE_POSITIONS};

/// The games that have a database: name, cells, and whether the board is a strip.
const GAMES: [(&str, &str, bool); 11] = [
    ("clobber_1xn", "XO", true),
    ("nogo_1xn", ".XO", true),
    ("elephants", ".XO", true),
    ("toppling_dominoes", "XO#", true),
    ("clobber", ".XO", false),
    ("cannibal_clobber", ".XO", false),
    ("nogo", ".XO#", false),
    ("amazons", ".XO#", false),
    ("domineering", ".#", false),
    ("fission", ".X#", false),
    ("sheep", "", false),
];

const KEYS: [&str; 4] = ["max_dims", "max_sheep", "stop_after", "size_score"];
const LEVELS: [&str; 4] = ["outcome_class", "bounds", "dominated_moves", "seg"];
const SCORES: [&str; 5] = ["max_local_options", "tree_height", "board_size", "stone_count", "empty_count"];
const TALLEST_STACK: usize = 50;

/// Which positions a database is to hold.
///
/// ```
/// use sumsolve::notation::DatabaseConfig;
///
/// let config: DatabaseConfig = "[domineering] max_dims = 1,2; [impartial clobber_1xn] max_dims = 3;".parse()?;
/// assert_eq!(config.families[1].positions().count(), 2 + 4 + 8);
/// # Ok::<(), sumsolve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatabaseConfig {
    /// One for each section of the text.
    pub families: Vec<Family>,
}

/// All boards of one game up to a size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    name: String,
    /// The text of its rules, unless they are built in.
    rules: Option<String>,
    /// Each cell's text, and the sheep that it takes from each side's supply.
    cells: Vec<(String, [usize; 2])>,
    supply: [usize; 2],
    separator: &'static str,
    shapes: Vec<[usize; 2]>,
    outcomes_only: bool,
}

impl Family {
    /// The section's name, such as `impartial nogo`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether `stop_after` asks for the outcome classes alone.
    pub fn outcomes_only(&self) -> bool {
        self.outcomes_only
    }

    /// How many items [`Family::positions`] has.
    pub fn count(&self) -> u64 {
        let [blacks, whites] = self.supply.map(|sheep| sheep + 1);
        // The ways to fill so many cells, by what is left of the supply.
        let (mut ways, mut total) = (vec![1u64; blacks * whites], 0u64);
        for length in 1..=self.shapes.iter().map(|[rows, columns]| rows * columns).max().unwrap_or(0) {
            let longer = |at: usize| {
                let fitting =
                    self.cells.iter().filter(|(_, [black, white])| *black <= at / whites && *white <= at % whites);
                fitting.map(|(_, [black, white])| ways[at - black * whites - white]).fold(0, u64::saturating_add)
            };
            ways = (0..ways.len()).map(longer).collect();
            let shapes = self.shapes.iter().filter(|[rows, columns]| rows * columns == length).count();
            total = total.saturating_add(ways[ways.len() - 1].saturating_mul(shapes as u64));
        }
        total
    }

    /// Every way to fill each board, smallest first; `None` for one that the rules forbid.
    pub fn positions(&self) -> impl Iterator<Item = Option<Game>> {
        let own = self.rules.as_deref().and_then(|rules| Ruleset::from_text(rules).ok());
        self.shapes.iter().flat_map(move |&[rows, columns]| {
            let own = own.clone();
            std::iter::successors(Some(vec![0; rows * columns]), |board| self.next_board(board.clone())).map(
                move |board| {
                    let row = |row: &[usize]| {
                        Vec::from_iter(row.iter().map(|&cell| &self.cells[cell].0[..])).join(self.separator)
                    };
                    Game::parse_with(
                        &self.name,
                        &Vec::from_iter(board.chunks(columns).map(row)).join("|"),
                        own.as_slice(),
                    )
                    .ok()
                },
            )
        })
    }

    /// Counts up like an odometer, past the boards that need more sheep than there are.
    fn next_board(&self, mut board: Vec<usize>) -> Option<Vec<usize>> {
        for at in 0..board.len() {
            for cell in board[at] + 1..self.cells.len() {
                board[at] = cell;
                if (0..2)
                    .all(|side| board.iter().map(|&cell| self.cells[cell].1[side]).sum::<usize>() <= self.supply[side])
                {
                    return Some(board);
                }
            }
            board[at] = 0;
        }
        None
    }
}

/// Reads slices of one text, so that an error can say where in it they lie.
struct Parser<'t>(&'t str, &'t [Ruleset]);

impl Parser<'_> {
    fn error(&self, kind: ErrorKind, at: &str, message: String) -> Error {
        Error::new(kind, message).at(at.as_ptr().addr() - self.0.as_ptr().addr())
    }

    fn fault(&self, at: &str, message: impl Into<String>) -> Error {
        self.error(ErrorKind::Syntax, at, message.into())
    }

    fn one_of(&self, word: &str, what: &str, choices: &[&str]) -> Result<usize> {
        let found = choices.iter().position(|choice| choice.eq_ignore_ascii_case(word));
        found.ok_or_else(|| self.fault(word, format!("{what} is one of {}, and not {word:?}", choices.join(", "))))
    }

    fn numbers(&self, list: &str) -> Result<Vec<usize>> {
        let number = |word: &str| {
            word.parse::<u32>().map(|n| n as usize).map_err(|_| self.fault(word, "expected a whole number"))
        };
        let items =
            list.split(',').flat_map(|item| item.split_whitespace().chain(item.trim().is_empty().then_some(item)));
        items.map(number).collect()
    }

    /// The value of each of [`KEYS`].
    fn entries<'e>(&self, mut body: &'e str) -> Result<[Option<&'e str>; 4]> {
        let mut values = [None; 4];
        while !body.trim().is_empty() {
            body = body.trim_start();
            let (entry, rest) =
                body.split_once(';').ok_or_else(|| self.fault(body, "this entry needs a \";\" at its end"))?;
            let (key, value) = entry.split_once('=').ok_or_else(|| self.fault(entry, "expected key = value"))?;
            if values[self.one_of(key.trim(), "a key", &KEYS)?].replace(value.trim()).is_some() {
                return Err(self.fault(key, format!("{} is given twice", key.trim())));
            }
            body = rest;
        }
        Ok(values)
    }

    fn shapes(&self, dims: &str, is_strip: bool, transposes: bool) -> Result<Vec<[usize; 2]>> {
        let (rows, columns) = match self.numbers(dims)?[..] {
            [length] | [1, length] => (1, length),
            [rows, columns] if !is_strip => (rows, columns),
            _ if is_strip => return Err(self.fault(dims, "max_dims is one length for a strip")),
            _ => return Err(self.fault(dims, "max_dims is a length, or rows and columns")),
        };
        if rows.saturating_mul(columns) > MAX_DATABASE_CELLS {
            return Err(self.error(
                ErrorKind::TooLarge,
                dims,
                format!("a database's boards have at most {MAX_DATABASE_CELLS} cells"),
            ));
        }
        // A transposed board that is the same game or its negative is learned with it.
        let (short, long) = if transposes { (rows.min(columns), rows.max(columns)) } else { (rows, columns) };
        let widths = |rows| (if transposes { rows } else { 1 }..=long).map(move |columns| [rows, columns]);
        let mut shapes = Vec::from_iter((1..=short).flat_map(widths));
        tiny_sort::stable::sort_by_key(&mut shapes, |[rows, columns]| rows * columns);
        Ok(shapes)
    }

    fn family(&self, title: &str, body: &str) -> Result<Family> {
        let (prefix, game) = match title.split_once(char::is_whitespace) {
            Some((word, game)) if word.eq_ignore_ascii_case("impartial") => ("impartial ", game.trim_start()),
            _ if title.eq_ignore_ascii_case("cram") => ("impartial ", "domineering"),
            _ => ("", title),
        };
        let own = Vec::from_iter(self.1.iter().filter_map(|ruleset| Some((ruleset, ruleset.marks()?))));
        let games =
            Vec::from_iter(GAMES.into_iter().chain(own.iter().map(|(it, marks)| (it.name(), &marks[..], false))));
        let at = self.one_of(game, "a game with a database", &Vec::from_iter(games.iter().map(|game| game.0)))?;
        let ((game, alphabet, is_strip), rules) =
            (games[at], at.checked_sub(GAMES.len()).and_then(|at| own[at].0.text()));
        let [dims, sheep, level, score] = self.entries(body)?;
        let shapes = self.shapes(
            dims.ok_or_else(|| self.fault(title, "this section needs max_dims"))?,
            is_strip,
            rules.is_none(),
        )?;
        score.map(|score| self.one_of(score, "size_score", &SCORES)).transpose()?;
        let outcomes_only = level.map(|level| self.one_of(level, "stop_after", &LEVELS)).transpose()? == Some(0);
        let cells = alphabet.chars().map(|cell| (cell.to_string(), [0, 0])).collect();
        let mut family = Family {
            name: format!("{prefix}{game}"),
            rules: rules.map(String::from),
            cells,
            supply: [0, 0],
            separator: "",
            shapes,
            outcomes_only,
        };
        match (alphabet.is_empty(), sheep) {
            (false, None) => {}
            (false, Some(sheep)) => return Err(self.fault(sheep, "max_sheep is for sheep alone")),
            (true, None) => return Err(self.fault(title, "this section needs max_sheep")),
            (true, Some(sheep)) => {
                let [black @ ..=TALLEST_STACK, white @ ..=TALLEST_STACK] = self.numbers(sheep)?[..] else {
                    return Err(self.fault(sheep, format!("max_sheep is two numbers up to {TALLEST_STACK}")));
                };
                // A lone sheep is a wall, whoever owns it.
                family.cells = vec![("0".to_owned(), [0, 0]), ("1".to_owned(), [0, 0])];
                family.cells.extend((2..=black).map(|n| (n.to_string(), [n, 0])));
                family.cells.extend((2..=white).map(|n| (format!("-{n}"), [0, n])));
                (family.supply, family.separator) = ([black, white], ",");
            }
        }
        if family.count() > MAX_DATABASE_POSITIONS {
            let message = format!("this section has more than {MAX_DATABASE_POSITIONS} positions");
            return Err(self.error(ErrorKind::TooLarge, title, message));
        }
        Ok(family)
    }
}

impl FromStr for DatabaseConfig {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &[])
    }
}

impl DatabaseConfig {
    /// Reads a configuration that may also name those of these rulesets that were given as text.
    ///
    /// # Errors
    /// The text is no configuration, or is past a [limit](crate::limits).
    pub fn parse_with(text: &str, rulesets: &[Ruleset]) -> Result<Self> {
        let (parser, mut sections) = (Parser(text, rulesets), text.split('['));
        if let Some(stray) = sections.next().map(str::trim).filter(|before| !before.is_empty()) {
            return Err(parser.fault(stray, "expected a game in brackets, such as [clobber]"));
        }
        let mut families: Vec<Family> = Vec::new();
        for section in sections {
            let (title, body) =
                section.split_once(']').ok_or_else(|| parser.fault(section, "this title needs a \"]\""))?;
            let family = parser.family(title.trim(), body)?;
            if families.iter().any(|earlier| earlier.name == family.name) {
                return Err(parser.fault(title, format!("[{}] is given twice", family.name)));
            }
            families.push(family);
        }
        Ok(Self { families })
    }
}
