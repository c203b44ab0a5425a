//! One module for each command.

mod as_typed;
mod check;
mod flags;
mod grade;
mod handout;
mod help;
mod list;
mod new;
mod program;
mod record;
mod refresh;
mod solve;
mod transcript;
mod watch;

use std::path::PathBuf;

use super::failure::Outcome;
use super::game_words::GameWords;
use super::{repl, window};
use crate::games::Game;

// `--help` lists these in order: playing first, then checking, and then the rarer commands.
#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play one game
    #[command(override_usage = "parlour play GAME [OPTIONS]")]
    Play(GameWords),
    /// Name the games
    List(list::Arguments),
    /// Carry on with a saved game
    Load {
        /// A file written by :save
        file: PathBuf,
    },
    /// Show what each move of a saved game changed, and play on from its turning point
    Review {
        /// A file written by :save
        save: PathBuf,
    },
    /// Write the starter files for an assignment
    New(new::Arguments),
    /// Check one program against a suite of test cases
    Check(check::Arguments),
    /// Mark a whole class
    Grade(grade::Arguments),
    /// Run a program by hand, and add the dialogue to a suite as a new case
    Record(record::Arguments),
    /// Rewrite a suite's expected output from a solution
    Refresh(refresh::Arguments),
    /// Write the students' copy of a suite, without its hidden cases
    Handout(handout::Arguments),
    /// Print the transcript of a game with these answers
    #[command(override_usage = "parlour transcript GAME [OPTIONS] [ANSWER]...")]
    Transcript(GameWords),
    /// Analyse the position that these answers reach
    #[command(override_usage = "parlour solve GAME [OPTIONS] [ANSWER]...")]
    Solve(GameWords),
    #[command(name = window::COMMAND, hide = true)]
    Window(window::Frame),
}

pub(super) fn run(command: Option<Command>, games: &[&dyn Game]) -> Outcome {
    match command {
        Some(Command::Play(words) | Command::Transcript(words) | Command::Solve(words))
            if words.asks_for_help() =>
        {
            list::describe(&words.words()[0], games)
        }
        None => repl::open(games),
        Some(Command::List(arguments)) => list::run(&arguments, games),
        Some(Command::Play(words)) => repl::play_one(games, repl::Command::Play(words.words())),
        Some(Command::Load { file }) => repl::play_one(games, repl::Command::Load(file)),
        Some(Command::Review { save }) => repl::review(games, save),
        Some(Command::Transcript(words)) => transcript::run(&words, games),
        Some(Command::Solve(words)) => solve::run(&words, games),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Check(mut arguments)) => check::run(&mut arguments),
        Some(Command::Record(arguments)) => record::run(&arguments),
        Some(Command::Refresh(arguments)) => refresh::run(&arguments),
        Some(Command::Handout(arguments)) => handout::run(&arguments),
        Some(Command::Grade(arguments)) => grade::run(&arguments),
        Some(Command::Window(frame)) => window::serve(&frame),
    }
}
