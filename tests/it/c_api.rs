//! The C ABI: the header, the exported symbols, and C programs built against the libraries of this test run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const GENERATED_HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/sumsolve.h"));

#[derive(Clone, Copy, Debug)]
enum Linking {
    Static,
    Shared,
}

/// Cargo builds all three kinds of library beside the test executable.
fn library(name: &str) -> PathBuf {
    env::current_exe().unwrap().with_file_name(name)
}

fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn compiler(name: &str, standard: &str) -> Command {
    let mut compiler = Command::new(name);
    compiler.args([standard, "-Wall", "-Wextra", "-pedantic", "-Werror", "-Iinclude"]);
    compiler
}

/// Builds a C program, runs it, and gives what it printed.
fn run_c(source: impl AsRef<Path>, linking: Linking, arguments: &[&str]) -> String {
    let directory = tempfile::tempdir().unwrap();
    let program = directory.path().join("program");
    let library = library(match linking {
        Linking::Static => "libsumsolve.a",
        Linking::Shared => "libsumsolve.so",
    });
    let mut build = compiler("cc", "-std=c99");
    stdout_of(build.arg(source.as_ref()).arg(library).args(["-pthread", "-ldl", "-lm", "-o"]).arg(&program));
    stdout_of(Command::new(program).args(arguments))
}

#[test]
fn committed_header_is_current() {
    let path = "include/sumsolve.h";
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(path, GENERATED_HEADER).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == GENERATED_HEADER,
        "{path} is stale; run: UPDATE_HEADER=1 cargo test --test it committed_header"
    );
}

#[test]
fn header_is_valid_cpp() {
    stdout_of(compiler("c++", "-std=c++11").args(["-fsyntax-only", "-xc++", "include/sumsolve.h"]));
}

#[test]
fn shared_library_exports_just_the_functions_of_the_header() {
    let symbols = stdout_of(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library("libsumsolve.so")));
    let exported: BTreeSet<_> = symbols.lines().filter_map(|line| line.split(' ').next_back()).collect();
    let code = GENERATED_HEADER.lines().filter(|line| !line.trim().starts_with("//") && !line.starts_with("typedef"));
    let declared: BTreeSet<_> = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next()).collect();
    assert!(exported.contains("sumsolve_solve") && exported.iter().all(|name| name.starts_with("sumsolve_")));
    assert_eq!(exported, declared);
}

#[test]
fn readme_program_runs() {
    let readme = fs::read_to_string("README.md").unwrap();
    let (code, _) = readme.split_once("```c\n").and_then(|(_, rest)| rest.split_once("```")).expect("a C block");
    let source = tempfile::Builder::new().suffix(".c").tempfile().unwrap();
    fs::write(&source, code).unwrap();
    assert_eq!(run_c(&source, Linking::Shared, &[]), "Left wins: 0\n");
}

#[test]
fn c_test_passes_with_the_static_library() {
    assert_eq!(run_c("tests/c/api.c", Linking::Static, &[]), "all checks hold\n");
}

#[test]
fn c_test_passes_with_the_shared_library() {
    assert_eq!(run_c("tests/c/api.c", Linking::Shared, &[]), "all checks hold\n");
}

#[test]
fn example_reproduces_the_published_outcomes() {
    let printed = run_c("examples/published_results.c", Linking::Shared, &["16", "16"]);
    assert_eq!(printed.matches("the second player wins").count(), 3);
    assert!(printed.ends_with("0 of 32 outcomes differ from the published ones.\n"), "{printed}");
}

#[test]
fn example_prints_the_winning_nogo_openings() {
    let printed = run_c("examples/nogo_openings.c", Linking::Shared, &["1", "4"]);
    // On 1x3 a stone at the end is answered in the other corner; one in the middle leaves Right no move.
    assert_eq!(printed, "1x1: none\n1x2: 1 2\n1x3: 2\n1x4: none\n");
}

#[test]
fn snort_in_c_has_its_known_values() {
    for (graph, negative) in crate::own_game::KNOWN_SNORT {
        assert_eq!(run_c("examples/snort.c", Linking::Shared, &[graph, negative]), "P\n", "{graph}");
    }
    assert_eq!(run_c("examples/snort.c", Linking::Shared, &["..a.b", "[integer_game] 3"]), "L\n");
}
