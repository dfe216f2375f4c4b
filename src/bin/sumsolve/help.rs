//! What the command says about itself: the language in `--help`, the manual page and the completion scripts.

use std::fmt::Write;
use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use sumsolve::Ruleset;

const EXIT_STATUS: &str = "0 if the run ended or was interrupted, 1 if --check found a fault, \
    and 2 for a bad flag, bad input, input that asks nothing, an engine that failed, or output that could not be written.";

pub fn completions(shell: Shell, mut command: Command) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "sumsolve", &mut script);
    script
}

pub fn manual(command: Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    Man::new(command).render(&mut page)?;
    let mut rest = Roff::new();
    // Without filling, the columns stay as they are in --help.
    rest.control("SH", ["INPUT"]).control("nf", []).text([roman(language(&[]))]).control("fi", []);
    rest.control("SH", ["EXIT STATUS"]).text([roman(EXIT_STATUS)]).to_writer(&mut page)?;
    Ok(page)
}

/// `own` are the games of `--rules`.
pub fn language(own: &[Ruleset]) -> String {
    let mut help = String::from("Games, each with a sample position:\n");
    for ruleset in Ruleset::builtins().chain(own.iter().cloned()) {
        let sample = ruleset.sample();
        let sample = if sample.contains([' ', '{', '[']) { format!("({sample})") } else { sample.to_owned() };
        _ = writeln!(help, "  {:<36} {}", format!("[{}] {sample}", ruleset.name()), ruleset.summary());
    }
    help + "
  [impartial NAME] lets either player make any move, and [negative NAME] exchanges the players.
  [cram] is [impartial domineering].
  In a board, | separates rows, (XO)^33 and .^39 repeat a run or a cell, and 4x5 is an empty grid.
  A graph may also be path:5, cycle:6, star:14, wheel:5, complete:4, grid:3x4, queens:5x5, petersen, a product
  such as cycle:4*path:3, or g6: and graph6 text.

A game of your own, in a file for --rules; its positions are then written [jumps] XO.|.OX:
  game jumps
  Left:  X(O.)*O. -> .(..)*.X   all
  Right: O(X.)*X. -> .(..)*.O   all

Commands, which end a sum; each may be followed by the result that you expect:
  {B, W}             Does Black (Left, X) win by moving first? Does White (Right, O)?
  {outcome}          L, R, N or P
  {N}                The nim value of an impartial sum
  {period}           The proved period of an octal game's nim values
  {winning moves B}  Every winning move; also for W and N
  {moves B}          Every move, with the outcome after it; {move values B} gives the values
  {strategy B}       The winner's strategy when Black starts, to --depth moves; --svg draws it
  {line B}           A whole game of best play, which Black starts
  {margin B}         By how many free moves Black wins, with a best move; {territory B} for Amazons
  {at least}, {compare}, {inverses}
                     How the other games stand to the last one: is G >= H? <, =, > or <>? Is G + H = 0?
  {undominated moves B}, {bounds numbers}, {bounds ups}, {bounds ups*}, {simplest}
  {left stop}, {right stop}, {mean}, {temperature}, {thermograph}
  {value}            The canonical form, in CGSuite's notation; also {reduced value}, {atomic weight}
  {misere B}, {misere W}, {misere outcome}, {misere winning moves B}
                     Who wins, if the player who cannot move wins
  {misere N}, {genus}, {misere value}
                     Of an impartial sum under that rule: the heap that makes it a loss, and Conway's genus and form

Example:
  sumsolve \"[clobber_1xn] XXO OXOX [dyadic_rational] -1/2 {B loss, W win}\""
}
