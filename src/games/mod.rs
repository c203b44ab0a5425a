//! The three games, and the [`Game`] trait for adding your own.

mod dice;
pub mod mancala;
pub mod pebble;
pub mod pica_centro;

pub use crate::options::{OptionError, Options, Setting};
pub use dice::Dice;

use crate::console::{Colour, Console, Stop};
use crate::options::Offer;

/// Every game that comes with the crate.
pub const ALL: &[&dyn Game] = &[&mancala::Mancala, &pebble::Pebble, &pica_centro::PicaCentro];

/// A game that the REPL can run.
///
/// Write [`play`](Self::play) as an ordinary loop. If the same options and answers always give
/// the same dialogue, then undo, saved games and transcripts work with no further code.
pub trait Game: Sync {
    /// The name typed after `play`: one lower-case word, or several joined by hyphens.
    fn name(&self) -> &str;

    /// What the game is, in one line.
    fn summary(&self) -> &str;

    /// How to play, for `:rules`.
    fn rules(&self) -> &str;

    /// The options that the game takes besides `--seed`.
    fn settings(&self) -> &[Setting] {
        &[]
    }

    /// Words that a colour terminal should pick out wherever the dialogue uses them.
    fn colours(&self) -> &[(&str, Colour)] {
        &[]
    }

    /// Something that the dialogue says, as a rich terminal should show it, if that differs.
    fn annotated(&self, _said: &str) -> Option<String> {
        None
    }

    /// Plays one game to its end.
    fn play(&self, options: &Options, console: &mut dyn Console) -> Result<(), Stop>;
}

impl Options {
    /// Reads options as they are typed after the game's name.
    pub fn parse(game: &dyn Game, words: &[impl AsRef<str>]) -> Result<Self, OptionError> {
        let (options, others) = Self::separate(offer(game), words)?;
        match others.first() {
            Some(word) => Err(offer(game).refuse(word)),
            None => Ok(options),
        }
    }
}

pub(crate) fn offer(game: &dyn Game) -> Offer<'_> {
    let (name, settings) = (game.name(), game.settings());
    Offer { name, settings }
}

/// The game with this name, or a message that lists the names.
#[cfg(feature = "app")]
pub(crate) fn find<'game>(
    games: &[&'game dyn Game],
    name: &str,
) -> Result<&'game dyn Game, String> {
    let found = games
        .iter()
        .find(|game| game.name().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| {
        let names: Vec<&str> = games.iter().map(|game| game.name()).collect();
        let help = match crate::text::closest(name, &names) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("the games are {}", names.join(", ")),
        };
        format!("no game is called {name:?}; {help}")
    })
}
