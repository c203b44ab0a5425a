//! Signals: their names, those that we send to keepers, and those that interrupt us.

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

/// The keepers that are running. After an interrupt this never returns, so a run that was cut short
/// cannot reach a report.
pub(super) fn live_keepers() -> MutexGuard<'static, Vec<u32>> {
    static KEEPERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    KEEPERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A keeper is our own child, so its id is safe to use for as long as we have not reaped it.
pub(super) fn ask_to_finish(keeper: u32) {
    if let Some(keeper) = Pid::from_raw(keeper as i32) {
        _ = kill_process(keeper, Signal::TERM);
        _ = kill_process(keeper, Signal::CONT);
    }
}

fn is_running(keeper: u32) -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Pid::from_raw(keeper as i32)
        .is_some_and(|keeper| matches!(waitid(WaitId::Pid(keeper), only_look), Ok(None)))
}

/// Has every keeper end its program, gives them a few seconds to do it, and lets no other start.
pub(crate) fn end_all_programs() {
    let mut keepers = live_keepers();
    for _ in 0..500 {
        keepers.retain(|&keeper| is_running(keeper));
        if keepers.is_empty() {
            break;
        }
        keepers.iter().copied().for_each(ask_to_finish);
        std::thread::sleep(Duration::from_millis(10));
    }
    std::mem::forget(keepers);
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
