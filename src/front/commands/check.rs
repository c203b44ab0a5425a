//! `parlour check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::flags::SuiteFlags;
use super::help::everyday;
use super::program::ProgramArguments;
use super::watch::Watcher;
use crate::course::{Lesson, Untried};
use crate::files;
use crate::front::failure::{Failure, Outcome};
use crate::grade::report::marksheet::Marksheet;
use crate::grade::report::{CheckReport, Format, GradescopeOptions, wrapped};
use crate::grade::run::Interpreters;
use crate::grade::submission::{PrepareError, RunOptions};
use crate::grade::{Grader, Selection, Suite};

/// The processor time that `--watch` gives a game that was written from a lesson. Those need a
/// small part of it, and an endless loop should be shown soon.
const LESSON_SECONDS: f64 = 1.0;

#[derive(clap::Args)]
#[command(override_usage = "parlour check [OPTIONS] SUITE SUBMISSION\n       \
                            parlour check [OPTIONS] SUITE -- COMMAND...")]
#[command(mut_args(everyday(&["case", "step"])))]
pub(crate) struct Arguments {
    /// The test cases: a Markdown file, a folder of them, or a game's name
    suite: PathBuf,
    #[command(flatten)]
    target: ProgramArguments,
    /// Check again whenever the submission is saved, and show the next thing to fix
    #[arg(long)]
    watch: bool,
    /// List every case instead of only the next step, and show the lines around a difference
    #[arg(long, short)]
    verbose: bool,
    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the report to this file, and print the text report as well
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the names and messages of hidden cases in text and JUnit reports
    #[arg(long, help_heading = Selection::HEADING)]
    show_hidden: bool,
    #[command(flatten)]
    flags: SuiteFlags,
    #[command(flatten)]
    gradescope: GradescopeOptions,
}

pub(super) fn run(arguments: &mut Arguments) -> Outcome {
    arguments.flags.selection.parsed.shows_context = arguments.verbose;
    let flags = &arguments.flags;
    let grader = flags.grader(&arguments.suite, arguments.output.as_slice())?;
    let target = &arguments.target;
    target.check_exists()?;
    if let Some(file) = &arguments.output {
        check_output(file, &*grader.suite, target)?;
    }
    let mut checker = Checker::new(arguments, &grader);
    if !arguments.watch {
        return show(arguments, &grader, checker.check());
    }
    let files = arguments.target.files();
    if files.is_empty() {
        let advice = "--watch needs a submission, or a command that names a file";
        return Err(Failure::usage(advice));
    }
    let mut watcher = Watcher::new(files, arguments.output.as_deref());
    watcher.keep_checking(|| checker.check(), |found| show(arguments, &grader, found))
}

/// Checks the same submission any number of times.
struct Checker<'command> {
    arguments: &'command Arguments,
    grader: &'command Grader,
    running: RunOptions,
    lesson: Option<Lesson>,
}

/// What one check found.
struct Found {
    sheet: Marksheet,
    /// What a student who is following a lesson is shown in its place.
    screen: Option<Marksheet>,
    /// Why there was nothing to check. A failed build is a result, and not one of these.
    problem: Option<PrepareError>,
}

impl<'command> Checker<'command> {
    fn new(arguments: &'command Arguments, grader: &'command Grader) -> Self {
        let selection = &arguments.flags.selection;
        // Any other report is read by a program, or is meant to list every case.
        let is_for_next_step = arguments.format == Format::Text
            && arguments.output.is_none()
            && !arguments.verbose
            && selection.cases.is_empty();
        let submission = (arguments.target.submission.as_ref()).filter(|_| is_for_next_step);
        let game = arguments.suite.to_string_lossy();
        let lesson = submission.and_then(|at| Lesson::of(&game, at, selection.step.as_deref()));
        let mut running = grader.running.clone();
        running.stops_at_failure = arguments.watch && is_for_next_step;
        if running.stops_at_failure && lesson.is_some() {
            running.time.get_or_insert(LESSON_SECONDS);
        }
        Checker {
            arguments,
            grader,
            running,
            lesson,
        }
    }

    fn check(&mut self) -> Found {
        let (flags, target) = (&self.arguments.flags, &self.arguments.target);
        // A package may have been installed since the last check, and a warm Python would not know.
        let mut running = self.running.clone();
        running.interpreters = Interpreters::default();
        let program = target.prepare(&running);
        let mark = || (self.grader).mark(program.clone(), &target.words(), flags.jobs());
        let found = |(sheet, problem): (_, Option<_>), screen| Found {
            sheet,
            screen,
            problem: problem.filter(|problem| !matches!(problem, PrepareError::BuildFailed(_))),
        };
        let Some(lesson) = &mut self.lesson else {
            return found(mark(), None);
        };
        let Ok(program) = &program else {
            let marked = mark();
            let mut screen = lesson.unbuilt_screen(&marked.0);
            screen.is_partial = running.stops_at_failure;
            return found(marked, Some(screen));
        };
        let wrong = match lesson.first_wrong_function(program) {
            Ok(wrong) => wrong,
            Err(Untried) => return found(mark(), None),
        };
        let stopped_at = wrong.as_ref().filter(|_| running.stops_at_failure);
        let mut marked = match stopped_at {
            Some(wrong) if !lesson.needs_games_before(wrong) => (Marksheet::default(), None),
            _ => mark(),
        };
        marked.0.is_partial |= stopped_at.is_some() && !marked.0.is_perfect();
        let screen = lesson.screen(&marked.0, wrong.as_ref(), program);
        found(marked, Some(screen))
    }
}

fn show(arguments: &Arguments, grader: &Grader, found: Found) -> Outcome {
    let Found {
        sheet,
        screen,
        problem,
    } = found;
    let report = CheckReport {
        suite: &arguments.suite.to_string_lossy(),
        title: grader.suite.title(),
        sheet: screen.as_ref().unwrap_or(&sheet),
        show_hidden: arguments.show_hidden,
        gradescope: arguments.gradescope,
        verbose: arguments.verbose,
    };
    let mut format = arguments.format;
    if let Some(file) = &arguments.output {
        let plain = anstream::adapter::strip_str(&report.render(format)).to_string();
        files::write_atomically(file, plain.as_bytes())
            .map_err(|error| Failure::Usage(format!("{}: {error}", file.display())))?;
        format = Format::Text;
    }
    if problem.is_none() || format != Format::Text {
        let mut text = report.render(format);
        let terminal = terminal_size::terminal_size_of(io::stdout());
        if let (Format::Text, Some((columns, _))) = (format, terminal) {
            text = wrapped(&text, columns.0.into());
        }
        match anstream::stdout().write_all(text.as_bytes()) {
            // A reader that leaves early must not turn a failure into a pass.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && !arguments.watch => {}
            printed => printed?,
        }
    }
    match problem {
        Some(problem) => Err(Failure::usage(problem)),
        None if sheet.is_perfect() => Ok(ExitCode::SUCCESS),
        None => Ok(ExitCode::FAILURE),
    }
}

/// A slip on the command line must not cost anyone their work.
fn check_output(file: &Path, suite: &dyn Suite, target: &ProgramArguments) -> Result<(), Failure> {
    let Ok(real) = file.canonicalize() else {
        return Ok(());
    };
    let mut inputs = suite.private_files().iter().chain(&target.submission);
    match inputs.find(|input| input.canonicalize().is_ok_and(|input| input == real)) {
        Some(input) => Err(Failure::Usage(format!(
            "the report would replace {}",
            input.display()
        ))),
        None => Ok(()),
    }
}
