//! `parlour refresh`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use similar::TextDiff;

use super::flags::SuiteFlags;
use super::help::everyday;
use super::program::ProgramArguments;
use crate::course::CourseFlags;
use crate::front::failure::{Failure, Outcome, warn};
use crate::grade::pages::builds::Builds;
use crate::grade::pages::calls::Caller;
use crate::grade::pages::reading::SuiteContents;
use crate::grade::pages::scenario::Scenario;
use crate::grade::pages::{author, editing};
use crate::grade::parallel;
use crate::grade::submission::Program;
use crate::text::printable;
use crate::transcript::{Case, MatchMode, Page};

#[derive(clap::Args)]
#[command(override_usage = "parlour refresh [OPTIONS] SUITE SOLUTION\n       \
                            parlour refresh [OPTIONS] SUITE -- COMMAND...")]
#[command(mut_args(everyday(&["case"])), mut_args(hide_if_refused))]
pub(crate) struct Arguments {
    /// The suite to rewrite: a Markdown file, or a folder of them
    suite: PathBuf,
    #[command(flatten)]
    target: ProgramArguments,
    /// Show the changes without making them, and exit with 1 if there are any
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    flags: SuiteFlags,
}

/// A game's built-in suite cannot be rewritten, so `--help` does not offer its flags.
fn hide_if_refused(flag: clap::Arg) -> clap::Arg {
    let is_refused = flag.get_help_heading() == Some(CourseFlags::HEADING);
    flag.hide(is_refused)
}

/// A file's text, before and after.
struct Change<'suite> {
    file: &'suite Path,
    old: String,
    new: String,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let flags = &arguments.flags;
    flags.refuse_course_flags().map_err(Failure::Usage)?;
    let contents = SuiteContents::read(&arguments.suite)?;
    contents.warnings.iter().for_each(warn);
    let selected = contents
        .selected(&flags.selection)
        .map_err(Failure::Usage)?;
    let calls = contents.calls(&selected)?;
    let program = arguments.target.solution(&contents, &flags.running)?;
    let builds = Builds::new(&program, &contents, selected.iter().copied(), flags.jobs());
    let caller = calls.caller(builds.usual());

    // Every case is run before any file is written, so a faulty solution changes nothing.
    let unchanged = |why| Failure::Unfinished(format!("nothing was changed: {why}"));
    let results = parallel::map(&selected, flags.jobs(), |&scenario| {
        let mode = flags.selection.mode_for(&scenario.case);
        let program = builds.of(scenario).map_err(ToString::to_string);
        let (new, doubt) = (program
            .and_then(|program| refreshed(program, &caller, scenario, mode)))
        .map_err(|why| about(scenario, &why))?;
        Ok((
            (new != scenario.case).then_some((scenario, new)),
            doubt.map(|why| about(scenario, &why)),
        ))
    });
    let (rewritten, doubts): (Vec<_>, Vec<_>) = results
        .into_iter()
        .collect::<Result<_, String>>()
        .map_err(unchanged)?;
    let rewritten: Vec<(&Scenario, Case)> = rewritten.into_iter().flatten().collect();
    let files = rewritten.chunk_by(|one, next| one.0.source == next.0.source);
    let changes: Result<Vec<_>, _> = files.map(|cases| change(&contents, cases)).collect();

    let mut report = String::new();
    for Change { file, old, new } in changes.map_err(unchanged)? {
        let name = file.display().to_string();
        if !arguments.dry_run {
            editing::save(file, &new)
                .map_err(|error| Failure::Unfinished(format!("{name}: {error}")))?;
        }
        let diff = TextDiff::configure()
            .timeout(Duration::from_secs(2))
            .diff_lines(&old, &new);
        report += &diff.unified_diff().header(&name, &name).to_string();
    }
    let label = if arguments.dry_run {
        "Cases out of date"
    } else {
        "Cases rewritten"
    };
    let (changed, total) = (rewritten.len(), selected.len());
    _ = writeln!(
        io::stdout(),
        "{}{label}: {changed} of {total}.",
        printable(&report)
    );
    doubts.iter().flatten().for_each(warn);
    Ok(ExitCode::from(u8::from(arguments.dry_run && changed > 0)))
}

/// The case as the solution plays it, and any doubt about that.
fn refreshed(
    program: &Program,
    caller: &Caller,
    scenario: &Scenario,
    mode: MatchMode,
) -> Result<(Case, Option<String>), String> {
    if scenario.case.calls.is_some() {
        return author::refreshed_calls(caller, scenario, mode);
    }
    let new = author::refreshed(program, scenario, mode)?;
    let new = Scenario {
        case: new.unwrap_or_else(|| scenario.case.clone()),
        ..scenario.clone()
    };
    let doubt = author::warning_from_second_run(program, &new, mode);
    Ok((new.case, doubt))
}

fn about(Scenario { source, case, .. }: &Scenario, news: &str) -> String {
    format!("{}:{}: {}: {news}", source.display(), case.line, case.name)
}

/// The change to the one file that these cases are in.
fn change<'suite>(
    contents: &SuiteContents,
    cases: &[(&'suite Scenario, Case)],
) -> Result<Change<'suite>, String> {
    let (first, rewritten) = &cases[0];
    let file = &first.source;
    let Some(page) = contents.pages.iter().find(|page| page.file == *file) else {
        let [old, new] = [&first.case, rewritten].map(author::whole_output);
        return Ok(Change { file, old, new });
    };
    let mut new = page.text.clone();
    // Working backwards keeps the earlier blocks where they were.
    for (scenario, case) in cases.iter().rev() {
        editing::replace(&mut new, &scenario.case, case).map_err(|why| about(scenario, &why))?;
    }
    Page::parse_in(page.format, file, &new).map_err(|error| error.to_string())?;
    Ok(Change {
        file,
        old: page.text.clone(),
        new,
    })
}
