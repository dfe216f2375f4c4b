//! MCGS's input hash, by which its tools pair the rows of two runs.

/// Byte `i` of the text is XORed into cell `i mod 8`.
#[derive(Clone, Default)]
pub(super) struct InputHash {
    cells: [u8; 8],
    length: u64,
}

impl InputHash {
    pub fn add(&mut self, text: &str) {
        for byte in text.bytes() {
            self.cells[(self.length % 8) as usize] ^= byte;
            self.length += 1;
        }
    }

    /// XORs in the length, lowest byte first. Cell 0 becomes the leading hexadecimal digits.
    pub fn finish(self) -> u64 {
        u64::from_be_bytes(self.cells) ^ self.length.swap_bytes()
    }
}
