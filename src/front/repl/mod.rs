//! The REPL. On a terminal it is rich; anywhere else it prints the dialogue and nothing more.

mod command;
mod completion;
mod editor;
pub(super) mod help;
mod lobby;
mod paint;
mod plain;
mod remote;
mod rich;
mod tty;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

pub(super) use command::Command;

use super::failure::Outcome;
use crate::games::{self, Game, Options};
use crate::session::Session;
use lobby::Lobby;

/// Takes commands until the player quits.
pub(super) fn open(games: &[&dyn Game]) -> Outcome {
    if is_rich() {
        Lobby::new(games)?.open()
    } else {
        plain::open(games)
    }
}

/// Plays the one game that a `play` or `load` command starts.
pub(super) fn play_one(games: &[&dyn Game], command: Command) -> Outcome {
    if is_rich() {
        Lobby::new(games)?.play_one(command)
    } else {
        plain::play_one(games, command)
    }
}

/// Prints the review of a saved game. On a terminal, the player can then play on from any move.
pub(super) fn review(games: &[&dyn Game], file: PathBuf) -> Outcome {
    if is_rich() {
        Lobby::new(games)?.open_at_review(file)
    } else {
        plain::review(games, &file)
    }
}

fn is_rich() -> bool {
    // These are the terminals on which rustyline does not edit.
    let name = std::env::var("TERM").unwrap_or_default().to_lowercase();
    let is_dumb = ["dumb", "emacs", "cons25"].contains(&name.as_str());
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// A new game from the words after `play`. Without `--seed`, its luck is new too.
fn new_game<'game>(known: &[&'game dyn Game], words: &[String]) -> Result<Session<'game>, String> {
    let game = games::find(known, &words[0])?;
    let mut options = Options::parse(game, &words[1..]).map_err(|error| error.to_string())?;
    // A short seed is easier to read in a saved game.
    options.seed = options
        .seed
        .or_else(|| getrandom::u32().ok().map(u64::from));
    Ok(Session::new(game, options, Vec::new()))
}
