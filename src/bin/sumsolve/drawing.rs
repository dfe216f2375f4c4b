//! `--svg`: a picture of each thermograph.

use std::path::PathBuf;

use sumsolve::Thermograph;

use crate::failure::Failure;

/// The first picture goes to the path as given, and later ones to `NAME-2.svg`, `NAME-3.svg` and so on.
pub struct Drawings {
    path: Option<PathBuf>,
    count: u64,
}

impl Drawings {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, count: 0 }
    }

    /// Whether a picture was asked for, and there was nothing to draw.
    pub fn is_wanting(&self) -> bool {
        self.path.is_some() && self.count == 0
    }

    pub fn draw(&mut self, thermograph: &Thermograph) -> Result<(), Failure> {
        let Some(mut path) = self.path.clone() else { return Ok(()) };
        self.count += 1;
        if self.count > 1 {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{}.", self.count));
            name.push(path.extension().unwrap_or("svg".as_ref()));
            path.set_file_name(name);
        }
        std::fs::write(&path, thermograph.svg()).map_err(Failure::file(&path))
    }
}
