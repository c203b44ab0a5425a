//! `parlour play`.

use std::io;
use std::process::ExitCode;

use crate::console::Plain;
use crate::front::failure::{Failure, Outcome};
use crate::front::game_words::GameWords;
use crate::games::{self, Game, Options};

pub(super) fn run(words: &GameWords, known: &[&dyn Game]) -> Outcome {
    let words = words.words();
    let game = games::find(known, &words[0]).map_err(Failure::Usage)?;
    let mut options = Options::parse(game, &words[1..]).map_err(Failure::usage)?;
    options.seed = options.seed.or(getrandom::u64().ok());
    game.play(&options, &mut Plain::new(io::stdin().lock(), io::stdout()))?;
    Ok(ExitCode::SUCCESS)
}
