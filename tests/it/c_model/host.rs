//! One thread of a host: it makes random calls, and checks each against the referee's copy of its sum.

use std::ffi::{CString, c_int};
use std::sync::atomic::Ordering::SeqCst;

use sumsolve::Technique;

use super::abi::*;
use super::flaky::Flaky;
use super::questions::{Question, Reply, Stop, solver};
use crate::positions::{RULESETS, Random};
use crate::referee::{Game, Referee, Side};

/// About the most positions of one sum, which keeps the referee quick.
const ROOM: usize = 3000;

/// What all the threads use at once.
pub struct Shared<'a> {
    pub flaky: &'a Flaky,
    pub ruleset: Owned,
    pub caches: Vec<Owned>,
    pub database: CString,
}

/// How often the calls ended in each way, to show that a run reached them all.
#[derive(Debug, Default)]
pub struct Tally {
    pub answers: usize,
    pub stops: usize,
    pub failures: usize,
}

struct Summand {
    game: Game,
    positions: usize,
    is_impartial: bool,
}

pub struct Host<'a> {
    shared: &'a Shared<'a>,
    random: Random,
    solver: Owned,
    sum: Owned,
    model: Vec<Summand>,
    /// For each move, the summand's index and what it was before.
    played: Vec<(usize, Game)>,
    tally: Tally,
    /// The calls since the sum was empty, for the message of a failed test.
    log: Vec<String>,
}

impl<'a> Host<'a> {
    pub fn run(shared: &'a Shared<'a>, seed: u64, calls: usize) -> Tally {
        let mut host = Host {
            shared,
            random: Random(seed),
            solver: solver(shared.caches.first()),
            // SAFETY: it writes a sum.
            sum: unsafe { Owned::new(sumsolve_sum_free, |out| sumsolve_sum_new(out)) }.unwrap(),
            model: Vec::new(),
            played: Vec::new(),
            tally: Tally::default(),
            log: Vec::new(),
        };
        for _ in 0..calls {
            let failures = shared.flaky.failures.load(SeqCst);
            if host.random.one_in(4) {
                shared.flaky.countdown.store(host.random.int(1, 20), SeqCst);
            }
            match host.call() {
                Ok(()) => {}
                // Rules that fail to parse a text of their own fingerprint are taken for others.
                Err(RULESET | DATABASE) if shared.flaky.failures.load(SeqCst) > failures => host.tally.failures += 1,
                Err(status) => panic!("status {status}, {:?}, after {:#?}", last_error(), host.log),
            }
        }
        std::mem::take(&mut host.tally)
    }

    /// A call that fails must change nothing, so the model changes only after it.
    fn call(&mut self) -> Result<(), Status> {
        match self.random.int(0, 19) {
            0..=3 => self.add(),
            4..=5 => self.remove(),
            6..=7 => self.play(),
            8 => self.undo(),
            9 => self.replace_handles(),
            10 => self.configure(),
            11 => self.manage_cache(),
            _ => self.ask(),
        }
    }

    fn add(&mut self) -> Result<(), Status> {
        let room = ROOM / self.model.iter().map(|summand| summand.positions).product::<usize>();
        if room < 4 || self.model.len() == 4 {
            return self.remove();
        }
        let is_own = self.random.one_in(3);
        let name = if is_own { "clobber_1xn" } else { self.random.pick(&RULESETS) };
        let (text, positions) = self.random.small_position(name, room.min(400));
        let impartial = self.random.one_in(8);
        self.log.push(format!("add {name} {text}, own: {is_own}, impartial: {impartial}"));
        let (c_name, c_text) = (CString::new(name).unwrap(), CString::new(&*text).unwrap());
        // SAFETY: the handles are live, the sum is this thread's alone, and each call that makes a game writes one.
        unsafe {
            let mut game = Owned::new(sumsolve_game_free, |out| match is_own {
                true => sumsolve_ruleset_parse(self.shared.ruleset.0, c_text.as_ptr(), out),
                false => sumsolve_game_parse(c_name.as_ptr(), c_text.as_ptr(), out),
            })
            // The header says that a text whose `parse` fails is refused as bad syntax.
            .map_err(|status| if is_own && status == SYNTAX { RULESET } else { status })?;
            if impartial {
                game = Owned::new(sumsolve_game_free, |out| sumsolve_game_impartial(game.0, out))?;
            }
            done(sumsolve_sum_add(self.sum.0, game.0))?;
        }
        let game = if impartial { Game::new(name, &text).impartial() } else { Game::new(name, &text) };
        let is_impartial = game.is_impartial();
        self.model.push(Summand { game, positions, is_impartial });
        Ok(())
    }

    fn remove(&mut self) -> Result<(), Status> {
        let index = self.random.int(0, self.model.len() as i64) as usize;
        self.log.push(format!("remove {index}"));
        // SAFETY: the sum is live, and this thread's alone.
        let status = unsafe { sumsolve_sum_remove(self.sum.0, index) };
        assert_eq!(status, if index < self.model.len() { OK } else { INVALID_ARGUMENT });
        if status == OK {
            self.model.remove(index);
            self.played.retain(|&(played, _)| played != index);
            self.played.iter_mut().for_each(|(played, _)| *played -= usize::from(*played > index));
        }
        if self.model.is_empty() {
            self.log.clear();
        }
        Ok(())
    }

    /// The moves as the referee names them: sorted, without repeats.
    fn names(&self, moves: &[Move]) -> Result<Vec<(usize, String)>, Status> {
        let name = |&mv: &Move| {
            // SAFETY: the sum is live, and the call writes a string.
            let text = unsafe { text(|out| sumsolve_sum_move_text(self.sum.0, mv, out)) }?;
            let bare = if self.model.len() > 1 { text.split_once(':').unwrap().1 } else { &text };
            Ok((mv.index as usize, bare.to_owned()))
        };
        moves.iter().map(name).collect::<Result<_, _>>().map(sorted)
    }

    fn play(&mut self) -> Result<(), Status> {
        let player = self.random.int(0, 1) as c_int;
        // SAFETY: the sum is live, and the call writes an array and its length.
        let moves = unsafe { moves(|list, count| sumsolve_sum_moves(self.sum.0, player, list, count)) }?;
        let options = self.model.iter().map(|summand| summand.game.moves(Side::BOTH[player as usize]));
        let options = Vec::from_iter(options);
        let texts =
            options.iter().enumerate().flat_map(|(at, list)| list.iter().map(move |(text, _)| (at, text.clone())));
        assert_eq!(self.names(&moves)?, sorted(texts.collect()), "{:#?}", self.log);
        if moves.is_empty() {
            return Ok(());
        }
        let mv = self.random.pick(&moves);
        let (index, text) = self.names(&[mv])?.remove(0);
        self.log.push(format!("play {index}:{text} for {player}"));
        let forged = Move { code: u64::MAX - self.random.int(0, 3) as u64, ..mv };
        // SAFETY: the sum is live, and this thread's alone.
        match unsafe { sumsolve_sum_play(self.sum.0, forged) } {
            // SAFETY: as above.
            ILLEGAL_MOVE => done(unsafe { sumsolve_sum_play(self.sum.0, mv) })?,
            status => return Err(status),
        }
        let (_, next) = options[index].iter().find(|(name, _)| *name == text).unwrap();
        self.played.push((index, std::mem::replace(&mut self.model[index].game, next.clone())));
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Status> {
        self.log.push("undo".to_owned());
        // SAFETY: the sum is live, and this thread's alone.
        assert_eq!(unsafe { sumsolve_sum_undo(self.sum.0) }, if self.played.is_empty() { ILLEGAL_MOVE } else { OK });
        if let Some((index, before)) = self.played.pop() {
            self.model[index].game = before;
        }
        Ok(())
    }

    fn replace_handles(&mut self) -> Result<(), Status> {
        // SAFETY: it reads our live sum, and writes another.
        self.sum = unsafe { Owned::new(sumsolve_sum_free, |out| sumsolve_sum_clone(self.sum.0, out)) }?;
        let choice = self.random.int(0, self.shared.caches.len() as i64) as usize;
        self.log.push(format!("new solver on cache {choice}"));
        self.solver = solver(self.shared.caches.get(choice));
        Ok(())
    }

    fn configure(&mut self) -> Result<(), Status> {
        let (technique, threads) = (self.random.pick(Technique::ALL), self.random.int(1, 3) as usize);
        self.log.push(format!("switch {technique} off, {threads} threads"));
        let name = CString::new(technique.name()).unwrap();
        // SAFETY: the solver is live and this thread's alone, and the name is a string.
        done(unsafe { sumsolve_solver_set_technique(self.solver.0, name.as_ptr(), false) })?;
        // SAFETY: as above.
        done(unsafe { sumsolve_solver_set_threads(self.solver.0, threads) })
    }

    fn manage_cache(&mut self) -> Result<(), Status> {
        let (path, choice) = (self.shared.database.as_ptr(), self.random.int(0, 7));
        self.log.push(format!("manage the cache: {choice}"));
        // SAFETY: the solver is live, its cache may be shared, and the path is a string.
        unsafe {
            let cache = Owned::new(sumsolve_cache_free, |out| sumsolve_solver_cache(self.solver.0, out))?;
            done(match choice {
                0 => sumsolve_cache_clear(cache.0),
                1 => sumsolve_cache_reset(cache.0),
                2..=4 => sumsolve_cache_save(cache.0, path, c"".as_ptr()),
                _ => Some(sumsolve_cache_load(cache.0, path)).filter(|&status| status != TOO_LARGE).unwrap_or(OK),
            })
        }
    }

    fn ask(&mut self) -> Result<(), Status> {
        let player = self.random.int(0, 1) as c_int;
        let question = self.random.pick(&Question::all(player));
        let (nodes, look) = (self.random.int(1, 30) as u64, self.random.int(1, 3) as u64);
        let stop = self.random.pick(&[Stop::AfterNodes(nodes), Stop::ByCallback(look), Stop::ByInterrupt(look)]);
        self.log.push(format!("{question:?}, {stop:?}"));
        let reply = match stop.ask(question, &self.solver, &self.sum) {
            Err(STOPPED) => {
                self.tally.stops += 1;
                question.ask(&self.solver, &self.sum)
            }
            reply => reply,
        };
        if matches!(question, Question::NimValue) && !self.model.iter().all(|summand| summand.is_impartial) {
            assert_eq!(reply, Err(INVALID_ARGUMENT), "{:#?}", self.log);
            return Ok(());
        }
        let games = Vec::from_iter(self.model.iter().map(|summand| summand.game.clone()));
        let (side, mut referee) = (Side::BOTH[player as usize], Referee::default());
        match (question, reply?) {
            (_, Reply::Moves(moves)) => {
                assert_eq!(self.names(&moves)?, referee.winning_moves(&games, side), "{:#?}", self.log);
            }
            (Question::Wins(_), reply) => self.compare(reply, Reply::Text(referee.wins(&games, side).to_string())),
            (Question::NimValue, reply) => self.compare(reply, Reply::Text(referee.nim_value(&games).to_string())),
            // The referee knows no values. Other tests check those of a solver that nothing disturbs.
            (_, reply) => self.compare(reply, question.ask(&solver(None), &self.sum)?),
        }
        self.tally.answers += 1;
        Ok(())
    }

    fn compare(&self, reply: Reply, expected: Reply) {
        assert_eq!(reply, expected, "{:#?}", self.log);
    }
}

fn sorted(mut names: Vec<(usize, String)>) -> Vec<(usize, String)> {
    names.sort();
    names.dedup();
    names
}
