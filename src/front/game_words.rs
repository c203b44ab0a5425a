//! The words after `play`, `transcript` and `solve`: a game, its options, and answers.

use std::ffi::OsString;

use super::failure::Failure;
use crate::games::{self, Game, Options};
use crate::session::Session;

/// A game's options depend on the game, and an answer can look like anything, so clap only
/// collects these words.
#[derive(clap::Args)]
#[command(after_help = "Put --help after a game's name for its rules and options.")]
pub(crate) struct GameWords {
    /// The game's name, then its options and any answers
    #[arg(
        value_name = "GAME",
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    words: Vec<OsString>,
}

impl GameWords {
    pub(crate) fn words(&self) -> Vec<String> {
        let lossy = |word: &OsString| word.to_string_lossy().into_owned();
        self.words.iter().map(lossy).collect()
    }

    pub(crate) fn asks_for_help(&self) -> bool {
        self.words.get(1).is_some_and(|word| word == "--help")
    }

    /// The named game, with the answers already given.
    pub(crate) fn session<'game>(
        &self,
        known: &[&'game dyn Game],
    ) -> Result<Session<'game>, Failure> {
        let words = self.words();
        let game = games::find(known, &words[0]).map_err(Failure::Usage)?;
        let (options, answers) =
            Options::separate(games::offer(game), &words[1..]).map_err(Failure::usage)?;
        Ok(Session::new(game, options, answers))
    }
}
