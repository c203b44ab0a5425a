//! Starting a program under its keeper, limited and confined.

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::confine::Confinement;
use super::kept::Kept;
use super::terminal::Terminal;
use super::{keeper, watch};
use crate::grade::run::disk;
use crate::grade::run::{Invocation, Limits};

/// A program's standard input, output and error.
pub(super) type Streams = [OwnedFd; 3];

/// The terminal, but for any `piped` input and any file of `errors`.
pub(super) fn streams(
    piped: Option<&[u8]>,
    terminal: &Terminal,
    errors: Option<&File>,
) -> io::Result<Streams> {
    let theirs = terminal.theirs.as_fd();
    let input = match piped {
        Some(bytes) => pipe_of(bytes.to_vec())?.into(),
        None => theirs.try_clone_to_owned()?,
    };
    let errors = errors.map_or(theirs, AsFd::as_fd).try_clone_to_owned()?;
    Ok([input, theirs.try_clone_to_owned()?, errors])
}

pub(super) fn spawn(
    invocation: &Invocation,
    terminal: &Path,
    streams: Streams,
) -> io::Result<Kept> {
    let confinement = match &invocation.access {
        Some(access) => Confinement::new(access, terminal)?,
        None => None,
    };
    let seconds = cpu_backstop(&invocation.limits);
    under_keeper(invocation, streams, move || {
        lower(Resource::Cpu, seconds, seconds + 1);
        confinement.as_ref().map_or(Ok(()), Confinement::enter)
    })
}

/// Starts a warm interpreter, which keeps `socket`. It has all of a case's restraints but the two that
/// each case takes on: the limit on processor time, and Landlock.
#[cfg(target_os = "linux")]
pub(super) fn spawn_warm(
    invocation: &Invocation,
    terminal: &Terminal,
    socket: OwnedFd,
) -> io::Result<Kept> {
    let is_confined = invocation.access.is_some();
    under_keeper(invocation, streams(None, terminal, None)?, move || {
        rustix::io::fcntl_setfd(&socket, rustix::io::FdFlags::empty())?;
        match is_confined {
            true => super::confine::give_up_powers(),
            false => Ok(()),
        }
    })
}

/// `last` is run just before the program, and may only make system calls.
#[allow(unsafe_code)]
fn under_keeper(
    invocation: &Invocation,
    [input, output, errors]: Streams,
    last: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<Kept> {
    let mut command = Command::new(&invocation.command[0]);
    command.args(&invocation.command[1..]);
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder).env_clear();
    }
    command.envs(invocation.environment.iter().cloned());
    command.stdin(input).stdout(output).stderr(errors);

    let (report, report_writer) = io::pipe()?;
    let (limits, processes) = (invocation.limits, watch::process_ceiling());
    let user = invocation.user;
    let prepare = move || {
        keeper::split(report_writer.as_raw_fd())?;
        set_backstops(&limits, processes);
        #[cfg(target_os = "linux")]
        isolate();
        user.map_or(Ok(()), become_user)?;
        last()
    };
    // SAFETY: `prepare` only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(prepare) };
    let keeper = {
        let _forking = disk::forking();
        command.spawn()?
    };
    Ok(Kept::new(keeper, report))
}

/// A pipe that gives these bytes and then ends. Its writer stops when nothing can read any more.
fn pipe_of(bytes: Vec<u8>) -> io::Result<PipeReader> {
    let (reader, mut writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || writer.write_all(&bytes))?;
    Ok(reader)
}

/// Gives up root for good. The streams go too, so that `/dev/stdin` can still be opened.
#[allow(unsafe_code)]
fn become_user(id: u32) -> io::Result<()> {
    // SAFETY: the only pointer is to a list of no groups, which is never read.
    let is_done = unsafe {
        (0..3).for_each(|stream| _ = libc::fchown(stream, id, id));
        libc::setgroups(0, std::ptr::null()) == 0 && libc::setgid(id) == 0 && libc::setuid(id) == 0
    };
    is_done.then_some(()).ok_or_else(io::Error::last_os_error)
}

/// The seconds after which the kernel stops a program that we have not.
pub(super) fn cpu_backstop(limits: &Limits) -> u64 {
    limits.cpu.as_secs() + 2
}

/// The kernel's limits catch what happens too fast for us to see, or where we cannot see.
fn set_backstops(limits: &Limits, processes: Option<u64>) {
    lower(
        Resource::Data,
        limits.allocation_bytes(),
        limits.allocation_bytes(),
    );
    lower(Resource::Fsize, limits.file_bytes, limits.file_bytes);
    lower(Resource::Core, 0, 0);
    if let Some(processes) = processes {
        lower(Resource::Nproc, processes, processes);
    }
}

fn lower(resource: Resource, soft: u64, hard: u64) {
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Rlimit {
        current: Some(soft.min(ceiling)),
        maximum: Some(hard.min(ceiling)),
    };
    _ = setrlimit(resource, limit);
}

/// Withholds files that we inherited, and fixes addresses so that a stray pointer does the same
/// on every run. A system that refuses either can do without.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn isolate() {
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
