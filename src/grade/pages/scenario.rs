//! A case, with all that is needed to play it.

use std::path::PathBuf;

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

impl Scenario {
    pub(crate) fn start(&self, program: &Program) -> Result<Conversation, PrepareError> {
        self.launch(program, false)
    }

    fn launch(&self, program: &Program, is_shortened: bool) -> Result<Conversation, PrepareError> {
        let case = &self.case;
        let writes: Vec<PathBuf> = case.writes.iter().map(|file| file.name.clone()).collect();
        program.start(&Launch {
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
        Ok(play_dialogue(
            self.launch(program, is_shortened)?,
            &self.case.dialogue,
        ))
    }
}
