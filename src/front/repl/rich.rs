//! The console on a terminal: the dialogue, with notes, colour, commands and the window.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::editor::{Editor, Keys};
use super::paint::Paint;
use super::{Command, tty};
use crate::console::{Console, Entry, Question, Stop, View, tidy_answer};
use crate::front::window::Window;
use crate::games::Game;
use crate::session::Session;
use crate::text::printable;

/// Cursor home, erase the screen, erase the scrollback.
const CLEAR_EVERYTHING: &str = "\x1b[H\x1b[2J\x1b[3J";

pub(super) struct Rich<'a> {
    games: &'a [&'a dyn Game],
    editor: Editor<'a>,
    paint: Paint<'a>,
    /// The later answers of a turn that was typed on one line.
    typed_ahead: VecDeque<String>,
    /// The command that interrupted the game.
    command: Option<Command>,
    /// The game's name, and whether it was started with a window.
    playing: Option<(&'a str, bool)>,
    window: Option<Window>,
    may_open_window: bool,
    /// With `--board`, the dialogue prints the board itself.
    dialogue_has_board: bool,
}

impl<'a> Rich<'a> {
    pub(super) fn new(games: &'a [&'a dyn Game]) -> io::Result<Self> {
        tty::restore_on_signals()?;
        Ok(Rich {
            games,
            editor: Editor::new(games)?,
            paint: Paint::new(),
            typed_ahead: VecDeque::new(),
            command: None,
            playing: None,
            window: None,
            may_open_window: false,
            dialogue_has_board: false,
        })
    }

    pub(super) fn enter_game(&mut self, session: &Session<'a>) {
        let wants_window = !session.options.has("no-window");
        // An undo or a restart leaves the window as it is, open or closed.
        if self.playing.replace((session.game.name(), wants_window)) != self.playing {
            self.window = None;
            self.may_open_window = wants_window;
        }
        self.paint.words = session.game.colours();
        self.dialogue_has_board = session.options.has("board");
        self.typed_ahead.clear();
    }

    pub(super) fn leave_game(&mut self) {
        self.playing = None;
        self.paint.words = &[];
        self.window = None;
    }

    /// Prints something that is not part of the dialogue.
    pub(super) fn note(&mut self, text: &str) -> Result<(), Stop> {
        Ok(writeln!(
            io::stdout(),
            "{}",
            self.paint.note(&printable(text))
        )?)
    }

    pub(super) fn heading(&mut self, text: &str) -> Result<(), Stop> {
        Ok(writeln!(io::stdout(), "{}", self.paint.bold(text))?)
    }

    /// Reads a command at the top level, where Ctrl-D means quit.
    pub(super) fn read_command(&mut self) -> Result<Command, Stop> {
        let prompt = ("parlour> ".to_owned(), self.paint.bold("parlour> "));
        loop {
            let parsed = match self.editor.read(&prompt, Keys::Normal, None) {
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => Command::parse(&line, self.games),
                Err(Stop::Interrupted) => Err("type quit, or press Ctrl-D, to leave".to_owned()),
                Err(Stop::EndOfInput) => Ok(Command::Quit),
                Err(stop) => return Err(stop),
            };
            match parsed {
                Ok(command) => return Ok(command),
                Err(message) => self.note(&message)?,
            }
        }
    }

    /// What the player interrupted the game for. Ctrl-C is `:quit`.
    pub(super) fn take_command(&mut self) -> Command {
        self.command.take().unwrap_or(Command::Quit)
    }

    /// Keeps the window open until a key is pressed, in it or in the terminal.
    pub(super) fn linger_on_result(&mut self) -> Result<(), Stop> {
        let Some(window) = self
            .window
            .as_ref()
            .filter(|window| window.await_dismissal())
        else {
            return Ok(());
        };
        let note = self.paint.note("press any key to close the window");
        Ok(tty::wait_for_key(&note, &|| window.was_dismissed())?)
    }

    /// Reads a line that is an answer, dealing with any commands that come before it.
    fn read_answer(&mut self, question: &Question) -> Result<String, Stop> {
        let keys = match question.entry {
            Entry::AnyKey => Keys::AnyOne,
            _ if question.is_secret => Keys::Secret,
            _ => Keys::Normal,
        };
        loop {
            let mut prompt = printable(question.text());
            // rustyline would put an empty line after a prompt that ends in a newline.
            if question.entry == Entry::NextLine {
                self.say(&std::mem::take(&mut prompt))?;
            }
            let painted = self.paint.dialogue(&prompt);
            let line = self
                .editor
                .read(&(prompt, painted), keys, Some(question.answers()))?;
            if !line.trim_start().starts_with(':') {
                return Ok(tidy_answer(&line));
            }
            match Command::parse(&line, self.games) {
                Ok(Command::Hint) => self.give_hint(question)?,
                Ok(command) => {
                    self.command = Some(command);
                    return Err(Stop::Interrupted);
                }
                Err(message) => self.note(&message)?,
            }
        }
    }

    fn give_hint(&mut self, question: &Question) -> Result<(), Stop> {
        let Some(hint) = question.hint() else {
            return self.note("there is no hint for this question");
        };
        if let (Some(window), Some(view)) = (&mut self.window, &hint.view) {
            window.draw(view);
        }
        self.note(hint.text())
    }

    fn open_window(&mut self, view: &View) -> Result<(), Stop> {
        let Some(picture) = &view.picture else {
            return Ok(());
        };
        self.may_open_window = false;
        let mut print = self.editor.printer()?;
        let note = self
            .paint
            .note("the window has closed, so here is the board");
        let on_close = move |board: &str| print(format!("{note}\n{board}\n"));
        match Window::open(picture, on_close) {
            Some(window) => self.window = Some(window),
            None => self.note("no window can be opened here, so the board is shown as text")?,
        }
        Ok(())
    }
}

impl Console for Rich<'_> {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        Ok(writeln!(
            io::stdout(),
            "{}",
            self.paint.dialogue(&printable(text))
        )?)
    }

    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        if let Some(answer) = question.foregone {
            return Ok(answer.to_owned());
        }
        if let Some(answer) = self.typed_ahead.pop_front() {
            self.say(&question.with_answer(&answer))?;
            return Ok(tidy_answer(&answer));
        }
        let line = self.read_answer(question)?;
        let parts = question.shorthand.and_then(|split| split(&line));
        self.typed_ahead = parts.unwrap_or_default().into();
        Ok(self
            .typed_ahead
            .pop_front()
            .map_or(line, |first| tidy_answer(&first)))
    }

    fn clear(&mut self) -> Result<(), Stop> {
        Ok(write!(io::stdout(), "{CLEAR_EVERYTHING}").and_then(|()| io::stdout().flush())?)
    }

    fn show(&mut self, view: &View) -> Result<(), Stop> {
        if self.may_open_window {
            self.open_window(view)?;
        }
        let is_drawn = self.window.as_mut().is_some_and(|window| window.draw(view));
        if is_drawn || self.dialogue_has_board {
            return Ok(());
        }
        self.say(view.text())
    }

    fn refuse(&mut self, reason: &str) -> Result<(), Stop> {
        self.typed_ahead.clear();
        self.note(reason)
    }
}
