//! Why a program cannot be run, and whose fault that is.

use std::io;

use crate::grade::run::full_disk;

/// Why a program cannot be run. The message's first line stands on its own.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum PrepareError {
    /// It does not compile, or cannot be started.
    #[error("{0}")]
    BuildFailed(String),
    /// The submission is empty, unreadable or too large.
    #[error("{0}")]
    NoProgram(String),
    /// A person must find the program: there are several, or it is in a form that we cannot run.
    #[error("{0}")]
    Ambiguous(String),
    /// This machine lacks something, such as the interpreter.
    #[error("{0}")]
    Machine(String),
}

impl PrepareError {
    /// Whether it earns a zero, rather than no mark.
    pub(crate) fn is_students_fault(&self) -> bool {
        matches!(
            self,
            PrepareError::BuildFailed(_) | PrepareError::NoProgram(_)
        )
    }

    /// The error for a failed copy, which is put down either to a damaged submission or to this
    /// machine.
    pub(super) fn copying(error: io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            // Names that clash or cannot exist, and contents that do not decompress.
            AlreadyExists | NotADirectory | IsADirectory | InvalidFilename | InvalidInput
            | InvalidData | UnexpectedEof => {
                PrepareError::Ambiguous(format!("the submission is damaged: {error}"))
            }
            _ => PrepareError::Machine(format!("the submission could not be copied: {error}")),
        }
    }

    /// The problem itself, unless a full temporary folder may have caused it.
    pub(crate) fn or_full_disk(self, watch: &full_disk::FullDiskWatch) -> Self {
        match watch.saw_it_full() || full_disk::is_reported_in(&self.to_string()) {
            true => PrepareError::full_disk(),
            false => self,
        }
    }

    /// The error for a full temporary folder.
    pub(crate) fn full_disk() -> Self {
        PrepareError::Machine(format!(
            "the temporary folder {} is full; make room there, or set TMPDIR",
            std::env::temp_dir().display()
        ))
    }
}

impl From<io::Error> for PrepareError {
    fn from(error: io::Error) -> Self {
        PrepareError::Machine(format!("this machine could not run the program: {error}"))
    }
}
