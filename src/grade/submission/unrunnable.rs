//! Work that may well be right, in a form that only a person can mark.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{PrepareError, RunOptions, detect, source};
use crate::grade::compare::quoting::quote;

/// What a file is, and the endings that say so.
type Form = (&'static str, &'static str);

/// These can hold the program, even beside a module that it imports.
const WRAPPINGS: [Form; 3] = [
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
const DOCUMENTS: [Form; 2] = [
    ("a text entry or a web page", ".html .htm"),
    ("a document", ".pdf .doc .docx .odt .rtf .pages .txt .md"),
];

/// Fails if the copy in `root` has no program to start, but has something else that may be one.
pub(super) fn refuse(root: &Path, options: &RunOptions) -> Result<(), PrepareError> {
    let mut sources = source::read_all(root)?;
    sources.retain(|source| !options.supplied.contains(&source.name()));
    if sources.iter().any(detect::can_start) {
        return Ok(());
    }
    let files = files_in(root, options);
    let first = |forms: &[Form]| {
        files
            .iter()
            .find_map(|file| Some((file, form(file, forms)?)))
    };
    let commands: Vec<&String> = options.build.iter().chain(&options.run).collect();
    let found = match &commands[..] {
        // The command may be for a language that we do not know.
        [_, ..] => {
            let is_inert = |file: &PathBuf| {
                form(file, &WRAPPINGS).or(form(file, &DOCUMENTS)).is_some()
                    && !(commands.iter()).any(|command| command.contains(&*file.to_string_lossy()))
            };
            (first(&WRAPPINGS).or(first(&DOCUMENTS))).filter(|_| files.iter().all(is_inert))
        }
        [] if !sources.is_empty() => first(&WRAPPINGS),
        [] => (first(&WRAPPINGS).or(first(&DOCUMENTS))).or(files
            .first()
            .map(|file| (file, "in no language known here"))),
    };
    found.map_or(Ok(()), |(file, form)| {
        let file = quote(&file.to_string_lossy());
        let message = format!("the submission has no program to run: {file} is {form}");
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

fn form(file: &Path, forms: &[Form]) -> Option<&'static str> {
    let name = file.to_string_lossy().to_lowercase();
    let fits = |(_, endings): &&Form| endings.split(' ').any(|ending| name.ends_with(ending));
    forms.iter().find(fits).map(|(what, _)| *what)
}
