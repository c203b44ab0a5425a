//! The grader's handle on a [supervisor](super::supervisor) process, and so on all that runs under
//! it.

use std::io::{PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::Child;
use std::time::Duration;

use super::process::{ExitReport, Supervisor};
use super::terminal::readable;
use super::{signals, supervisor};

/// What a system can do about processes that leave a program's own process group.
#[derive(Clone, Copy)]
pub(crate) struct OrphanControl {
    /// Called in a new supervisor, to make it the parent of every orphan. It may only make system
    /// calls.
    pub adopt: fn(),
    /// Kills all the processes under the supervisor with this id, which has itself been stopped or
    /// killed.
    pub kill_all: fn(u32),
}

/// A running supervisor. Dropping this ends it, with all the processes under it.
pub(crate) struct SupervisorHandle {
    /// It is not reaped until this is dropped, so until then its id cannot pass to another process.
    supervisor: Child,
    /// The pipe to which it writes how the program ended.
    report: PipeReader,
    orphan_control: OrphanControl,
    stopped: bool,
}

impl SupervisorHandle {
    pub(super) fn new(
        supervisor: Child,
        report: PipeReader,
        orphan_control: OrphanControl,
    ) -> Self {
        signals::live_supervisors().push(supervisor.id());
        SupervisorHandle {
            supervisor,
            report,
            orphan_control,
            stopped: false,
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.supervisor.id()
    }

    /// Asks the supervisor to finish, for up to 30 seconds. Returns whether its pipe can be read.
    fn await_report(&self) -> bool {
        (0..300).any(|attempt| {
            // The program may be stopping its supervisor as fast as we wake it.
            if attempt > 0 {
                (self.orphan_control.kill_all)(self.id());
            }
            signals::ask_to_finish(self.id());
            readable([self.report.as_fd()], Duration::from_millis(100))[0]
        })
    }
}

impl Supervisor for SupervisorHandle {
    fn report(&self) -> BorrowedFd<'_> {
        self.report.as_fd()
    }

    fn stop(&mut self) -> Option<ExitReport> {
        if std::mem::replace(&mut self.stopped, true) {
            return None;
        }
        let mut report = supervisor::ReportBytes::default();
        let reported =
            self.await_report() && self.report.read_exact(report.as_flattened_mut()).is_ok();
        if !reported {
            (self.orphan_control.kill_all)(self.id());
            _ = self.supervisor.kill();
        }
        signals::live_supervisors().retain(|id| *id != self.id());
        let [wait_status, cpu_microseconds, peak_bytes] = report.map(u64::from_ne_bytes);
        reported.then_some(ExitReport {
            wait_status,
            cpu_microseconds,
            peak_bytes,
        })
    }
}

impl Drop for SupervisorHandle {
    fn drop(&mut self) {
        self.stop();
        _ = self.supervisor.wait();
    }
}
