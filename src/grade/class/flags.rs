//! What an instructor can ask of `grade`, beyond what `check` takes.

use std::fmt::Display;
use std::path::PathBuf;

use super::intake::DownloadLayout;

/// The heading in `--help` of the flags that most runs do without.
const HEADING: &str = "More about the class";

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ClassFlags {
    /// The folder for the gradebook, the report and the feedback
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The gradebook from Canvas, Moodle, Blackboard or Brightspace, to fill in as upload.csv
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column to fill in, if it has several
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    pub column: Option<String>,
    /// Take this share off the score of work that the course system calls late
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub late_penalty: Option<f64>,
    /// Mark only this student, and change nobody else (may be repeated)
    #[arg(long = "student", value_name = "NAME")]
    pub students: Vec<String>,
    /// Which course system the download is from [default: decided from the names in it]
    #[arg(long, value_enum, ignore_case = true, help_heading = HEADING)]
    pub layout: Option<DownloadLayout>,
    /// Show students the names and messages of hidden cases in their feedback
    #[arg(long, help_heading = HEADING)]
    pub show_hidden: bool,
    /// Run every program again, even if nothing has changed since it was last marked
    #[arg(long, help_heading = HEADING)]
    pub fresh: bool,
}

impl ClassFlags {
    /// The message for a report folder that cannot be written.
    pub(crate) fn unwritable(&self, why: impl Display) -> String {
        format!("cannot write the reports in {}: {why}", self.out.display())
    }
}

/// Reads a percentage, with or without its `%`.
fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    (number.filter(|number| (0.0..=100.0).contains(number)))
        .ok_or("this must be a number from 0 to 100")
}
