//! Starting a program under its keeper, limited and confined.

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::confine::Confinement;
use super::terminal::Terminal;
use super::{keeper, watch};
use crate::grade::run::disk;
use crate::grade::run::{Invocation, Limits};

/// Returns the keeper, and the pipe on which it will report.
#[allow(unsafe_code)]
pub(super) fn spawn(
    invocation: &Invocation,
    terminal: &Terminal,
    errors: Option<&File>,
) -> io::Result<(Child, PipeReader)> {
    let mut command = Command::new(&invocation.command[0]);
    command.args(&invocation.command[1..]);
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder).env_clear();
    }
    command.envs(invocation.environment.iter().cloned());
    match &invocation.piped {
        Some(input) => command.stdin(pipe_of(input.clone())?),
        None => command.stdin(terminal.theirs.try_clone()?),
    };
    command.stdout(terminal.theirs.try_clone()?);
    match errors {
        Some(file) => command.stderr(file.try_clone()?),
        None => command.stderr(terminal.theirs.try_clone()?),
    };

    let confinement = match &invocation.access {
        Some(access) => Confinement::new(access, &terminal.path)?,
        None => None,
    };
    let (report, report_writer) = io::pipe()?;
    let (limits, processes) = (invocation.limits, watch::process_ceiling());
    let user = invocation.user;
    let prepare = move || {
        keeper::split(report_writer.as_raw_fd())?;
        set_backstops(&limits, processes);
        #[cfg(target_os = "linux")]
        isolate();
        user.map_or(Ok(()), become_user)?;
        confinement.as_ref().map_or(Ok(()), Confinement::enter)
    };
    // SAFETY: `prepare` only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(prepare) };
    let _forking = disk::forking();
    Ok((command.spawn()?, report))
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

/// The kernel's limits catch what happens too fast for us to see, or where we cannot see.
fn set_backstops(limits: &Limits, processes: Option<u64>) {
    let seconds = limits.cpu.as_secs() + 2;
    lower(Resource::Cpu, seconds, seconds + 1);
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
