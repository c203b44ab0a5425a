//! A folder with a page of transcripts and a class of synthetic submissions.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::support::{self, PARLOUR, Run};

/// `class/squares.sh` passes the first case, and fails the others.
const SUITE: &str = "# Two\n```console\nN: <<2>>\n4\n```\n\n\
    # Three\n```console\nN: <<3>>\n6\n```\n\n\
    # Four\n<!-- parlour: hidden points=2 -->\n```console\nN: <<4>>\n8\n```\n";
const SQUARES: &str = "printf 'N: '; read n; echo $((n * n))";
/// Passes every case.
pub(crate) const DOUBLES: &str = "printf 'N: '; read n; echo $((n * 2))";
/// A game of Mancala that is over after one move.
const HASTY: &str =
    "echo 'Player 1: Enter position to start moving chips at:'; read a; echo 'Player 1 wins!'";

pub(crate) struct Desk(tempfile::TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("class")).unwrap();
        for (name, text) in [
            ("suite.md", SUITE),
            ("class/squares.sh", SQUARES),
            ("class/hasty_LATE_12_34_main.sh", HASTY),
            ("hasty.sh", HASTY),
        ] {
            fs::write(folder.path().join(name), format!("{text}\n")).unwrap();
        }
        Desk(folder)
    }

    /// Adds a file, or replaces one.
    pub(crate) fn with(self, name: &str, text: &str) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs `parlour` here, expects this exit code, and returns what was printed.
    #[track_caller]
    pub(crate) fn parlour(&self, words: &str, code: i32) -> String {
        let mut command = Command::new(PARLOUR);
        command.current_dir(&self.0).args(words.split(' '));
        let run: Run = support::run(&mut command, b"");
        assert_eq!(run.code, Some(code), "{words}: {run:?}");
        run.stdout
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}
