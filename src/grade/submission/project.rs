//! Where a program starts, when its entry point is in a subfolder.
//!
//! A terminal starts it beside that file, and an IDE at the project's root. The files that it names
//! show which its author had.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::python;
use super::source::{Kind, Source};

/// More strings than this are data, and not names of files.
const MOST_STRINGS: usize = 2000;

/// The entry point's folder, or one above it, within the submission at `root`.
///
/// A module in a package is usually started from `package_root`.
pub(super) fn working_folder(
    root: &Path,
    entry: &Source,
    sources: &[&Source],
    package_root: Option<&Path>,
) -> PathBuf {
    let own = entry.folder();
    if own.as_os_str().is_empty() || !matches!(entry.kind, Kind::Code(_)) {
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
    // A name may be typed in, so failing that it is the folder above `src`, if the data is there.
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
    let merit = |folder: &&Path| {
        let depth = folder.components().count();
        (
            files_named(folder),
            Some(*folder) == package_root.or(project),
            depth,
        )
    };
    own.ancestors().max_by_key(merit).unwrap_or(own).to_owned()
}

/// The folder from which `python -m` must start an entry point that has relative imports. `None` if
/// it has none, or they lead out of the submission. `used` has the entry point first.
pub(super) fn package_root<'all>(root: &Path, used: &[&'all Source]) -> Option<&'all Path> {
    let entry = used[0];
    let depth = python::relative_depth(entry);
    let nearest = entry
        .folder()
        .ancestors()
        .nth(depth)
        .filter(|_| depth > 0)?;
    let holds_its_imports = |folder: &Path, source: &&Source| {
        let reach = source
            .folder()
            .ancestors()
            .nth(python::relative_depth(source));
        reach.is_none_or(|reach| reach.starts_with(folder) || !source.path.starts_with(folder))
    };
    let is_root = |folder: &&Path| {
        !root.join(folder).join("__init__.py").exists()
            && used.iter().all(|source| holds_its_imports(folder, source))
    };
    Some(nearest.ancestors().find(is_root).unwrap_or(Path::new("")))
}

/// The name for `python -m`, such as `game.main`.
pub(super) fn module_name(entry: &Source, package_root: &Path) -> OsString {
    let path = entry.path.strip_prefix(package_root).unwrap_or(&entry.path);
    Vec::from_iter(path.with_extension("").iter()).join(".".as_ref())
}

/// Moves a submission that is itself a package, as its relative imports show, into a folder.
pub(super) fn nest_package(root: &Path, entry: &Source) -> io::Result<()> {
    if python::relative_depth(entry) > entry.folder().iter().count() {
        let aside = root.with_file_name("package");
        fs::rename(root, &aside)?;
        fs::create_dir(root)?;
        fs::rename(aside, root.join("submission"))?;
    }
    Ok(())
}

/// The folders above a Python entry point from which it imports, as an IDE lets it. They are named
/// from `start`, its working folder. `used` has the entry point first.
pub(super) fn import_roots(root: &Path, start: &Path, used: &[&Source]) -> Vec<PathBuf> {
    let own = used[0].folder();
    let package_root = package_root(root, used);
    let holds = |folder: &Path, name: &str| {
        let module = root.join(folder).join(name);
        module.is_dir() || module.with_extension("py").is_file()
    };
    let is_needed = |folder: &&Path| {
        let mut names = used.iter().flat_map(|source| python::imports(source));
        // A suite may supply modules, in the working folder.
        [Some(start), package_root].contains(&Some(folder))
            || names.any(|name| holds(folder, name) && !holds(own, name))
    };
    let from_start = |folder: &Path| match folder.strip_prefix(start) {
        Ok(below) => Path::new(".").join(below),
        Err(_) => (start.components().skip(folder.components().count()))
            .map(|_| "..")
            .collect(),
    };
    let above = own.ancestors().skip(1);
    above.filter(is_needed).map(from_start).collect()
}
