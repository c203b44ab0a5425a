//! The `graphics.py` that students get, and the recorder that stands in for it when they are marked.

#![cfg(unix)]

use std::process::Command;

use crate::support::{project, run};

/// Runs one function of `graphics_checks.py`.
fn assert_holds(check: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("python3");
    command
        .arg("-B")
        .arg(project("tests/course/graphics_checks.py"));
    command.arg(check).arg(project("src/course/mancala"));
    let ran = run(command.env("PARLOUR_LOG", folder.path().join("log")), b"");
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
}

#[test]
#[ignore = "needs Python 3"]
fn the_recorder_and_the_real_window_have_one_interface() {
    assert_holds("one_interface");
}

#[test]
#[ignore = "needs Python 3 with Tkinter, and Xvfb"]
fn ctrl_c_stops_a_program_that_waits_for_input() {
    assert_holds("ctrl_c");
}
