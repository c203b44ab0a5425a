//! All that running a program needs from the operating system.
//!
//! The rest of the grader uses only the traits in [`interface`] and the functions that are exported
//! here. `unix` has what `linux` and `other_unix` share, and `windows` stands alone. Of the rest of
//! `run`, this folder uses only the plain data in `invocation`, `limits` and `waiting`.

mod fork_lock;
mod interface;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod other_unix;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as native;
#[cfg(windows)]
use windows as native;

pub(crate) use fork_lock::{forking, no_forking};
pub(crate) use interface::{NEVER_CONFINED_NOTE, OperatingSystem, Process, WarmPython};
pub(crate) use native::files::{
    create_file, create_private_folder, force_remove, hand_over, is_executable, is_full, link,
    open_plain_file,
};
pub(crate) use native::signals::{describe_signal, end_all_programs, on_interrupt};

/// The system that runs programs here.
#[cfg(unix)]
pub(crate) fn current() -> &'static dyn OperatingSystem {
    // Setting this variable lets Linux run, and so test, the code that macOS runs.
    #[cfg(target_os = "linux")]
    if std::env::var_os("PARLOUR_SYSTEM").is_none_or(|name| name != "other-unix") {
        return &linux::Linux;
    }
    &other_unix::OtherUnix
}

/// The system that runs programs here.
#[cfg(windows)]
pub(crate) fn current() -> &'static dyn OperatingSystem {
    &windows::Windows
}
