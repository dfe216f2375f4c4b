//! The C ABI: the header, the exported symbols, and C programs built against the libraries of this test run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use xxhash_rust::xxh3::xxh3_128;

const HEADER: &str = include_str!("../../include/sumsolve.h");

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

/// A C or C++ program under AddressSanitizer, which fails it for a leak too.
struct Program(tempfile::TempDir);

impl Program {
    fn build(source: &Path, linking: Linking) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let library = library(match linking {
            Linking::Static => "libsumsolve.a",
            Linking::Shared => "libsumsolve.so",
        });
        let is_cpp = source.extension().is_some_and(|extension| extension == "cpp");
        let build = || {
            let mut build = if is_cpp { compiler("c++", "-std=c++17") } else { compiler("cc", "-std=c99") };
            build.args(["-Ibindings/mcgs", "-fsanitize=address"]);
            build.args(source.ends_with("no_exceptions.cpp").then_some("-fno-exceptions"));
            build
        };
        // A change in the library leaves the object as it was, and compiling C++ takes seconds.
        let input =
            [format!("{:?}", build()), stdout_of(build().arg("--version")), stdout_of(build().arg("-E").arg(source))];
        let object =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{:x}.o", xxh3_128(input.concat().as_bytes())));
        if !object.exists() {
            let draft = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            stdout_of(build().arg("-c").arg(source).arg("-o").arg(draft.path()));
            draft.persist(&object).unwrap();
        }
        stdout_of(
            build()
                .arg(object)
                .arg(library)
                .args(["-pthread", "-ldl", "-lm", "-o"])
                .arg(directory.path().join("program")),
        );
        Self(directory)
    }

    /// What it printed.
    fn run(&self, arguments: &[&str]) -> String {
        stdout_of(Command::new(self.0.path().join("program")).args(arguments).env("ASAN_OPTIONS", "detect_leaks=1"))
    }
}

fn run_c(source: impl AsRef<Path>, linking: Linking, arguments: &[&str]) -> String {
    Program::build(source.as_ref(), linking).run(arguments)
}

#[test]
fn values_are_measured_from_c() {
    let thermograph = "L: (1, -1) (1, 3/2) (3/4, 7/4) R: (-2, -1) (3/4, 7/4)\n";
    assert_eq!(run_c("tests/c/values.c", Linking::Shared, &[]), thermograph);
}

#[test]
fn header_is_valid_cpp() {
    stdout_of(compiler("c++", "-std=c++11").args(["-fsyntax-only", "-xc++", "include/sumsolve.h"]));
}

fn declared_functions() -> BTreeSet<&'static str> {
    let code = HEADER.lines().filter(|line| !line.trim().starts_with("//") && !line.starts_with("typedef"));
    code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next()).collect()
}

#[test]
fn cpp_header_covers_the_c_header() {
    let header = fs::read_to_string("include/sumsolve.hpp").unwrap();
    let used: BTreeSet<_> = header.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let missing = Vec::from_iter(declared_functions().into_iter().filter(|name| !used.contains(name)));
    assert!(missing.is_empty(), "include/sumsolve.hpp lacks {missing:?}");
}

#[test]
fn shared_library_exports_just_the_functions_of_the_header() {
    let symbols = stdout_of(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library("libsumsolve.so")));
    let exported: BTreeSet<_> = symbols.lines().filter_map(|line| line.split(' ').next_back()).collect();
    assert!(exported.contains("sumsolve_solve") && exported.iter().all(|name| name.starts_with("sumsolve_")));
    assert_eq!(exported, declared_functions());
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
fn example_engine_plays_whole_games() {
    let printed = run_c("examples/amazons_engine.c", Linking::Shared, &["2"]);
    assert!(printed.ends_with(" of 2 games.\n"), "{printed}");
}

#[test]
fn scores_are_found_from_cpp() {
    assert_eq!(run_c("tests/cpp/scores.cpp", Linking::Shared, &[]), "all checks hold\n");
}

#[test]
fn an_engines_calls_work_from_cpp() {
    assert_eq!(run_c("tests/cpp/engines.cpp", Linking::Shared, &[]), "all checks hold\n");
}

#[test]
fn cpp_header_works_without_exceptions() {
    assert_eq!(run_c("tests/cpp/no_exceptions.cpp", Linking::Shared, &[]), "1\nillegal\n");
}

/// The program fails if a move is illegal by its own rules, or if two players' proofs disagree.
#[test]
fn example_host_plays_every_game() {
    let host = Program::build("examples/mcts/match.cpp".as_ref(), Linking::Shared);
    for game in ["nogo7", "nogo9", "clobber8", "clobber10", "domineering8", "domineering10", "amazons10"] {
        let printed = host.run(&[game, "solve+rate+probe+regions", "negamax", "2", "1", "1"]);
        assert!(printed.contains(" of 2 games; first proof at ply "), "{printed}");
    }
}

#[test]
fn a_proof_is_written_from_cpp() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(run_c("tests/cpp/proofs.cpp", Linking::Shared, &[file.path().to_str().unwrap()]), "all checks hold\n");
    let lines = sumsolve_check::check(&fs::read(&file).unwrap()[..], 1 << 30);
    assert_eq!(lines.unwrap(), ["[clobber_1xn] XOXOXO {outcome P}"]);
}

#[test]
fn snort_in_c_has_its_known_values() {
    let snort = Program::build("examples/snort.c".as_ref(), Linking::Shared);
    for (graph, negative) in crate::own_game::KNOWN_SNORT {
        assert_eq!(snort.run(&[graph, negative]), "P\n", "{graph}");
    }
    assert_eq!(snort.run(&["..a.b", "[integer_game] 3"]), "L\n");
}

#[test]
fn c_test_of_a_users_ruleset_passes() {
    assert_eq!(run_c("tests/c/rules.c", Linking::Shared, &[]), "all checks hold\n");
}

#[test]
fn cpp_test_passes() {
    assert_eq!(run_c("tests/cpp/api.cpp", Linking::Shared, &[]), "all checks hold\n");
}

#[test]
fn cpp_test_of_the_mcgs_classes_passes() {
    assert_eq!(run_c("tests/cpp/mcgs.cpp", Linking::Static, &[]), "all checks hold\n");
}

#[test]
fn many_solvers_leak_nothing() {
    assert_eq!(run_c("tests/c/solvers.c", Linking::Shared, &[]), "all checks hold\n");
}
