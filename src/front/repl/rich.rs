//! The console on a terminal: the dialogue, with notes, colour, commands and the window.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::editor::{CURSOR_UP, Editor, Keys};
use super::paint::Paint;
use super::remote::Remote;
use super::{Command, help, tty};
use crate::console::{Console, Entry, Hint, Question, Stop, View, tidy_answer};
use crate::front::window::Window;
use crate::games::Game;
use crate::session::Session;
use crate::text::printable;

/// Cursor home, erase the screen, erase the scrollback.
const CLEAR_EVERYTHING: &str = "\x1b[H\x1b[2J\x1b[3J";

const ERASE_LINE: &str = "\r\x1b[2K";

/// How long the window shows a move before the computer replies to it.
const MOMENT: Duration = Duration::from_millis(800);

pub(super) struct Rich<'a> {
    games: &'a [&'a dyn Game],
    editor: Editor<'a>,
    paint: Paint<'a>,
    /// The later answers of a turn that was typed on one line.
    typed_ahead: VecDeque<String>,
    /// The command that interrupted the game.
    command: Option<Command>,
    /// The game, and whether it was started with a window.
    playing: Option<(&'a dyn Game, bool)>,
    window: Option<Window>,
    remote: Remote,
    /// When the window drew the last board, if it did.
    drawn_at: Option<Instant>,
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
            remote: Remote::default(),
            drawn_at: None,
            may_open_window: false,
            dialogue_has_board: false,
        })
    }

    pub(super) fn enter_game(&mut self, session: &Session<'a>) {
        let wants_window = !session.options.has("no-window");
        // An undo or a restart leaves the window as it is, open or closed.
        let before = self.playing.replace((session.game, wants_window));
        if before.map(|(game, wanted)| (game.name(), wanted))
            != Some((session.game.name(), wants_window))
        {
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

    /// Prints a menu or a page of help.
    pub(super) fn page(&mut self, text: &str) -> Result<(), Stop> {
        self.say(&help::fitted(text, 0))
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

    /// Drops any answers that are left over, so that they are not taken for commands. Then keeps
    /// the window open until a key is pressed, in it or in the terminal. Returns the command that
    /// the key gives, if it is one of the window's own.
    pub(super) fn finish_game(&mut self) -> Result<Option<Command>, Stop> {
        self.editor.discard_typed_ahead(self.games)?;
        let Some(window) = self
            .window
            .as_ref()
            .filter(|window| window.await_dismissal())
        else {
            return Ok(None);
        };
        let note = self
            .paint
            .note("press any key to close the window, or just type on");
        tty::wait_for_key(&note, &|| window.was_dismissed())?;
        Ok((window.take_command()).and_then(|line| Command::parse(&line, self.games).ok()))
    }

    /// Reads an answer, dealing with any commands that come before it. If the line held a whole
    /// turn, its later answers are kept for the next questions.
    fn read_answer(&mut self, question: &Question) -> Result<String, Stop> {
        let mut warned_of = None;
        loop {
            let (line, is_clicked) = self.read_line(question)?;
            let last_warned_of = warned_of.take();
            if is_command(&line, question) {
                match Command::parse(&line, self.games) {
                    Ok(Command::Hint) => self.give_hint(question)?,
                    Ok(command) => {
                        self.command = Some(command);
                        return Err(Stop::Interrupted);
                    }
                    Err(message) => self.note(&message)?,
                }
                continue;
            }
            let line = tidy_answer(&line);
            let parts = question.shorthand.and_then(|split| split(&line));
            self.typed_ahead = parts.unwrap_or_default().into();
            let answer = (self.typed_ahead.pop_front()).map_or(line, |first| tidy_answer(&first));

            let warning = question.warning.as_ref().and_then(|warn| warn(&answer));
            match warning.filter(|_| last_warned_of.as_ref() != Some(&answer)) {
                None => return Ok(answer),
                Some(warning) if is_clicked => {
                    self.draw_advice(&warning);
                    self.note(&format!("{}; choose it again to do that", warning.text()))?;
                    warned_of = Some(answer);
                }
                // Typed answers may be pasted ahead, so each must go to its own question.
                Some(warning) => {
                    self.note(&format!("{}; :undo takes it back", warning.text()))?;
                    return Ok(answer);
                }
            }
        }
    }

    /// Reads one line from the keyboard or the window, and says whether it was the window.
    fn read_line(&mut self, question: &Question) -> Result<(String, bool), Stop> {
        let keys = match question.entry {
            Entry::AnyKey { .. } => Keys::AnyOne,
            _ if question.is_secret => Keys::Secret,
            _ => Keys::Normal,
        };
        self.remote.listen();
        let mut prompt = printable(question.text());
        // rustyline would put an empty line after a prompt that ends in a newline.
        if question.entry == Entry::NextLine {
            self.say(&std::mem::take(&mut prompt))?;
        }
        let painted = self.paint.dialogue(&prompt);
        let prompt = (prompt, painted);
        match (
            self.editor.read(&prompt, keys, Some(question.answers())),
            self.remote.take(),
        ) {
            (Err(Stop::Interrupted), Some(clicked)) => {
                let shown = if question.is_secret { "*" } else { &clicked };
                writeln!(
                    io::stdout(),
                    "{CURSOR_UP}{ERASE_LINE}{}{}",
                    prompt.1,
                    printable(shown)
                )?;
                Ok((clicked, true))
            }
            (typed, _) => Ok((typed?, false)),
        }
    }

    fn give_hint(&mut self, question: &Question) -> Result<(), Stop> {
        let Some(hint) = question.hint() else {
            return self.note("there is no hint for this question");
        };
        self.draw_advice(&hint);
        self.note(hint.text())
    }

    fn draw_advice(&mut self, advice: &Hint) {
        if let (Some(window), Some(view)) = (&mut self.window, &advice.view) {
            window.draw(view);
        }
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
        let remote = self.remote.clone();
        match Window::open(picture, move |answer| remote.answer(answer), on_close) {
            Some(window) => self.window = Some(window),
            None => self.note("no window can be opened here, so the board is shown as text")?,
        }
        if self.window.is_some() && !picture.buttons.is_empty() {
            self.note("click in the window to move, or type here")?;
        }
        Ok(())
    }
}

/// Whether a line that was given at this question is a command, with its colon or without.
fn is_command(line: &str, question: &Question) -> bool {
    let (answer, offered) = (tidy_answer(line), question.answers());
    // Where a game lists no answers, any word may be one.
    let may_be_answer =
        offered.is_empty() || offered.iter().any(|offer| tidy_answer(offer) == answer);
    line.trim_start().starts_with(':') || (!may_be_answer && Command::is_meant_by(&answer))
}

impl Console for Rich<'_> {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        let annotated = self.playing.and_then(|(game, _)| game.annotated(text));
        let text = annotated.as_deref().unwrap_or(text);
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
        self.read_answer(question)
    }

    fn clear(&mut self) -> Result<(), Stop> {
        Ok(write!(io::stdout(), "{CLEAR_EVERYTHING}").and_then(|()| io::stdout().flush())?)
    }

    fn show(&mut self, view: &View) -> Result<(), Stop> {
        if self.may_open_window {
            self.open_window(view)?;
        }
        let is_drawn = self.window.as_mut().is_some_and(|window| window.draw(view));
        self.drawn_at = is_drawn.then(Instant::now);
        if is_drawn || self.dialogue_has_board {
            return Ok(());
        }
        self.say(view.text())
    }

    fn refuse(&mut self, reason: &str) -> Result<(), Stop> {
        self.typed_ahead.clear();
        self.note(reason)
    }

    /// Printed boards stay in view, but the window's would be gone at once.
    fn choose(&mut self, _: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        let chosen = think();
        if let Some(drawn_at) = self.drawn_at.take() {
            tty::holding_keys(|| std::thread::sleep(MOMENT.saturating_sub(drawn_at.elapsed())))?;
        }
        Ok(chosen)
    }
}
