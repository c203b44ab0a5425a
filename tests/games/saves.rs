//! Saved games. The files in `tests/saves` must open in every later release: never edit them.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::support::{PARLOUR, Run, assert_has, assert_refused, project, run};

/// Each fixture, some more answers, and how the output must then end.
const FIXTURES: &[(&str, &str, &str)] = &[
    ("mancala", "5\n4\n3\n1\n", "Player 1 wins!\n"),
    (
        "pebble",
        "",
        "|   | X |   |   |   | O |\n|   | X |   |   | O |   |   |\n\n** X **\nRow: ",
    ),
    (
        "pica-centro",
        "6\n1\n5\n8\n",
        "VICTORY\nThe secret number was: 1 5 8\n",
    ),
    (
        "mancala-computer",
        "",
        "chooses hole 3.\nPlayer 1: Enter position to start moving chips at:\n",
    ),
    (
        "pebble-best",
        "",
        "| X |   |   |   |   | O |   |\n\n** X **\nRow: ",
    ),
    ("mancala-from", "3\n5\n4\n3\n1\n", "Player 1 wins!\n"),
    (
        "mancala-medium-second",
        "",
        "Player 1 (computer) chooses hole 2.\nPlayer 2: Enter position to start moving chips at:\n",
    ),
    (
        "pebble-from-medium",
        "",
        "|   |   |   | X |   | O |\n| X |   |   |   |   | O |   |\n\n** X **\nRow: ",
    ),
    (
        "pebble-second",
        "",
        "|   |   | X |   | O |   |\n\n** O **\nDirection (L/R): ",
    ),
    (
        "pica-centro-selector",
        "8\n7\n6\n",
        "VICTORY\nThe secret number was: 8 7 6\n",
    ),
    (
        "pica-centro-guesser",
        "",
        "VICTORY\nThe secret number was: 4 0 7\n",
    ),
];

fn fixture(name: &str) -> String {
    fs::read_to_string(project(&format!("tests/saves/format-1-{name}.md"))).unwrap()
}

fn load(contents: impl AsRef<[u8]>, answers: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mon jeu é.md");
    fs::write(&file, contents).unwrap();
    run(
        Command::new(PARLOUR).arg("load").arg(file),
        answers.as_bytes(),
    )
}

#[test]
fn every_fixture_opens_and_plays_on() {
    let files = fs::read_dir(project("tests/saves")).unwrap().flatten();
    let first = files.filter(|file| file.file_name().to_string_lossy().starts_with("format-1-"));
    assert_eq!(first.count(), FIXTURES.len());
    for (name, answers, ending) in FIXTURES {
        let run = load(fixture(name), answers);
        assert!(run.stdout.ends_with(ending), "{run:#?}");
    }
}

#[test]
fn loading_replays_the_computers_moves_whatever_it_would_choose_now() {
    let original = load(fixture("pebble"), "");
    for seed in 0..8 {
        let reseeded = fixture("pebble").replace("--seed 7", &format!("--seed {seed}"));
        assert_eq!(load(reseeded, ""), original);
    }
}

#[test]
fn loading_does_not_show_the_secret() {
    let shown = load(fixture("pica-centro"), "").stdout;
    assert!(
        shown.starts_with("GUESS #01\n") && !shown.contains("1 5 8"),
        "{shown}"
    );
    assert_has(&shown, "|   1 1 1    |  0   |   1    |");
}

#[test]
fn a_save_goes_on_in_the_words_that_it_was_saved_with() {
    let earlier = load(fixture("pica-centro-selector"), &"1\n2\n3\n".repeat(9)).stdout;
    assert!(earlier.ends_with("+\n\nDEFEAT\nThe secret number was: 8 7 6\n"));

    let words = ["transcript", "pica-centro", "1", "5", "8", ""];
    let block = run(Command::new(PARLOUR).args(words), b"").stdout;
    let today = format!("<!-- parlour: game=pica-centro -->\n\n```console\n{block}```\n");
    let ending = "+\nVICTORY!  The secret number was: 1 5 8\n";
    assert!(load(&today, "1\n5\n8\n").stdout.ends_with(ending));

    // Damage is found where it is, and not at the first line in which the two wordings differ.
    for (save, line) in [(fixture("pica-centro"), 15), (today, 13)] {
        let damaged = load(save.replace("GUESS #01", "GUESS #1"), "");
        let message = format!(".md:{line}: the game says \"GUESS #01\" here");
        assert_refused(&damaged, &message);
    }
}

#[test]
fn a_save_opens_however_an_editor_rewrote_it() {
    for (name, answers, _) in FIXTURES {
        let clean = fixture(name);
        let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
        for variant in [
            windows.clone().into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', "  \n").into_bytes(),
            clean.replace("\n\n```\n", "\n```").into_bytes(),
            [b"Caf\xE9 notes.\n\n", clean.as_bytes()].concat(),
        ] {
            assert_eq!(load(variant, answers), load(&clean, answers));
        }
    }
}

#[test]
fn damage_is_reported_with_its_file_and_line() {
    for (old, new, message) in [
        ("format=1", "format=4 colour", ".md:3: format 4 is newer"),
        (
            "format=1",
            "colour=red",
            ".md:3: unknown setting \"colour\"",
        ),
        (
            "game=pebble",
            "game=chess",
            ".md:3: no game is called \"chess\"",
        ),
        ("game=pebble", "", ".md:3: a saved game needs"),
        (
            "--seed 7\"",
            "--board\"",
            ".md:3: \"--board\" is not an option",
        ),
        ("2L 2L\"", "2L 2L", ".md:3: a quote"),
        (
            "2L 2L",
            "2L 1R",
            ".md:3: the computer cannot make the move \"1R\"",
        ),
        (
            "2L 2L",
            "2L 2L 2L",
            ".md:3: choices lists 3 moves, but the computer makes 2",
        ),
        (
            "<<true>>",
            "<<false>>",
            ".md:9: the game says \"AI disabled.\" here",
        ),
        (
            "AI enabled.",
            "<STILL WAITING>",
            ".md:11: nothing can follow",
        ),
        (
            "Row: <STILL WAITING>\n\n```\n",
            "",
            ".md:5: this console block is never closed",
        ),
        (
            "Row: <STILL WAITING>\n",
            "",
            ".md:41: the save stops before",
        ),
        (
            "```console",
            "```",
            ".md:3: these settings need a console block",
        ),
    ] {
        assert_has(&fixture("pebble"), old);
        assert_refused(&load(fixture("pebble").replace(old, new), ""), message);
    }
    assert_refused(&load("", ""), "mon jeu é.md:1: this is not a saved game");
    assert_refused(&load(vec![b'x'; 5 << 20], ""), "over 4096 KiB");
}

#[test]
fn a_save_in_format_2_opens_as_it_would_in_format_1() {
    let newer = load(include_str!("../saves/format-2-mancala.md"), "9\n");
    assert_eq!(newer.stdout, load(fixture("mancala"), "9\n").stdout);
    assert_has(&newer.stdout, "Player");
}
