//! `parlour grade`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::flags::SuiteFlags;
use crate::course;
use crate::front::failure::{Failure, Outcome, warn};
use crate::grade::Grader;
use crate::grade::class::{Class, ClassFlags, Marking, Row};
use crate::grade::run;
use crate::text::printable;
use crate::transcript::Page;

/// The summary names at most this many of the students who need review.
const MOST_NAMED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The test cases: a Markdown file, a folder of them, or a game's name
    suite: PathBuf,
    /// The students' work: a course system's download, or a folder or archive with an entry for each
    class: PathBuf,
    #[command(flatten)]
    class_flags: ClassFlags,
    #[command(flatten)]
    flags: SuiteFlags,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments {
        suite,
        class: class_path,
        class_flags,
        flags,
    } = arguments;
    let out = &class_flags.out;
    let private = [class_path, out].into_iter().chain(&class_flags.gradebook);
    let grader = flags.grader(suite, &Vec::from_iter(private.cloned()))?;
    let class = Class::open(class_path, class_flags.layout, &grader.running);
    let class = class.map_err(Failure::Usage)?;
    let marking = Marking::prepare(class, &grader, class_flags, &title(suite, &grader));
    let mut marking = marking.map_err(Failure::Usage)?;

    // A reader that leaves early must not stop the marking.
    _ = writeln!(io::stdout(), "{}", printable(marking.layout_notice()));
    if !run::can_confine() {
        let confinement = run::confinement_note();
        warn(format!(
            "{confinement} Mark a class in an account or machine that you can spare."
        ));
    }
    let progress = progress_bar(marking.students());
    let rows = marking.mark(flags.class_jobs(), || progress.inc(1));
    progress.finish_and_clear();
    let unfinished = |error| Failure::Unfinished(class_flags.unwritable(error));
    let rows = rows.map_err(unfinished)?;
    let summary = summary(&rows, marking.reused());
    let notices = marking.publish(&rows).map_err(unfinished)?;
    let lines = [summary, notices, files(out)].concat();
    writeln!(io::stdout(), "{}", printable(&lines.join("\n")))?;
    Ok(ExitCode::SUCCESS)
}

/// The heading of the suite's page or of the game's handout, or else the suite's name.
fn title(suite: &Path, grader: &Grader) -> String {
    let heading = match suite.to_str().and_then(course::assignment_named) {
        Some(game) => Page::parse(suite, game.handout).map_or(None, |page| page.title()),
        None => grader.suite.title(),
    };
    let name = suite.file_name().unwrap_or(suite.as_os_str());
    heading.unwrap_or_else(|| name.to_string_lossy().into_owned())
}

/// It is drawn on stderr, and only if that is a terminal.
fn progress_bar(students: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} students, {eta} to go");
    let bar = ProgressBar::new(students as u64);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    bar
}

fn summary(rows: &[Row], reused: usize) -> Vec<String> {
    let unmarked: Vec<&Row> = rows.iter().filter(|row| row.needs_review()).collect();
    let (marked, students) = (rows.len() - unmarked.len(), rows.len());
    let mut lines = vec![format!("Marked {marked} of {students} students.")];
    if reused > 0 {
        lines.push(format!(
            "Unchanged, so not run again without --fresh: {reused}"
        ));
    }
    for row in unmarked.iter().take(MOST_NAMED) {
        lines.push(format!("Needs review: {}: {}", row.names.shown, row.reason));
    }
    if unmarked.len() > MOST_NAMED {
        lines.push(format!(
            "Needs review: {} more",
            unmarked.len() - MOST_NAMED
        ));
    }
    lines
}

fn files(out: &Path) -> Vec<String> {
    let files = [
        ("Gradebook:", "grades.csv"),
        ("Report:", "index.html"),
        ("By hand:", "overrides.csv"),
        ("To upload:", "upload.csv"),
        ("To upload:", "feedback.zip"),
    ];
    (files.iter().map(|(label, name)| (label, out.join(name))))
        .filter(|(_, path)| path.exists())
        .map(|(label, path)| format!("{label:<10} {}", path.display()))
        .collect()
}
