//! The answer to a question: the claims that it takes, and its line in sumsolve's input language.

use crate::exact::ONE;
use crate::facts::{Facts, position, require};
use crate::games::Position;
use crate::sums::{Sum, Terms};
use crate::{Claim, Exact, Question, Result, Summand, unreadable};

// These keep a line within what the input language reads.
const DEEPEST_FORM: usize = 999;
const LONGEST_FORM: usize = 1 << 20;
const LONGEST_LINE: usize = 1 << 22;
const LARGEST_NUMBER: u64 = i32::MAX as u64;

pub fn check(facts: &mut Facts, summands: &[Summand], question: Question, answer: i64) -> Result<String> {
    let is_comparison = matches!(question, Question::AtLeast | Question::Compare);
    let (mut sum, mut line) = (Sum::default(), String::new());
    for (at, summand) in summands.iter().enumerate() {
        let (game, text, is_impartial) = read(&mut facts.terms, summand, question == Question::NimValue)?;
        require(is_impartial || question != Question::NimValue, "a partisan game has no nim value")?;
        // A comparison is of the other summands with the last. The language reads `[nim]` as a summand for each heap.
        let is_nim = matches!(summand, Summand::Position(title, _) if title == "nim" || title == "impartial nim");
        require(!is_comparison || !is_nim, "heaps must be compared as nimbers")?;
        sum.add(&game, is_comparison && at > 0 && at + 1 == summands.len())?;
        facts.charge(text.len())?;
        facts.terms.spend(4 * text.len())?;
        line += &(text + " ");
        if line.len() > LONGEST_LINE {
            return Err(unreadable("the theorem is too long"));
        }
    }

    // Whether Left wins `game` less `value` by starting must be as `wins` says.
    let mut first = |game: &Sum, value: Exact, wins: bool| {
        let game = game.clone().minus(&Sum::of(value))?;
        let is_known =
            if wins { facts.knows(Claim::First, game) } else { facts.knows(Claim::Second, game.negative()?) };
        require(is_known?, "the answer is not known")
    };
    let word = |words: &[&'static str]| {
        let word = usize::try_from(answer).ok().and_then(|at| words.get(at));
        word.copied().ok_or_else(|| unreadable("the question has no such answer"))
    };
    let (negative, zero) = (sum.negative()?, Exact::ZERO);
    let (mover, name) = match question {
        Question::White | Question::MarginWhite => (&negative, "W"),
        _ => (&sum, "B"),
    };
    let command = match question {
        Question::Black | Question::White => {
            first(mover, zero, answer == 1)?;
            format!("{name} {}", word(&["loss", "win"])?)
        }
        Question::AtLeast => {
            first(&negative, zero, answer == 0)?;
            format!("at least {}", word(&["No", "Yes"])?)
        }
        // Bit 0 says that Left wins by starting, and bit 1 that Right does.
        Question::Outcome | Question::Compare => {
            first(&sum, zero, answer & 1 != 0)?;
            first(&negative, zero, answer & 2 != 0)?;
            match question {
                Question::Outcome => format!("outcome {}", word(&["P", "L", "R", "N"])?),
                _ => format!("compare {}", word(&["=", ">", "<", "<>"])?),
            }
        }
        Question::NimValue => {
            let nimber = u32::try_from(answer).map_err(|_| unreadable("the question has no such answer"))?;
            first(&sum, Exact { nimber, ..zero }, false)?;
            format!("N {nimber}")
        }
        Question::MarginBlack | Question::MarginWhite => {
            let margin = Exact { number: i128::from(answer) * ONE, ..zero }.plus(zero)?;
            first(mover, margin, true)?;
            first(mover, margin.plus(Exact { number: ONE, ..zero })?, false)?;
            format!("margin {name} {answer}")
        }
    };
    facts.terms.spend(256)?;
    Ok(format!("{line}{{{command}}}"))
}

/// A summand's game, its text, and whether it is impartial.
fn read(terms: &mut Terms, summand: &Summand, wants_impartial: bool) -> Result<(Sum, String, bool)> {
    match summand {
        Summand::Position(title, text) => {
            let (position, is_impartial) = position(title, text)?;
            if !is_in_language(&position, title, text) {
                return Err(unreadable(format!("[{title}] ({text}) is not a position of the input language")));
            }
            let is_impartial = is_impartial || position.rules.is_impartial;
            let is_bare = !text.is_empty() && !text.contains([' ', '(', ')', '[', ']', '{', '}']);
            let text = if is_bare { format!("[{title}] {text}") } else { format!("[{title}] ({text})") };
            Ok((terms.pieces(position, is_impartial)?, text, is_impartial))
        }
        Summand::Forms(written) => {
            let (sum, mut text) = (terms.read(written)?, String::new());
            // The impartial version of an impartial tree is that tree.
            let is_impartial = write(terms, &sum, 0, &mut text)?;
            Ok((sum, format!("[{}game] ({text})", if wants_impartial { "impartial " } else { "" }), is_impartial))
        }
    }
}

/// Whether the input language reads `text` as well. A game's own `read` takes more, such as what only a move leads to.
fn is_in_language(position: &Position, title: &str, text: &str) -> bool {
    let (name, numbers) = (position.rules.name, &position.numbers);
    let (head, tail) = text.split_once(':').unwrap_or(("", text));
    let is_graph = matches!(name, "snort" | "col" | "node_kayles" | "arc_kayles" | "hackenbush");
    let is_small = |digits: &str| digits.parse().is_ok_and(|n: u64| n <= if is_graph { 127 } else { LARGEST_NUMBER });
    let numerals = if name == "octal" { tail } else { text }.split(|mark: char| !mark.is_ascii_digit());
    let is_list = |list: &str| list.is_empty() || !list.split([' ', ',']).any(str::is_empty);
    !text.contains('+')
        && numerals.filter(|digits| !digits.is_empty()).all(is_small)
        && text.split([':', '|', '/']).all(is_list)
        // One number alone is no switch.
        && title.ends_with(name)
        && match name {
            "kayles" | "grundy" => !text.is_empty(),
            "octal" | "subtraction" => !head.is_empty() && !tail.is_empty(),
            "gen_king_dirt" => !head.contains(' '),
            "gen_toads" => !head.contains(' ') && numbers[0] <= numbers[1],
            "sheep" => !text.contains("||"),
            "hackenbush" => numbers.len() <= 512,
            _ => true,
        }
}

/// Writes a sum of forms in CGSuite's notation, and returns whether its tree is impartial.
fn write(terms: &mut Terms, sum: &Sum, depth: usize, text: &mut String) -> Result<bool> {
    let mut is_impartial = sum.exact.number == 0 && sum.exact.ups == 0;
    if sum.exact.ups.unsigned_abs().max(sum.exact.nimber.into()) > LARGEST_NUMBER {
        return Err(unreadable("a number is too large"));
    }
    let mut plus = "";
    if sum.terms.is_empty() || sum.exact != Exact::ZERO {
        (*text, plus) = (std::mem::take(text) + &sum.exact.to_string(), " + ");
    }
    for &term in &sum.terms {
        if depth > DEEPEST_FORM || terms.games[term.index()].position.is_some() {
            return Err(unreadable("a form of the theorem is too deep, or holds a position"));
        }
        is_impartial &= term.is_own_negative();
        *text += std::mem::replace(&mut plus, " + ");
        for (opening, is_right) in [("{", false), ("|", true)] {
            *text += opening;
            for (at, option) in terms.left_options(term.negated_if(is_right))?.iter().enumerate() {
                *text += if at > 0 { "," } else { "" };
                is_impartial &=
                    write(terms, &if is_right { option.negative()? } else { option.clone() }, depth + 1, text)?;
            }
        }
        *text += "}";
    }
    if text.len() > LONGEST_FORM { Err(unreadable("a form of the theorem is too long")) } else { Ok(is_impartial) }
}
