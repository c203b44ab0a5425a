//! Removing what an earlier build left in a submission. A copy has fresh dates, so `make` would
//! take an old object file or executable to be up to date, and the source would never be compiled.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use walkdir::WalkDir;

use super::Language;
use super::source::{SourceFile, SourceKind};

/// The endings of the files that compilers and linkers make.
const COMPILED: [&str; 9] = ["exe", "o", "obj", "gch", "class", "a", "so", "dylib", "jar"];

/// Removes what a build can make again from `sources`, which are the submission at `root`.
///
/// Any other compiled file may be a library that the course handed out. It is kept, but dated so
/// long ago that a rule which can make it will do so.
pub(super) fn remove(root: &Path, sources: &[SourceFile]) -> io::Result<()> {
    let makes_executable = |source: &SourceFile| {
        [Language::C, Language::Cpp, Language::Rust]
            .map(SourceKind::Code)
            .contains(&source.kind)
    };
    if sources.iter().any(makes_executable) {
        for executable in sources
            .iter()
            .filter(|source| source.kind == SourceKind::Executable)
        {
            fs::remove_file(root.join(&executable.path))?;
        }
    }
    let entries = WalkDir::new(root).follow_root_links(false);
    for entry in entries.into_iter().flatten() {
        let name = entry.file_name().to_string_lossy();
        let Some((stem, ending)) = name.rsplit_once('.') else {
            continue;
        };
        if !entry.file_type().is_file() || !COMPILED.contains(&ending) {
            continue;
        }
        let is_its_source = |source: &SourceFile| match ending {
            "o" | "obj" => {
                makes_executable(source) && [source.stem(), source.name()].contains(&stem)
            }
            "class" => source.is(Language::Java) && stem.split('$').next() == Some(source.stem()),
            "exe" | "gch" => makes_executable(source),
            _ => false,
        };
        if sources.iter().any(is_its_source) {
            fs::remove_file(entry.path())?;
        } else {
            let file = File::options().write(true).open(entry.path())?;
            file.set_modified(SystemTime::UNIX_EPOCH)?;
        }
    }
    Ok(())
}
