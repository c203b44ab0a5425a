//! Signals: their names, those that we send to keepers, and those that interrupt us.

use std::time::Duration;

use libc::{SIGABRT, SIGFPE, SIGHUP, SIGINT, SIGQUIT, SIGSEGV, SIGTERM};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, signal_name};

/// A signal's name, with what it usually means.
pub(crate) fn signal(number: i32) -> String {
    let meaning = match number {
        SIGSEGV => " (a bad pointer or index, or recursion without end)",
        SIGFPE => " (a division by zero)",
        SIGABRT => " (it aborted)",
        _ => "",
    };
    match signal_name(number) {
        Some(name) => format!("{name}{meaning}"),
        None => format!("signal {number}"),
    }
}

pub(super) fn send(process: u32, signal: Signal) {
    if let Some(process) = Pid::from_raw(process as i32) {
        _ = kill_process(process, signal);
    }
}

#[cfg(target_os = "linux")]
pub(super) fn kill_group(group: u32) {
    if let Some(group) = Pid::from_raw(group as i32) {
        _ = rustix::process::kill_process_group(group, Signal::KILL);
    }
}

pub(super) fn ask_to_finish(keeper: u32) {
    send(keeper, Signal::TERM);
    send(keeper, Signal::CONT);
}

/// Has these keepers end their programs, and gives them a few seconds to do it.
pub(crate) fn dismiss(keepers: &[u32]) {
    let mut remaining = keepers.to_vec();
    for _ in 0..500 {
        remaining.retain(|&keeper| {
            ask_to_finish(keeper);
            let ended = waitpid(Pid::from_raw(keeper as i32), WaitOptions::NOHANG);
            matches!(ended, Ok(None))
        });
        if remaining.is_empty() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// On Ctrl-C and its like, runs `clean_up` and then dies of the signal, still holding the result.
pub(crate) fn on_interrupt<Guard: 'static>(clean_up: fn() -> Guard) {
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
    let Ok(mut signals) = Signals::new(fatal.into_iter().filter(|signal| !is_ignored(*signal)))
    else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _guard = clean_up();
            _ = emulate_default_handler(signal);
        }
    });
}

/// Under `nohup`, a hang-up must stay harmless.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
