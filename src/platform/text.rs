//! Bytes as text.

use std::io::{Read, Result};

/// Reads UTF-8 or, after a byte-order mark, UTF-16.
#[cfg(not(target_family = "wasm"))]
pub(crate) struct Decoder<R>(encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>);

#[cfg(not(target_family = "wasm"))]
impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        Self(builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input))
    }

    /// Some more of the text, without waiting for the rest. It is empty at the end.
    pub fn more(&mut self) -> Result<String> {
        let mut bytes = [0; 4096];
        self.0.read(&mut bytes).map(|count| String::from_utf8_lossy(&bytes[..count]).into())
    }
}

/// JavaScript hands over whole strings as UTF-8, and a decoder's tables would be an eighth of the module.
#[cfg(target_family = "wasm")]
pub(crate) struct Decoder<R>(R);

#[cfg(target_family = "wasm")]
impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self(input)
    }

    pub fn more(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).into())
    }
}
