//! The keeper: a small process that stands between us and each program.
//!
//! On Linux it adopts whatever the program orphans, so a run's processes are exactly its descendants.
//! It ends them all when the program exits, when we send `SIGTERM`, or when we die and the
//! terminal hangs up. Then it writes a [`Report`].
//!
//! The keeper is a fork of a process with threads. So nothing here may allocate, lock or panic.

#![allow(unsafe_code)]

use std::io;
use std::mem::zeroed;
use std::os::fd::RawFd;
use std::ptr::null_mut;
use std::time::Duration;

use libc::{c_int, pid_t};

/// The program's wait status, then the microseconds and peak bytes used by all that it started.
pub(super) type Report = [[u8; 8]; 3];

/// Splits a newly forked child in two. Only the half that is to become the program returns.
///
/// The terminal must be on descriptor 1. The keeper calls `adopt_orphans` first.
pub(super) fn split(report: RawFd, adopt_orphans: fn()) -> io::Result<()> {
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
            keep(program);
        }

        checked(libc::setpgid(0, 0))?;
        checked(libc::tcsetpgrp(1, libc::getpid()))?;
        // Starting a command waits for the keeper's files to close, so the program must have no
        // chance to stop the keeper before that.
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

fn checked(result: c_int) -> io::Result<c_int> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(result),
    }
}

fn close_all_from(first: c_int) {
    // SAFETY: the keeper never returns to the code that owns these descriptors.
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

fn keep(program: pid_t) -> ! {
    wait_for_the_end(program);
    kill_with_group(program);
    let mut status = 0;
    // SAFETY: `status` is a live local variable.
    unsafe { libc::waitpid(program, &mut status, 0) };
    end_orphans();

    let (cpu, peak) = usage(libc::RUSAGE_CHILDREN);
    // A child's peak starts at the size of the process that forked it.
    let inherited = usage(libc::RUSAGE_SELF).1 + (4 << 20);
    let peak = if peak > inherited { peak } else { 0 };
    let report: Report = [status as u64, cpu, peak].map(u64::to_ne_bytes);
    // SAFETY: the pointer and the length are both `report`'s.
    unsafe {
        libc::write(1, report.as_ptr().cast(), size_of::<Report>());
        libc::_exit(0)
    }
}

/// Leaves the program unreaped, so that its id cannot pass to a stranger before we signal it.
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

/// `child` must be an unreaped child of ours, which makes both ids ours to signal.
fn kill_with_group(child: pid_t) {
    // SAFETY: no memory is involved.
    unsafe {
        libc::kill(-child, libc::SIGKILL);
        libc::kill(child, libc::SIGKILL);
    }
}

/// Each death hands us the next generation, until there are no children left.
fn end_orphans() {
    for _ in 0..5000 {
        if !reap() {
            return;
        }
        // The dead keep their ids until they are reaped, so a fork bomb cannot outgrow this.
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

/// Returns how many there were, or `None` where they cannot be listed.
fn kill_children() -> Option<usize> {
    let (flags, mode) = (rustix::fs::OFlags::RDONLY, rustix::fs::Mode::empty());
    let list = rustix::fs::open(c"/proc/thread-self/children", flags, mode).ok()?;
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
