//! `parlour transcript`: how trycmd, which cannot type, plays a game.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::front::failure::{Failure, Outcome};
use crate::front::game_words::GameWords;
use crate::games::Game;
use crate::text::shell_line;

pub(super) fn run(words: &GameWords, games: &[&dyn Game]) -> Outcome {
    let record = words.session(games)?.transcribe();
    if !record.unused.is_empty() {
        let unused = shell_line(&record.unused);
        let message = format!("the game ended with answers left over: {unused}");
        return Err(Failure::Usage(message));
    }
    let text = record.dialogue.to_text().map_err(Failure::usage)?;
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
