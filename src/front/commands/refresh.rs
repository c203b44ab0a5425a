//! `parlour refresh`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use similar::TextDiff;

use super::flags::SuiteFlags;
use super::program::ProgramArguments;
use crate::front::failure::{Failure, Outcome};
use crate::grade::pages::author;
use crate::grade::pages::reading::{self, Page};
use crate::grade::parallel;
use crate::grade::submission::Program;
use crate::text::printable;
use crate::transcript::{self, Case};

#[derive(clap::Args)]
#[command(override_usage = "parlour refresh [OPTIONS] SUITE SOLUTION\n       \
                            parlour refresh [OPTIONS] SUITE -- COMMAND...")]
pub(crate) struct Arguments {
    /// A Markdown file, or a folder of them
    suite: PathBuf,
    #[command(flatten)]
    target: ProgramArguments,
    /// Show the changes without making them, and exit with 1 if there are any
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    flags: SuiteFlags,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let flags = &arguments.flags;
    flags.refuse_course_flags().map_err(Failure::Usage)?;
    let pages =
        reading::read_selected(&arguments.suite, &flags.selection).map_err(Failure::Usage)?;
    let program = arguments
        .target
        .solution(&arguments.suite, &flags.running)?;
    // Every case is run before any file is written, so a faulty solution changes nothing.
    let texts: Result<Vec<_>, _> = pages
        .iter()
        .map(|page| refresh(page, &program, flags))
        .collect();
    let texts = texts.map_err(|why| Failure::Unfinished(format!("nothing was changed: {why}")))?;

    let (mut report, mut changed) = (String::new(), 0);
    for (page, (text, count)) in pages.iter().zip(texts).filter(|(_, (_, count))| *count > 0) {
        let name = page.file.display().to_string();
        if !arguments.dry_run {
            author::save(&page.file, &text)
                .map_err(|error| Failure::Unfinished(format!("{name}: {error}")))?;
        }
        let diff = TextDiff::configure()
            .timeout(Duration::from_secs(2))
            .diff_lines(&page.text, &text);
        report += &diff.unified_diff().header(&name, &name).to_string();
        changed += count;
    }
    let total: usize = pages.iter().map(|page| page.cases.len()).sum();
    let label = if arguments.dry_run {
        "Cases out of date"
    } else {
        "Cases rewritten"
    };
    _ = writeln!(
        io::stdout(),
        "{}{label}: {changed} of {total}.",
        printable(&report)
    );
    Ok(ExitCode::from(u8::from(arguments.dry_run && changed > 0)))
}

/// The page's new text, and how many of its cases changed.
fn refresh(page: &Page, program: &Program, flags: &SuiteFlags) -> Result<(String, usize), String> {
    let blame = |case: &Case, why| {
        format!(
            "{}:{}: {}: {why}",
            page.file.display(),
            case.line,
            case.name
        )
    };
    let results = parallel::map(&page.cases, flags.jobs(), |case| {
        author::refreshed(program, case, flags.selection.mode_for(case))
            .map_err(|why| blame(case, why))
    });
    let dialogues = results.into_iter().collect::<Result<Vec<_>, _>>()?;
    let (mut text, mut changed) = (page.text.clone(), 0);
    // Working backwards keeps the earlier blocks where they were.
    for (case, dialogue) in page.cases.iter().zip(dialogues).rev() {
        if let Some(dialogue) = dialogue {
            author::replace(&mut text, case, &dialogue).map_err(|why| blame(case, why))?;
            changed += 1;
        }
    }
    transcript::parse(&page.file, &text).map_err(|error| error.to_string())?;
    Ok((text, changed))
}
