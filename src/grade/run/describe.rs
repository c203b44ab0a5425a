//! How a run ended, in words for the student.
//!
//! This is apart from `limits`, which defines the types, because it needs the system's names for
//! signals and the system needs those types.

use std::time::Duration;

use super::limits::{Limit, MAX_PROCESSES, MIB, State};
use super::system::describe_signal;

impl State {
    /// Completes a sentence that starts "The program".
    pub(crate) fn describe(self) -> String {
        match self {
            State::Waiting => "waited for input".to_owned(),
            State::Exited(code) => format!("ended with exit code {code}"),
            State::Signalled(signal) => format!("was ended by {}", describe_signal(signal)),
            State::Stopped(limit) => limit.describe(),
        }
    }
}

impl Limit {
    fn describe(self) -> String {
        let seconds = |time: Duration| format!("{} s", time.as_secs_f64());
        match self {
            Limit::Cpu(time) => format!("used more than {} of processor time", seconds(time)),
            Limit::Sleep(time) => format!("slept for {} without asking for input", seconds(time)),
            Limit::WallClock(time) => format!("was still running after {}", seconds(time)),
            Limit::Memory(bytes) => format!("needed more than {} of memory", size(bytes)),
            Limit::Processes => format!("started more than {MAX_PROCESSES} processes"),
            Limit::Output(bytes) => format!("printed more than {}", size(bytes)),
            Limit::FileSize(bytes) => format!("wrote a file of more than {}", size(bytes)),
        }
    }
}

/// Such as `512 MiB`, or `1000 bytes` if it is not a whole number of those.
fn size(bytes: u64) -> String {
    match bytes % MIB {
        0 => format!("{} MiB", bytes / MIB),
        _ => format!("{bytes} bytes"),
    }
}
