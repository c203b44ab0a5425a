//! What a program's source shows about why it may have failed. A clue can send a failure to review
//! or explain it, but never costs a mark.

use regex_lite::Regex;

use super::Language;
use super::source::Source;

/// Names with which Python gets chance that a suite's seed does not decide.
const OWN_CHANCE: [&str; 8] = [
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

#[derive(Clone)]
pub(crate) struct Clues {
    /// The line that seeds `random` again, or uses another generator, such as `dice.py:2`.
    pub own_chance: Option<String>,
    /// The line that uses a folder outside the program's copy.
    pub shared_folder: Option<String>,
    /// The second line that makes a Java reader of standard input, such as a `Scanner`.
    pub second_reader: Option<String>,
    /// A line that makes such a reader, and may be run more than once.
    pub repeated_reader: Option<String>,
}

impl Clues {
    pub(super) fn of(sources: &[Source]) -> Self {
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
                .find_map(|source| places(source, names_shared_folder).next()),
            second_reader: java.flat_map(|source| places(source, makes_reader)).nth(1),
            repeated_reader: repeating.and_then(|source| places(source, makes_reader).next()),
        }
    }
}

/// Each `FILE:LINE` that passes the test, other than comments.
fn places(source: &Source, test: impl Fn(&str) -> bool) -> impl Iterator<Item = String> {
    let is_comment = |line: &str| {
        ["#", "//", "/*", "* "]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    (source.text.lines().zip(1..))
        .filter(move |(line, _)| !is_comment(line) && test(line))
        .map(|(_, number)| format!("{}:{number}", source.name()))
}

fn own_chance(source: &Source) -> Option<String> {
    let tokens = source.tokens();
    let is_used = |name: &&str| {
        tokens
            .windows(2)
            .any(|pair| pair[0] == *name && matches!(pair[1], "(" | "."))
    };
    let name = OWN_CHANCE.into_iter().find(is_used)?;
    places(source, |line| {
        line.contains(name) && !line.contains("import ")
    })
    .next()
}

/// Whether it makes a reader anywhere but once at the start: in a static field, or in `main` itself.
fn may_repeat_reader(source: &Source) -> bool {
    let tokens = source.tokens();
    // For each open block, whether it is the body of `main`.
    let (mut blocks, mut statement) = (Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let so_far = &tokens[statement..at];
        match *token {
            "{" => blocks.push(so_far.contains(&"main")),
            "}" => _ = blocks.pop(),
            "in" if so_far.ends_with(&["System", "."]) && so_far.contains(&"new") => {
                return blocks.last() != Some(&true) && !so_far.contains(&"static");
            }
            _ => {}
        }
        if matches!(*token, "{" | "}" | ";") {
            statement = at + 1;
        }
    }
    false
}
