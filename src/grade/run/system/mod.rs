//! Processes, terminals and signals on Unix.

#[cfg(target_os = "linux")]
mod confine;
mod keeper;
mod kept;
#[cfg(target_os = "linux")]
mod procfs;
mod signals;
mod spawn;
mod terminal;
#[cfg(target_os = "linux")]
mod warm;
#[cfg(target_os = "linux")]
mod watch;

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(not(target_os = "linux"))]
use super::cold as warm;
#[cfg(not(target_os = "linux"))]
use elsewhere::{self as confine, self as watch};

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};

use super::limits::Usage;
use super::waiting::ThreadActivity;
use super::{Invocation, Limit, Limits, State};
use kept::Kept;
use terminal::{Terminal, readable};
use watch::Watcher;

pub(crate) use confine::confinement_note;
pub(super) use signals::signal;
pub(crate) use signals::{dismiss, on_interrupt};
pub(crate) use warm::{Interpreters, Lease, WarmStart};

pub(crate) const SUPPORTED: bool = true;

/// Opens a file that a program could have swapped for a link or a pipe.
pub(crate) fn open_plain_file(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    match file.metadata()?.is_file() {
        true => Ok(file),
        false => Err(io::Error::other("this is not a file")),
    }
}

/// A program, with its terminal and its keeper.
pub(super) struct Process {
    /// `None` if a warm process is its keeper.
    kept: Option<Kept>,
    terminal: Terminal,
    lease: Option<Lease>,
    watcher: Watcher,
    /// Its standard error, where that is not the terminal.
    errors: Option<File>,
}

impl Process {
    /// Starts it warm if it has a lease, and that works.
    pub(super) fn start(invocation: &Invocation, mut lease: Option<Lease>) -> io::Result<Self> {
        let terminal = Terminal::open()?;
        let errors = (invocation.piped.as_ref().map(|_| tempfile::tempfile())).transpose()?;
        let streams = spawn::streams(invocation.piped.as_deref(), &terminal, errors.as_ref())?;
        let warm = lease
            .as_mut()
            .and_then(|lease| lease.start(invocation, &terminal.path, &streams));
        let (keeper, kept) = match warm {
            Some(keeper) => (keeper, None),
            None => {
                let kept = spawn::spawn(invocation, &terminal.path, streams)?;
                (kept.id(), Some(kept))
            }
        };
        Ok(Process {
            watcher: Watcher::new(keeper, &terminal.path, invocation.detect_waits),
            kept,
            lease,
            terminal,
            errors,
        })
    }

    /// Waits for news. Says whether there is output to read, and whether the program has ended.
    pub(super) fn pause(&self, longest: Duration) -> [bool; 2] {
        let cold = self.kept.as_ref().map(|kept| kept.report.as_fd());
        match cold.or_else(|| self.lease.as_ref()?.report()) {
            Some(report) => readable([self.terminal.ours.as_fd(), report], longest),
            None => [false, true],
        }
    }

    pub(super) fn read(&self, output: &mut Vec<u8>, most: u64) {
        self.terminal.read(output, most);
    }

    pub(super) fn type_line(&self, text: &str) {
        self.terminal.type_line(text);
    }

    pub(super) fn type_end(&self) {
        self.terminal.type_end();
    }

    /// The last `most` bytes of a standard error that was kept apart, once the program is over.
    pub(super) fn take_errors(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(mut file) = self.errors.take() {
            let start = file.metadata()?.len().saturating_sub(most as u64);
            file.seek(SeekFrom::Start(start))?;
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    pub(super) fn is_raw(&self) -> bool {
        self.terminal.is_raw()
    }

    pub(super) fn unread_bytes(&self) -> u64 {
        self.terminal.unread_bytes()
    }

    /// If what the likeliest thread is doing is `decisive`, the rest are not looked at.
    pub(super) fn look(&mut self, decisive: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity {
        let mut activity = self.watcher.look(decisive);
        // A program that wants single keys often checks for one between naps.
        activity.perhaps_reading |= !activity.reading && !activity.running && self.is_raw();
        activity
    }

    pub(super) fn usage(&self) -> Usage {
        self.watcher.usage()
    }

    /// Ends whatever is still running. Returns how the program ended, and what was used in all.
    pub(super) fn end(&mut self, limits: &Limits) -> (State, Usage) {
        let Some([status, microseconds, peak]) = self.stop() else {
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

    /// Ends the program and all that it started. The first call returns the keeper's report,
    /// unless an unconfined program has killed the keeper.
    pub(super) fn stop(&mut self) -> Option<[u64; 3]> {
        match &mut self.kept {
            Some(kept) => kept.stop(),
            None => self.lease.as_mut()?.stop(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
        // Some systems hold back a session's last exit until its output has been taken.
        #[cfg(not(target_os = "linux"))]
        self.terminal.discard_output();
    }
}
