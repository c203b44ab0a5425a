//! Finding a submission's entry point: the file with which its program starts.

use std::collections::HashSet;

use super::source::{SourceFile, SourceKind};
use super::{Language, PrepareError, python};
use crate::grade::compare::quoting::quote;

/// The one file with which the program starts.
///
/// Tests are set aside, and the files of the best [`Rank`] are the candidates. Ties go to one that
/// no other file imports, then to one that does something when it is run, then to one that no tool
/// generated. If several are still left, a person must choose.
pub(super) fn find<'all>(sources: &[&'all SourceFile]) -> Result<&'all SourceFile, PrepareError> {
    let mut program = sources.to_vec();
    // Tests are set aside only if something else can start, since a beginner may well call the
    // program itself `test.py`.
    if program
        .iter()
        .any(|source| !is_test_or_packaging(source) && can_start(source))
    {
        program.retain(|source| !is_test_or_packaging(source));
    }
    // A package's `__init__.py` is no entry point, but what it imports is part of the program.
    let packages = sources.iter().filter(|source| source.stem() == "__init__");
    let users = program.iter().chain(packages);
    let used: HashSet<&str> = users.flat_map(|source| imported_stems(source)).collect();
    let best = program.iter().map(|source| rank(source)).min();
    let mut candidates = program.clone();
    candidates.retain(|source| Some(rank(source)) == best);
    if candidates
        .iter()
        .all(|source| source.kind == SourceKind::Manifest)
    {
        // The outermost `Cargo.toml` is the project. The others are members of its workspace.
        let depth = |source: &SourceFile| source.path.components().count();
        let least = candidates.iter().map(|source| depth(source)).min();
        candidates.retain(|source| Some(depth(source)) == least);
    }
    let candidates = preferring(candidates, |source| !used.contains(source.stem()));
    let candidates = preferring(candidates, can_start);
    let candidates = preferring(candidates, |source| !is_generated(source, sources));
    match candidates[..] {
        [] => Err(PrepareError::NoProgram(
            "the submission has no program: no Python, Java, C, C++, Rust or JavaScript file, \
             script or executable"
                .to_owned(),
        )),
        [only] => Ok(only),
        // None has a `main`, which the compiler will say better than we can.
        [first, ..] if best == Some(Rank::Library) => Ok(first),
        _ => Err(ambiguous(
            candidates
                .iter()
                .map(|source| source.path.display().to_string()),
        )),
    }
}

/// The error that lists the files, or executables, at which the program could start.
pub(super) fn ambiguous(names: impl Iterator<Item = String>) -> PrepareError {
    let mut names: Vec<String> = names.map(|name| quote(&name)).collect();
    if names.len() > 6 {
        let others = names.split_off(5).len();
        names.push(format!("{others} others"));
    }
    let last = names.pop().unwrap_or_default();
    let names = names.join(", ");
    PrepareError::Ambiguous(format!(
        "the program could start at {names} or {last}; remove all but one, or choose with --run"
    ))
}

/// Those that pass the test, or all of them if none does.
fn preferring(sources: Vec<&SourceFile>, test: impl Fn(&SourceFile) -> bool) -> Vec<&SourceFile> {
    let passing: Vec<&SourceFile> = sources
        .iter()
        .copied()
        .filter(|source| test(source))
        .collect();
    if passing.is_empty() { sources } else { passing }
}

/// The kinds of file that can start a program, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A `Cargo.toml`.
    Project,
    /// A script called `run` or `start`.
    Launcher,
    /// Python, JavaScript, or compiled code that has a `main`.
    Main,
    Script,
    /// Most likely left over from a build, if there is anything else.
    Executable,
    /// Compiled code with no `main`.
    Library,
}

fn rank(source: &SourceFile) -> Rank {
    match source.kind {
        SourceKind::Manifest => Rank::Project,
        SourceKind::Script if matches!(source.stem(), "run" | "start") => Rank::Launcher,
        SourceKind::Script => Rank::Script,
        SourceKind::Executable => Rank::Executable,
        SourceKind::Code(Language::Python3 | Language::JavaScript) => Rank::Main,
        SourceKind::Code(_) if main_at(&source.tokens()).is_some() => Rank::Main,
        SourceKind::Code(_) => Rank::Library,
    }
}

/// Whether running this file would do anything. One that only defines things cannot start a
/// program.
pub(super) fn can_start(source: &SourceFile) -> bool {
    rank(source) != Rank::Library
        && (!source.is(Language::Python3) || python::does_something(source))
}

/// Where the definition of `main` starts among the tokens of a compiled language. It is the index
/// of the word before the name, such as `void`.
pub(super) fn main_at(tokens: &[&str]) -> Option<usize> {
    (tokens.windows(3))
        .position(|window| matches!(window, ["void" | "int" | "fn" | "auto", "main", "("]))
}

/// Whether this is a test, a packaging file or an empty one. Those come with a program but are not
/// it.
pub(super) fn is_test_or_packaging(source: &SourceFile) -> bool {
    let stem = source.stem();
    let in_tests = source
        .folder()
        .iter()
        .any(|folder| folder == "test" || folder == "tests");
    in_tests
        || matches!(stem, "setup" | "conftest" | "__init__" | "test" | "tests")
        || stem.starts_with("test_")
        || ["_test", ".test", ".spec", ".config"]
            .iter()
            .any(|end| stem.ends_with(end))
        || source.code.contains("org.junit")
        || (source.kind != SourceKind::Executable && source.text.trim().is_empty())
}

/// Whether an IDE, a build or a course's test runner put this file there. It only breaks ties.
fn is_generated(source: &SourceFile, sources: &[&SourceFile]) -> bool {
    const OUTPUT_FOLDERS: [&str; 6] = ["build", "dist", "out", "obj", "Debug", "Release"];
    // PyCharm's and IntelliJ's first file, if it is left as it was.
    const SAMPLES: [&str; 2] = ["print_hi('PyCharm')", "\"Hello and welcome!\""];
    let runs_tests = |file: &SourceFile| {
        let imports = python::imports(file);
        let is_framework = |name: &&str| matches!(*name, "unittest" | "pytest");
        file.is(Language::Python3)
            && imports.iter().any(is_framework)
            && !file.tokens().contains(&"input")
    };
    let starts_its_package =
        |file: &&&SourceFile| file.stem() == "__main__" && file.folder() == source.folder();
    (source.folder().iter()).any(|folder| OUTPUT_FOLDERS.iter().any(|known| folder == *known))
        || source.stem() == "tempCodeRunnerFile"
        || (SAMPLES.iter()).any(|sample| source.text.contains(sample) && source.text.len() < 1000)
        || runs_tests(source)
        || (sources.iter().filter(starts_its_package)).any(|main| runs_tests(main))
}

/// The stems of the other files that this one imports or includes: `board` for `import board`.
pub(super) fn imported_stems(source: &SourceFile) -> Vec<&str> {
    let mut stems = match source.kind {
        SourceKind::Code(Language::Python3) => python::imports(source),
        SourceKind::Code(Language::JavaScript) => {
            quoted_stems(source, &["require(", "import", "from "], "")
        }
        SourceKind::Code(Language::C | Language::Cpp) => quoted_stems(source, &["#include"], ".c"),
        SourceKind::Code(Language::Rust) => {
            let tokens = source.tokens();
            tokens
                .windows(2)
                .filter(|pair| pair[0] == "mod")
                .map(|pair| pair[1])
                .collect()
        }
        _ => Vec::new(),
    };
    stems.retain(|stem| *stem != source.stem());
    stems
}

/// The stems of the quoted paths that contain `part`, on lines that have one of the keywords.
fn quoted_stems<'text>(
    source: &'text SourceFile,
    keywords: &[&str],
    part: &str,
) -> Vec<&'text str> {
    (source.text.lines())
        .filter(|line| keywords.iter().any(|keyword| line.contains(keyword)))
        .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2))
        .filter(|path| path.contains(part))
        .filter_map(|path| std::path::Path::new(path).file_stem()?.to_str())
        .collect()
}
