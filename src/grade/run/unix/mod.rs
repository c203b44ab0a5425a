//! Processes, terminals and signals on Unix.

#[cfg(target_os = "linux")]
mod confine;
mod keeper;
#[cfg(target_os = "linux")]
mod procfs;
mod signals;
mod spawn;
mod terminal;
#[cfg(target_os = "linux")]
mod watch;

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(not(target_os = "linux"))]
use elsewhere::{self as confine, self as watch};

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};

use super::limits::Usage;
use super::waiting::Sight;
use super::{Invocation, Limit, Limits, State};
use crate::grade::interrupt;
use terminal::{Terminal, readable};
use watch::Watcher;

pub(crate) use confine::confinement_note;
pub(super) use signals::signal;
pub(crate) use signals::{dismiss, on_interrupt};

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
    terminal: Terminal,
    /// `None` once everything has ended.
    keeper: Option<Child>,
    report: PipeReader,
    watcher: Watcher,
}

impl Process {
    pub(super) fn start(invocation: &Invocation) -> io::Result<Self> {
        let terminal = Terminal::open()?;
        let (keeper, report) = spawn::spawn(invocation, &terminal)?;
        interrupt::live().keepers.push(keeper.id());
        Ok(Process {
            watcher: Watcher::new(keeper.id(), &terminal.path, invocation.detect_waits),
            keeper: Some(keeper),
            terminal,
            report,
        })
    }

    /// Waits for output or for the program's end, and says whether it has ended.
    pub(super) fn pause(&self, longest: Duration) -> bool {
        readable([self.terminal.ours.as_fd(), self.report.as_fd()], longest)[1]
    }

    /// Whether it has printed or ended since we last asked.
    pub(super) fn has_news(&self) -> bool {
        let files = [self.terminal.ours.as_fd(), self.report.as_fd()];
        readable(files, Duration::ZERO).contains(&true)
    }

    pub(super) fn read(&self, output: &mut Vec<u8>, most: u64) {
        self.terminal.read(output, most);
    }

    pub(super) fn type_line(&self, text: &str) {
        self.terminal.type_line(text);
    }

    pub(super) fn is_raw(&self) -> bool {
        self.terminal.is_raw()
    }

    pub(super) fn unread_bytes(&self) -> u64 {
        self.terminal.unread_bytes()
    }

    /// With `any_reader`, finding a thread that reads is enough, and the rest are not looked at.
    pub(super) fn look(&mut self, any_reader: bool) -> Sight {
        let mut sight = self.watcher.look(any_reader);
        // A program that wants single keys often checks for one between naps.
        sight.perhaps_reading |= !sight.reading && !sight.running && self.is_raw();
        sight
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

    /// Returns the keeper's report. There is none if an unconfined program killed the keeper.
    fn stop(&mut self) -> Option<[u64; 3]> {
        let mut keeper = self.keeper.take()?;
        let mut report = keeper::Report::default();
        let reported = self.await_report(keeper.id())
            && self.report.read_exact(report.as_flattened_mut()).is_ok();
        if !reported {
            self.watcher.kill_all();
            _ = keeper.kill();
        }
        interrupt::live().keepers.retain(|id| *id != keeper.id());
        // Some systems hold back a session's last exit until its output has been taken.
        #[cfg(not(target_os = "linux"))]
        {
            _ = rustix::termios::tcflush(
                &self.terminal.theirs,
                rustix::termios::QueueSelector::OFlush,
            );
        }
        _ = keeper.wait();
        reported.then(|| report.map(u64::from_ne_bytes))
    }

    fn await_report(&self, keeper: u32) -> bool {
        (0..300).any(|attempt| {
            // The program may be stopping its keeper as fast as we wake it.
            if attempt > 0 {
                self.watcher.kill_all();
            }
            signals::ask_to_finish(keeper);
            readable([self.report.as_fd()], Duration::from_millis(100))[0]
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
