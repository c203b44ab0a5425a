//! `parlour check`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::flags::SuiteFlags;
use super::program::ProgramArguments;
use super::watch::Watcher;
use crate::files;
use crate::front::failure::{Failure, Outcome};
use crate::grade::report::{Format, GradescopeOptions, Report};
use crate::grade::run::Interpreters;
use crate::grade::submission::PrepareError;
use crate::grade::{Grader, Suite};

#[derive(clap::Args)]
#[command(override_usage = "parlour check [OPTIONS] SUITE SUBMISSION\n       \
                            parlour check [OPTIONS] SUITE -- COMMAND...")]
pub(crate) struct Arguments {
    /// A Markdown file, a folder of them, or a game's name
    suite: PathBuf,
    #[command(flatten)]
    target: ProgramArguments,
    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the report to this file, and print the text report as well
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the names and messages of hidden cases in text and JUnit reports
    #[arg(long)]
    show_hidden: bool,
    /// List every case instead of only the next step, and show the lines around a difference
    #[arg(long, short)]
    verbose: bool,
    /// Check again whenever the submission is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    flags: SuiteFlags,
    #[command(flatten)]
    gradescope: GradescopeOptions,
}

pub(super) fn run(arguments: &mut Arguments) -> Outcome {
    arguments.flags.selection.shows_context = arguments.verbose;
    let flags = &arguments.flags;
    let grader = flags.grader(&arguments.suite, arguments.output.as_slice())?;
    let target = &arguments.target;
    target.check_exists()?;
    if let Some(file) = &arguments.output {
        check_output(file, &*grader.suite, target)?;
    }
    match arguments.watch {
        true => watch(arguments, &grader),
        false => check(arguments, &grader),
    }
}

fn watch(arguments: &Arguments, grader: &Grader) -> Outcome {
    const CLEAR: &str = "\x1B[H\x1B[2J";
    let files = arguments.target.files();
    if files.is_empty() {
        let advice = "--watch needs a submission, or a command that names a file";
        return Err(Failure::usage(advice));
    }
    let mut watcher = Watcher::new(files, arguments.output.as_deref());
    let has_screen =
        io::stdout().is_terminal() && std::env::var("TERM").is_ok_and(|term| term != "dumb");
    loop {
        if has_screen {
            write!(io::stdout(), "{CLEAR}")?;
            io::stdout().flush()?;
        }
        match check(arguments, grader) {
            Err(Failure::OutputClosed) => return Err(Failure::OutputClosed),
            // The next save may well put it right.
            outcome => _ = outcome.map_err(Failure::report),
        }
        // On a screen, a last newline would scroll the first line away.
        let end = if has_screen { " " } else { "\n" };
        write!(io::stderr(), "Waiting for you to save. Ctrl-C stops.{end}")?;
        watcher.wait();
    }
}

fn check(arguments: &Arguments, grader: &Grader) -> Outcome {
    let (flags, target) = (&arguments.flags, &arguments.target);
    // A package may have been installed since the last check, and a warm Python would not know.
    let mut running = grader.running.clone();
    running.interpreters = Interpreters::default();
    let program = target.prepare(&running);
    let (sheet, problem) = grader.mark(program, &target.words(), flags.jobs());
    // A failed build is a result. With any other problem there was nothing to check.
    let problem = problem.filter(|problem| !matches!(problem, PrepareError::BuildFailed(_)));

    let report = Report {
        suite: &arguments.suite.to_string_lossy(),
        title: grader.suite.title(),
        sheet: &sheet,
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
        match anstream::stdout().write_all(report.render(format).as_bytes()) {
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
