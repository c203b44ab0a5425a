//! rustyline, with the keys that each kind of question allows.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Event, EventContext, EventHandler,
    ExternalPrinter, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::completion::Completion;
use super::tty;
use crate::console::{MAX_ANSWER_BYTES, Stop};
use crate::games::Game;

pub(super) const CURSOR_UP: &str = "\x1b[A";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keys {
    Normal,
    /// Typing and erasing only. Cutting would leave the secret for Ctrl-Y to paste later.
    Secret,
    /// The player has asked to erase a secret line, so it is being thrown away.
    Discarding,
    /// The first key ends the line.
    AnyOne,
}

/// One editor reads every line, secret or not, because it holds whatever was pasted ahead.
pub(super) struct Editor<'a> {
    inner: rustyline::Editor<Completion<'a>, DefaultHistory>,
    keys: KeyFilter,
    /// The printer that another thread has been lent, if any. It outlasts a change of `inner`.
    printer: Option<SharedPrinter>,
}

type SharedPrinter = Arc<Mutex<Box<dyn ExternalPrinter + Send>>>;

impl<'a> Editor<'a> {
    pub(super) fn new(games: &'a [&'a dyn Game]) -> io::Result<Self> {
        // Without bracketed paste, each pasted line is its own answer.
        let config = Config::builder()
            .bracketed_paste(false)
            .keyseq_timeout(Some(100));
        let config = config
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .build();
        let mut inner = rustyline::Editor::with_config(config).map_err(io::Error::other)?;
        inner.set_helper(Some(Completion::new(games)));
        let keys = KeyFilter(Arc::new(Mutex::new(Keys::Normal)));
        inner.bind_sequence(
            Event::Any,
            EventHandler::Conditional(Box::new(keys.clone())),
        );
        Ok(Editor {
            inner,
            keys,
            printer: None,
        })
    }

    /// Throws away whatever has been typed or pasted, but not yet read.
    pub(super) fn discard_typed_ahead(&mut self, games: &'a [&'a dyn Game]) -> io::Result<()> {
        // Only a new editor has an empty buffer.
        let mut old = std::mem::replace(self, Editor::new(games)?);
        std::mem::swap(self.inner.history_mut(), old.inner.history_mut());
        // The window can stay open for another game. It needs a printer on this editor, and not only
        // to print: rustyline notices an interruption from another thread only while it has one.
        if let Some(shared) = old.printer.take() {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = self.new_printer()?;
            self.printer = Some(shared);
        }
        tty::discard_input();
        Ok(())
    }

    /// Reads a line after a (plain, painted) prompt. `answers` is `None` outside a game.
    pub(super) fn read(
        &mut self,
        prompt: &(String, String),
        keys: Keys,
        answers: Option<&[String]>,
    ) -> Result<String, Stop> {
        if let Some(completion) = self.inner.helper_mut() {
            completion.answers = answers.map(<[String]>::to_vec);
        }
        loop {
            self.keys.set(keys);
            match self.inner.readline(prompt) {
                Ok(_) if self.keys.get() == Keys::Discarding => {
                    write!(io::stdout(), "{CURSOR_UP}")?;
                    io::stdout().flush()?;
                }
                Ok(line) => {
                    if keys == Keys::Normal && !line.trim().is_empty() {
                        _ = self.inner.add_history_entry(&line);
                    }
                    return Ok(line);
                }
                Err(ReadlineError::Interrupted) => return Err(Stop::Interrupted),
                Err(ReadlineError::Eof) => return Err(Stop::EndOfInput),
                // Bytes that are not UTF-8 are only a wrong answer.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    return Ok(char::REPLACEMENT_CHARACTER.to_string());
                }
                Err(error) => return Err(io::Error::other(error).into()),
            }
        }
    }

    /// A way for another thread to print above the line that is being edited.
    pub(super) fn printer(&mut self) -> io::Result<impl FnMut(String) + Send + use<>> {
        let shared = Arc::new(Mutex::new(self.new_printer()?));
        self.printer = Some(Arc::clone(&shared));
        Ok(move |text| {
            let mut printer = shared.lock().unwrap_or_else(PoisonError::into_inner);
            _ = printer.print(text);
        })
    }

    fn new_printer(&mut self) -> io::Result<Box<dyn ExternalPrinter + Send>> {
        let printer = self.inner.create_external_printer();
        Ok(Box::new(printer.map_err(io::Error::other)?))
    }
}

#[derive(Clone)]
struct KeyFilter(Arc<Mutex<Keys>>);

impl KeyFilter {
    fn get(&self) -> Keys {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, keys: Keys) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = keys;
    }
}

impl ConditionalEventHandler for KeyFilter {
    /// `None` leaves the key with its usual meaning.
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, line: &EventContext) -> Option<Cmd> {
        use KeyCode::{Backspace, Char, Delete, Enter, Left, Right};
        let KeyEvent(key, held) = *event.get(0)?;
        match (self.get(), key, held) {
            (_, Char('C' | 'D' | 'Z'), Modifiers::CTRL) => None,
            (Keys::AnyOne, _, _) => Some(Cmd::AcceptLine),
            (_, Char(_), Modifiers::NONE) if line.line().len() > MAX_ANSWER_BYTES => {
                Some(Cmd::Noop)
            }
            (Keys::Normal, _, _)
            | (_, Char(_) | Enter | Backspace | Delete | Left | Right, Modifiers::NONE)
            | (_, Char('H' | 'J' | 'M'), Modifiers::CTRL) => None,
            (_, Char('U' | 'W'), Modifiers::CTRL) => {
                self.set(Keys::Discarding);
                Some(Cmd::AcceptLine)
            }
            _ => Some(Cmd::Noop),
        }
    }
}
