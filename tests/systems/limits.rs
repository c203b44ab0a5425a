//! A program is stopped at each limit, and nothing that it started goes on running.

use std::process::Stdio;
use std::time::Duration;

use pretty_assertions::assert_eq;

use crate::lab::{GREETING, Lab, PYTHON, eventually};
use crate::support::assert_has;

/// Adds to a file for as long as it lives, which is two minutes at most.
const CHILD: &str = "import sys, time
for _ in range(2400):
    with open(sys.argv[1], 'a') as pulse: pulse.write('.')
    time.sleep(0.05)
";

/// A program that starts a child, waits until that is running, and then does `rest`.
fn with_child(rest: &str) -> Lab {
    let lab = Lab::expecting(GREETING);
    let program = format!(
        "import os, subprocess, sys, time\npulse = {:?}\n\
         subprocess.Popen([sys.executable, '-c', {CHILD:?}, pulse], stdin=subprocess.DEVNULL)\n\
         while not os.path.exists(pulse) or not os.path.getsize(pulse): time.sleep(0.05)\n{rest}",
        lab.full_name("pulse")
    );
    lab.with("main.py", program)
}

fn child_is_running(lab: &Lab) -> bool {
    let before = lab.read("pulse");
    assert_ne!(before, "", "the child never ran");
    std::thread::sleep(Duration::from_secs(1));
    lab.read("pulse") != before
}

#[track_caller]
fn ends_with(verdict: &str, flags: &str, rest: &str) -> String {
    let lab = with_child(rest);
    let message = lab.expect(verdict, &format!("{flags} main.py"));
    assert_eq!(child_is_running(&lab), false);
    message
}

#[test]
#[ignore = "needs Python"]
fn an_endless_loop_is_stopped() {
    let message = ends_with("timeout", "--time 1 --sleep 30", "while True: pass");
    assert_has(&message, "more than 1 s of processor time");
}

#[test]
#[ignore = "needs Python"]
fn a_memory_hog_is_stopped() {
    let hog = "kept = []\nfor _ in range(100): kept.append(b'x' * 10**7)\nwhile True: pass";
    assert_has(&ends_with("memory-limit", "--memory 128", hog), "128 MiB");
}

#[test]
#[ignore = "needs Python"]
fn endless_output_is_stopped() {
    ends_with("output-limit", "", "while True: print('x' * 1000)");
}

#[test]
#[ignore = "needs Python"]
fn a_child_does_not_outlive_a_program_that_ends_well() {
    ends_with("pass", "", PYTHON);
}

#[test]
#[ignore = "needs Python"]
fn a_child_does_not_outlive_parlour() {
    let lab = with_child("while True: pass");
    let mut command = lab.command("check suite.md main.py --time 100");
    let mut parlour = command.stdout(Stdio::null()).spawn().unwrap();
    assert!(eventually(
        || !lab.read("pulse").is_empty() && child_is_running(&lab)
    ));
    parlour.kill().unwrap();
    parlour.wait().unwrap();
    assert!(eventually(|| !child_is_running(&lab)));
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn ctrl_c_leaves_no_process_folder_or_report() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::sync::Arc;

    // Tests that run in the background ignore Ctrl-C, and their children inherit that. The child of
    // a process that handles it starts with the usual action, as it would from a terminal.
    signal_hook::flag::register_conditional_default(Signal::INT.as_raw(), Arc::new(true.into()))
        .unwrap();
    let lab = with_child("while True: pass");
    let mut command = lab.command("check suite.md main.py --time 100");
    let parlour = command.stdout(Stdio::piped()).spawn().unwrap();
    assert!(eventually(|| !lab.read("pulse").is_empty()));
    assert_ne!(lab.path("tmp").read_dir().unwrap().count(), 0);
    kill_process(Pid::from_child(&parlour), Signal::INT).unwrap();
    assert_eq!(parlour.wait_with_output().unwrap().stdout, b"");
    assert_eq!(lab.path("tmp").read_dir().unwrap().count(), 0);
    assert_eq!(child_is_running(&lab), false);
}
