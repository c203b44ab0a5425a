//! The rich REPL on a real pseudo-terminal, and its window under Xvfb.

#![cfg(all(feature = "app", unix))]

mod coaching;
mod playing;
mod reviewing;
mod saving;
mod secret;
mod slips;
#[path = "../support/mod.rs"]
mod support;
mod ways_out;
mod window;

use std::process::Command;

use support::terminal::Terminal;

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";

/// `parlour` with these words, as it would be run in a colour terminal with no display.
fn command(words: &str) -> Command {
    let mut command = Command::new(support::PARLOUR);
    command.args(words.split_whitespace()).env("TERM", "xterm");
    // A game that ends the program is saved in the temporary folder, for its review.
    command.env("TMPDIR", env!("CARGO_TARGET_TMPDIR"));
    command.env_remove("DISPLAY").env_remove("NO_COLOR");
    command
}

fn start(words: &str) -> Terminal {
    Terminal::start(&mut command(words))
}
