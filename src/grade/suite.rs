//! What a suite is, and which of its cases to run.

use std::path::PathBuf;

use super::report::marksheet::Marksheet;
use super::run::Played;
use super::submission::{PrepareError, Program, RunOptions};
use crate::transcript::{Case, MatchMode};

/// Anything that can mark a program. Any number of threads may use it at once.
pub(crate) trait Suite: Sync {
    /// The selected cases and the marks, with their names and maximum scores but no results.
    fn outline(&self) -> Marksheet;

    /// Runs and marks a program, with up to `jobs` cases at once. A program that fails gets a
    /// marksheet: an error means that this machine could not run it.
    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError>;

    /// The heading of its page, if it has one that students may see.
    fn title(&self) -> Option<String> {
        None
    }

    /// Runs the case with this name once more, and judges nothing. This is how a failure is looked
    /// into, as to find an endless loop. `None` if the suite cannot run one case alone.
    fn replay(&self, _case: &str, _program: &Program) -> Result<Option<Played>, PrepareError> {
        Ok(None)
    }

    /// The suite's own files, which hold the answers, and so which a submission must not read.
    fn private_files(&self) -> &[PathBuf] {
        &[]
    }

    /// Adds to the options what the suite itself says about building and running a program, such as
    /// a page's `build=` setting.
    fn equip(&self, _running: &mut RunOptions) {}

    /// The names of the files that the suite puts in a submission's copy. None of them is ever
    /// taken for the student's main file.
    fn supplied_files(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

/// Which cases to run, and how to compare.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = Self::HEADING)]
pub(crate) struct Selection {
    /// How strictly to compare output, in cases that do not say [default: words]
    #[arg(long = "match", value_name = "MODE")]
    pub match_mode: Option<MatchMode>,
    /// Mark wording apart from results, with this share of 100 [default: 20 for a game, else the
    /// suite's own]
    #[arg(long, value_name = "N", value_parser = weight)]
    pub wording_weight: Option<f64>,
    /// Also run the cases that are marked `ungraded`
    #[arg(long)]
    pub all: bool,
    /// Run only the case with this name (may be repeated)
    #[arg(long = "case", value_name = "NAME", allow_hyphen_values = true)]
    pub cases: Vec<String>,
    /// Judge just this step of the assignment, and exit with 0 if it is done
    #[arg(long, value_name = "ID")]
    pub step: Option<String>,
    /// Whether a difference in long output is shown with the lines around it.
    #[arg(skip)]
    pub shows_context: bool,
}

impl Selection {
    /// The heading of these flags in `--help`.
    pub(crate) const HEADING: &str = "Choosing and marking cases";

    /// Whether `--case` leaves this case in.
    pub(crate) fn selects(&self, name: &str) -> bool {
        self.cases.is_empty() || self.cases.iter().any(|chosen| chosen == name)
    }

    /// How strictly to compare a case. Its own setting wins over `--match`.
    pub(crate) fn mode_for(&self, case: &Case) -> MatchMode {
        case.settings
            .match_mode
            .or(self.match_mode)
            .unwrap_or_default()
    }

    /// The error message, if `--case` names a case that is not among these.
    pub(crate) fn unknown_case(&self, names: &[&str]) -> Option<String> {
        let unknown = self
            .cases
            .iter()
            .find(|chosen| !names.contains(&chosen.as_str()))?;
        Some(format!("no case is called {unknown:?}"))
    }
}

/// Reads a flag that says how much a mark counts.
pub(crate) fn weight(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok();
    (number.filter(|number| (0.0..=1e6).contains(number)))
        .ok_or("this must be a number from 0 to 1000000")
}
