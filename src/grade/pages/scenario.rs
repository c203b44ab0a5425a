//! A case, with all that is needed to play it.

use std::path::PathBuf;

use super::calls::{Caller, CallsRun};
use super::judge::play_dialogue;
use crate::grade::run::{Conversation, Played};
use crate::grade::submission::{Launch, PrepareError, Program, SuppliedFile};
use crate::transcript::Case;

#[derive(Clone)]
pub(crate) struct Scenario {
    pub case: Case,
    /// Its page, or its `.out` file.
    pub source: PathBuf,
    pub files: Vec<SuppliedFile>,
}

/// A case's own `build=` and `run=`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Commands<'case> {
    pub build: Option<&'case String>,
    pub run: Option<&'case String>,
}

impl Scenario {
    pub(super) fn commands(&self) -> Commands<'_> {
        Commands {
            build: self.case.settings.build.as_ref(),
            run: self.case.settings.run.as_ref(),
        }
    }

    pub(crate) fn start(&self, program: &Program) -> Result<Conversation, PrepareError> {
        self.launch(false, |launch| program.start(launch))
    }

    /// Gives `run` all that is particular to a run of this case.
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

    pub(super) fn play(
        &self,
        program: &Program,
        is_shortened: bool,
    ) -> Result<Played, PrepareError> {
        let conversation = self.launch(is_shortened, |launch| program.start(launch))?;
        Ok(play_dialogue(conversation, &self.case.dialogue))
    }

    pub(super) fn call(&self, caller: &Caller) -> Result<CallsRun, PrepareError> {
        self.launch(false, |launch| caller.play(&self.case, launch))
    }
}
