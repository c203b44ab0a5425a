//! Starting a Python program that is laid out in packages or subfolders, as its author's IDE did.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::python;
use super::source::SourceFile;

/// The folder from which `python -m` must start an entry point that has relative imports. `None` if
/// it has none, or they lead out of the submission. `used` has the entry point first.
pub(super) fn package_root<'all>(root: &Path, used: &[&'all SourceFile]) -> Option<&'all Path> {
    let entry = used[0];
    let depth = python::relative_depth(entry);
    let nearest = entry
        .folder()
        .ancestors()
        .nth(depth)
        .filter(|_| depth > 0)?;
    // Whether a file's relative imports stay within `folder`, if the file is in there at all.
    let holds_its_imports = |folder: &Path, source: &&SourceFile| {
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
pub(super) fn module_name(entry: &SourceFile, package_root: &Path) -> OsString {
    let path = entry.path.strip_prefix(package_root).unwrap_or(&entry.path);
    Vec::from_iter(path.with_extension("").iter()).join(".".as_ref())
}

/// Moves the whole submission down into a folder, if its relative imports show that it is itself a
/// package. Python can only start a package from the folder above it.
pub(super) fn nest_package(root: &Path, entry: &SourceFile) -> io::Result<()> {
    if python::relative_depth(entry) > entry.folder().iter().count() {
        let aside = root.with_file_name("package");
        fs::rename(root, &aside)?;
        fs::create_dir(root)?;
        fs::rename(aside, root.join("submission"))?;
    }
    Ok(())
}

/// The folders above the entry point that must be on Python's path, since it imports from them as
/// an IDE lets it. They are relative to `start`, its working folder. `used` has the entry point
/// first.
pub(super) fn import_roots(root: &Path, start: &Path, used: &[&SourceFile]) -> Vec<PathBuf> {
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
