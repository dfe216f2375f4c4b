//! A tree as a list of words, for a file or another process. Any list that reads as a tree is safe to search by.

use super::lend::ELSEWHERE;
use super::model::{DEPTHS, Kind, Model};
use super::tree::{Node, State, Tree, Try};

/// A try's first word is its name, and above that these bits.
const FAILED: u64 = 1 << 32;
const LENT: u64 = 1 << 33;
const HAS_NODE: u64 = 1 << 34;

impl Try {
    fn write(&self, out: &mut Vec<u64>) {
        let state = match self.state {
            State::Failed => FAILED,
            State::Taken(ELSEWHERE) => LENT,
            State::Open | State::Taken(_) => 0,
        };
        out.extend([u64::from(self.name) | state | if self.inner.is_some() { HAS_NODE } else { 0 }, self.spent]);
        if let Some(Node { key, kind, tries, unnamed, lead, lead_work }) = self.inner.as_deref() {
            out.extend([*key, kind.number(), *unnamed as u64, *lead as u64, *lead_work, tries.len() as u64]);
            tries.iter().for_each(|it| it.write(out));
        }
    }

    fn read(words: &mut &[u64], depth: usize) -> Option<Self> {
        let [first, spent] = take(words)?;
        let state =
            [(FAILED, State::Failed), (LENT, State::Taken(ELSEWHERE))].into_iter().find(|(bit, _)| first & bit != 0);
        let mut own =
            Self { name: first as u32, state: state.unwrap_or_default().1, spent: spent.min(1 << 60), inner: None };
        if first & HAS_NODE != 0 {
            let [key, kind, unnamed, lead, lead_work, count] = take(words).filter(|_| depth < DEPTHS)?;
            let tries = (0..count).map(|_| Self::read(words, depth + 1)).collect::<Option<_>>()?;
            let (kind, unnamed, lead) = (Kind::new(kind), unnamed.min(1 << 30) as usize, lead as usize);
            own.inner = Some(Node { key, kind, tries, unnamed, lead, lead_work }.into());
        }
        Some(own)
    }
}

fn take<const N: usize>(words: &mut &[u64]) -> Option<[u64; N]> {
    words.split_off(..N)?.try_into().ok()
}

impl Tree {
    /// Those who have jobs in it are not named.
    pub(crate) fn words(&self) -> Vec<u64> {
        let mut out = vec![self.key];
        self.root.write(&mut out);
        out.extend(self.model.0.map(|[sum, weight]| u64::from(sum.to_bits()) << 32 | u64::from(weight.to_bits())));
        out.extend(
            self.habits
                .0
                .as_chunks::<4>()
                .0
                .iter()
                .map(|four| four.iter().rfold(0, |word, &it| word << 16 | u64::from(it))),
        );
        out
    }

    pub(crate) fn from_words(mut words: &[u64]) -> Option<Self> {
        let ([key], root) = (take(&mut words)?, Try::read(&mut words, 0)?);
        let model = Model(take(&mut words)?.map(|word| [32, 0].map(|at| f32::from_bits((word >> at) as u32))));
        let habits = Vec::from_iter(words.iter().flat_map(|word| [0, 16, 32, 48].map(|at| (word >> at) as u16)));
        let is_sound = root.inner.as_ref().is_none_or(|node| node.key == key);
        is_sound.then(|| Self { key, root, model, habits: (habits, None), ..Self::default() })
    }
}
