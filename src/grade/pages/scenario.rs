//! A case together with the files that it supplies, which is all that is needed to run it.

use std::path::PathBuf;

use super::calls::{Caller, CallsRun};
use super::judge::play_dialogue;
use crate::grade::run::{Conversation, Played};
use crate::grade::submission::{Launch, PrepareError, Program, SuppliedFile};
use crate::transcript::Case;

/// One case of a suite, ready to run.
#[derive(Clone)]
pub(crate) struct Scenario {
    pub case: Case,
    /// Its page, or its `.out` file.
    pub source: PathBuf,
    /// What its `files=` puts beside the program.
    pub files: Vec<SuppliedFile>,
}

/// A case's own `build=` and `run=`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct CaseCommands<'case> {
    pub build: Option<&'case String>,
    pub run: Option<&'case String>,
}

impl Scenario {
    pub(super) fn commands(&self) -> CaseCommands<'_> {
        CaseCommands {
            build: self.case.settings.build.as_ref(),
            run: self.case.settings.run.as_ref(),
        }
    }

    /// Starts the program as this case would, and leaves the answers to the caller.
    pub(crate) fn start(&self, program: &Program) -> Result<Conversation, PrepareError> {
        self.launch(false, |launch| program.start(launch))
    }

    /// Calls `run` with this case's arguments, input, files and seed. `is_shortened` lets the run
    /// be stopped early where the program is already known to hang.
    pub(super) fn launch<T>(&self, is_shortened: bool, run: impl FnOnce(&Launch) -> T) -> T {
        let case = &self.case;
        let writes: Vec<PathBuf> = case.writes.iter().map(|file| file.name.clone()).collect();
        run(&Launch {
            is_shortened,
            seed: case.settings.seed,
            piped: case.piped.as_deref(),
            files: &self.files,
            writes: &writes,
            ..Launch::of(case)
        })
    }

    /// Runs the program, and types the case's answers.
    pub(super) fn play(
        &self,
        program: &Program,
        is_shortened: bool,
    ) -> Result<Played, PrepareError> {
        let conversation = self.launch(is_shortened, |launch| program.start(launch))?;
        Ok(play_dialogue(conversation, &self.case.dialogue))
    }

    /// Makes the case's calls, and judges nothing.
    pub(super) fn call(&self, caller: &Caller) -> Result<CallsRun, PrepareError> {
        self.launch(false, |launch| caller.play(&self.case, launch))
    }
}
