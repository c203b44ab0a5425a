//! The supervisor: a small process that stands between the grader and each program, as its parent.
//!
//! On Linux it adopts whatever the program orphans, so a run's processes are exactly its
//! descendants. It ends them all when the program exits, when the grader sends `SIGTERM`, or when
//! the grader dies and the terminal hangs up. Then it writes a [`ReportBytes`] to a pipe.
//!
//! The supervisor is a fork of a process with threads. So nothing here may allocate, lock or panic.

#![allow(unsafe_code)]

use std::io;
use std::mem::zeroed;
use std::os::fd::RawFd;
use std::ptr::null_mut;
use std::time::Duration;

use libc::{c_int, pid_t};

/// Three numbers: the program's wait status, and the processor microseconds and peak bytes used by
/// all that it started.
pub(super) type ReportBytes = [[u8; 8]; 3];

/// Forks a newly forked child again. The parent becomes the supervisor and never returns. The child
/// returns, to become the program.
///
/// The terminal must be on descriptor 1. The supervisor calls `adopt_orphans` first, and writes to
/// the pipe `report` at the end.
pub(super) fn fork_program(report: RawFd, adopt_orphans: fn()) -> io::Result<()> {
    let mut gate = [0; 2];
    // SAFETY: these calls are all safe after a fork, and are given only live local variables.
    unsafe {
        let mut signals = zeroed();
        libc::sigfillset(&mut signals);
        libc::sigprocmask(libc::SIG_SETMASK, &signals, null_mut());
        // Some systems discard a signal that has no handler, even while it is blocked.
        libc::signal(libc::SIGCHLD, do_nothing as *const () as libc::sighandler_t);
        checked(libc::setsid())?;
        checked(libc::ioctl(1, libc::TIOCSCTTY as _, 0))?;
        adopt_orphans();
        checked(libc::pipe(gate.as_mut_ptr()))?;

        let program = checked(libc::fork())?;
        if program != 0 {
            libc::setpgid(program, program);
            libc::dup2(report, 1);
            close_all_from(2);
            supervise(program);
        }

        checked(libc::setpgid(0, 0))?;
        checked(libc::tcsetpgrp(1, libc::getpid()))?;
        // The grader's `spawn` returns only once the supervisor has closed its files, so the
        // program must have no chance to stop the supervisor before that. This read blocks until
        // they are closed.
        libc::close(gate[1]);
        libc::read(gate[0], [0u8].as_mut_ptr().cast(), 1);
        libc::close(gate[0]);
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(&mut signals);
        libc::sigprocmask(libc::SIG_SETMASK, &signals, null_mut());
    }
    Ok(())
}

extern "C" fn do_nothing(_: c_int) {}

/// Turns a C function's result of -1 into the error that it stands for.
fn checked(result: c_int) -> io::Result<c_int> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(result),
    }
}

fn close_all_from(first: c_int) {
    // SAFETY: the supervisor never returns to the code that owns these descriptors.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, c_int::MAX, 0) == 0 {
            return;
        }
        for descriptor in first..libc::getdtablesize().min(1 << 16) {
            libc::close(descriptor);
        }
    }
}

/// The whole life of a supervisor: it waits, ends every process, writes its report and exits.
fn supervise(program: pid_t) -> ! {
    wait_for_the_end(program);
    kill_with_group(program);
    let mut status = 0;
    // SAFETY: `status` is a live local variable.
    unsafe { libc::waitpid(program, &mut status, 0) };
    end_orphans();

    let (cpu, peak) = usage(libc::RUSAGE_CHILDREN);
    // A child's peak starts at the size of the process that forked it, which is the grader's. A
    // peak that is no higher than that says nothing about the program.
    let inherited = usage(libc::RUSAGE_SELF).1 + (4 << 20);
    let peak = if peak > inherited { peak } else { 0 };
    let report: ReportBytes = [status as u64, cpu, peak].map(u64::to_ne_bytes);
    // SAFETY: the pointer and the length are both `report`'s.
    unsafe {
        libc::write(1, report.as_ptr().cast(), size_of::<ReportBytes>());
        libc::_exit(0)
    }
}

/// Waits until the program ends or the supervisor is told to finish, and reaps orphans meanwhile.
/// The program is left unreaped, so that its id cannot pass to another process before it is
/// signalled.
fn wait_for_the_end(program: pid_t) {
    // SAFETY: all zeroes is a valid value of these C types, and the pointers are to locals.
    unsafe {
        let mut signals = zeroed();
        libc::sigemptyset(&mut signals);
        for signal in [libc::SIGCHLD, libc::SIGTERM, libc::SIGHUP] {
            libc::sigaddset(&mut signals, signal);
        }
        let mut signal = libc::SIGCHLD;
        while signal == libc::SIGCHLD {
            let mut child: libc::siginfo_t = zeroed();
            let only_look = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(libc::P_ALL, 0, &mut child, only_look);
            match child.si_pid() {
                0 => _ = libc::sigwait(&signals, &mut signal),
                ended if ended == program => return,
                orphan => _ = libc::waitpid(orphan, null_mut(), 0),
            }
        }
    }
}

/// Kills a child and its process group. The child must not have been reaped, so that neither id can
/// belong to anyone else.
fn kill_with_group(child: pid_t) {
    // SAFETY: no memory is involved.
    unsafe {
        libc::kill(-child, libc::SIGKILL);
        libc::kill(child, libc::SIGKILL);
    }
}

/// Kills and reaps the supervisor's children until none are left. When one dies, its own children
/// are adopted, and so are killed in the next round.
fn end_orphans() {
    for _ in 0..5000 {
        if !reap() {
            return;
        }
        // Go on killing, without reaping, until no new child appears. The dead keep their ids until
        // they are reaped, so a fork bomb runs out of processes and cannot outgrow this.
        let mut known = 0;
        loop {
            let Some(count) = kill_children() else { return };
            std::thread::sleep(Duration::from_millis(1));
            if std::mem::replace(&mut known, count) >= count {
                break;
            }
        }
    }
}

/// Reaps the children that have ended, and says whether any remain.
fn reap() -> bool {
    loop {
        // SAFETY: a null status is allowed.
        match unsafe { libc::waitpid(-1, null_mut(), libc::WNOHANG) } {
            1.. => {}
            none_ended => return none_ended == 0,
        }
    }
}

/// Kills each child. Returns how many there were, or `None` where they cannot be listed.
fn kill_children() -> Option<usize> {
    let (flags, mode) = (rustix::fs::OFlags::RDONLY, rustix::fs::Mode::empty());
    let list = rustix::fs::open(c"/proc/thread-self/children", flags, mode).ok()?;
    // The ids are parsed digit by digit, because nothing here may allocate.
    let mut buffer = [0; 4096];
    let (mut child, mut count) = (0, 0);
    while let Ok(length @ 1..) = rustix::io::read(&list, &mut buffer) {
        for byte in buffer.iter().take(length) {
            if byte.is_ascii_digit() {
                child = child * 10 + pid_t::from(byte - b'0');
            } else if child > 1 {
                kill_with_group(std::mem::take(&mut child));
                count += 1;
            }
        }
    }
    Some(count)
}

/// Processor microseconds, and peak resident bytes.
fn usage(who: c_int) -> (u64, u64) {
    // SAFETY: all zeroes is a valid `rusage`, and the pointer is to a local.
    let usage = unsafe {
        let mut usage: libc::rusage = zeroed();
        libc::getrusage(who, &mut usage);
        usage
    };
    let microseconds = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let cpu = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    (cpu, usage.ru_maxrss as u64 * unit)
}
