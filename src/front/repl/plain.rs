//! The REPL on a pipe or a dumb terminal.

use std::io::{self, IsTerminal, StdinLock, Stdout, Write};
use std::path::Path;
use std::process::ExitCode;

use super::{Command, help, new_game};
use crate::console::{Console, Plain, Stop};
use crate::front::failure::{Failure, Outcome};
use crate::games::{self, Game};
use crate::session::{Recap, Session};

type Pipe = Plain<StdinLock<'static>, Stdout>;

pub(super) fn open(games: &[&dyn Game]) -> Outcome {
    let mut console = Plain::new(io::stdin().lock(), io::stdout());
    // A person needs a prompt, and a second try. A script needs neither.
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        writeln!(io::stderr(), "{}", help::fitted(&help::menu(games), 0))?;
    }
    loop {
        if is_typed {
            write!(io::stderr(), "parlour> ")?;
        }
        let line = match console.read_line() {
            Err(Stop::EndOfInput) => return Ok(ExitCode::SUCCESS),
            line => line?,
        };
        let done = match Command::parse(&line, games) {
            _ if line.trim().is_empty() => Ok(()),
            Ok(Command::Quit) => return Ok(ExitCode::SUCCESS),
            Ok(command) => obey(command, games, &mut console),
            Err(message) => Err(Failure::Usage(message)),
        };
        match done {
            Err(mistake @ Failure::Usage(_)) if is_typed => _ = mistake.report(),
            done => done?,
        }
    }
}

pub(super) fn play_one(games: &[&dyn Game], command: Command) -> Outcome {
    obey(
        command,
        games,
        &mut Plain::new(io::stdin().lock(), io::stdout()),
    )?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn review(games: &[&dyn Game], file: &Path) -> Outcome {
    let review = Session::load(file, games)?
        .review()
        .map_err(Failure::Usage)?;
    writeln!(io::stdout(), "{}", review.text())?;
    Ok(ExitCode::SUCCESS)
}

fn obey(command: Command, known: &[&dyn Game], console: &mut Pipe) -> Result<(), Failure> {
    match command {
        Command::Play(words) => {
            let session = new_game(known, &words).map_err(Failure::Usage)?;
            // Nothing can be undone or saved here, so nothing is recorded.
            session.game.play(&session.options, console)?;
        }
        Command::Load(file) => Session::load(&file, known)?.resume(console, Recap::WholeScreen)?,
        Command::List => console.say(&help::list(known, false))?,
        Command::Help => console.say(help::COMMANDS)?,
        Command::Rules(Some(name)) => {
            let game = games::find(known, &name).map_err(Failure::Usage)?;
            console.say(&help::rules(game))?;
        }
        _ => return Err(Failure::usage("that command works only on a terminal")),
    }
    Ok(())
}
