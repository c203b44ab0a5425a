//! Stands in for `system/` on systems with no pseudo-terminals, where nothing can be run.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

pub(crate) use super::cold::{Interpreters, Lease, WarmStart};
use super::limits::Usage;
use super::waiting::ThreadActivity;
use super::{Invocation, Limits, State};

pub(crate) const SUPPORTED: bool = false;

pub(crate) fn confinement_note() -> &'static str {
    "Not confined: this system has no Landlock."
}

pub(crate) fn dismiss(_keepers: &[u32]) {}

pub(crate) fn on_interrupt<Guard: 'static>(_clean_up: fn() -> Guard) {}

pub(crate) fn open_plain_file(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(super) fn signal(number: i32) -> String {
    format!("signal {number}")
}

/// There can never be one.
pub(super) enum Process {}

impl Process {
    pub(super) fn start(_: &Invocation, _: Option<Lease>) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn pause(&self, _: Duration) -> [bool; 2] {
        match *self {}
    }

    pub(super) fn read(&self, _: &mut Vec<u8>, _: u64) {}

    pub(super) fn type_line(&self, _: &str) {}

    pub(super) fn type_end(&self) {}

    pub(super) fn take_errors(&mut self, _: usize) -> io::Result<Vec<u8>> {
        match *self {}
    }

    pub(super) fn is_raw(&self) -> bool {
        match *self {}
    }

    pub(super) fn unread_bytes(&self) -> u64 {
        match *self {}
    }

    pub(super) fn look(&mut self, _: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity {
        ThreadActivity::BLIND
    }

    pub(super) fn usage(&self) -> Usage {
        match *self {}
    }

    pub(super) fn stop(&mut self) {}

    pub(super) fn end(&mut self, _: &Limits) -> (State, Usage) {
        match *self {}
    }
}
