//! Choosing the folder in which a program starts, when its entry point is in a subfolder.
//!
//! A terminal starts it beside that file, and an IDE at the project's root. The files that it names
//! show which of these its author used.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::source::{SourceFile, SourceKind};

/// How many of a program's strings are tried as the names of files.
const MOST_STRINGS: usize = 2000;

/// The entry point's folder, or one above it, within the submission at `root`.
///
/// The best is the one from which most of the program's strings name real files. A tie goes to
/// `package_root`, or else to the folder above `src`, and failing those to the deepest.
pub(super) fn choose(
    root: &Path,
    entry: &SourceFile,
    sources: &[&SourceFile],
    package_root: Option<&Path>,
) -> PathBuf {
    let own = entry.folder();
    if own.as_os_str().is_empty() || !matches!(entry.kind, SourceKind::Code(_)) {
        return own.to_owned();
    }
    let strings: BTreeSet<&str> = (sources.iter().flat_map(|source| source.text.lines()))
        .filter(|line| !line.trim_start().starts_with('#'))
        .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2))
        .filter(|text| text.contains(char::is_alphanumeric) && !text.starts_with('/'))
        .take(MOST_STRINGS)
        .collect();
    let files_named = |folder: &Path| {
        let is_there = |name: &&&str| {
            crate::files::canonical(root.join(folder).join(name))
                .is_ok_and(|real| real.starts_with(root))
        };
        strings.iter().filter(is_there).count()
    };
    // A file's name may be typed in, and so be in no string. The folder above `src` is then the
    // likely one, unless there is data beside the entry point.
    let project = own.ancestors().find(|folder| folder.ends_with("src"));
    let project = project.and_then(Path::parent).filter(|_| {
        let mut beside = fs::read_dir(root.join(own)).into_iter().flatten().flatten();
        beside.all(|file| {
            let path = own.join(file.file_name());
            path.extension()
                .is_none_or(|end| end == "class" || end == "h")
                || sources.iter().any(|source| source.path == path)
        })
    });
    let preference = |folder: &&Path| {
        let depth = folder.components().count();
        (
            files_named(folder),
            Some(*folder) == package_root.or(project),
            depth,
        )
    };
    own.ancestors()
        .max_by_key(preference)
        .unwrap_or(own)
        .to_owned()
}
