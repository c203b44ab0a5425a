//! Linux adds confinement, a view of each thread, a hold on every orphan, and a warm start.

mod confine;
mod pidfd;
mod procfs;
mod spawn;
mod sweep;
mod warm;
mod watch;

use std::fs::File;
use std::io;

use super::interface::{Process, System, WarmPython};
use super::unix::process::OnTerminal;
use super::unix::spawn::streams;
use super::unix::terminal::Terminal;
use crate::grade::run::invocation::Invocation;
use watch::Watcher;

pub(super) struct Linux;

impl System for Linux {
    fn start(
        &self,
        invocation: &Invocation,
        errors: Option<&File>,
    ) -> io::Result<Box<dyn Process>> {
        let terminal = Terminal::open()?;
        let streams = streams(invocation.piped.as_deref(), &terminal, errors)?;
        let keeper = spawn::spawn(invocation, &terminal.path, streams)?;
        Ok(Box::new(OnTerminal {
            watcher: Watcher::new(keeper.id(), &terminal.path, invocation.detect_waits),
            terminal,
            keeper,
        }))
    }

    fn can_confine(&self) -> bool {
        confine::is_available()
    }

    fn confinement_note(&self) -> &'static str {
        confine::confinement_note()
    }

    fn warm_python(&self) -> Option<Box<dyn WarmPython>> {
        Some(Box::new(warm::Forks::default()))
    }
}
