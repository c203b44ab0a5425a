//! `parlour grade`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::flags::SuiteFlags;
use crate::files::real_path;
use crate::front::failure::{Failure, Outcome};
use crate::grade::class::{self, Class, Reports, Row};
use crate::text::printable;

/// The summary names at most this many of the students who need review.
const MOST_NAMED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A Markdown file, a folder of them, or a game's name
    suite: PathBuf,
    /// A folder or zip with a file, folder or zip for each student, or Canvas's export
    class: PathBuf,
    /// The folder for grades.csv, index.html and the feedback pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    flags: SuiteFlags,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments {
        class: class_path,
        out,
        ..
    } = arguments;
    let flags = &arguments.flags;
    let grader = flags.grader(&arguments.suite, &[class_path.clone(), out.clone()])?;
    let class = Class::open(class_path, &grader.running.supplied).map_err(Failure::Usage)?;
    let unwritable = |why: &dyn std::fmt::Display| {
        format!("cannot write the reports in {}: {why}", out.display())
    };
    let (class_path, real_out) = (real_path(class_path)?, real_path(out)?);
    if real_out.starts_with(&class_path) || class_path.starts_with(real_out.join("feedback")) {
        return Err(Failure::Usage(unwritable(
            &"that would change the class; choose a folder outside it",
        )));
    }
    let title = arguments
        .suite
        .file_name()
        .unwrap_or(arguments.suite.as_os_str());
    let reports = Reports::new(out, &title.to_string_lossy())
        .map_err(|error| Failure::Usage(unwritable(&error)))?;

    let progress = progress_bar(class.students.len());
    let rows = class::grade(&class, &grader, flags.jobs(), &reports, || progress.inc(1));
    progress.finish_and_clear();
    let rows = (rows.and_then(|rows| reports.publish(&rows).map(|()| rows)))
        .map_err(|error| Failure::Unfinished(unwritable(&error)))?;
    writeln!(io::stdout(), "{}", printable(&summary(&rows, out)))?;
    Ok(ExitCode::SUCCESS)
}

/// It is drawn on stderr, and only if that is a terminal.
fn progress_bar(students: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} students, {eta} to go");
    let bar = ProgressBar::new(students as u64);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    bar
}

fn summary(rows: &[Row], out: &Path) -> String {
    let unmarked: Vec<&Row> = rows
        .iter()
        .filter(|row| row.sheet.total.score.is_none())
        .collect();
    let (marked, students) = (rows.len() - unmarked.len(), rows.len());
    let mut lines = vec![format!("Marked {marked} of {students} students.")];
    for row in unmarked.iter().take(MOST_NAMED) {
        lines.push(format!("Needs review: {}: {}", row.student, row.reason));
    }
    if unmarked.len() > MOST_NAMED {
        lines.push(format!(
            "Needs review: {} more",
            unmarked.len() - MOST_NAMED
        ));
    }
    lines.push(format!("Gradebook: {}", out.join("grades.csv").display()));
    lines.push(format!("Report:    {}", out.join("index.html").display()));
    lines.join("\n")
}
