//! `parlour handout`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use walkdir::WalkDir;

use crate::course::{self, starter};
use crate::files::{self, real_path};
use crate::front::failure::{Failure, Outcome, warn};
use crate::grade::pages::handout::{self, Files};
use crate::grade::pages::reading::SuiteContents;
use crate::text::printable;
use crate::transcript::Page;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A Markdown file, a folder of them or of .in and .out files, or a game's name
    suite: PathBuf,
    /// The folder for the students' copy
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(Arguments { suite, out }: &Arguments) -> Outcome {
    let (copy, hidden) = match suite.to_str().and_then(course::assignment_named) {
        Some(assignment) => {
            let text = starter::without_local_links(assignment.handout);
            (
                handout::of_page(Page::parse(&suite.with_extension("md"), &text)?),
                0,
            )
        }
        None => of_suite(suite, out)?,
    };
    let is_earlier_copy = handout::holds_earlier_copy(out);
    if let Some(name) = copy
        .keys()
        .find(|name| !is_earlier_copy && out.join(name).exists())
    {
        return Err(Failure::Usage(format!(
            "{} already exists, so nothing was written; choose another folder",
            out.join(name).display()
        )));
    }
    let mut report = String::new();
    for (name, contents) in &copy {
        let file = out.join(name);
        (fs::create_dir_all(file.parent().unwrap_or(out))
            .and_then(|()| files::write_atomically(&file, contents)))
        .map_err(|error| {
            Failure::Unfinished(format!("cannot write {}: {error}", file.display()))
        })?;
        report += &format!("Wrote {}\n", file.display());
    }
    // It may belong to a case that has since been hidden.
    let entries = WalkDir::new(out).sort_by_file_name().into_iter().flatten();
    let is_ours = |file: &Path| {
        file.strip_prefix(out)
            .is_ok_and(|name| copy.contains_key(name))
    };
    if let Some(stray) = entries
        .map(walkdir::DirEntry::into_path)
        .find(|path| !path.is_dir() && !is_ours(path))
    {
        warn(format!(
            "{} is not part of this handout; check the folder before you share it",
            stray.display()
        ));
    }
    writeln!(
        io::stdout(),
        "{}Hidden cases left out: {hidden}.",
        printable(&report)
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Also returns how many cases are hidden.
pub(super) fn of_suite(suite: &Path, out: &Path) -> Result<(Files, usize), Failure> {
    if !suite.exists() {
        let suite = suite.display();
        return Err(Failure::Usage(format!(
            "{suite}: no file, folder or game has this name"
        )));
    }
    let contents = SuiteContents::read(suite)?;
    contents.warnings.iter().for_each(warn);
    let (real_suite, real_out) = (real_path(suite)?, real_path(out)?);
    if real_out.starts_with(&real_suite) || real_suite.starts_with(&real_out) {
        return Err(Failure::usage(
            "the students' copy must be kept apart from the suite; choose another folder",
        ));
    }
    let hidden = contents
        .scenarios
        .iter()
        .filter(|scenario| scenario.case.settings.hidden);
    let (copy, warnings) = handout::of(&contents)?;
    warnings.iter().for_each(warn);
    Ok((copy, hidden.count()))
}
