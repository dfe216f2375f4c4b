//! A list of byte strings in one buffer.

/// The list that [`Rules::options`](super::Rules::options) or [`Rules::split`](super::Rules::split) fills.
#[derive(Clone, Debug, Default)]
pub struct Positions {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Positions {
    /// Adds a copy of `position` at the end.
    pub fn add(&mut self, position: &[u8]) {
        self.bytes.extend_from_slice(position);
        self.ends.push(self.bytes.len());
    }

    /// The positions, in the order that they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.ends.len()).map(|index| self.get(index))
    }

    pub(crate) fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.bytes.capacity() + self.ends.capacity() * size_of::<usize>()
    }
}
