//! The docs' links, commands, guides and tables, and the architecture that they describe.

#![cfg(feature = "app")]

mod commands;
mod guides;
mod import_graph;
mod imports;
mod links;
mod markdown;
#[path = "../support/mod.rs"]
mod support;
mod tables;

use std::path::PathBuf;

use support::project;

/// Every file below `folder` with this ending, and its text.
fn files(folder: &str, ending: &str) -> Vec<(PathBuf, String)> {
    let paths = walkdir::WalkDir::new(project(folder))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|other| other == ending));
    let read = |path: PathBuf| (path.clone(), std::fs::read_to_string(path).unwrap());
    let files: Vec<_> = wanted.map(read).collect();
    assert!(!files.is_empty(), "no .{ending} file in {folder}");
    files
}

/// The README and every page under `docs/`, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    [files("README.md", "md"), files("docs", "md")].concat()
}
