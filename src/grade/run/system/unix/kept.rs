//! Our hold on a [keeper](super::keeper), and so on all that runs under it.

use std::io::{PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::Child;
use std::time::Duration;

use super::process::Keeper;
use super::terminal::readable;
use super::{keeper, signals};

/// What a system can do about processes that stray from a program's own group.
#[derive(Clone, Copy)]
pub(crate) struct Strays {
    /// Run in a new keeper, to make it the parent of every orphan. It may only make system calls.
    pub adopt: fn(),
    /// Given a keeper's id, does the work of that keeper, which has been stopped or killed.
    pub kill_all: fn(u32),
}

/// Dropping this ends them all.
pub(crate) struct Kept {
    /// It is not reaped until this is dropped, so until then its id cannot pass to a stranger.
    keeper: Child,
    report: PipeReader,
    strays: Strays,
    stopped: bool,
}

impl Kept {
    pub(super) fn new(keeper: Child, report: PipeReader, strays: Strays) -> Self {
        signals::live_keepers().push(keeper.id());
        Kept {
            keeper,
            report,
            strays,
            stopped: false,
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.keeper.id()
    }

    fn await_report(&self) -> bool {
        (0..300).any(|attempt| {
            // The program may be stopping its keeper as fast as we wake it.
            if attempt > 0 {
                (self.strays.kill_all)(self.id());
            }
            signals::ask_to_finish(self.id());
            readable([self.report.as_fd()], Duration::from_millis(100))[0]
        })
    }
}

impl Keeper for Kept {
    fn report(&self) -> BorrowedFd<'_> {
        self.report.as_fd()
    }

    fn stop(&mut self) -> Option<[u64; 3]> {
        if std::mem::replace(&mut self.stopped, true) {
            return None;
        }
        let mut report = keeper::Report::default();
        let reported =
            self.await_report() && self.report.read_exact(report.as_flattened_mut()).is_ok();
        if !reported {
            (self.strays.kill_all)(self.id());
            _ = self.keeper.kill();
        }
        signals::live_keepers().retain(|id| *id != self.id());
        reported.then(|| report.map(u64::from_ne_bytes))
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        self.stop();
        _ = self.keeper.wait();
    }
}
