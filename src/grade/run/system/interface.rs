//! What each operating system provides.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::grade::run::invocation::Invocation;
use crate::grade::run::limits::{Limits, State, Usage};
use crate::grade::run::waiting::ThreadActivity;

/// A way to start programs.
pub(crate) trait System {
    /// Starts a program. Its standard error goes to `errors`, or else joins its output.
    fn start(&self, invocation: &Invocation, errors: Option<&File>)
    -> io::Result<Box<dyn Process>>;

    /// Whether it can confine a submission at all.
    fn can_confine(&self) -> bool {
        false
    }

    /// What a report says about how much of a submission's confinement is enforced.
    fn confinement_note(&self) -> &'static str;

    /// `None` where Python can only be started cold.
    fn warm_python(&self) -> Option<Box<dyn WarmPython>> {
        None
    }
}

/// A running program, with all the processes that it starts. Dropping it ends them.
pub(crate) trait Process: Send {
    /// Waits for news. Says whether there is output to read, and whether the program has ended.
    fn pause(&self, longest: Duration) -> [bool; 2];

    /// Appends what has been printed, stopping once `output` is longer than `most`.
    fn read(&mut self, output: &mut Vec<u8>, most: u64);

    fn type_line(&mut self, text: &str);

    /// Ends its input.
    fn type_end(&mut self);

    /// Whether it takes keys one at a time, and so does its own echoing.
    fn is_raw(&self) -> bool;

    /// How much has been typed that it has not read.
    fn unread_bytes(&self) -> u64;

    /// What its threads are doing. If the likeliest one is `decisive`, the rest may be skipped.
    fn look(&mut self, decisive: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity;

    fn usage(&mut self) -> Usage;

    /// Ends whatever is still running. Returns how the program ended, and what was used in all.
    fn end(&mut self, limits: &Limits) -> (State, Usage);

    /// Ends whatever is still running. It may be called again.
    fn stop(&mut self);

    /// What this system cannot give a program, if that could explain such an ending.
    fn lacks(&self, _ending: State) -> Option<String> {
        None
    }
}

/// A Python interpreter that is started once, and forked for one case after another.
pub(crate) trait WarmPython: Send {
    /// Like [`System::start`], for a case whose copy is in `place/case`. It must always be given
    /// the same `place`. After an error, none of the program has run.
    fn start(
        &mut self,
        invocation: &Invocation,
        errors: Option<&File>,
        place: &Path,
    ) -> io::Result<Box<dyn Process>>;

    /// Forgets the program that it ran last, and keeps the interpreter for another.
    fn unload(&mut self);
}
