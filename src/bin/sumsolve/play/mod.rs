//! `--play-mcgs`: plays each sum against the user.

mod diagram;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sumsolve::{Answer, Player, Solver, Sum, SumMove};

use crate::common::failure::Failure;
use crate::common::input::{Inputs, Need, Source, typed_line};
use crate::common::runner::Runner;
use crate::common::text::{move_list, printable};
use crate::listing::middle_out;
use diagram::diagram;

/// How long the coach searches for one move.
const THINKING: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(next_help_heading = "Play")]
pub struct PlayOptions {
    /// Play each sum against sumsolve
    #[arg(long)]
    pub play_mcgs: bool,
    /// Write a transcript of the play
    #[arg(long, value_name = "FILE")]
    pub play_log: Option<PathBuf>,
    /// Draw the boards without colour
    #[arg(long)]
    no_color: bool,
}

pub fn run(options: &PlayOptions, inputs: &Inputs, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    if inputs.sources.contains(&Source::Stdin) {
        return Err(Failure::Usage("--play-mcgs reads your moves from stdin; give the sums by --file".to_owned()));
    }
    let mut table = Table::new(options, runner, out);
    for source in &inputs.sources {
        let mut input = inputs.open(source, Need::Block)?;
        while let Some(block) = input.next_block()? {
            if let (None, Some(path)) = (&table.log, &options.play_log) {
                table.log = Some((File::create(path).map_err(Failure::file(path))?, path));
            }
            table.runner.start_case();
            match table.play(block.sum) {
                Ok(()) => {}
                Err(End::Quit) => return Ok(()),
                Err(End::Failed(failure)) => return Err(failure),
            }
        }
    }
    Ok(())
}

/// Plays one sum at the prompt, and says before each of the user's moves who is winning.
pub fn coach(sum: Sum, options: &PlayOptions, runner: &mut Runner, out: &mut impl Write) -> Result<(), Failure> {
    match (Table { is_coach: true, ..Table::new(options, runner, out) }).play(sum) {
        Err(End::Failed(failure)) => Err(failure),
        _ => Ok(()),
    }
}

/// Why a game ends before its last move.
enum End {
    Quit,
    Failed(Failure),
}

impl<E: Into<Failure>> From<E> for End {
    fn from(error: E) -> Self {
        End::Failed(error.into())
    }
}

struct Table<'a, W> {
    out: &'a mut W,
    log: Option<(File, &'a Path)>,
    colour: bool,
    is_coach: bool,
    runner: &'a mut Runner,
    /// The moves so far, each with its text in its own game.
    played: Vec<(SumMove, String)>,
}

impl<'a, W: Write> Table<'a, W> {
    fn new(options: &PlayOptions, runner: &'a mut Runner, out: &'a mut W) -> Self {
        let colour = !options.no_color && io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        Self { out, log: None, colour, is_coach: false, runner, played: Vec::new() }
    }

    fn play(&mut self, mut sum: Sum) -> Result<(), End> {
        self.played.clear();
        self.show(&sum)?;
        let user = self.choose_player("Which colour do you play, B (X) or W (O)? ")?;
        let mut mover = self.choose_player("Who moves first, B or W? ")?;
        loop {
            let moves = sum.moves(mover)?;
            if moves.is_empty() {
                let verdict = if mover == user { "sumsolve wins" } else { "You win" };
                return self.say(&format!("{} has no move. {verdict}.\n\n", name(mover)));
            }
            let mv = if mover == user {
                self.users_move(&sum, mover, &moves)?
            } else {
                Some(self.reply(&sum, mover, &moves)?)
            };
            let Some(mv) = mv else {
                // The reply, and the user's move before it.
                self.played.drain(self.played.len() - 2..).try_for_each(|_| sum.undo())?;
                self.show(&sum)?;
                continue;
            };
            self.played.push((mv, sum.game(mv.index)?.move_text(mv.mv)?));
            self.say(&format!("{} plays {}\n", name(mover), sum.move_text(mv)?))?;
            sum.play(mv)?;
            self.show(&sum)?;
            mover = mover.opponent();
        }
    }

    fn choose_player(&mut self, prompt: &str) -> Result<Player, End> {
        loop {
            match self.ask(prompt)?.to_lowercase().as_str() {
                "b" | "black" | "x" | "l" | "left" => return Ok(Player::Left),
                "w" | "white" | "o" | "r" | "right" => return Ok(Player::Right),
                _ => self.say("Type B or W, or quit.\n")?,
            }
        }
    }

    /// `None` if the user takes a move back.
    fn users_move(&mut self, sum: &Sum, user: Player, moves: &[SumMove]) -> Result<Option<SumMove>, End> {
        const SHOWN: usize = 200;
        let example = sum.move_text(moves[0])?;
        let found = self.is_coach.then(|| self.winning_move(sum, user)).transpose()?;
        match found {
            Some(Answer::Solved(mv)) => {
                self.say(&format!("{} is winning.\n", name(if mv.is_some() { user } else { user.opponent() })))?
            }
            Some(Answer::Stopped(_)) => self.say("It is not yet known who is winning.\n")?,
            None => {}
        }
        loop {
            let typed =
                self.ask(&format!("Your move as {} (such as {example}; ? lists them; hint; undo): ", name(user)))?;
            match sum.parse_move(user, &typed) {
                Ok(mv) => return Ok(Some(mv)),
                Err(_) if typed == "undo" && self.played.len() >= 2 => return Ok(None),
                Err(_) if typed == "undo" => self.say("You have made no move.\n")?,
                Err(_) if typed == "hint" => match self.winning_move(sum, user)? {
                    Answer::Solved(Some(mv)) => self.say(&format!("{} wins.\n", sum.move_text(mv)?))?,
                    Answer::Solved(None) => self.say("Every move loses against best play.\n")?,
                    Answer::Stopped(reason) => self.say(&format!("No hint, since {reason}.\n"))?,
                },
                Err(error) if typed != "?" => {
                    self.say(&format!("Not a legal move: {}.\n", printable(error.message())))?
                }
                Err(_) => {
                    let texts = moves.iter().take(SHOWN).map(|&mv| sum.move_text(mv)).collect::<Result<Vec<_>, _>>()?;
                    self.say(&format!("{}{}\n", move_list(texts), if moves.len() > SHOWN { " ..." } else { "" }))?;
                }
            }
        }
    }

    fn winning_move(&mut self, sum: &Sum, player: Player) -> Result<Answer<Option<SumMove>>, End> {
        let in_time = |solver: &mut Solver| {
            solver.set_time_limit(Some(THINKING));
            solver.winning_move(sum, player)
        };
        let answer = match self.is_coach {
            true => self.runner.without_limits(in_time)?,
            false => self.runner.search(|solver| solver.winning_move(sum, player))?,
        };
        if self.runner.carry_on().is_break() { Err(End::Quit) } else { Ok(answer) }
    }

    /// A winning move if one is found within the limits, and otherwise one in the middle.
    fn reply(&mut self, sum: &Sum, player: Player, moves: &[SumMove]) -> Result<SumMove, End> {
        let answer = self.winning_move(sum, player)?;
        if let Answer::Stopped(reason) = answer {
            self.say(&format!("sumsolve guesses, since {reason}.\n"))?;
        }
        Ok(answer.solved().flatten().unwrap_or_else(|| middle_out(moves)[0]))
    }

    fn show(&mut self, sum: &Sum) -> Result<(), End> {
        let picture = |colour| -> String {
            let games = sum.games().iter().enumerate();
            let moves = |index| self.played.iter().filter(move |(mv, _)| mv.index == index).map(|(_, text)| &**text);
            games
                .map(|(index, game)| format!("\nGame {index}: {game}\n{}", diagram(game, moves(index), colour)))
                .collect()
        };
        let (shown, plain) = (picture(self.colour), picture(false));
        writeln!(self.out, "{shown}")?;
        self.record(&(plain + "\n"))
    }

    /// The user's next line. The end of input, or `quit`, ends the session.
    fn ask(&mut self, prompt: &str) -> Result<String, End> {
        self.say(prompt)?;
        let line = typed_line()?;
        let typed = line.as_deref().unwrap_or_default().trim().to_owned();
        self.record(&(printable(&typed) + "\n"))?;
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        let quits = line.is_none() || ["q", "quit", "exit"].contains(&typed.to_lowercase().as_str());
        if quits { Err(End::Quit) } else { Ok(typed) }
    }

    fn say(&mut self, text: &str) -> Result<(), End> {
        self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush())?;
        self.record(text)
    }

    fn record(&mut self, text: &str) -> Result<(), End> {
        if let Some((file, path)) = &mut self.log {
            file.write_all(text.as_bytes()).map_err(Failure::file(path))?;
        }
        Ok(())
    }
}

fn name(player: Player) -> &'static str {
    match player {
        Player::Left => "Black",
        Player::Right => "White",
    }
}
