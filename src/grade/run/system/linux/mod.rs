//! Running programs on Linux. To what every Unix has, it adds confinement, a view of what each
//! thread is doing, a way to end every orphaned process, and the warm start of Python.

mod confine;
mod kill_session;
mod monitor;
mod pidfd;
mod procfs;
mod spawn;
mod warm;

use std::fs::File;
use std::io;

use super::interface::{OperatingSystem, Process, WarmPython};
use super::unix::process::OnTerminal;
use super::unix::spawn::streams;
use super::unix::terminal::Terminal;
use crate::grade::run::invocation::Invocation;
use monitor::ProcfsMonitor;

pub(super) struct Linux;

impl OperatingSystem for Linux {
    fn start(
        &self,
        invocation: &Invocation,
        errors: Option<&File>,
    ) -> io::Result<Box<dyn Process>> {
        let terminal = Terminal::open()?;
        let streams = streams(invocation.piped.as_deref(), &terminal, errors)?;
        let supervisor = spawn::spawn(invocation, &terminal.path, streams)?;
        Ok(Box::new(OnTerminal {
            monitor: ProcfsMonitor::new(supervisor.id(), &terminal.path, invocation.detect_waits),
            terminal,
            supervisor,
        }))
    }

    fn can_confine(&self) -> bool {
        confine::is_available()
    }

    fn confinement_note(&self) -> &'static str {
        confine::confinement_note()
    }

    fn warm_python(&self) -> Option<Box<dyn WarmPython>> {
        Some(Box::new(warm::ForkServer::default()))
    }
}
