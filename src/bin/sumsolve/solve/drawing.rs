//! `--svg`: a picture of each thermograph and strategy.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::common::failure::Failure;
use crate::common::outputs::is_stream;
use crate::common::text::warn;

/// The first picture goes to the path as given, and later ones to `NAME-2.svg`, `NAME-3.svg` and so on. The user has
/// not named those, so a number whose file holds anything else is passed over.
pub struct Drawings {
    path: PathBuf,
    /// The last number that was used or passed over.
    number: u64,
    drawn: u64,
}

impl Drawings {
    pub fn new(path: PathBuf) -> Self {
        Self { path, number: 1, drawn: 0 }
    }

    pub fn draw(&mut self, picture: String) -> Result<(), Failure> {
        self.drawn += 1;
        if self.drawn == 1 || is_stream(&self.path) {
            return fs::write(&self.path, picture).map_err(Failure::file(&self.path));
        }
        loop {
            self.number += 1;
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{}.", self.number));
            name.push(self.path.extension().unwrap_or("svg".as_ref()));
            let path = self.path.with_file_name(name);
            if write_if_free(&path, &picture).map_err(Failure::file(&path))? {
                if self.number != self.drawn {
                    warn(format_args!(
                        "picture {} is in {}, since its usual name is taken",
                        self.drawn,
                        path.display()
                    ));
                }
                return Ok(());
            }
        }
    }
}

/// Whether the file now holds `picture`, as it may from an earlier run.
fn write_if_free(path: &Path, picture: &str) -> io::Result<bool> {
    match File::create_new(path) {
        Ok(mut file) => file.write_all(picture.as_bytes()).map(|()| true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let is_as_long = path.metadata().is_ok_and(|found| found.len() == picture.len() as u64);
            Ok(is_as_long && fs::read(path).is_ok_and(|held| held == picture.as_bytes()))
        }
        Err(error) => Err(error),
    }
}
