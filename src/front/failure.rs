//! How a command fails: one line on stderr, and an exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::console::Stop;
use crate::text::printable;
use crate::transcript::FormatError;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The command was given something that it cannot use. Exit code 2.
    Usage(String),
    /// The command started, but could not finish. Exit code 1.
    Unfinished(String),
    /// Whoever was reading the output has gone, so there is nobody to tell.
    OutputClosed,
}

/// What every command returns.
pub(crate) type Outcome = Result<ExitCode, Failure>;

impl Failure {
    pub(crate) fn usage(message: impl Display) -> Self {
        Failure::Usage(message.to_string())
    }

    pub(super) fn report(self) -> ExitCode {
        let (message, code) = match self {
            Failure::Usage(message) => (message, 2),
            Failure::Unfinished(message) => (message, 1),
            Failure::OutputClosed => return ExitCode::SUCCESS,
        };
        _ = writeln!(io::stderr(), "parlour: {}", printable(&message));
        ExitCode::from(code)
    }
}

/// Says on stderr that something is probably not as it was meant, and carries on.
pub(crate) fn warn(message: impl Display) {
    _ = writeln!(
        io::stderr(),
        "parlour: warning: {}",
        printable(&message.to_string())
    );
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::Unfinished(error.to_string()),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Io(error) => error.into(),
            _ => Failure::Unfinished(stop.to_string()),
        }
    }
}

impl From<FormatError> for Failure {
    fn from(error: FormatError) -> Self {
        Failure::usage(error)
    }
}
