//! Starting Python once, forking it for each program, and forking that for each case.
//!
//! So there are three generations of process:
//!
//! - The interpreter has seen no program. It runs under a supervisor, as any program does.
//! - Its fork compiles one program, and then acts as the supervisor of one case at a time.
//! - That fork's fork runs the case.
//!
//! The middle one cleans up nothing. If a case leaves a process behind, the interpreter's
//! supervisor ends all three generations.

mod channel;
mod python;

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::process::Signal;

use super::monitor::ProcfsMonitor;
use super::pidfd::ProcessHandle;
use crate::grade::run::invocation::Invocation;
use crate::grade::run::system::interface::{Process, WarmPython};
use crate::grade::run::system::unix::process::{ExitReport, OnTerminal, Supervisor};
use crate::grade::run::system::unix::spawn::streams;
use crate::grade::run::system::unix::terminal::Terminal;
use python::{Interpreter, LoadedProgram};

/// One warm interpreter with its forks. It is shared with the case that is running, which ends them
/// all if it leaves a process behind.
#[derive(Clone, Default)]
pub(super) struct ForkServer(Arc<Mutex<WarmProcesses>>);

/// The processes that wait to be forked, once they have been started.
#[derive(Default)]
struct WarmProcesses {
    loaded: Option<Arc<LoadedProgram>>,
    python: Option<Interpreter>,
}

/// A running case, whose supervisor is the fork that loaded its program.
struct WarmCase {
    /// Its process, until that has been reported on.
    process: Option<ProcessHandle>,
    parent: Arc<LoadedProgram>,
    server: ForkServer,
}

impl WarmPython for ForkServer {
    fn start(
        &mut self,
        case: &Invocation,
        errors: Option<&File>,
        slot: &Path,
    ) -> io::Result<Box<dyn Process>> {
        let started = self.fork(case, errors, slot);
        started.inspect_err(|_| self.clear())
    }

    fn unload(&mut self) {
        self.processes().loaded = None;
    }
}

impl ForkServer {
    fn fork(
        &self,
        case: &Invocation,
        errors: Option<&File>,
        slot: &Path,
    ) -> io::Result<Box<dyn Process>> {
        let terminal = Terminal::open()?;
        let streams = streams(case.piped.as_deref(), &terminal, errors)?;
        let parent = self.processes().load(case, slot)?;
        let process = parent.fork(case, &terminal.path, &streams)?;
        Ok(Box::new(OnTerminal {
            monitor: ProcfsMonitor::new(parent.id, &terminal.path, case.detect_waits),
            terminal,
            supervisor: WarmCase {
                process: Some(process),
                parent,
                server: self.clone(),
            },
        }))
    }

    /// Ends the interpreter, and every process under it.
    fn clear(&self) {
        *self.processes() = WarmProcesses::default();
    }

    fn processes(&self) -> MutexGuard<'_, WarmProcesses> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WarmProcesses {
    /// The fork that has compiled the case's program. The last fork, or else the last interpreter,
    /// is used again if it suits the case.
    fn load(&mut self, case: &Invocation, slot: &Path) -> io::Result<Arc<LoadedProgram>> {
        self.loaded.take_if(|loaded| !loaded.suits(case));
        if let Some(loaded) = &self.loaded {
            return Ok(Arc::clone(loaded));
        }
        self.python.take_if(|python| !python.suits(case, slot));
        let python = match &mut self.python {
            Some(python) => python,
            none => none.insert(Interpreter::start(case, slot)?),
        };
        Ok(Arc::clone(self.loaded.insert(python.load(case)?.into())))
    }
}

impl Supervisor for WarmCase {
    fn report(&self) -> BorrowedFd<'_> {
        self.parent.channel.as_fd()
    }

    fn stop(&mut self) -> Option<ExitReport> {
        self.process.take()?.send(Signal::KILL);
        // An unconfined program can stop its parent.
        self.parent.process.send(Signal::CONT);
        let message = self.parent.channel.receive().unwrap_or_default();
        let report = <[[u8; 8]; 4]>::try_from(message.as_chunks().0).ok();
        let report = report.map(|figures| figures.map(u64::from_ne_bytes));
        // The last figure is 0 unless some process has outlived the case.
        if !matches!(report, Some([.., 0])) {
            self.server.clear();
        }
        report.map(
            |[wait_status, cpu_microseconds, peak_bytes, _]| ExitReport {
                wait_status,
                cpu_microseconds,
                peak_bytes,
            },
        )
    }
}
