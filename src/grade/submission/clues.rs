//! Lines of a program's source that could explain why it failed. Such a line can send a failure to
//! review or add advice to it, but never costs a mark.

use regex_lite::Regex;

use super::Language;
use super::source::SourceFile;

/// The names with which Python gets random numbers that a suite's seed does not decide.
const OWN_RANDOMNESS: [&str; 8] = [
    "seed",
    "Random",
    "SystemRandom",
    "secrets",
    "urandom",
    "uuid4",
    "numpy",
    "default_rng",
];

/// Code that uses the machine's shared folders, which confinement closes.
const SHARED_FOLDERS: &str =
    r#"["'](/var)?/tmp(/[^/"']*)?["']|/dev/shm|\b(tmpfile|shm_open|sem_open)\("#;

/// Each is the location of a line, such as `dice.py:2`, if the program has such a line.
#[derive(Clone)]
pub(crate) struct Clues {
    /// The line that seeds `random` again, or uses another generator.
    pub own_chance: Option<String>,
    /// The line that uses a folder outside the program's copy.
    pub shared_folder: Option<String>,
    /// The second line that makes a Java reader of standard input, such as a `Scanner`.
    pub second_reader: Option<String>,
    /// A line that makes such a reader, and may be run more than once.
    pub repeated_reader: Option<String>,
}

impl Clues {
    pub(super) fn of(sources: &[SourceFile]) -> Self {
        let written_in = |language| sources.iter().filter(move |source| source.is(language));
        let shared = Regex::new(SHARED_FOLDERS).ok();
        let names_shared_folder =
            |line: &str| shared.as_ref().is_some_and(|sign| sign.is_match(line));
        let makes_reader = |line: &str| line.contains("new ") && line.contains("System.in");
        let java = written_in(Language::Java);
        let repeating = java.clone().find(|source| may_repeat_reader(source));
        Clues {
            own_chance: written_in(Language::Python3).find_map(own_chance),
            shared_folder: (sources.iter())
                .find_map(|source| matching_lines(source, names_shared_folder).next()),
            second_reader: java
                .flat_map(|source| matching_lines(source, makes_reader))
                .nth(1),
            repeated_reader: repeating
                .and_then(|source| matching_lines(source, makes_reader).next()),
        }
    }
}

/// The `FILE:LINE` of each line that passes the test, other than comments.
fn matching_lines(
    source: &SourceFile,
    test: impl Fn(&str) -> bool,
) -> impl Iterator<Item = String> {
    let is_comment = |line: &str| {
        ["#", "//", "/*", "* "]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    (source.text.lines().zip(1..))
        .filter(move |(line, _)| !is_comment(line) && test(line))
        .map(|(_, number)| format!("{}:{number}", source.name()))
}

/// The first line of a Python file that uses one of the [`OWN_RANDOMNESS`] names.
fn own_chance(source: &SourceFile) -> Option<String> {
    let tokens = source.tokens();
    let is_used = |name: &&str| {
        tokens
            .windows(2)
            .any(|pair| pair[0] == *name && matches!(pair[1], "(" | "."))
    };
    let name = OWN_RANDOMNESS.into_iter().find(is_used)?;
    matching_lines(source, |line| {
        line.contains(name) && !line.contains("import ")
    })
    .next()
}

/// Whether a Java file's first reader of `System.in` is made where that could happen more than
/// once, which is anywhere but in a static field or directly in `main`.
fn may_repeat_reader(source: &SourceFile) -> bool {
    let tokens = source.tokens();
    // For each open block, whether it is the body of `main`.
    let (mut blocks, mut statement_start) = (Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let so_far = &tokens[statement_start..at];
        match *token {
            "{" => blocks.push(so_far.contains(&"main")),
            "}" => _ = blocks.pop(),
            "in" if so_far.ends_with(&["System", "."]) && so_far.contains(&"new") => {
                return blocks.last() != Some(&true) && !so_far.contains(&"static");
            }
            _ => {}
        }
        if matches!(*token, "{" | "}" | ";") {
            statement_start = at + 1;
        }
    }
    false
}
