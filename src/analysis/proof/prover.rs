//! The walk down from a claim: one winning move where Left is to move, and every move where Right is.

use rustc_hash::FxHashMap;

use super::choice::Moves;
use super::ledger::{Claim, Ledger, Options, Source, Term, Terms};
use super::lemmas::Lemmas;
use super::record::Record;
use crate::engine::{Lease, Metered, Step, TermSum, Worker, Written, metered_by};
use crate::error::{Error, ErrorKind};
use crate::rules::SharedPosition;
use crate::value::{Exact, Player};

/// The work of making one literal move.
pub(super) const MOVE_WORK: usize = 50;

/// As many as the checker takes.
pub(super) const MOST_MOVES: usize = 1 << 16;

pub(super) struct Prover<'w, 'a> {
    pub worker: &'w mut Worker<'a>,
    pub ledger: Ledger,
    /// What the strategies have shown, once there is one, and its share of the memory.
    pub written: Option<(Written, Lease)>,
    pub lemmas: Lemmas,
    /// The engine's sums for the ledger's pieces, where they outlive a node.
    images: FxHashMap<Term, TermSum>,
    /// The moves in the pieces that recur.
    pub moves: FxHashMap<Term, Moves>,
    /// Whether to write a step that does not follow, so that a test can put it to the checker.
    #[cfg(test)]
    pub is_gullible: bool,
}

metered_by!(Prover<'_, 'a>, worker);

/// A sum as it is put to the engine.
#[derive(Clone)]
pub(super) enum Image {
    Partisan(TermSum),
    Impartial(Vec<SharedPosition>, u32),
}

impl<'w, 'a> Prover<'w, 'a> {
    pub fn new(worker: &'w mut Worker<'a>, is_misere: bool) -> Self {
        Self {
            ledger: Ledger::new(is_misere, worker.lease()),
            written: None,
            worker,
            lemmas: Lemmas::default(),
            images: FxHashMap::default(),
            moves: FxHashMap::default(),
            #[cfg(test)]
            is_gullible: false,
        }
    }

    /// Writes what the checker needs to know a claim that the engine holds true.
    pub fn prove(&mut self, claim: Claim, mut sum: Terms) -> Step<()> {
        self.tick(4 + sum.terms.len())?;
        loop {
            // 1. Stop if the file shows this claim already, or a stronger one.
            self.ledger.normalise(&mut sum)?;
            if self.ledger.knows(claim, &sum) {
                return Ok(());
            }
            // 2. Prove a term equal to the simpler game that the engine has for it, and start again.
            if self.ledger.is_misere || !self.descend(|this| this.settle(&sum))? {
                break;
            }
        }
        self.descend(|this| {
            // 3. Prove the terms' bounds, if they decide. 4. Prove the claim with one hand tied, if that is enough.
            if !this.ledger.is_misere && (this.by_bounds(claim, &sum)? || this.by_cut(claim, &sum)?) {
                return Ok(());
            }
            this.by_play(claim, &sum)
        })
    }

    /// 5. Write a strategy for one large board, or else go through the options.
    pub fn by_play(&mut self, claim: Claim, sum: &Terms) -> Step<()> {
        if self.ledger.is_misere || !self.by_strategy(claim, sum)? {
            self.by_options(claim, sum)?;
        }
        if claim == Claim::Second && sum.terms.len() == 1 && self.is_impartial(sum) {
            self.show_equal(sum.terms[0], sum.exact.into())?;
        }
        // A step counts only once it is written, so a proof gets on under any limit.
        let (bytes, meter) = (self.ledger.work.bytes, self.worker.meter());
        meter.note_proof(bytes);
        meter.count_guess()
    }

    pub fn by_options(&mut self, claim: Claim, sum: &Terms) -> Step<()> {
        let (mut hint, is_misere) = (None, self.ledger.is_misere);
        if is_misere && self.left_options(&sum.clone().signed(claim as usize), true, false)?.is_empty() {
            // Whoever cannot move wins.
            (claim == Claim::Second).then(|| self.contradiction()).transpose()?;
        } else if sum.terms.is_empty() {
            self.contradiction()?;
        } else if claim == Claim::First {
            self.meter().note_progress(0, 1);
            if let Some(choice) = self.winning_move(sum)? {
                hint = choice.hint;
                self.prove(Claim::Second, choice.option)?;
            }
            // A move in a nimber may have shown the value of an impartial game, which says more.
            if sum.terms.iter().any(|term| self.ledger.entries[term.index()].equal.is_some()) {
                return Ok(());
            }
        } else {
            let in_number = (-sum.exact.number).left_option().is_some() && !self.avoids_number(sum)?;
            let options = self.left_options(&-sum, true, in_number)?;
            let count = options.len();
            for (at, option) in options.into_iter().enumerate() {
                self.meter().note_progress(at, count);
                self.prove(Claim::First, option.signed(1))?;
            }
        }
        let mut step = Record::new(if claim == Claim::First { b'm' } else { b'r' });
        self.ledger.encode(&mut step, sum)?;
        if let Some((term, index)) = hint {
            self.ledger.name(step.natural(1 + index), term)?;
        } else if claim == Claim::First {
            step.natural(0u8);
        }
        self.ledger.show(claim, sum, &step)
    }

    /// The engine has said something that its own options do not bear out.
    pub fn contradiction(&self) -> Step<()> {
        #[cfg(test)]
        if self.is_gullible {
            return Ok(());
        }
        Err(Error::unproved().into())
    }

    /// A guess at how hard an impartial term is.
    pub fn size(&self, term: Term) -> usize {
        let Source::Piece(key) = &self.ledger.entries[term.index()].source else { return 0 };
        key.1.cells.iter().filter(|&&mark| mark != b'#').count()
            + key.1.cells.iter().filter(|&&mark| mark == b'.').count()
    }

    pub fn is_impartial(&self, sum: &Terms) -> bool {
        sum.exact == Exact::nimber(sum.exact.nimber)
            && sum.terms.iter().all(|term| self.ledger.entries[term.index()].is_impartial)
    }

    /// What the engine says of a claim.
    pub fn holds(&mut self, claim: Claim, image: &Image) -> Step<bool> {
        let is_second = claim == Claim::Second;
        Ok(is_second
            != match image {
                Image::Partisan(sum) => self.worker.solve(sum.clone().signed(usize::from(is_second)))?,
                Image::Impartial(games, nimber) => {
                    !self.worker.has_nim_value(games.iter().map(|game| &**game), *nimber)?
                }
            })
    }

    /// A sum that is impartial or has no impartial term. `seen` keeps transient images for the caller's next sum.
    pub fn image(&mut self, sum: &Terms, seen: &mut Vec<(Term, TermSum)>) -> Step<Image> {
        if sum.terms.first().is_some_and(|term| self.ledger.entries[term.index()].is_impartial) {
            let games = sum.terms.iter().filter_map(|&term| self.ledger.position(term).transpose());
            return Ok(Image::Impartial(games.collect::<Result<_, _>>()?, sum.exact.nimber));
        }
        let mut total = TermSum::from(sum.exact);
        for &term in &sum.terms {
            let known = seen.iter().take(8).find(|(known, _)| *known == term).map(|(_, image)| image.clone());
            let image = known.map_or_else(|| self.term_image(term), Ok)?;
            total.add(&image, 0)?;
            if seen.len() < 8 && image.terms.iter().any(|id| id.is_transient()) {
                seen.push((term, image));
            }
        }
        Ok(Image::Partisan(total))
    }

    /// The engine's sum for a partisan term.
    pub fn term_image(&mut self, term: Term) -> Step<TermSum> {
        let image = if let Source::Learned(id, _) = self.ledger.entries[term.index()].source {
            TermSum::of(id)
        } else if let Some(image) = self.images.get(&term.positive()) {
            image.clone()
        } else {
            let position = self.ledger.position(term)?;
            let image = position.map(|position| self.worker.image(&*position)).transpose()?.unwrap_or_default();
            if image.terms.iter().all(|id| !id.is_transient()) {
                self.ledger.spend(2 * size_of::<(Term, TermSum)>())?;
                self.images.insert(term.positive(), image.clone());
            }
            image
        };
        Ok(image.signed(term.side()))
    }

    /// Left's options in a normalised sum, with or without the moves in its pieces and in its number.
    pub fn left_options(&mut self, sum: &Terms, in_pieces: bool, in_number: bool) -> Step<Vec<Terms>> {
        let mut options = Vec::new();
        for (at, &term) in sum.terms.iter().enumerate().filter(|&(at, term)| at == 0 || sum.terms[at - 1] != *term) {
            if !in_pieces && matches!(self.ledger.entries[term.index()].source, Source::Piece(_)) {
                continue;
            }
            let (changes, mut rest) = (self.term_options(term)?, sum.clone());
            rest.terms.remove(at);
            for change in self.ledger.unpack(&changes) {
                options.push(rest.plus(&change)?);
            }
            self.meter().check_memory(options.len() * (size_of::<Terms>() + size_of_val(&sum.terms[..])))?;
        }
        let number = sum.exact.number.left_option().filter(|_| in_number).transpose()?;
        for exact in sum.exact.left_infinitesimal_options().chain(number.map(|number| Exact { number, ..sum.exact })) {
            options.push(Terms { exact, terms: sum.terms.clone() });
        }
        self.meter().hold(options.len() * (size_of::<Terms>() + size_of_val(&sum.terms[..])));
        self.tick(options.len() * sum.terms.len())?;
        Ok(options)
    }

    /// Every literal move, none left out: the checker generates them all.
    fn term_options(&mut self, term: Term) -> Step<Options> {
        if let Some(known) = &self.ledger.entries[term.index()].options[term.side()] {
            return Ok(known.clone());
        }
        let (player, mut options) = (Player::BOTH[term.side()], Vec::new());
        if let Some(position) = self.ledger.position(term)? {
            for code in position.moves(player)? {
                let mut option = self.ledger.read(&*position.play(player, code)?)?.signed(term.side());
                option.terms.sort_unstable();
                options.push(option);
                self.tick(MOVE_WORK)?;
            }
        }
        if options.len() > MOST_MOVES {
            let message = format!("a position in a proof may have at most {MOST_MOVES} moves");
            return Err(Error::new(ErrorKind::TooLarge, message).into());
        }
        tiny_sort::stable::sort_by(&mut options, |a, b| a.terms.cmp(&b.terms));
        options.dedup();
        let packed = self.ledger.pack(&options)?;
        Ok(self.ledger.entries[term.index()].options[term.side()].insert(packed).clone())
    }
}
