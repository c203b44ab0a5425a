//! Signals: their names, those that are sent to supervisors, and those that interrupt the grader.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use libc::{SIGABRT, SIGFPE, SIGHUP, SIGINT, SIGQUIT, SIGSEGV, SIGTERM};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, signal_name};

/// A signal's name, with what it usually means.
pub(crate) fn describe_signal(number: i32) -> String {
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

/// Locks the list of supervisors that are running. After an interrupt this blocks for ever, so that
/// a run which was cut short cannot reach a report.
pub(super) fn live_supervisors() -> MutexGuard<'static, Vec<u32>> {
    static SUPERVISORS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    SUPERVISORS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells a supervisor to end its program, and wakes it in case the program has stopped it. It is
/// the grader's own child, so its id is safe to use until it has been reaped.
pub(super) fn ask_to_finish(supervisor: u32) {
    if let Some(supervisor) = Pid::from_raw(supervisor as i32) {
        _ = kill_process(supervisor, Signal::TERM);
        _ = kill_process(supervisor, Signal::CONT);
    }
}

fn is_running(supervisor: u32) -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Pid::from_raw(supervisor as i32)
        .is_some_and(|supervisor| matches!(waitid(WaitId::Pid(supervisor), only_look), Ok(None)))
}

/// Has every supervisor end its program, waits up to five seconds for that, and lets no other
/// start.
pub(crate) fn end_all_programs() {
    let mut supervisors = live_supervisors();
    for _ in 0..500 {
        supervisors.retain(|&supervisor| is_running(supervisor));
        if supervisors.is_empty() {
            break;
        }
        supervisors.iter().copied().for_each(ask_to_finish);
        std::thread::sleep(Duration::from_millis(10));
    }
    // The lock is never released.
    std::mem::forget(supervisors);
}

/// On Ctrl-C and its like, runs `clean_up` and then dies of the signal.
pub(crate) fn on_interrupt(clean_up: fn()) {
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
    let Ok(mut signals) = Signals::new(fatal.into_iter().filter(|signal| !is_ignored(*signal)))
    else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            clean_up();
            _ = emulate_default_handler(signal);
        }
    });
}

/// Whether the grader was started with this signal ignored. Under `nohup`, a hang-up must stay
/// harmless.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
