//! A student's project, made by `parlour new` in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::solution::Solution;
use crate::support::{Run, parlour, run};

pub(crate) struct Project {
    pub folder: PathBuf,
    pub solution: Solution,
    /// `src/lib.rs` as `new` wrote it.
    starter: String,
    _parent: TempDir,
}

impl Project {
    /// The folder is an awkward one: inside a workspace, with a space and an accent in its name.
    pub(crate) fn new(game: &str) -> Self {
        let parent = tempfile::tempdir().unwrap();
        fs::write(parent.path().join("Cargo.toml"), "[workspace]\n").unwrap();
        let folder = parent.path().join("première semaine");
        let made = parlour(["new", game, folder.to_str().unwrap()]);
        assert_eq!(made.code, Some(0), "{made:?}");
        Project {
            starter: fs::read_to_string(folder.join("src/lib.rs")).unwrap(),
            solution: Solution::of(game),
            folder,
            _parent: parent,
        }
    }

    pub(crate) fn finished(game: &str) -> Self {
        let project = Project::new(game);
        project.save(&project.source_after(project.solution.last_step()));
        project
    }

    pub(crate) fn source_after(&self, step: usize) -> String {
        self.solution.fill(&self.starter, step)
    }

    pub(crate) fn save(&self, source: &str) {
        fs::write(self.folder.join("src/lib.rs"), source).unwrap();
    }

    pub(crate) fn cargo(&self, words: &str) -> Run {
        let mut command = cargo_in(&self.folder);
        command.env("CARGO_TARGET_DIR", self.folder.join("target"));
        run(command.args(words.split(' ')), b"")
    }
}

/// Cargo, with output that does not depend on the settings of whoever runs these tests.
pub(crate) fn cargo_in(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder).envs([
        ("CARGO_NET_OFFLINE", "true"),
        ("CARGO_TERM_COLOR", "never"),
        ("CARGO_TERM_QUIET", "false"),
        ("RUST_BACKTRACE", "0"),
        ("RUST_TEST_NOCAPTURE", "0"),
    ]);
    command
}

/// The name of each test that `cargo test` ran, and whether it passed.
pub(crate) fn results(run: &Run) -> BTreeMap<&str, bool> {
    let results: BTreeMap<&str, bool> = (run.stdout.lines())
        .filter_map(|line| line.strip_prefix("test ")?.split_once(" ... "))
        .map(|(name, result)| (name, result == "ok"))
        .collect();
    assert!(!results.is_empty(), "no test ran:\n{}", run.stderr);
    results
}
