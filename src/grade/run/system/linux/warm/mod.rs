//! Starting Python once, forking it for each program, and forking that for each case.
//!
//! The interpreter runs under a keeper like any program. A program's fork is in turn the keeper of
//! one case at a time. It cleans up nothing: if a case leaves a process behind, the interpreter's
//! keeper ends them all.

mod channel;
mod python;

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::process::Signal;

use super::pidfd::Handle;
use super::watch::Watcher;
use crate::grade::run::invocation::Invocation;
use crate::grade::run::system::interface::{Process, WarmPython};
use crate::grade::run::system::unix::process::{Keeper, OnTerminal};
use crate::grade::run::system::unix::spawn::streams;
use crate::grade::run::system::unix::terminal::Terminal;
use python::{Loaded, Python};

/// The processes that wait to be forked. They are shared with the case that is running, which
/// ends them if it leaves anything behind.
#[derive(Clone, Default)]
pub(super) struct Forks(Arc<Mutex<Waiting>>);

#[derive(Default)]
struct Waiting {
    loaded: Option<Arc<Loaded>>,
    python: Option<Python>,
}

/// A case, which is kept by the fork that loaded its program.
struct Case {
    /// Its process, until that has been reported on.
    process: Option<Handle>,
    parent: Arc<Loaded>,
    forks: Forks,
}

impl WarmPython for Forks {
    fn start(
        &mut self,
        case: &Invocation,
        errors: Option<&File>,
        place: &Path,
    ) -> io::Result<Box<dyn Process>> {
        let started = self.fork(case, errors, place);
        started.inspect_err(|_| self.clear())
    }

    fn unload(&mut self) {
        self.waiting().loaded = None;
    }
}

impl Forks {
    fn fork(
        &self,
        case: &Invocation,
        errors: Option<&File>,
        place: &Path,
    ) -> io::Result<Box<dyn Process>> {
        let terminal = Terminal::open()?;
        let streams = streams(case.piped.as_deref(), &terminal, errors)?;
        let parent = self.waiting().load(case, place)?;
        let process = parent.fork(case, &terminal.path, &streams)?;
        Ok(Box::new(OnTerminal {
            watcher: Watcher::new(parent.id, &terminal.path, case.detect_waits),
            terminal,
            keeper: Case {
                process: Some(process),
                parent,
                forks: self.clone(),
            },
        }))
    }

    /// Ends the interpreter, and every process under it.
    fn clear(&self) {
        *self.waiting() = Waiting::default();
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Waiting {
    /// The fork that has the case's program. It reuses as much as suits the case.
    fn load(&mut self, case: &Invocation, place: &Path) -> io::Result<Arc<Loaded>> {
        self.loaded.take_if(|loaded| !loaded.suits(case));
        if let Some(loaded) = &self.loaded {
            return Ok(Arc::clone(loaded));
        }
        self.python.take_if(|python| !python.suits(case, place));
        let python = match &mut self.python {
            Some(python) => python,
            none => none.insert(Python::start(case, place)?),
        };
        Ok(Arc::clone(self.loaded.insert(python.load(case)?.into())))
    }
}

impl Keeper for Case {
    fn report(&self) -> BorrowedFd<'_> {
        self.parent.channel.as_fd()
    }

    fn stop(&mut self) -> Option<[u64; 3]> {
        self.process.take()?.send(Signal::KILL);
        // An unconfined program can stop its parent.
        self.parent.process.send(Signal::CONT);
        let message = self.parent.channel.receive().unwrap_or_default();
        let report = <[[u8; 8]; 4]>::try_from(message.as_chunks().0).ok();
        let report = report.map(|figures| figures.map(u64::from_ne_bytes));
        // The last figure says whether any process has outlived the case.
        if !matches!(report, Some([.., 0])) {
            self.forks.clear();
        }
        report.map(|[status, microseconds, peak, _]| [status, microseconds, peak])
    }
}
