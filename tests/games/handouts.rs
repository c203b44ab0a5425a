//! trycmd runs the handouts and the byte-exact cases. It also passes cases that check nothing, so
//! each kind of empty case has a guard here.

use std::fs;
use std::path::{Path, PathBuf};

use parlour::games::ALL;
use pretty_assertions::assert_eq;

use crate::support::{assert_has, project};

fn handout(game: &str) -> PathBuf {
    project(&format!("docs/{game}.md"))
}

fn exact_cases() -> Vec<PathBuf> {
    let files = fs::read_dir(project("tests/exact")).unwrap();
    let mut cases: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    cases.retain(|file| file.extension().is_some_and(|ending| ending == "toml"));
    cases
}

/// What would let a page's transcripts pass without testing `game`.
fn page_weakness(page: &str, game: &str) -> Option<&'static str> {
    let blocks: Vec<&str> = (page.split("```console\n").skip(1))
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    let command = format!("$ parlour transcript {game} ");
    if blocks.is_empty() {
        Some("no case")
    } else if !blocks.iter().all(|block| block.starts_with(&command)) {
        Some("a case that trycmd would skip")
    } else if (blocks.iter()).any(|block| block.contains("[..]") || block.contains("\n...\n")) {
        Some("a wildcard")
    } else {
        None
    }
}

/// What would let a `.toml` case pass without comparing bytes.
fn exact_weakness(case: &Path) -> Option<&'static str> {
    let settings = fs::read_to_string(case).unwrap();
    let has = |line| settings.lines().any(|other| other == line);
    if !has("bin.name = \"parlour\"") {
        Some("another binary")
    } else if !has("binary = true") {
        Some("not byte-exact")
    } else if !["stdout", "stderr"]
        .iter()
        .all(|ending| case.with_extension(ending).exists())
    {
        Some("no expected output")
    } else {
        None
    }
}

#[test]
fn the_handouts_are_what_the_games_say() {
    let cases = trycmd::TestCases::new();
    cases.case(project("README.md"));
    for game in ALL {
        let page = fs::read_to_string(handout(game.name())).unwrap();
        assert_eq!(page_weakness(&page, game.name()), None, "{}", game.name());
        cases.case(format!("docs/{}.md", game.name()));
    }
}

#[test]
fn piped_games_match_byte_for_byte() {
    let files = exact_cases();
    for game in ALL {
        let is_its = |file: &PathBuf| {
            file.file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .starts_with(game.name())
        };
        assert!(files.iter().any(is_its), "no case for {}", game.name());
    }
    for file in &files {
        assert_eq!(exact_weakness(file), None, "{}", file.display());
    }
    trycmd::TestCases::new().case("tests/exact/*.toml");
}

#[test]
fn the_guards_notice_empty_cases() {
    let weakness = |block: &str| page_weakness(&format!("```console\n{block}\n```"), "pebble");
    assert_eq!(page_weakness("# Prose only", "pebble"), Some("no case"));
    assert_eq!(
        weakness("$ parlor transcript pebble 1"),
        Some("a case that trycmd would skip")
    );
    assert_eq!(
        weakness("$ parlour transcript pebble 1\n..."),
        Some("a wildcard")
    );

    let folder = tempfile::tempdir().unwrap();
    let case = folder.path().join("case.toml");
    for (settings, weakness) in [
        ("bin.name = \"parlor\"\nbinary = true", "another binary"),
        ("bin.name = \"parlour\"", "not byte-exact"),
        (
            "bin.name = \"parlour\"\nbinary = true",
            "no expected output",
        ),
    ] {
        fs::write(&case, settings).unwrap();
        assert_eq!(exact_weakness(&case), Some(weakness));
    }
}

#[test]
fn the_handouts_show_every_line_that_students_are_marked_on() {
    let mancala = "Player 1 wins!|Player 2 wins!";
    let pebble = "Must be an integer number.|Number must be between 1 and 10.|\
        Number must be between 1 and 2.|Must be a boolean (true/false).|AI enabled.|AI disabled.|\
        L or R.|Cannot move left|Cannot move right|** O (A.I) **|Moved left on row|\
        Moved right on row|X wins!|O wins!| turns.";
    let pica_centro = "VICTORY!|YOU LOSE.|GUESS #10|The secret number was: |<THE SCREEN CLEARS>";
    for (game, lines) in [
        ("mancala", mancala),
        ("pebble", pebble),
        ("pica-centro", pica_centro),
    ] {
        let page = fs::read_to_string(handout(game)).unwrap();
        lines.split('|').for_each(|line| assert_has(&page, line));
    }
}
