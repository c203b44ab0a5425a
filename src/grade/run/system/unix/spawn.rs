//! Starting a program under its keeper, within its limits.

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::keeper;
use super::kept::{Kept, Strays};
use super::terminal::Terminal;
use crate::grade::run::invocation::Invocation;
use crate::grade::run::limits::Limits;
use crate::grade::run::system::forks::forking;

/// A program's standard input, output and error.
pub(crate) type Streams = [OwnedFd; 3];

/// The terminal, but for any `piped` input and any file of `errors`.
pub(crate) fn streams(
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

/// `last` is run just before the program, and may only make system calls.
#[allow(unsafe_code)]
pub(crate) fn under_keeper(
    invocation: &Invocation,
    [input, output, errors]: Streams,
    strays: Strays,
    last: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<Kept> {
    let mut command = invocation.to_command();
    command.stdin(input).stdout(output).stderr(errors);

    let (report, report_writer) = io::pipe()?;
    let (limits, user) = (invocation.limits, invocation.user);
    let prepare = move || {
        keeper::split(report_writer.as_raw_fd(), strays.adopt)?;
        set_backstops(&limits);
        user.map_or(Ok(()), become_user)?;
        last()
    };
    // SAFETY: `prepare` only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(prepare) };
    let keeper = {
        let _forking = forking();
        command.spawn()?
    };
    Ok(Kept::new(keeper, report, strays))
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
pub(crate) fn cpu_backstop(limits: &Limits) -> u64 {
    limits.cpu.as_secs() + 2
}

/// It is not among the other backstops because a warm interpreter, which outlives cases, has none.
pub(crate) fn set_cpu_backstop(limits: &Limits) {
    let seconds = cpu_backstop(limits);
    lower(Resource::Cpu, seconds, seconds + 1);
}

/// The kernel's limits catch what happens too fast for us to see, or where we cannot see.
fn set_backstops(limits: &Limits) {
    lower(
        Resource::Data,
        limits.allocation_bytes(),
        limits.allocation_bytes(),
    );
    lower(Resource::Fsize, limits.file_bytes, limits.file_bytes);
    lower(Resource::Core, 0, 0);
}

pub(crate) fn lower(resource: Resource, soft: u64, hard: u64) {
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Rlimit {
        current: Some(soft.min(ceiling)),
        maximum: Some(hard.min(ceiling)),
    };
    _ = setrlimit(resource, limit);
}
