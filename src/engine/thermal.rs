//! The thermograph of a sum, from those of its options.

use super::answer::Step;
use super::term::TermSum;
use super::worker::Worker;
use crate::value::{Dyadic, Thermograph, Trajectory};

impl Worker<'_> {
    /// The thermograph, which depends only on the value, so that the sum may be simplified at will.
    pub fn thermograph(&mut self, mut sum: TermSum) -> Step<Thermograph> {
        self.count_node()?;
        self.normalise(&mut sum)?;
        // An integer only shifts a thermograph, so one entry serves every such shift.
        let shift = Dyadic::integer(sum.exact.number.floor())?;
        sum.exact.number = sum.exact.number.checked_sub(shift)?;
        let key = self.slot_of(&sum).whole_key();
        if let Some(known) = self.space.thermographs.get(&key) {
            return Ok(known.shifted(shift)?);
        }
        let scaffolds = self.descend(|worker| Ok([worker.left_scaffold(&sum)?, worker.left_scaffold(&-&sum)?]))?;
        let thermograph = Thermograph::from_scaffolds(scaffolds)?;
        let shifted = thermograph.shifted(shift)?;
        if self.space.thermographs.len() * 4 * size_of::<Thermograph>() > self.contents.working_bytes {
            self.space.thermographs.clear();
        }
        self.space.thermographs.insert(key, thermograph);
        Ok(shifted)
    }

    /// Equal keys of normalised sums mean equal values.
    pub fn key_of(&self, sum: &TermSum) -> u128 {
        self.slot_of(sum).whole_key()
    }

    /// The greatest right wall among Left's options, less the temperature.
    fn left_scaffold(&mut self, sum: &TermSum) -> Step<Option<Trajectory>> {
        let mut scaffold: Option<Trajectory> = None;
        for option in self.left_options(sum)? {
            let wall = self.thermograph(option)?.trajectory(1).taxed()?;
            scaffold = Some(match scaffold {
                Some(scaffold) => scaffold.max(&wall)?,
                None => wall,
            });
        }
        Ok(scaffold)
    }
}
