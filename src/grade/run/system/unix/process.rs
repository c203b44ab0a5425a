//! A running program on Unix: its terminal, its supervisor, and a monitor of what it is doing.

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::terminal::{Terminal, readable};
use crate::grade::run::limits::{Limit, Limits, State, Usage};
use crate::grade::run::system::interface::{Process, ProcessEvents};
use crate::grade::run::waiting::ThreadActivity;

/// How a program ended, and what it used together with all the processes that it started.
pub(crate) struct ExitReport {
    /// As `waitpid` gives it.
    pub wait_status: u64,
    pub cpu_microseconds: u64,
    pub peak_bytes: u64,
}

/// The process that is a program's parent, and reports on it when it has ended.
pub(crate) trait Supervisor: Send {
    /// A file that becomes readable once the program has ended.
    fn report(&self) -> BorrowedFd<'_>;

    /// Ends the program and all that it started. Only the first call returns a report, and not even
    /// that if an unconfined program has killed its supervisor.
    fn stop(&mut self) -> Option<ExitReport>;
}

/// A view of all that runs under one supervisor. The methods are those of [`Process`].
pub(crate) trait ProcessMonitor: Send {
    fn combined_activity(&mut self, is_decisive: &dyn Fn(ThreadActivity) -> bool)
    -> ThreadActivity;

    fn usage(&mut self) -> Usage;

    /// Notes that the program has printed, so whatever it was seen doing is out of date.
    fn has_printed(&mut self) {}
}

/// A [`Process`] on a pseudo-terminal. Each kind of Unix supplies its own monitor.
pub(crate) struct OnTerminal<S: Supervisor, M: ProcessMonitor> {
    // Some systems hold back a session's last exit until its terminal is drained or closed, so the
    // terminal is dropped before the supervisor is waited for.
    pub terminal: Terminal,
    pub supervisor: S,
    pub monitor: M,
}

impl<S: Supervisor, M: ProcessMonitor> Process for OnTerminal<S, M> {
    fn wait_for_events(&self, longest: Duration) -> ProcessEvents {
        let files = [self.terminal.ours.as_fd(), self.supervisor.report()];
        let [has_output, has_ended] = readable(files, longest);
        ProcessEvents {
            has_output,
            has_ended,
        }
    }

    fn read(&mut self, output: &mut Vec<u8>, most: u64) {
        self.terminal.read(output, most);
        self.monitor.has_printed();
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

    fn combined_activity(
        &mut self,
        is_decisive: &dyn Fn(ThreadActivity) -> bool,
    ) -> ThreadActivity {
        let mut activity = self.monitor.combined_activity(is_decisive);
        // A program that wants single keys often checks for one between naps.
        activity.perhaps_reading |= !activity.reading && !activity.running && self.is_raw();
        activity
    }

    fn usage(&mut self) -> Usage {
        self.monitor.usage()
    }

    fn end(&mut self, limits: &Limits) -> (State, Usage) {
        let Some(report) = self.supervisor.stop() else {
            return (State::Signalled(libc::SIGKILL), Usage::default());
        };
        let status = ExitStatus::from_raw(report.wait_status as i32);
        let state = match status.signal() {
            Some(libc::SIGXCPU) => State::Stopped(Limit::Cpu(limits.cpu)),
            Some(libc::SIGXFSZ) => State::Stopped(Limit::FileSize(limits.file_bytes)),
            Some(signal) => State::Signalled(signal),
            None => State::Exited(status.code().unwrap_or(1)),
        };
        let usage = Usage {
            cpu: Duration::from_micros(report.cpu_microseconds),
            resident_bytes: report.peak_bytes,
            ..Usage::default()
        };
        (state, usage)
    }

    fn stop(&mut self) {
        self.supervisor.stop();
    }
}

impl<S: Supervisor, M: ProcessMonitor> Drop for OnTerminal<S, M> {
    fn drop(&mut self) {
        self.supervisor.stop();
    }
}
