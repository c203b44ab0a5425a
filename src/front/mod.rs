//! The command line, the REPL and the window.

mod commands;
mod failure;
mod game_words;
mod repl;
mod window;

use std::process::ExitCode;

use clap::Parser;

use crate::games::Game;

/// Play three first-year console games, and check programs against transcripts.
///
/// With no command, opens a menu of the games.
#[derive(Parser)]
#[command(name = "parlour", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

/// Runs the `parlour` command on a list of games, with the program's own arguments.
///
/// With no arguments it opens the REPL. Make it the first thing that `main` does: a game's window
/// is a second copy of the program, so that losing the window never loses the game.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     parlour::run(&[&parlour::games::pebble::Pebble])
/// }
/// ```
pub fn run(games: &[&dyn Game]) -> ExitCode {
    let outcome = commands::run(Arguments::parse().command, games);
    outcome.unwrap_or_else(failure::Failure::report)
}
