//! `parlour list`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::front::failure::Outcome;
use crate::front::repl::help;
use crate::games::Game;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Also show each game's options
    #[arg(long)]
    options: bool,
}

pub(super) fn run(arguments: &Arguments, games: &[&dyn Game]) -> Outcome {
    writeln!(io::stdout(), "{}", help::list(games, arguments.options))?;
    Ok(ExitCode::SUCCESS)
}
