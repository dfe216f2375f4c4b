//! Chooses Left's winning move: one that the file shows already, or else one that the engine has searched.

use std::cmp::Reverse;

use super::ledger::{Claim, Options, Source, Term, Terms};
use super::prover::{Image, MOVE_WORK, Prover};
use crate::engine::{Metered, Step};
use crate::rules::{Impartial, SharedPosition};
use crate::value::Player;

/// The work in which the engine answers if its table knows.
const LOOK_UP: u64 = 100;

/// What a position of the largest size takes.
const BYTES_PER_MOVE: usize = 1536;

/// A piece that is moved in so often has its moves kept.
const VISITS_TO_KEEP: u8 = 3;

/// The options in a piece, and the hint of each.
pub(super) type Moves = (Options, Box<[u32]>);

pub(super) struct Choice {
    pub option: Terms,
    /// For a move in a piece: the piece, and twice the move's place among its owner's, plus 1 for Right's.
    pub hint: Option<(Term, u32)>,
}

/// A move in a piece. Its result is split and interned only if it may be chosen.
struct Literal {
    hint: (Term, u32),
    result: SharedPosition,
}

impl Prover<'_, '_> {
    /// A move to a sum that is at least 0. There is none only if the engine is wrong.
    pub(super) fn winning_move(&mut self, sum: &Terms) -> Step<Option<Choice>> {
        // 1. Take a move that is at hand, if the file shows that it wins.
        let unhinted = self.left_options(sum, false, true)?.into_iter();
        let (mut others, mut seen) = (Vec::from_iter(unhinted.map(|option| Choice { option, hint: None })), Vec::new());
        let literals = self.piece_moves(sum, &mut others, &mut seen)?;
        for at in 0..others.len() {
            self.ledger.normalise(&mut others[at].option)?;
            if self.ledger.knows(Claim::Second, &others[at].option) {
                return Ok(Some(others.swap_remove(at)));
            }
        }

        // 2. Look every move up. The engine has mostly searched just one that wins.
        let (mut winners, mut open, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for (literal, image) in literals {
            match self.look_up(&image)? {
                Some(true) => winners.push((self.choice(sum, &literal)?, image)),
                Some(false) => {}
                None => unread.push((literal, image)),
            }
        }
        if let Some(at) = winners.iter().position(|(choice, _)| self.ledger.knows(Claim::Second, &choice.option)) {
            return Ok(Some(winners.swap_remove(at).0));
        }
        for choice in others.into_iter().filter(|choice| !choice.option.terms.is_empty()) {
            let image = self.image(&choice.option, &mut seen)?;
            match self.look_up(&image)? {
                Some(true) => winners.push((choice, image)),
                Some(false) => {}
                None => open.push((choice, image)),
            }
        }
        if let Some((choice, _)) = winners.into_iter().min_by_key(|(choice, image)| self.rank(sum, choice, image)) {
            return Ok(Some(choice));
        }

        // 3. Have the engine search this sum, and then the open moves in turns that grow.
        for (literal, image) in unread {
            let choice = self.choice(sum, &literal)?;
            if self.ledger.knows(Claim::Second, &choice.option) {
                return Ok(Some(choice));
            }
            open.push((choice, image));
        }
        open.sort_by_cached_key(|(choice, image)| self.rank(sum, choice, image));
        self.image(sum, &mut seen).and_then(|image| self.holds(Claim::First, &image))?;
        let mut budget = LOOK_UP;
        while !open.is_empty() {
            let mut at = 0;
            while at < open.len() {
                match self.within(budget, |this| this.holds(Claim::Second, &open[at].1))? {
                    Some(true) => return Ok(Some(open.swap_remove(at).0)),
                    Some(false) => drop(open.remove(at)),
                    None => at += 1,
                }
            }
            budget = budget.saturating_mul(4);
        }
        self.contradiction().map(|()| None)
    }

    /// Whether a sum is at least 0, if the engine knows that without a search.
    fn look_up(&mut self, image: &Image) -> Step<Option<bool>> {
        match image {
            Image::Partisan(sum) => Ok(self.worker.peek(-sum)?.map(|right_wins| !right_wins)),
            Image::Impartial(..) => self.within(LOOK_UP, |this| this.holds(Claim::Second, image)),
        }
    }

    /// The moves in the pieces of a sum. Those of a piece that recurs go to `kept`. The others are returned, each with
    /// the engine's image of the whole option.
    fn piece_moves(
        &mut self,
        sum: &Terms,
        kept: &mut Vec<Choice>,
        seen: &mut Vec<(Term, Terms)>,
    ) -> Step<Vec<(Literal, Image)>> {
        let mut moves = Vec::new();
        for (at, &term) in sum.terms.iter().enumerate().filter(|&(at, term)| at == 0 || sum.terms[at - 1] != *term) {
            let entry = &mut self.ledger.entries[term.index()];
            let Source::Piece(_) = entry.source else { continue };
            let (mut rest, is_impartial) = (sum.clone(), entry.is_impartial);
            rest.terms.remove(at);
            entry.visits = entry.visits.saturating_add(1);
            if entry.visits >= VISITS_TO_KEEP && !is_impartial {
                self.keep_moves(term)?;
                let (options, hints) = &self.moves[&term];
                for (change, &hint) in self.ledger.unpack(options).zip(hints) {
                    kept.push(Choice { option: rest.plus(&change)?, hint: Some((term, hint)) });
                }
                self.tick(kept.len())?;
                continue;
            }
            let rest = self.image(&rest, seen)?;
            for literal in self.literals(term)? {
                let result = literal.result.clone();
                let image = match &rest {
                    Image::Impartial(games, nimber) => Image::Impartial([&games[..], &[result]].concat(), *nimber),
                    Image::Partisan(rest) if is_impartial => Image::Impartial(vec![result], rest.exact.nimber),
                    Image::Partisan(rest) => Image::Partisan(self.worker.image_beside(&*result, term.side(), rest)?),
                };
                moves.push((literal, image));
            }
        }
        self.meter().check_memory((moves.len() + kept.len()) * (BYTES_PER_MOVE + size_of_val(&sum.terms[..])))?;
        Ok(moves)
    }

    /// Left's moves in a piece.
    fn literals(&mut self, term: Term) -> Step<Vec<Literal>> {
        let (mut literals, player, mut places) = (Vec::new(), Player::BOTH[term.side()], [0, 1]);
        let Some(position) = self.ledger.position(term)? else { return Ok(literals) };
        for code in position.moves(player)? {
            let owner = if position.is_impartial() { Impartial::owner(code).0 } else { player };
            literals.push(Literal { hint: (term, places[owner.index()]), result: position.play(player, code)? });
            places[owner.index()] += 2;
            self.tick(MOVE_WORK)?;
            self.meter().check_memory(literals.len() * BYTES_PER_MOVE)?;
        }
        Ok(literals)
    }

    fn keep_moves(&mut self, term: Term) -> Step<()> {
        if !self.moves.contains_key(&term) {
            let mut moves = Vec::new();
            for Literal { hint, result } in self.literals(term)? {
                let mut change = self.ledger.read(&*result)?.signed(term.side());
                change.terms.sort_unstable();
                moves.push((change, hint.1));
                self.tick(MOVE_WORK)?;
            }
            tiny_sort::stable::sort_by(&mut moves, |a, b| a.0.terms.cmp(&b.0.terms));
            moves.dedup_by(|a, b| a.0 == b.0);
            let (changes, hints): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
            self.ledger.spend(3 * size_of::<Moves>() + size_of_val(&hints[..]))?;
            self.moves.insert(term, (self.ledger.pack(&changes)?, hints.into()));
        }
        Ok(())
    }

    fn choice(&mut self, sum: &Terms, Literal { hint, result }: &Literal) -> Step<Choice> {
        let mut option = sum.clone();
        option.terms.remove(sum.terms.partition_point(|term| *term < hint.0));
        option.add(&self.ledger.read(&**result)?, hint.0.side())?;
        self.ledger.normalise(&mut option)?;
        Ok(Choice { option, hint: Some(*hint) })
    }

    /// Lower for a move whose proof looks shorter.
    fn rank(&self, sum: &Terms, Choice { option, .. }: &Choice, image: &Image) -> (bool, Reverse<i64>) {
        let promise = match image {
            Image::Partisan(sum) => self.worker.promise(sum),
            Image::Impartial(..) => -option.terms.iter().map(|&term| self.size(term).pow(2) as i64).sum::<i64>(),
        };
        // A move in a large number could be followed by as many more.
        (option.terms == sum.terms && option.exact.number != sum.exact.number, Reverse(promise))
    }
}
