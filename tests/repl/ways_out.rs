//! `Terminal::finish` also checks that the terminal has been restored.

use std::os::unix::process::ExitStatusExt;

use pretty_assertions::assert_eq;
use rustix::process::{Pid, Signal, kill_process};

use crate::{CTRL_C, CTRL_D, start};

#[test]
fn ctrl_c_leaves_the_game_and_ctrl_d_the_program() {
    let mut terminal = start("");
    terminal.enter("pebble").expect("(1-10): ");
    terminal.press(CTRL_C).expect("parlour> ");
    terminal.press(CTRL_C).expect("to leave\nparlour> ");
    assert_eq!(terminal.press(CTRL_D).finish().code(), Some(0));
}

#[test]
fn the_end_of_input_in_a_game_is_a_failure() {
    for (words, keys) in [
        ("", "mancala\r"),
        ("play pica-centro", ""),
        ("play pica-centro", "123\r"),
    ] {
        let mut terminal = start(words);
        assert_eq!(
            terminal.press(format!("{keys}{CTRL_D}")).finish().code(),
            Some(1)
        );
        terminal.expect("parlour: the input ended before the game did\n");
    }
}

#[test]
fn a_single_game_ends_the_program() {
    for keys in [":quit\r", CTRL_C, "2\r4\r4\r5\r2\r3\r"] {
        assert_eq!(start("play mancala").press(keys).finish().code(), Some(0));
    }
}

#[test]
fn a_signal_in_mid_prompt_restores_the_terminal() {
    for signal in [Signal::TERM, Signal::HUP] {
        let mut terminal = start("play pebble");
        terminal.expect("(1-10): ");
        kill_process(Pid::from_child(&terminal.child), signal).unwrap();
        assert_eq!(terminal.finish().signal(), Some(signal.as_raw()));
    }
}
