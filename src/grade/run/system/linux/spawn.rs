//! Starting a program with the restraints that only Linux has.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::process::{Resource, getpid, set_child_subreaper};

use super::confine::{self, Confinement};
use super::{kill_session, procfs};
use crate::grade::run::invocation::Invocation;
use crate::grade::run::system::unix::spawn::{self, Streams};
use crate::grade::run::system::unix::supervisor_handle::{OrphanControl, SupervisorHandle};
use crate::grade::run::system::unix::terminal::Terminal;

/// On Linux the supervisor adopts orphans, and `/proc` finds them even if it has been killed.
const ORPHAN_CONTROL: OrphanControl = OrphanControl {
    adopt: || _ = set_child_subreaper(Some(getpid())),
    kill_all: kill_session::kill_all,
};

/// Starts a program under a supervisor, limited and, if its invocation says so, confined.
pub(super) fn spawn(
    invocation: &Invocation,
    terminal: &Path,
    streams: Streams,
) -> io::Result<SupervisorHandle> {
    let confinement = match &invocation.access {
        Some(access) => Confinement::new(access, terminal)?,
        None => None,
    };
    let (limits, processes) = (invocation.limits, process_ceiling());
    spawn::under_supervisor(invocation, streams, ORPHAN_CONTROL, move || {
        isolate(processes);
        spawn::set_cpu_backstop(&limits);
        confinement.as_ref().map_or(Ok(()), Confinement::enter)
    })
}

/// Starts a warm interpreter, which inherits `socket`. It has all of a case's restraints but two:
/// the limit on processor time, and Landlock. Each case takes those on after it is forked.
pub(super) fn spawn_warm(
    invocation: &Invocation,
    terminal: &Terminal,
    socket: OwnedFd,
) -> io::Result<SupervisorHandle> {
    let (is_confined, processes) = (invocation.access.is_some(), process_ceiling());
    let streams = spawn::streams(None, terminal, None)?;
    spawn::under_supervisor(invocation, streams, ORPHAN_CONTROL, move || {
        isolate(processes);
        rustix::io::fcntl_setfd(&socket, rustix::io::FdFlags::empty())?;
        match is_confined {
            true => confine::drop_privileges(),
            false => Ok(()),
        }
    })
}

/// A limit on the user's threads that stops a fork bomb. The kernel counts all of that user's
/// threads, so it leaves room for as many as the machine already has.
fn process_ceiling() -> Option<u64> {
    let load = procfs::read_line("/proc/loadavg")?;
    let threads: u64 = load.split(['/', ' ']).nth(4)?.parse().ok()?;
    Some(threads + 4096)
}

/// Caps the number of processes, keeps the grader's open files from the program, and turns off
/// random addresses so that a stray pointer does the same on every run. A system that refuses any
/// of these can do without.
#[allow(unsafe_code)]
fn isolate(processes: Option<u64>) {
    if let Some(processes) = processes {
        spawn::lower_limit(Resource::Nproc, processes, processes);
    }
    // SAFETY: no memory is involved, and the descriptors stay open until `exec`.
    unsafe {
        libc::syscall(
            libc::SYS_close_range,
            3,
            i32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        );
        libc::personality(libc::ADDR_NO_RANDOMIZE as _);
    }
}
