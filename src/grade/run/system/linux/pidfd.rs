//! Safely signalling a process that is not the grader's own child. Such a process can end at any
//! moment, and its id can then pass to an unrelated one.

use std::io;
use std::os::fd::OwnedFd;

use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, Signal, kill_process, pidfd_open, pidfd_send_signal};

/// Refers to the process that had an id when this was opened, whoever has that id now.
pub(super) enum ProcessHandle {
    Pidfd(OwnedFd),
    /// Linux before 5.3 has no pidfds, and some containers forbid them.
    Id(Pid),
}

impl ProcessHandle {
    pub(super) fn open(id: u32) -> io::Result<Self> {
        let id = Pid::from_raw(id as i32).ok_or(Errno::SRCH)?;
        match pidfd_open(id, PidfdFlags::empty()) {
            Err(Errno::NOSYS | Errno::PERM) => Ok(ProcessHandle::Id(id)),
            opened => Ok(ProcessHandle::Pidfd(opened?)),
        }
    }

    /// Sends a signal. Returns `false` if the process has ended and been reaped.
    pub(super) fn send(&self, signal: Signal) -> bool {
        match self {
            ProcessHandle::Pidfd(pidfd) => pidfd_send_signal(pidfd, signal).is_ok(),
            ProcessHandle::Id(id) => kill_process(*id, signal).is_ok(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn a_handle_reaches_its_own_process_and_nothing_once_that_is_reaped() {
        let mut child = std::process::Command::new("sleep")
            .arg("60")
            .spawn()
            .unwrap();
        let handle = ProcessHandle::open(child.id()).unwrap();
        assert!(handle.send(Signal::KILL));
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGKILL));
        assert!(matches!(handle, ProcessHandle::Pidfd(_)));
        assert!(!handle.send(Signal::CONT));
    }
}
