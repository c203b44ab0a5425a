//! Every command that the docs show exists, and the reference lists them all.

use parlour::games::ALL;
use pretty_assertions::assert_eq;
use pulldown_cmark::{Event, Options, Parser};

use crate::markdown::blocks;
use crate::pages;
use crate::support::parlour;

/// The words after `parlour` in each command that a page shows, in a block or in passing.
fn commands(page: &str) -> Vec<Vec<String>> {
    let spans = Parser::new_ext(page, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Code(code) => Some(code.into_string()),
        _ => None,
    });
    let scripts = blocks(page, "sh").concat();
    let lines = scripts.lines().map(str::to_owned);
    let words = |line: String| {
        let rest = line
            .strip_prefix("parlour ")
            .or(line.strip_prefix("cargo run -- "))?;
        shlex::split(rest.trim_end_matches('\\'))
    };
    spans.chain(lines).filter_map(words).collect()
}

/// The command or flag that `--help` does not know, if there is one.
fn unknown_word(words: &[String]) -> Option<&String> {
    let command = words.first().filter(|word| !word.starts_with('-'))?;
    let mut help = parlour([command, "--help"]);
    if help.code != Some(0) {
        return Some(command);
    }
    if ["play", "transcript", "solve"].contains(&command.as_str()) {
        help.stdout += &parlour(["list", "--options"]).stdout;
    }
    let ours = words.iter().take_while(|word| *word != "--");
    let is_known = |flag: &str| help.stdout.split([' ', ',', '\n']).any(|word| word == flag);
    ours.filter(|word| word.starts_with("--"))
        .find(|flag| !is_known(flag.split('=').next().unwrap()))
}

#[test]
fn every_command_and_flag_in_the_docs_exists() {
    let mut count = 0;
    for (path, page) in pages() {
        for words in commands(&page) {
            assert_eq!(unknown_word(&words), None, "{}: {words:?}", path.display());
            count += 1;
        }
    }
    assert!(count > 10 * ALL.len());
    for line in ["`parlour mark`", "`parlour grade --output x`"] {
        assert!(unknown_word(&commands(line)[0]).is_some());
    }
}

#[test]
fn the_reference_lists_every_command() {
    let help = parlour(["--help"]).stdout;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let documented = commands(include_str!("../../docs/commands.md"));
    for name in listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
    {
        let is_documented = documented.iter().any(|words| words[0] == name);
        assert!(is_documented || matches!(name, "help" | ""), "{name}");
    }
}
