//! Awkward programs and interruptions. The lab itself checks that nothing is left behind.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::lab::{GREETING, Lab, SH, block, check_file, check_sh};
use crate::support::PARLOUR;
use crate::support::terminal::eventually;

/// A check whose two cases have each detached a child, and are asleep.
fn asleep() -> (Lab, Child) {
    let lab = Lab::new().with("suite.md", block(GREETING).repeat(3));
    let lab = lab.with(
        "main.sh",
        "trap '' INT TERM HUP; (setsid sleep 100 &); sleep 100",
    );
    let mut command = lab.command(PARLOUR, "check suite.md main.sh -j 2 --sleep 90 -o report");
    let child = command.stdout(Stdio::null()).spawn().unwrap();
    let sleepers = || {
        lab.processes()
            .iter()
            .filter(|name| *name == "sleep")
            .count()
    };
    assert!(eventually(|| sleepers() == 4));
    (lab, child)
}

#[test]
fn an_interrupt_ends_every_process_and_writes_no_report() {
    let (lab, mut child) = asleep();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    lab.assert_clean();
    assert!(!lab.path("report").exists());
}

#[test]
fn ctrl_c_does_the_same() {
    let lab = Lab::new().with("main.sh", "(setsid sleep 100 &); sleep 100");
    // A test run in the background would otherwise pass on its deafness to Ctrl-C.
    let words = format!("--default-signal=INT '{PARLOUR}' check suite.md main.sh");
    let mut child = lab.command("env", &words).spawn().unwrap();
    assert!(eventually(|| lab.processes().contains(&"sleep".to_owned())));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    lab.assert_clean();
}

#[test]
fn even_a_killed_check_leaves_no_process() {
    let (lab, mut child) = asleep();
    child.kill().unwrap();
    child.wait().unwrap();
    lab.assert_no_processes();
}

#[test]
fn the_end_of_one_case_spares_the_detached_children_of_another() {
    let slow = "<!-- parlour: args=slow -->\n".to_owned() + &block("alive");
    let script = "[ $1 ] || exec echo alive
        (setsid sh -c 'sleep 0.4; echo alive > sign' &)
        until [ -s sign ]; do sleep 0.05; done; cat sign";
    let lab = Lab::new().with("suite.md", slow + &block("alive").repeat(20));
    lab.with("main.sh", script).check("-j 2 main.sh").is("pass");
}

#[test]
fn a_confined_program_cannot_signal_its_parent() {
    let script = format!("kill -KILL $PPID 2>/dev/null; kill -STOP $PPID 2>/dev/null\n{SH}");
    check_file("main.sh", script).is("pass");
}

#[test]
fn an_unconfined_program_that_signals_its_parent_fails_alone() {
    for signal in ["KILL", "TERM", "HUP"] {
        let script = format!("trap '' HUP; sleep 100 & kill -{signal} $PPID; sleep 100");
        check_sh(GREETING, &script, "--no-confine").is("crashed");
    }
    for script in ["kill -STOP $PPID", "while kill -STOP $PPID; do :; done"] {
        check_sh(GREETING, script, "--no-confine --sleep 0.3 --time 0.3").is("timeout");
    }
}

#[test]
fn processes_that_start_during_the_clean_up_are_ended_too() {
    // With job control, each `sleep` is in a process group of its own.
    for job_control in ["+m", "-m"] {
        let script = format!(
            "trap '' HUP; set {job_control}
            for n in $(seq 180); do sleep 100 & [ $n = 20 ] && kill -KILL $PPID; done; wait"
        );
        let lab = Lab::new().with("suite.md", block(GREETING).repeat(4));
        let checked = lab
            .with("main.sh", script)
            .check("-j 1 --no-confine main.sh");
        checked.is("crashed");
    }
}

#[test]
fn signalling_its_own_group_reaches_nobody_else() {
    check_sh(GREETING, "kill -KILL 0", "--no-confine")
        .is("crashed")
        .says("SIGKILL");
}

#[test]
fn closed_streams_and_odd_terminal_modes_get_a_verdict() {
    check_file("main.sh", "exec <&- >&- 2>&-").is("ended-early");
    check_sh(GREETING, "exec <&- >&- 2>&-; sleep 100", "--sleep 0.2").is("timeout");
    for modes in ["raw", "sane", "-icanon min 1", "opost onlcr"] {
        check_file("main.sh", format!("stty {modes}\n{SH}")).is("pass");
    }
    check_sh(GREETING, &format!("stty inlcr -icrnl\n{SH}"), "").is("no-prompt");
}

#[test]
fn a_prompt_on_dev_tty_is_heard() {
    check_file("main.sh", format!("exec </dev/tty >/dev/tty\n{SH}")).is("pass");
}

#[test]
fn locked_and_deep_folders_are_deleted() {
    let deep = "d/".repeat(1500);
    let script = format!("mkdir -p a/b {deep}; touch a/b/c; chmod 0 a/b a .\n{SH}");
    let lab = Lab::new().with("main.sh", script);
    let mut command = lab.command(
        "sh",
        "-c 'ulimit -n 256; exec \"$0\" check suite.md main.sh'",
    );
    assert_eq!(lab.run(command.arg(PARLOUR), "").code, Some(0));
}

#[test]
fn no_descriptor_leaks_from_case_to_case() {
    let lab = Lab::new()
        .with("suite.md", block(GREETING).repeat(80))
        .with("main.sh", SH);
    let mut command = lab.command(
        "sh",
        "-c 'ulimit -n 48; exec \"$0\" check -j2 suite.md main.sh'",
    );
    let run = lab.run(command.arg(PARLOUR), "");
    assert_eq!(run.code, Some(0), "{run:?}");
}

crate::lab::also_warm!(
    an_interrupt_ends_every_process_and_writes_no_report,
    ctrl_c_does_the_same,
    even_a_killed_check_leaves_no_process,
    the_end_of_one_case_spares_the_detached_children_of_another,
    a_confined_program_cannot_signal_its_parent,
    an_unconfined_program_that_signals_its_parent_fails_alone,
    processes_that_start_during_the_clean_up_are_ended_too,
    signalling_its_own_group_reaches_nobody_else,
    closed_streams_and_odd_terminal_modes_get_a_verdict,
    a_prompt_on_dev_tty_is_heard,
    locked_and_deep_folders_are_deleted,
    no_descriptor_leaks_from_case_to_case
);
