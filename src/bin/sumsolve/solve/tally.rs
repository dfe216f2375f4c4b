//! What the cases of a run come to: the verdict of `--check`, the pictures, and the flags that nothing used.

use sumsolve::notation::{Case, Command, Status};

use super::case::Run;
use super::drawing::Drawings;
use super::options::SolveOptions;
use super::question::Setting;
use crate::common::failure::Failure;
use crate::common::input::Inputs;
use crate::common::text::warn;

pub struct Tally {
    drawings: Option<Drawings>,
    /// The flags that no case has used yet.
    idle: Vec<Setting>,
    cases: u64,
    all_good: bool,
    checks: bool,
    proves: bool,
}

impl Tally {
    /// Refuses a flag that `inputs` will not use, if they can be read ahead.
    pub fn new(options: &SolveOptions, inputs: &Inputs) -> Result<Self, Failure> {
        let mut idle = options.questions.settings();
        if options.svg.is_some() {
            idle.push(Setting {
                flag: "--svg",
                command: "{thermograph} or {strategy}",
                applies_to: |asked| matches!(asked, Command::Thermograph | Command::Strategy(_)),
            });
        }
        if let Some(setting) = idle.iter().find(|setting| !inputs.may_ask(setting.applies_to)) {
            return Err(refusal(setting));
        }
        let (drawings, checks, proves) =
            (options.svg.clone().map(Drawings::new), options.check, options.proof.is_some());
        Ok(Tally { drawings, idle, cases: 0, all_good: true, checks, proves })
    }

    /// `run` is `None` in a dry run.
    pub fn add(&mut self, case: &Case, run: Option<&Run>) -> Result<(), Failure> {
        self.cases += 1;
        self.idle.retain(|setting| !(setting.applies_to)(case.command()));
        let Some(run) = run else { return Ok(()) };
        if self.proves && run.result.is_none() {
            warn(format_args!("{}: the case was stopped, so it has no proof", case.place()));
        }
        self.all_good &= run.verdict.status != Status::Timeout && !(self.checks && run.verdict.status == Status::Fail);
        self.drawings.as_mut().zip(run.exhibit.as_ref()).map_or(Ok(()), |(drawings, found)| drawings.draw(found.svg()))
    }

    /// Ends a run that has read all its input. Tells whether no case failed a check or timed out.
    pub fn finish(self) -> Result<bool, Failure> {
        if self.cases == 0 {
            return Err(Failure::Usage("no file asks anything; end each sum with commands such as {B, W}".to_owned()));
        }
        self.idle.first().map_or(Ok(self.all_good), |setting| Err(refusal(setting)))
    }
}

fn refusal(Setting { flag, command, .. }: &Setting) -> Failure {
    Failure::Usage(format!("{flag} had no effect, since the input has no {command} command"))
}
