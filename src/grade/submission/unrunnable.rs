//! Recognising work that may well be right but cannot be run, such as a notebook or a PDF. It goes
//! to a person, and does not get a zero.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{PrepareError, RunOptions, entry_point, source};
use crate::grade::compare::quoting::quote;

/// What a message calls a kind of file, and the endings of such files.
type FileFormat = (&'static str, &'static str);

/// Files that can hold the program itself, even when a module that it imports is beside them.
const WRAPPINGS: [FileFormat; 3] = [
    ("a notebook", ".ipynb"),
    (
        "a program saved as text",
        ".py.txt .java.txt .c.txt .cpp.txt .rs.txt .js.txt .sh.txt",
    ),
    (
        "an archive that cannot be opened here",
        ".rar .7z .gz .bz2 .xz .zst",
    ),
];
/// Files that are taken for the work only if there is no source code at all.
const DOCUMENTS: [FileFormat; 2] = [
    ("a text entry or a web page", ".html .htm"),
    ("a document", ".pdf .doc .docx .odt .rtf .pages .txt .md"),
];

/// Fails if the copy in `root` has no program to start, but has something else that may be one.
pub(super) fn refuse(root: &Path, options: &RunOptions) -> Result<(), PrepareError> {
    let mut sources = source::read_all(root)?;
    sources.retain(|source| !options.supplied.contains(&source.name()));
    if sources.iter().any(entry_point::can_start) {
        return Ok(());
    }
    let files = files_in(root, options);
    let first = |formats: &[FileFormat]| {
        files
            .iter()
            .find_map(|file| Some((file, describe(file, formats)?)))
    };
    let wrapping_or_document = first(&WRAPPINGS).or(first(&DOCUMENTS));
    let commands: Vec<&String> = options.build.iter().chain(&options.run).collect();
    let found = if !commands.is_empty() {
        // The instructor's command may be for a language that the grader does not know. So the work
        // is refused only if no file could be of any use to that command.
        let is_useless = |file: &PathBuf| {
            let is_named = commands
                .iter()
                .any(|command| command.contains(&*file.to_string_lossy()));
            !is_named
                && describe(file, &WRAPPINGS)
                    .or(describe(file, &DOCUMENTS))
                    .is_some()
        };
        wrapping_or_document.filter(|_| files.iter().all(is_useless))
    } else if !sources.is_empty() {
        first(&WRAPPINGS)
    } else {
        let unknown = files
            .first()
            .map(|file| (file, "in no language known here"));
        wrapping_or_document.or(unknown)
    };
    found.map_or(Ok(()), |(file, description)| {
        let file = quote(&file.to_string_lossy());
        let message = format!("the submission has no program to run: {file} is {description}");
        Err(PrepareError::Ambiguous(message))
    })
}

/// The student's own files that are not empty, in order of name.
pub(super) fn files_in(root: &Path, options: &RunOptions) -> Vec<PathBuf> {
    let entries = WalkDir::new(root).follow_root_links(false);
    (entries.sort_by_file_name().into_iter().flatten())
        .filter(|entry| (entry.metadata()).is_ok_and(|file| file.is_file() && file.len() > 0))
        .filter(|entry| !(options.supplied.iter()).any(|name| entry.file_name() == *name))
        .filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.to_owned()))
        .collect()
}

/// What a message calls this file, if it is in one of these formats.
fn describe(file: &Path, formats: &[FileFormat]) -> Option<&'static str> {
    let name = file.to_string_lossy().to_lowercase();
    let fits = |(_, endings): &&FileFormat| endings.split(' ').any(|ending| name.ends_with(ending));
    formats.iter().find(fits).map(|(what, _)| *what)
}
