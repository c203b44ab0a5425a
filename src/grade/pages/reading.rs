//! Reading the Markdown files of an instructor's suite.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::grade::Selection;
use crate::grade::compare::quoting::quote;
use crate::transcript::{self, Case, FormatError};

const MAX_ENTRIES: usize = 20_000;
const MAX_BYTES: u64 = 16 << 20;
const MAX_CASES: usize = 5_000;
const MAX_ANSWERS: usize = 10_000;

/// A terminal drops whatever is typed beyond the end of its line buffer.
pub(crate) const MAX_ANSWER_BYTES: usize = if cfg!(target_os = "linux") {
    4_000
} else {
    1_000
};

/// One file of a suite.
pub(crate) struct Page {
    pub file: PathBuf,
    pub text: String,
    pub cases: Vec<Case>,
}

/// Reads a file, or the Markdown files in and below a folder, keeping the cases that are
/// selected. There is at least one, and no two have the same name. The error is a usage message.
pub(crate) fn read_selected(suite: &Path, selection: &Selection) -> Result<Vec<Page>, String> {
    let mut pages = read(suite).map_err(|error| error.to_string())?;
    let ungraded_too = selection.all || !selection.cases.is_empty();
    for page in &mut pages {
        (page.cases).retain(|case| {
            selection.selects(&case.name) && (ungraded_too || !case.settings.ungraded)
        });
    }
    let cases = pages.iter().flat_map(|page| &page.cases);
    let names: Vec<&str> = cases.map(|case| case.name.as_str()).collect();
    match selection.unknown_case(&names) {
        Some(complaint) => Err(format!("{}: {complaint}", suite.display())),
        None if names.is_empty() => Err(format!(
            "{}: every case is ungraded; add --all",
            suite.display()
        )),
        None => Ok(pages),
    }
}

fn read(suite: &Path) -> Result<Vec<Page>, FormatError> {
    let refuse = |problem: String| Err(FormatError::new(suite, None, problem));
    let mut pages = Vec::new();
    let mut count = 0;
    for file in markdown_files(suite)? {
        let (text, cases) = transcript::read(&file)?;
        count += cases.len();
        if count > MAX_CASES {
            return refuse(format!("a suite can have at most {MAX_CASES} cases"));
        }
        cases
            .iter()
            .try_for_each(|case| check_answers(&file, case))?;
        pages.push(Page { file, text, cases });
    }
    if count == 0 {
        return refuse("there is no case here; a case is a ```console block".to_owned());
    }
    name_apart(suite, &mut pages);
    Ok(pages)
}

pub(crate) fn is_markdown(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    extension == "md" || extension == "markdown"
}

fn markdown_files(suite: &Path) -> Result<Vec<PathBuf>, FormatError> {
    if !suite.is_dir() {
        return Ok(vec![suite.to_owned()]);
    }
    let refuse = |problem: String| FormatError::new(suite, None, problem);
    let entries = WalkDir::new(suite).into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    });
    let (mut files, mut bytes) = (Vec::new(), 0);
    for (index, entry) in entries.enumerate() {
        let path = entry
            .map_err(|error| refuse(error.to_string()))?
            .into_path();
        if is_markdown(&path) && !path.is_dir() {
            bytes += fs::metadata(&path).map_or(0, |file| file.len());
            files.push(path);
        }
        if index > MAX_ENTRIES {
            return Err(refuse(format!(
                "a suite's folder can hold at most {MAX_ENTRIES} files"
            )));
        }
        if bytes > MAX_BYTES {
            return Err(refuse(format!(
                "a suite can be at most {} MiB",
                MAX_BYTES >> 20
            )));
        }
    }
    files.sort();
    Ok(files)
}

fn check_answers(file: &Path, case: &Case) -> Result<(), FormatError> {
    let problem = if case.dialogue.answers().count() > MAX_ANSWERS {
        format!("a case can have at most {MAX_ANSWERS} answers")
    } else if case
        .dialogue
        .answers()
        .any(|answer| answer.len() > MAX_ANSWER_BYTES)
    {
        format!("an answer in this case is over {MAX_ANSWER_BYTES} bytes, too long for a terminal")
    } else {
        return Ok(());
    };
    Err(FormatError::new(file, Some(case.line), problem))
}

/// A name that is already taken gets its file and line, so that `--case` can tell the two apart.
fn name_apart(suite: &Path, pages: &mut [Page]) {
    let mut taken = HashSet::new();
    for page in pages {
        let within = page.file.strip_prefix(suite).unwrap_or(&page.file);
        for case in &mut page.cases {
            case.name = quote(&case.name);
            while case.name.is_empty() || !taken.insert(case.name.clone()) {
                let place = match within.to_string_lossy().as_ref() {
                    "" => format!("line {}", case.line),
                    file => format!("{}:{}", quote(file), case.line),
                };
                case.name = format!("{} ({place})", case.name).trim_start().to_owned();
            }
        }
    }
}
