//! Running a program on a terminal of its own, within limits, and leaving nothing behind.

#![cfg_attr(not(unix), expect(dead_code, reason = "nothing can be run there"))]

mod conversation;
mod limits;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod system;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

pub(crate) use conversation::{Conversation, Heard};
pub(crate) use limits::{Limit, Limits, MIB, State};
pub(super) use system::{SUPPORTED, confinement_note, dismiss, on_interrupt, open_plain_file};

/// Everything that is needed to start a process.
#[derive(Clone, Debug)]
pub(super) struct Invocation {
    /// The executable, then its arguments.
    pub command: Vec<OsString>,
    /// Where it runs. With `None` it runs here, and also inherits our environment.
    pub folder: Option<PathBuf>,
    pub environment: Vec<(OsString, OsString)>,
    pub limits: Limits,
    /// `None` leaves it unconfined.
    pub access: Option<Access>,
    /// Whether to look at its system calls to see when it waits.
    pub detect_waits: bool,
}

/// The only files and folders that a confined process may use.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "for Landlock"))]
pub(super) struct Access {
    pub readable: Vec<PathBuf>,
    pub writable: PathBuf,
}
