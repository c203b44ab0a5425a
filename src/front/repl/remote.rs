//! An answer that comes from the window while the line editor is waiting for the keyboard.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::tty;

#[derive(Clone, Default)]
pub(super) struct Remote(Arc<Mutex<State>>);

#[derive(Default, PartialEq)]
enum State {
    /// No question is waiting, so a click is dropped and cannot become a move made blind.
    #[default]
    Deaf,
    Listening,
    Answered(String),
}

impl Remote {
    pub(super) fn listen(&self) {
        *self.state() = State::Listening;
    }

    /// Stops listening, and returns any answer that came.
    pub(super) fn take(&self) -> Option<String> {
        match std::mem::take(&mut *self.state()) {
            State::Answered(answer) => Some(answer),
            _ => None,
        }
    }

    /// Called on the window's thread. Returns when the answer has been taken.
    pub(super) fn answer(&self, answer: &str) {
        let mut state = self.state();
        if *state == State::Listening {
            *state = State::Answered(answer.to_owned());
        }
        // The editor may not have started yet, so it can take more than one try. Holding the lock
        // keeps an interruption from reaching the next line instead.
        while matches!(*state, State::Answered(_)) && tty::interrupt_editor() {
            drop(state);
            std::thread::sleep(Duration::from_millis(10));
            state = self.state();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
