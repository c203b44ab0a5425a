//! A student's project, made by `parlour new` in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::solution::Solution;
use crate::support::{Run, parlour, run};

pub(crate) struct Project {
    pub folder: PathBuf,
    pub solution: Solution,
    /// The file that the student works in, and its text as `new` wrote it.
    file: PathBuf,
    starter: String,
    _parent: TempDir,
}

impl Project {
    pub(crate) fn new(game: &str) -> Self {
        Project::made(&[game], "src/lib.rs", game)
    }

    pub(crate) fn in_language(game: &str, language: &str, file: &str) -> Self {
        Project::made(
            &[game, "--language", language],
            file,
            &format!("{game}-{language}"),
        )
    }

    /// The folder is an awkward one: inside a workspace, with a space and an accent in its name.
    fn made(words: &[&str], file: &str, solution: &str) -> Self {
        let parent = tempfile::tempdir().unwrap();
        fs::write(parent.path().join("Cargo.toml"), "[workspace]\n").unwrap();
        let folder = parent.path().join("première semaine");
        let made = parlour([&["new"], words, &[folder.to_str().unwrap()]].concat());
        assert_eq!(made.code, Some(0), "{made:?}");
        Project {
            starter: fs::read_to_string(folder.join(file)).unwrap(),
            file: folder.join(file),
            solution: Solution::of(solution),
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
        fs::write(&self.file, source).unwrap();
    }

    /// The exit code and the report of `parlour check WORDS... DIR`.
    pub(crate) fn check(&self, words: &[&str]) -> (Option<i32>, Value) {
        let folder = self.folder.to_str().unwrap();
        let run = parlour([&["check", "--format", "json"], words, &[folder]].concat());
        let report = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
        (run.code, report)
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
