//! Running the `parlour` binary, for every test crate.

#![allow(dead_code, reason = "each test crate uses its own share of this")]

mod cold;
pub(crate) mod random_player;
#[cfg(unix)]
pub(crate) mod terminal;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) const PARLOUR: &str = env!("CARGO_BIN_EXE_parlour");

/// A finished run.
#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A path within the repository.
pub(crate) fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs `parlour` with no input.
pub(crate) fn parlour(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    run(Command::new(PARLOUR).args(args), b"")
}

/// Runs a command to its end, with `input` piped in. If it marks Python, so does a [`cold`] start.
#[track_caller]
pub(crate) fn run(command: &mut Command, input: &[u8]) -> Run {
    cold::run_both_ways(command, input)
}

/// The same with no comparison, for a program that is meant to differ from run to run.
pub(crate) fn run_once(command: &mut Command, input: &[u8]) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may end without reading everything.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Run {
        code: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// Asserts that `text` contains `part`, and shows all of it if not.
#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is missing from:\n{text}");
}

/// Asserts that a run was refused with exit code 2 and one line that contains `cause`.
#[track_caller]
pub(crate) fn assert_refused(run: &Run, cause: &str) {
    assert_has(&run.stderr, cause);
    let shape = (run.code, run.stdout.as_str(), run.stderr.lines().count());
    assert_eq!(shape, (Some(2), "", 1), "{run:?}");
}
