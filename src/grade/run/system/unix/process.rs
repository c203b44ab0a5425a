//! A program with its terminal, its keeper, and whatever can be seen of it on this system.

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::terminal::{Terminal, readable};
use crate::grade::run::limits::{Limit, Limits, State, Usage};
use crate::grade::run::system::interface::Process;
use crate::grade::run::waiting::ThreadActivity;

/// Our hold on the process that is a program's parent.
pub(crate) trait Keeper: Send {
    /// Can be read once the program has ended.
    fn report(&self) -> BorrowedFd<'_>;

    /// Ends the program and all that it started. The first call returns its wait status, then the
    /// microseconds and peak bytes that were used, unless an unconfined program killed the keeper.
    fn stop(&mut self) -> Option<[u64; 3]>;
}

/// A view of all that runs under one keeper. The methods are those of [`Process`].
pub(crate) trait Watch: Send {
    fn look(&mut self, decisive: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity;

    fn usage(&mut self) -> Usage;

    /// Notes that the program has printed, so whatever it was seen doing is out of date.
    fn has_printed(&mut self) {}
}

pub(crate) struct OnTerminal<K: Keeper, W: Watch> {
    // Some systems hold back a session's last exit until its terminal is drained or closed, so the
    // terminal is dropped before the keeper is waited for.
    pub terminal: Terminal,
    pub keeper: K,
    pub watcher: W,
}

impl<K: Keeper, W: Watch> Process for OnTerminal<K, W> {
    fn pause(&self, longest: Duration) -> [bool; 2] {
        readable([self.terminal.ours.as_fd(), self.keeper.report()], longest)
    }

    fn read(&mut self, output: &mut Vec<u8>, most: u64) {
        self.terminal.read(output, most);
        self.watcher.has_printed();
    }

    fn type_line(&mut self, text: &str) {
        self.terminal.type_line(text);
    }

    fn type_end(&mut self) {
        self.terminal.type_end();
    }

    fn is_raw(&self) -> bool {
        self.terminal.is_raw()
    }

    fn unread_bytes(&self) -> u64 {
        self.terminal.unread_bytes()
    }

    fn look(&mut self, decisive: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity {
        let mut activity = self.watcher.look(decisive);
        // A program that wants single keys often checks for one between naps.
        activity.perhaps_reading |= !activity.reading && !activity.running && self.is_raw();
        activity
    }

    fn usage(&mut self) -> Usage {
        self.watcher.usage()
    }

    fn end(&mut self, limits: &Limits) -> (State, Usage) {
        let Some([status, microseconds, peak]) = self.keeper.stop() else {
            return (State::Signalled(libc::SIGKILL), Usage::default());
        };
        let status = ExitStatus::from_raw(status as i32);
        let state = match status.signal() {
            Some(libc::SIGXCPU) => State::Stopped(Limit::Cpu(limits.cpu)),
            Some(libc::SIGXFSZ) => State::Stopped(Limit::FileSize(limits.file_bytes)),
            Some(signal) => State::Signalled(signal),
            None => State::Exited(status.code().unwrap_or(1)),
        };
        let usage = Usage {
            cpu: Duration::from_micros(microseconds),
            resident_bytes: peak,
            ..Usage::default()
        };
        (state, usage)
    }

    fn stop(&mut self) {
        self.keeper.stop();
    }
}

impl<K: Keeper, W: Watch> Drop for OnTerminal<K, W> {
    fn drop(&mut self) {
        self.keeper.stop();
    }
}
