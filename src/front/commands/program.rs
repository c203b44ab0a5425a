//! The program that `check`, `record` and `refresh` run: a submission, or a command.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::front::failure::Failure;
use crate::grade::pages::reading::SuiteContents;
use crate::grade::submission::{PrepareError, Program, RunOptions, Submission};

#[derive(clap::Args)]
#[group(id = "program", required = true, multiple = false)]
pub(crate) struct ProgramArguments {
    /// The program's source file, folder or executable
    pub submission: Option<PathBuf>,
    /// Or, after --, a command of your own. It is run where it is, with access to all your files
    #[arg(last = true, conflicts_with_all = ["run", "build", "python"])]
    command: Vec<OsString>,
}

impl ProgramArguments {
    /// A mistyped name is an error in the command line, not a result to report.
    pub(crate) fn check_exists(&self) -> Result<(), Failure> {
        match &self.submission {
            Some(path) if !path.exists() => Err(Failure::Usage(format!(
                "{}: no file or folder has this name",
                path.display()
            ))),
            _ => Ok(()),
        }
    }

    pub(crate) fn prepare(&self, options: &RunOptions) -> Result<Program, PrepareError> {
        match &self.submission {
            Some(submission) => Program::prepare(&Submission::at(submission)?, options),
            None => Program::command(&self.command, options),
        }
    }

    /// An instructor's own solution, kept from reading the suite just as a submission would be.
    pub(crate) fn solution(
        &self,
        suite: &SuiteContents,
        options: &RunOptions,
    ) -> Result<Program, Failure> {
        self.check_exists()?;
        let mut options = options.clone();
        options.windowless = crate::course::windowless_graphics();
        options.private.extend(suite.files());
        suite.equip(&mut options);
        self.prepare(&options).map_err(Failure::usage)
    }

    /// The submission, or the files that the command names.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let named = self.command.iter().map(PathBuf::from);
        (self.submission.clone().into_iter())
            .chain(named.filter(|path| path.is_file()))
            .collect()
    }

    /// As it would be typed.
    pub(crate) fn words(&self) -> Vec<String> {
        let command = self
            .command
            .iter()
            .map(|word| word.to_string_lossy().into_owned());
        match &self.submission {
            Some(submission) => vec![submission.display().to_string()],
            None => ["--".to_owned()].into_iter().chain(command).collect(),
        }
    }
}
