//! The command line of `list`, `play` and `transcript`.

use std::collections::HashSet;
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use crate::support::{PARLOUR, assert_has, assert_refused, parlour, run};

#[test]
fn wrong_usage_names_its_cause() {
    for (line, cause) in [
        ("play chess", "the games are mancala, pebble, pica-centro"),
        (
            "play pebble --board",
            "\"--board\" is not an option of pebble",
        ),
        (
            "play pica-centro --no-window",
            "\"--no-window\" is not an option",
        ),
        (
            "play mancala --scoring per-digit",
            "\"--scoring\" is not an option",
        ),
        ("play mancala 4", "\"4\" is not an option"),
        ("play mancala --board=yes", "--board with no value"),
        ("play pica-centro --scoring", "per-digit|match-once"),
        ("play pebble --seed -1", "a whole number"),
        ("transcript mancala 2 4 4 5 2 3 1", "left over: 1"),
        ("transcript mancala a<<b", "cannot hold"),
    ] {
        assert_refused(&parlour(line.split(' ')), cause);
    }
}

#[test]
fn a_games_options_can_be_looked_up() {
    assert_has(
        &parlour(["list", "--options"]).stdout,
        "--scoring match-once",
    );
    let help = parlour(["play", "mancala", "--help"]);
    assert_eq!(help.code, Some(0));
    assert_has(&help.stdout, "--no-window");
}

#[test]
fn answers_may_look_like_anything() {
    let run = parlour([
        "transcript",
        "mancala",
        "",
        "-1",
        "-h",
        "\x1b[2J",
        "--",
        "--board",
    ]);
    let answers: Vec<&str> = run
        .stdout
        .lines()
        .filter(|line| line.starts_with("<<"))
        .collect();
    assert_eq!(
        answers,
        ["<<>>", "<<-1>>", "<<-h>>", "<<␛[2J>>", "<<--board>>"]
    );
}

#[test]
fn the_seed_decides_the_ai_and_without_one_play_varies() {
    let game = |options: &[&str]| {
        let input = b"10\ntrue\n1\nR\n2\nR\n3\nR\n4\nR\n5\nR\n6\nR\n";
        run(
            Command::new(PARLOUR).args(["play", "pebble"]).args(options),
            input,
        )
        .stdout
    };
    assert_eq!(game(&["--seed", "7"]), game(&["--seed=7"]));
    assert_ne!(game(&["--seed", "7"]), game(&["--seed", "8"]));
    assert!((0..4).map(|_| game(&[])).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn the_repl_on_a_pipe_prints_only_the_dialogue() {
    let repl = run(
        &mut Command::new(PARLOUR),
        b"play mancala\n4\n1\n3\n5\n4\n3\n1\nquit\n",
    );
    assert_eq!(repl.stdout, include_str!("../exact/mancala-win.stdout"));
    assert_eq!((repl.code, repl.stderr.as_str()), (Some(0), ""));
    assert_refused(
        &run(&mut Command::new(PARLOUR), b"dance\n"),
        "not a command",
    );
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    for line in ["list", "play mancala", "transcript pebble 2", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(PARLOUR);
        let output = command
            .args(line.split(' '))
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{line}"
        );
    }
}
