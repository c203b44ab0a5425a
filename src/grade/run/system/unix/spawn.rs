//! Starting a program under its supervisor, within its limits.

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::supervisor;
use super::supervisor_handle::{OrphanControl, SupervisorHandle};
use super::terminal::Terminal;
use crate::grade::run::invocation::Invocation;
use crate::grade::run::limits::Limits;
use crate::grade::run::system::fork_lock::forking;

/// A program's standard input, output and error.
pub(crate) type Streams = [OwnedFd; 3];

/// All three streams are the terminal, except that input can be `piped` and `errors` can go to a
/// file.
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

/// Starts a program as the child of a new supervisor. `before_exec` runs in the program's process
/// just before the program does, and may only make system calls.
#[allow(unsafe_code)]
pub(crate) fn under_supervisor(
    invocation: &Invocation,
    [input, output, errors]: Streams,
    orphan_control: OrphanControl,
    before_exec: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<SupervisorHandle> {
    let mut command = invocation.to_command();
    command.stdin(input).stdout(output).stderr(errors);

    let (report, report_writer) = io::pipe()?;
    let (limits, user) = (invocation.limits, invocation.user);
    let prepare = move || {
        supervisor::fork_program(report_writer.as_raw_fd(), orphan_control.adopt)?;
        set_backstops(&limits);
        user.map_or(Ok(()), become_user)?;
        before_exec()
    };
    // SAFETY: `prepare` only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(prepare) };
    let supervisor = {
        let _forking = forking();
        command.spawn()?
    };
    Ok(SupervisorHandle::new(supervisor, report, orphan_control))
}

/// A pipe that gives these bytes and then ends. Its writer stops when nothing can read any more.
fn pipe_of(bytes: Vec<u8>) -> io::Result<PipeReader> {
    let (reader, mut writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || writer.write_all(&bytes))?;
    Ok(reader)
}

/// Gives up root for good. The user is given the three streams, so that it can still open
/// `/dev/stdin`.
#[allow(unsafe_code)]
fn become_user(id: u32) -> io::Result<()> {
    // SAFETY: the only pointer is to a list of no groups, which is never read.
    let is_done = unsafe {
        (0..3).for_each(|stream| _ = libc::fchown(stream, id, id));
        libc::setgroups(0, std::ptr::null()) == 0 && libc::setgid(id) == 0 && libc::setuid(id) == 0
    };
    is_done.then_some(()).ok_or_else(io::Error::last_os_error)
}

/// The processor seconds after which the kernel stops a program, should the grader have failed to.
pub(crate) fn cpu_backstop(limits: &Limits) -> u64 {
    limits.cpu.as_secs() + 2
}

/// Sets the kernel's limit on processor time. It is apart from [`set_backstops`] because a warm
/// interpreter, which outlives many cases, must not have it.
pub(crate) fn set_cpu_backstop(limits: &Limits) {
    let seconds = cpu_backstop(limits);
    lower_limit(Resource::Cpu, seconds, seconds + 1);
}

/// Sets the kernel's limits on memory and files. They catch what happens too fast for the grader to
/// see, or where it cannot see.
fn set_backstops(limits: &Limits) {
    lower_limit(
        Resource::Data,
        limits.allocation_bytes(),
        limits.allocation_bytes(),
    );
    lower_limit(Resource::Fsize, limits.file_bytes, limits.file_bytes);
    lower_limit(Resource::Core, 0, 0);
}

/// Sets one of this process's resource limits, but no higher than it is allowed to.
pub(crate) fn lower_limit(resource: Resource, soft: u64, hard: u64) {
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Rlimit {
        current: Some(soft.min(ceiling)),
        maximum: Some(hard.min(ceiling)),
    };
    _ = setrlimit(resource, limit);
}
