//! The REPL's commands, on a pipe and on a terminal.

use std::process::Command;

use crate::support::terminal::Terminal;
use crate::support::{PARLOUR, assert_has, project, run};

#[test]
fn a_script_can_pipe_in_commands() {
    let pipe = |input: &str| {
        let mut parlour = Command::new(PARLOUR);
        run(
            parlour.current_dir(project("tests/saves")),
            input.as_bytes(),
        )
    };
    for (command, reply) in [
        ("list", "pica-centro"),
        ("rules mancala", "--computer"),
        ("help", ":hint"),
        ("?", ":hint"),
        ("play mancala", "Player 1"),
        ("mancala", "Player 1"),
        ("load format-1-mancala.md", "Player 1"),
    ] {
        assert_has(&pipe(&format!("{command}\n")).stdout, reply);
    }
    for quit in ["quit", ":quit", "exit", "q"] {
        let run = pipe(&format!("{quit}\nlist\n"));
        assert_eq!((run.code, &*run.stdout), (Some(0), ""), "{quit}");
    }
}

#[test]
fn each_command_works_during_a_game() {
    const START: &str = "3 3 3 3 3 / 3 3 3 3 3 / 0 0";
    const AFTER_HOLE_1: &str = "0 4 4 4 3 / 3 3 3 3 3 / 0 0 / 2";
    let folder = tempfile::tempdir().unwrap();
    let mut parlour = Command::new(PARLOUR);
    parlour.current_dir(&folder).env("TERM", "xterm");
    let mut terminal = Terminal::start(parlour.env("TMPDIR", folder.path()));
    terminal.enter("play mancala --no-window");
    for (line, position) in [
        ("1", AFTER_HOLE_1),
        (":undo", START),
        (":redo", AFTER_HOLE_1),
        (":why", AFTER_HOLE_1),
        (":hint", AFTER_HOLE_1),
        (":rules", AFTER_HOLE_1),
        (":help", AFTER_HOLE_1),
        (":save game.md", AFTER_HOLE_1),
        (":restart", START),
        (":resume", AFTER_HOLE_1),
        (":play mancala --no-window", START),
        (":load game.md", AFTER_HOLE_1),
        (":quit\rresume", AFTER_HOLE_1),
        ("undo", START),
    ] {
        let said = terminal
            .enter(&format!("{line}\r:position"))
            .expect(position);
        assert!(!said.contains("is not a command"), "{said}");
    }
    assert!(terminal.enter(":quit\rquit").finish().success());
}
