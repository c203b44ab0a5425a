//! What Windows has in place of signals: exceptions that end a program, and Ctrl-C.

use std::ops::Range;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

pub(crate) use super::job::end_all_programs;

/// The exit codes that Windows itself gives to a program that an exception has ended.
pub(super) const EXCEPTIONS: Range<u32> = 0xC000_0000..0xD000_0000;

/// An exception's name, with what it usually means.
pub(crate) fn describe_signal(code: i32) -> String {
    let meaning = match code {
        STATUS_ACCESS_VIOLATION => " (a bad pointer or index)",
        STATUS_STACK_OVERFLOW => " (recursion without end)",
        STATUS_INTEGER_DIVIDE_BY_ZERO => " (a division by zero)",
        STATUS_STACK_BUFFER_OVERRUN => " (it aborted)",
        _ => "",
    };
    format!("exception {code:#010X}{meaning}")
}

/// On Ctrl-C, or when the console is closed, runs `clean_up` and then ends in the usual way.
pub(crate) fn on_interrupt(clean_up: fn()) {
    static CLEAN_UP: OnceLock<fn()> = OnceLock::new();
    extern "system" fn handle(_event: u32) -> BOOL {
        CLEAN_UP.get().inspect(|clean_up| clean_up());
        false.into()
    }
    _ = CLEAN_UP.set(clean_up);
    // SAFETY: the handler is an ordinary function, which Windows calls on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
}
