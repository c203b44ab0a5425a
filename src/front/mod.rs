//! The command line, the REPL and the window.

mod commands;
mod failure;
mod game_words;
mod repl;
mod window;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ContextKind;

use crate::games::Game;
use failure::Failure;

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
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => commands::run(arguments.command, games),
        Err(error) => Err(game_for_command(&error, games).unwrap_or_else(|| error.exit())),
    };
    outcome.unwrap_or_else(Failure::report)
}

/// What to say if a game's name was typed where a command belongs.
fn game_for_command(error: &clap::Error, games: &[&dyn Game]) -> Option<Failure> {
    let typed = error.get(ContextKind::InvalidSubcommand)?.to_string();
    let names: Vec<&str> = games.iter().map(|game| game.name()).collect();
    let meant = crate::text::closest(&typed, &names)?;
    Some(Failure::Usage(format!(
        "{typed:?} is not a command; did you mean `parlour play {meant}`?"
    )))
}
