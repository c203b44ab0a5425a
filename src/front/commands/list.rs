//! `parlour list`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::front::failure::{Failure, Outcome};
use crate::front::repl::help;
use crate::games::{self, Game};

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

/// Prints one game's rules and options.
pub(super) fn describe(name: &str, games: &[&dyn Game]) -> Outcome {
    let game = games::find(games, name).map_err(Failure::Usage)?;
    writeln!(io::stdout(), "{}", help::rules(game))?;
    Ok(ExitCode::SUCCESS)
}
