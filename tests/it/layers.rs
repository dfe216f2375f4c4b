//! The shape of the source: imports point down the layers, and no folder is on a circle of them.
//!
//! Every path that starts at `crate` or `super` counts, and is followed through re-exports to the module that
//! defines its item. Test code does not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The folders of `src`, lowest first.
const LAYERS: [&str; 9] = ["base", "platform", "value", "rules", "engine", "api", "analysis", "notation", "ffi"];

/// The names on the way from a crate's root.
type Names = Vec<String>;

/// Each module with the full paths that it names: in code, and after `use`.
struct Crate(BTreeMap<Names, [Vec<Names>; 2]>);

/// Words, `::` and single marks, without comments and the tests at the end.
fn tokens(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut spaced = String::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let line = line.replace("pub(in crate", "pub(in").replace("::", "§");
        line.chars()
            .for_each(|c| spaced.extend(if c.is_alphanumeric() || c == '_' { vec![c] } else { vec![' ', c, ' '] }));
        spaced.push(' ');
    }
    spaced.split_whitespace().map(|token| token.replace('§', "::")).collect()
}

/// Adds the paths of the `use` tree at the start of `tokens`, which continues `path`.
fn read_tree(tokens: &mut &[String], mut path: Names, paths: &mut Vec<Names>) {
    while let Some(token) = tokens.split_off_first() {
        match token.as_str() {
            "{" => {
                while tokens[0] != "}" {
                    read_tree(tokens, path.clone(), paths);
                    *tokens = &tokens[tokens.iter().position(|token| token == "," || token == "}").unwrap()..];
                    *tokens = &tokens[usize::from(tokens[0] == ",")..];
                }
                *tokens = &tokens[1..];
                return;
            }
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            _ => path.push(token.clone()),
        }
        if tokens.first().is_none_or(|next| next != "::") {
            break;
        }
        *tokens = &tokens[1..];
    }
    paths.push(path);
}

impl Crate {
    fn of<'s>(files: impl IntoIterator<Item = (&'s str, &'s str)>) -> Self {
        let module = |(file, source): (&str, &str)| {
            let names = file.trim_end_matches(".rs").split('/').filter(|name| !["mod", "lib", "main"].contains(name));
            let (name, tokens, mut paths) =
                (Names::from_iter(names.map(String::from)), tokens(source), [vec![], vec![]]);
            for (at, pair) in tokens.windows(2).enumerate() {
                let before = at.checked_sub(1).map_or("", |before| &tokens[before]);
                if before == "use" || before != "::" && (pair[0] == "crate" || pair[0] == "super") && pair[1] == "::" {
                    read_tree(&mut &tokens[at..], name.clone(), &mut paths[usize::from(before == "use")]);
                }
            }
            (name, paths)
        };
        Self(files.into_iter().map(module).collect())
    }

    fn read(root: &str) -> Self {
        let (mut files, mut folders) = (Vec::new(), vec![Path::new(root).to_owned()]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let name = path.strip_prefix(root).unwrap().to_str().unwrap().to_owned();
                if name.ends_with(".rs") && !path.ends_with("tests.rs") {
                    files.push((name, fs::read_to_string(path).unwrap()));
                } else if path.is_dir() && !path.ends_with("bin") && !path.ends_with("tests") {
                    folders.push(path);
                }
            }
        }
        Self::of(files.iter().map(|(name, source)| (&name[..], &source[..])))
    }

    /// The module that defines what a path names.
    fn home(&self, path: &[String]) -> Names {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap();
        let (module, rest) = path.split_at(depth);
        // A path within the module itself that is no module of ours leads to another crate.
        let is_import = |import: &&Names| {
            import.last().is_some_and(|name| name != "*" && rest.first() == Some(name))
                && (!import.starts_with(module) || import.get(..=depth).is_some_and(|child| self.0.contains_key(child)))
        };
        match self.0[module][1].iter().find(is_import) {
            Some(import) => self.home(&[import, &rest[1..]].concat()),
            None => module.to_vec(),
        }
    }

    /// For each two modules of one folder of which the first imports from the second, a file that does so.
    fn imports(&self) -> BTreeMap<[Names; 2], String> {
        let mut imports = BTreeMap::new();
        for (module, home) in
            self.0.iter().flat_map(|(module, paths)| paths.iter().flatten().map(move |path| (module, self.home(path))))
        {
            if let Some(fork) = module.iter().zip(&home).position(|(a, b)| a != b) {
                imports.insert([module[..=fork].to_vec(), home[..=fork].to_vec()], module.join("/"));
            }
        }
        imports
    }

    fn upward_imports(&self) -> Vec<String> {
        let height = |layer: &String| LAYERS.iter().position(|known| known == layer).expect("a listed layer");
        let upward =
            self.imports().into_iter().filter(|([from, to], _)| from.len() == 1 && height(&from[0]) < height(&to[0]));
        upward.map(|([_, to], file)| format!("{file} imports {}", to[0])).collect()
    }

    /// The imports out of a folder that lead back to it.
    fn circles(&self) -> Vec<String> {
        let imports = self.imports();
        let reaches = |start: &Names, goal: &Names| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
            while let Some(module) = open.pop() {
                open.extend(imports.keys().filter(|[from, to]| from == module && seen.insert(to)).map(|[_, to]| to));
            }
            seen.contains(goal)
        };
        let is_folder =
            |module: &Names| self.0.keys().any(|other| other.len() > module.len() && other.starts_with(module));
        let closing = imports.iter().filter(|([from, to], _)| is_folder(from) && reaches(to, from));
        closing.map(|([_, to], file)| format!("{file} imports {}", to.join("/"))).collect()
    }
}

#[test]
fn imports_point_down_the_layers() {
    let library = Crate::read("src");
    assert_eq!(BTreeSet::from_iter(library.0.keys().filter_map(|name| Some(&name.first()?[..]))), LAYERS.into());
    assert_eq!(library.upward_imports(), [""; 0]);
}

#[test]
fn no_folder_is_on_a_circle_of_imports() {
    for root in ["src", "src/bin/sumsolve"] {
        let modules = Crate::read(root);
        assert!(modules.imports().len() > 20, "{root}");
        assert_eq!(modules.circles(), [""; 0], "{root}");
    }
}

#[test]
fn faults_are_found_through_re_exports_and_in_nested_folders() {
    let modules = Crate::of([
        ("lib.rs", "pub use engine::Cache;"),
        ("rules/mod.rs", "// crate::engine\nuse std::fmt;"),
        ("rules/nim.rs", "fn f(_: crate::Cache) {}"),
        ("engine/mod.rs", "pub use cache::{Cache, Other};"),
        ("engine/cache.rs", "use super::{table::{self as t, Slot}, terms};"),
        ("engine/terms.rs", ""),
        ("engine/table/mod.rs", "pub(super) use slot::Slot;"),
        ("engine/table/slot.rs", "use super::super::Other;"),
    ]);
    assert_eq!(modules.upward_imports(), ["rules/nim imports engine"]);
    assert_eq!(modules.circles(), ["engine/table/slot imports engine/cache"]);
}
