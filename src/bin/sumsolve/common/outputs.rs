//! The files of a run. Each output is checked before the search, so that it costs neither an input nor the work.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use sumsolve::{Cache, Proof};

use super::failure::Failure;

/// The endings that promise a format. A file with any other may hold what it likes.
const FORMATS: [&str; 23] = [
    "csv", "eps", "gif", "gz", "htm", "html", "jpeg", "jpg", "json", "jsonl", "md", "ods", "parquet", "pdf", "png",
    "svg", "tex", "tsv", "xls", "xlsx", "xml", "yaml", "zip",
];

/// What an output is called, and how an earlier one may start.
type Likeness = (&'static str, &'static [&'static str]);

const PICTURE: Likeness = ("picture", &[r#"<svg xmlns="http://www.w3.org/2000/svg" "#]);
const TABLE: Likeness = ("table", &[r#""File","Case","#]);
const TRANSCRIPT: Likeness = ("transcript", &["\nGame 0: [", "\nWhich colour "]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Database,
    Picture,
    Proof,
    Table,
    Transcript,
}

/// What a run reads and writes.
pub struct Files<'a> {
    pub inputs: Vec<&'a Path>,
    /// Only a database may be saved to one of these, and it then keeps what the file holds.
    pub loaded: Vec<&'a Path>,
    pub outputs: Vec<(&'a Path, Content)>,
}

impl Files<'_> {
    /// Refuses an output that would replace an input, another output or another kind of file, or that cannot be written.
    pub fn check(&self) -> Result<(), Failure> {
        for (index, &(path, content)) in self.outputs.iter().enumerate() {
            let is_database = content == Content::Database;
            let mut read = self.inputs.iter().chain(self.loaded.iter().filter(|_| !is_database));
            if read.any(|input| is_same_file(input, path)) {
                return Err(refusal(path, "this run reads the file, so it will not write over it"));
            }
            let mut others = self.outputs[..index].iter().filter(|other| !is_database || other.1 != content);
            if others.any(|other| is_same_file(other.0, path)) {
                return Err(refusal(path, "two outputs of this run name the same file"));
            }
            match content {
                Content::Database => Cache::check_destination(path)?,
                Content::Picture => check_ending(path, "svg").and_then(|()| check_writable(path, PICTURE))?,
                Content::Proof => check_ending(path, "proof").and_then(|()| Ok(Proof::create(path).map(drop)?))?,
                Content::Table => check_ending(path, "csv").and_then(|()| check_writable(path, TABLE))?,
                Content::Transcript => check_writable(path, TRANSCRIPT)?,
            }
        }
        Ok(())
    }
}

/// Whether this is a pipe, a terminal or the like: it is written into, and holds nothing that could be lost.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether both name one file, through any links, or would once it is made.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false);
    }
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok().filter(|path| !path.exists())?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    place(a).is_some_and(|a| Some(a) == place(b))
}

fn refusal(path: &Path, cause: &str) -> Failure {
    Failure::File(path.to_owned(), io::Error::other(cause))
}

fn check_ending(path: &Path, format: &str) -> Result<(), Failure> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if ending != format && FORMATS.contains(&ending.as_str()) {
        let cause = format!("this output is {}, so end its name with .{format}", format.to_uppercase());
        return Err(refusal(path, &cause));
    }
    Ok(())
}

/// These outputs are written in place, which follows a link and keeps the mode.
fn check_writable(path: &Path, (name, starts): Likeness) -> Result<(), Failure> {
    let open = || File::options().append(true).read(true).create(true).open(path);
    match path.metadata() {
        Ok(_) if is_stream(path) => Ok(()),
        // The system would let an administrator write it all the same.
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(_) => open().and_then(|file| {
            let mut held = Vec::new();
            file.take(64).read_to_end(&mut held)?;
            match held.is_empty() || starts.iter().any(|start| held.starts_with(start.as_bytes())) {
                true => Ok(()),
                false => {
                    Err(io::Error::other(format!("it is not a sumsolve {name}, and a {name} replaces no other file")))
                }
            }
        }),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            open().map(drop).and_then(|()| fs::remove_file(path.canonicalize()?))
        }
        Err(error) => Err(error),
    }
    .map_err(Failure::file(path))
}
