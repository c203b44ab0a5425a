//! Our hold on a [keeper](super::keeper), and so on all that runs under it.

use std::io::{PipeReader, Read};
use std::os::fd::AsFd;
use std::process::Child;
use std::time::Duration;

use super::terminal::readable;
use super::{keeper, signals, watch};
use crate::grade::run::interrupt;

/// Dropping this ends them all.
pub(super) struct Kept {
    keeper: Child,
    /// Can be read once the program has ended.
    pub report: PipeReader,
    stopped: bool,
}

impl Kept {
    pub(super) fn new(keeper: Child, report: PipeReader) -> Self {
        interrupt::live().keepers.push(keeper.id());
        Kept {
            keeper,
            report,
            stopped: false,
        }
    }

    pub(super) fn id(&self) -> u32 {
        self.keeper.id()
    }

    /// Ends the program and all that it started. The first call returns the keeper's report,
    /// unless an unconfined program has killed the keeper.
    pub(super) fn stop(&mut self) -> Option<[u64; 3]> {
        if std::mem::replace(&mut self.stopped, true) {
            return None;
        }
        let mut report = keeper::Report::default();
        let reported =
            self.await_report() && self.report.read_exact(report.as_flattened_mut()).is_ok();
        if !reported {
            watch::kill_all(self.id());
            _ = self.keeper.kill();
        }
        interrupt::live().keepers.retain(|id| *id != self.id());
        reported.then(|| report.map(u64::from_ne_bytes))
    }

    fn await_report(&self) -> bool {
        (0..300).any(|attempt| {
            // The program may be stopping its keeper as fast as we wake it.
            if attempt > 0 {
                watch::kill_all(self.id());
            }
            signals::ask_to_finish(self.id());
            readable([self.report.as_fd()], Duration::from_millis(100))[0]
        })
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        self.stop();
        _ = self.keeper.wait();
    }
}
