//! Stands in for Landlock and `/proc` on Unix systems other than Linux.

use std::io;
use std::path::Path;

use crate::grade::run::Access;
use crate::grade::run::limits::Usage;
use crate::grade::run::waiting::ThreadActivity;

pub(crate) fn confinement_note() -> &'static str {
    "Not confined: this system has no Landlock."
}

pub(super) enum Confinement {}

impl Confinement {
    pub(super) fn new(_: &Access, _terminal: &Path) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(super) fn enter(&self) -> io::Result<()> {
        match *self {}
    }
}

pub(super) fn process_ceiling() -> Option<u64> {
    None
}

pub(super) struct Watcher;

impl Watcher {
    pub(super) fn new(_keeper: u32, _terminal: &Path, _detect_waits: bool) -> Self {
        Watcher
    }

    pub(super) fn look(&mut self, _decisive: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity {
        ThreadActivity::BLIND
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::default()
    }
}

pub(super) fn kill_all(_keeper: u32) {}
