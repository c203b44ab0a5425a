//! What each operating system provides.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::grade::run::invocation::Invocation;
use crate::grade::run::limits::{Limits, State, Usage};
use crate::grade::run::waiting::ThreadActivity;

/// What a report says on Windows and macOS, which have no way to confine a submission.
pub(crate) const NEVER_CONFINED_NOTE: &str =
    "Not confined: on this system a program can read and change whatever you can.";

/// An operating system's way to start programs.
pub(crate) trait OperatingSystem {
    /// Starts a program. Its standard error goes to `errors`, or else joins its output.
    fn start(&self, invocation: &Invocation, errors: Option<&File>)
    -> io::Result<Box<dyn Process>>;

    /// Whether it can confine a submission at all.
    fn can_confine(&self) -> bool {
        false
    }

    /// What a report says about how much of a submission's confinement is enforced.
    fn confinement_note(&self) -> &'static str {
        NEVER_CONFINED_NOTE
    }

    /// `None` where Python can only be started cold.
    fn warm_python(&self) -> Option<Box<dyn WarmPython>> {
        None
    }
}

/// What a program has done while the grader waited for it.
#[derive(Clone, Copy)]
pub(crate) struct ProcessEvents {
    pub has_output: bool,
    pub has_ended: bool,
}

impl ProcessEvents {
    pub(crate) fn any(self) -> bool {
        self.has_output || self.has_ended
    }
}

/// A running program, with all the processes that it starts. Dropping it ends them.
pub(crate) trait Process: Send {
    /// Waits until there is output to read or the program has ended, but no longer than `longest`.
    fn wait_for_events(&self, longest: Duration) -> ProcessEvents;

    /// Appends what has been printed, stopping once `output` is longer than `most`.
    fn read(&mut self, output: &mut Vec<u8>, most: u64);

    /// Types `text` and a newline.
    fn type_line(&mut self, text: &str);

    /// Ends its input.
    fn type_end(&mut self);

    /// Whether it takes keys one at a time, and so does its own echoing.
    fn is_raw(&self) -> bool;

    /// How much has been typed that it has not read.
    fn unread_bytes(&self) -> u64;

    /// What its threads are doing. The thread that is likeliest to read is looked at first, and if
    /// what that one is doing `is_decisive`, the rest may be skipped.
    fn combined_activity(&mut self, is_decisive: &dyn Fn(ThreadActivity) -> bool)
    -> ThreadActivity;

    /// What it is using now, together with all the processes that it has started.
    fn usage(&mut self) -> Usage;

    /// Ends whatever is still running. Returns how the program ended, and what was used in all.
    fn end(&mut self, limits: &Limits) -> (State, Usage);

    /// Like [`Self::end`], when the outcome does not matter. It may be called more than once.
    fn stop(&mut self);

    /// Something that this system cannot give a program, if the want of it could explain such an
    /// ending. It completes "It needs ...".
    fn unmet_need(&self, _ending: State) -> Option<String> {
        None
    }
}

/// A Python interpreter that is started once, and forked for one case after another.
pub(crate) trait WarmPython: Send {
    /// Like [`OperatingSystem::start`], for a case whose copy is in `slot/case`. It must always be
    /// given the same `slot` folder. After an error, none of the program has run.
    fn start(
        &mut self,
        invocation: &Invocation,
        errors: Option<&File>,
        slot: &Path,
    ) -> io::Result<Box<dyn Process>>;

    /// Forgets the program that it ran last, and keeps the interpreter for another.
    fn unload(&mut self);
}
