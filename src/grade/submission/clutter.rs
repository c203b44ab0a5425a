//! What comes with a submission but is no part of the student's work.

use std::path::Path;

use super::tree::{Item, Kind};

/// What systems and editors leave in any folder.
const LITTER: &str = "__MACOSX .DS_Store Thumbs.db desktop.ini submission_metadata.yml \
                      .git .gitignore .gitkeep .idea .vscode .vs .gradle __pycache__";

/// What CMake makes. It has C files with a `main`, and paths of the student's own machine.
const CMAKE_OUTPUT: &str = "CMakeFiles CMakeCache.txt cmake_install.cmake";

/// What Python puts in a virtual environment. The rest of such a folder is kept, since students do
/// save their programs there.
const ENVIRONMENT: &str =
    "bin Scripts lib Lib lib64 include Include share etc man pyvenv.cfg conda-meta";

/// Whether the last part of `path` is one of `names`, which have spaces between them.
fn is_among(path: &Path, names: &str) -> bool {
    (path.file_name()).is_some_and(|name| names.split(' ').any(|known| name == known))
}

/// Whether a system or an editor left this here, as macOS does `.DS_Store` and `._main.py`.
pub(crate) fn is_litter(item: &Item) -> bool {
    let name = item.path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b"._") || is_among(&item.path, LITTER)
}

/// Drops litter, and what tools have made, from the contents of a folder.
pub(super) fn remove(folder: &Path, items: &mut Vec<Item>) {
    let has = |names| items.iter().any(|item| is_among(&item.path, names));
    let is_environment = has("pyvenv.cfg conda-meta") || is_among(folder, "venv .venv");
    let is_project = has("Cargo.toml pom.xml");
    // Unless CMake was run beside the source, the whole folder is its own.
    if has("CMakeCache.txt") && !has("CMakeLists.txt") && folder.parent().is_some() {
        items.clear();
    }
    items.retain(|item| {
        !(is_litter(item)
            || is_among(&item.path, CMAKE_OUTPUT)
            || (is_environment && is_among(&item.path, ENVIRONMENT))
            || (is_project && is_among(&item.path, "target")))
    });
}

/// Whether this is a folder that is often huge and seldom needed. It is copied only if the
/// submission is within its limits with it.
pub(super) fn is_optional(item: &Item) -> bool {
    item.kind == Kind::Folder && is_among(&item.path, "node_modules target")
}
