//! The rich REPL's loop: obey a command, then play on until the next one.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::command::with_full_options;
use super::rich::Rich;
use super::{Command, help, new_game};
use crate::console::Stop;
use crate::front::failure::{Failure, Outcome};
use crate::games::{self, Game};
use crate::session::{Recap, Review, Session};
use crate::text::shell_line;

pub(super) struct Lobby<'a> {
    games: &'a [&'a dyn Game],
    console: Rich<'a>,
    /// The last game. It is kept after it ends or is left, to be saved, undone or resumed.
    session: Option<Session<'a>>,
    /// The words after `play` that `:restart` repeats.
    rematch: Vec<String>,
    /// The unfinished games that others have replaced, latest last, each with its `rematch`.
    set_aside: Vec<(Session<'a>, Vec<String>)>,
    /// Whether to go back to the game, and how much of it to print again.
    next: Option<Recap>,
    /// Whether the program ends with the game, so that no prompt follows it.
    is_single_game: bool,
}

impl<'a> Lobby<'a> {
    pub(super) fn new(games: &'a [&'a dyn Game]) -> io::Result<Self> {
        Ok(Lobby {
            games,
            console: Rich::new(games)?,
            session: None,
            rematch: Vec::new(),
            set_aside: Vec::new(),
            next: None,
            is_single_game: false,
        })
    }

    pub(super) fn open(mut self) -> Outcome {
        self.console.heading("PARLOUR")?;
        self.console.page(&help::menu(self.games))?;
        self.take_commands()
    }

    pub(super) fn open_at_review(mut self, file: PathBuf) -> Outcome {
        self.obey(Command::Review(Some(file)))?;
        self.take_commands()
    }

    fn take_commands(mut self) -> Outcome {
        loop {
            match self.console.read_command()? {
                Command::Quit => return Ok(ExitCode::SUCCESS),
                command => self.obey_or_explain(command)?,
            }
            if self.next.is_some() {
                let note = match self.play_on()? {
                    Ending::Finished => "restart plays again, list shows the menu, quit leaves",
                    Ending::Left => "resume goes back to the game, save FILE keeps it, quit leaves",
                };
                self.console.note(note)?;
            }
        }
    }

    pub(super) fn play_one(mut self, command: Command) -> Outcome {
        self.is_single_game = true;
        self.obey(command)?;
        self.play_on()?;
        Ok(ExitCode::SUCCESS)
    }

    /// Plays until the game ends or the player leaves it, obeying commands on the way.
    fn play_on(&mut self) -> Result<Ending, Failure> {
        while let (Some(recap), Some(session)) = (self.next, &mut self.session) {
            self.next = Some(Recap::Nothing);
            match session.resume(&mut self.console, recap) {
                Ok(()) => {
                    self.next = None;
                    self.say_last_words()?;
                    if let Some(command) = self.console.finish_game()? {
                        self.obey_or_explain(command)?;
                    }
                    if self.next.is_none() {
                        self.console.leave_game();
                        return Ok(Ending::Finished);
                    }
                }
                Err(Stop::Interrupted) => match self.console.take_command() {
                    Command::Quit => self.next = None,
                    command => self.obey_or_explain(command)?,
                },
                Err(stop) => return Err(stop.into()),
            }
        }
        self.console.leave_game();
        Ok(Ending::Left)
    }

    /// What follows a game's own ending: the offer of a review, if it has one.
    fn say_last_words(&mut self) -> Result<(), Failure> {
        // A position is set up to see a rule at work, and no prompt is left to ask `:why` at.
        if self.is_single_game && self.session()?.options.has("from") {
            self.obey_or_explain(Command::Why)?;
        }
        if !self.session()?.has_review() {
            return Ok(());
        }
        if !self.is_single_game {
            self.console
                .note("type review to see what each of your moves changed")?;
        } else if let Ok(file) = save_temporarily(self.session()?) {
            let command = shell_line(["parlour", "review", &file.to_string_lossy()]);
            self.console
                .note(&format!("to see what each move changed: {command}"))?;
        }
        Ok(())
    }

    fn show_review(&mut self, review: &Review) -> Result<(), Failure> {
        self.console.page(&review.text())?;
        let colon = if self.next.is_some() { ":" } else { "" };
        let note = match review.turning_point() {
            Some(_) => {
                format!("{colon}retry plays on from there, and {colon}retry N from before move N")
            }
            None => format!("{colon}retry N plays on from before move N"),
        };
        Ok(self.console.note(&note)?)
    }

    /// A command that cannot be obeyed leaves everything as it was.
    fn obey_or_explain(&mut self, command: Command) -> Result<(), Failure> {
        match self.obey(command) {
            Err(Failure::Usage(message)) => Ok(self.console.note(&message)?),
            done => done,
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), Failure> {
        match command {
            Command::Play(words) => {
                let words = with_full_options(words, self.games);
                let session = new_game(self.games, &words).map_err(Failure::Usage)?;
                self.begin(session, words)?;
            }
            Command::Load(file) => {
                let session = Session::load(&file, self.games)?;
                let rematch = session.rematch();
                self.begin(session, rematch)?;
            }
            Command::Restart => {
                self.session()?;
                self.obey(Command::Play(self.rematch.clone()))?;
            }
            Command::Resume => {
                // A game that was only left is the one to go back to.
                let was_left = !self.session()?.is_over && self.next.is_none();
                if !was_left && let Some((session, rematch)) = self.set_aside.pop() {
                    self.change_to(session, rematch)?;
                }
                self.rejoin(Recap::WholeScreen);
            }
            Command::Undo => {
                if !self.session()?.undo() {
                    return Err(Failure::usage("there is no turn to take back"));
                }
                self.console.note("took back your last turn")?;
                self.rejoin(Recap::LastReply);
            }
            Command::Redo => {
                if !self.session()?.redo() {
                    return Err(Failure::usage("there is no turn to play again"));
                }
                self.console.note("played that turn again")?;
                self.rejoin(Recap::LastReply);
            }
            Command::Save(file) => {
                let name = file.display();
                (self.session()?.save(&file))
                    .map_err(|error| Failure::Usage(format!("cannot save to {name}: {error}")))?;
                self.console.note(&format!("saved to {name}"))?;
            }
            Command::Why => match self.session()?.reasons.join("\n").as_str() {
                "" => return Err(Failure::usage("there is no move to explain yet")),
                reasons => self.console.note(reasons)?,
            },
            Command::Review(None) => {
                let review = self.session()?.review().map_err(Failure::Usage)?;
                self.show_review(&review)?;
            }
            Command::Review(Some(_)) if self.next.is_some() => {
                return Err(Failure::usage(
                    "to review a saved game, :quit this one first",
                ));
            }
            Command::Review(Some(file)) => {
                let mut session = Session::load(&file, self.games)?;
                let review = session.review().map_err(Failure::Usage)?;
                let rematch = session.rematch();
                self.change_to(session, rematch)?;
                self.show_review(&review)?;
            }
            Command::Retry(number) => {
                let number = self.session()?.retry(number).map_err(Failure::Usage)?;
                let note = format!("back to before move {number}; :hint suggests a move");
                self.console.note(&note)?;
                self.rejoin(Recap::LastReply);
            }
            Command::Position => {
                let position = self.session()?.position().map_err(Failure::usage)?;
                self.console.note(&format!("--from {position:?}"))?;
            }
            Command::Rules(name) => {
                let game = match name {
                    Some(name) => games::find(self.games, &name).map_err(Failure::Usage)?,
                    None => self.session()?.game,
                };
                self.console.page(&help::rules(game))?;
            }
            Command::Hint => return Err(Failure::usage("a hint needs a game in progress")),
            Command::List => self.console.page(&help::menu(self.games))?,
            Command::Help => self.console.page(help::COMMANDS)?,
            Command::Quit => {}
        }
        Ok(())
    }

    fn begin(&mut self, session: Session<'a>, rematch: Vec<String>) -> Result<(), Failure> {
        self.change_to(session, rematch)?;
        self.console
            .note(":help lists the commands, such as :hint and :undo")?;
        self.rejoin(Recap::WholeScreen);
        Ok(())
    }

    fn change_to(&mut self, session: Session<'a>, rematch: Vec<String>) -> Result<(), Failure> {
        let old_rematch = std::mem::replace(&mut self.rematch, rematch);
        if let Some(old) = self.session.replace(session).filter(Session::is_under_way) {
            let name = old.game.name();
            let note =
                format!("your unfinished game of {name} is set aside; :resume goes back to it");
            self.console.note(&note)?;
            self.set_aside.push((old, old_rematch));
        }
        Ok(())
    }

    fn rejoin(&mut self, recap: Recap) {
        if let Some(session) = &self.session {
            self.console.enter_game(session);
            self.next = Some(recap);
        }
    }

    fn session(&mut self) -> Result<&mut Session<'a>, Failure> {
        let none = || Failure::usage("no game has been started; list shows them");
        self.session.as_mut().ok_or_else(none)
    }
}

/// Saves a game that would otherwise end with the program, so that it can still be reviewed.
fn save_temporarily(session: &Session) -> io::Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    let file = builder
        .prefix("parlour-")
        .suffix(".md")
        .tempfile()?
        .into_temp_path();
    session.save(&file)?;
    Ok(file.keep()?)
}

enum Ending {
    Finished,
    Left,
}
