//! Every released command, with its flags and their values.

use crate::support::{Run, parlour};

const RUNNING: &str = "--run x, --build x, --python 2, --python 3, --time 1.5, --sleep 1.5, \
    --memory 1.5, --max-output 1.5, --max-file 1.5, --build-time 1.5, \
    --allow-read a --allow-read b, --no-confine, --no-wait-detector, --cold, --user 1000";
const MATCHING: &str = "--match exact, --match words, --match loose";
const MARKING: &str = "--all, --case a --case -b, --jobs 2, -j 2, --seed 7, --board, \
    --scoring per-digit, --scoring match-once, --rules-weight 1.5, --wording-weight 1.5, \
    --display-weight 1.5, --no-diagnosis, --replay -1,2, --step x";
const CHECK: &str = "suite submission, --format text, --format json, --format junit, \
    --format gradescope, --output x, -o x, --show-hidden, --verbose, -v, --watch, \
    --zero-until-marked, --hidden-visibility hidden, --hidden-visibility after_published";
const RECORD: &str = "file solution, --name x, --points 1.5, --hidden, --args --board, \
    --files x, --writes a --writes b, --tolerance 0.5, --seed 7";
const GRADE: &str = "suite class, --out x, --layout canvas, --layout moodle, --layout blackboard, \
    --layout brightspace, --layout gradescope, --layout plain, --layout Canvas, --gradebook x, \
    --gradebook x --column y, --student a --student b, --late-penalty 12.5, --late-penalty 10%, \
    --fresh";

fn run(words: &str) -> Run {
    parlour(words.split_whitespace())
}

/// Words are read from the left, so `--help` is reached only if all before it are understood.
fn understands(words: &str) -> bool {
    run(&format!("{words} --help")).code == Some(0)
}

#[test]
fn each_command_takes_its_released_flags() {
    let commands: [(&str, &[&str]); 8] = [
        ("list", &["--options"]),
        ("load", &["file"]),
        ("new", &["game dir, --language x"]),
        ("handout", &["suite, --out x"]),
        ("check", &[CHECK, MATCHING, MARKING, RUNNING]),
        ("record", &[RECORD, MATCHING, RUNNING]),
        (
            "refresh",
            &["suite solution, --dry-run", MATCHING, MARKING, RUNNING],
        ),
        ("grade", &[GRADE, MATCHING, MARKING, RUNNING]),
    ];
    for (command, lists) in commands {
        for flag in lists.iter().flat_map(|list| list.split(", ")) {
            assert!(
                understands(&format!("{command} {flag}")),
                "{command} {flag}"
            );
        }
    }
    for flag in ["--help", "-h", "help", "--version", "-V"] {
        assert_eq!(run(flag).code, Some(0), "{flag}");
    }
}

#[test]
fn help_does_not_hide_a_flag_that_is_not_understood() {
    for words in [
        "absent",
        "check --absent",
        "check --match absent",
        "check --time",
    ] {
        assert!(!understands(words), "{words}");
    }
}

#[test]
fn each_game_takes_its_released_options() {
    let games = [
        "mancala --seed 7 --board --no-window --computer easy",
        "mancala --seed=7 --computer=best",
        "pebble --seed 7 --computer easy",
        "pebble --computer best",
        "mancala --computer medium --second",
        "pebble --computer medium --second",
        "pica-centro --seed 7 --scoring per-digit --computer selector",
        "pica-centro --scoring match-once --computer guesser",
    ];
    for game in games {
        // With no input a game ends early, which is 1. Wrong usage is 2.
        assert_eq!(run(&format!("play {game}")).code, Some(1), "{game}");
        assert_eq!(run(&format!("transcript {game}")).code, Some(0), "{game}");
    }
    assert_eq!(run("solve pebble --seed 7 1 false").code, Some(0));
    assert_eq!(run("play mancala --help").code, Some(0));
    assert_eq!(run("play mancala --absent").code, Some(2));
}

#[test]
fn a_board_game_starts_from_a_position() {
    for (game, position) in [
        ("mancala", "3 3 3 0 4 / 4 4 3 3 3 / 0 0"),
        ("mancala", "3 3 3 0 4 / 4 4 3 3 3 / 0 0 / 2"),
        ("pebble", "2 6 / 3 4"),
        ("pebble", "2 6 / 3 4 / O"),
    ] {
        let run = parlour(["transcript", game, "--from", position]);
        assert_eq!(run.code, Some(0), "{position}: {run:?}");
    }
}
