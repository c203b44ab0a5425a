//! Starting a program with the restraints that only Linux has.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::process::{Resource, getpid, set_child_subreaper};

use super::confine::{self, Confinement};
use super::{procfs, sweep};
use crate::grade::run::invocation::Invocation;
use crate::grade::run::system::unix::kept::{Kept, Strays};
use crate::grade::run::system::unix::spawn::{self, Streams};
use crate::grade::run::system::unix::terminal::Terminal;

const STRAYS: Strays = Strays {
    adopt: || _ = set_child_subreaper(Some(getpid())),
    kill_all: sweep::kill_all,
};

pub(super) fn spawn(
    invocation: &Invocation,
    terminal: &Path,
    streams: Streams,
) -> io::Result<Kept> {
    let confinement = match &invocation.access {
        Some(access) => Confinement::new(access, terminal)?,
        None => None,
    };
    let (limits, processes) = (invocation.limits, process_ceiling());
    spawn::under_keeper(invocation, streams, STRAYS, move || {
        isolate(processes);
        spawn::set_cpu_backstop(&limits);
        confinement.as_ref().map_or(Ok(()), Confinement::enter)
    })
}

/// Starts a warm interpreter, which keeps `socket`. It has all of a case's restraints but the two that
/// each case takes on: the limit on processor time, and Landlock.
pub(super) fn spawn_warm(
    invocation: &Invocation,
    terminal: &Terminal,
    socket: OwnedFd,
) -> io::Result<Kept> {
    let (is_confined, processes) = (invocation.access.is_some(), process_ceiling());
    let streams = spawn::streams(None, terminal, None)?;
    spawn::under_keeper(invocation, streams, STRAYS, move || {
        isolate(processes);
        rustix::io::fcntl_setfd(&socket, rustix::io::FdFlags::empty())?;
        match is_confined {
            true => confine::give_up_powers(),
            false => Ok(()),
        }
    })
}

/// A cap on the user's threads that leaves room for all that the machine already has.
fn process_ceiling() -> Option<u64> {
    let load = procfs::line("/proc/loadavg")?;
    let threads: u64 = load.split(['/', ' ']).nth(4)?.parse().ok()?;
    Some(threads + 4096)
}

/// Caps the number of processes, withholds files that we inherited, and fixes addresses so that a
/// stray pointer does the same on every run. A system that refuses any of these can do without.
#[allow(unsafe_code)]
fn isolate(processes: Option<u64>) {
    if let Some(processes) = processes {
        spawn::lower(Resource::Nproc, processes, processes);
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
