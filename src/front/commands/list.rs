//! `parlour list`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::front::failure::Outcome;
use crate::games::Game;

#[derive(Default, clap::Args)]
pub(crate) struct Arguments {}

pub(super) fn run(_: &Arguments, games: &[&dyn Game]) -> Outcome {
    for game in games {
        writeln!(io::stdout(), "{:<12} {}", game.name(), game.summary())?;
    }
    Ok(ExitCode::SUCCESS)
}
