//! A full disk is nobody's zero.

#![cfg(target_os = "linux")]

use std::process::Command;

use pretty_assertions::assert_eq;

use crate::support::{PARLOUR, Run, assert_has, run};
use crate::{Desk, RIGHT, WRONG, zip};

/// Runs a shell script in which `small` is a file system of 1 MiB, which only the script can see.
fn with_small_disk(desk: &Desk, script: &str) -> Run {
    let script = format!("mkdir small && mount -t tmpfs -o size=1m none small && {script}");
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", &script]);
    run(
        command.env("PARLOUR", PARLOUR).current_dir(desk.path("")),
        b"",
    )
}

#[test]
#[ignore = "needs root, or user namespaces, to mount a small tmpfs"]
fn a_full_temporary_folder_is_named_and_costs_only_those_it_touched() {
    let desk = Desk::new();
    let film = "x".repeat(2 << 20);
    desk.put("class/big.zip", zip(&[("a.sh", RIGHT), ("film", &film)]));
    desk.put("class/right.sh", RIGHT);
    let quietly = "head -c 2000000 /dev/zero > notes 2>&1 || exit 1";
    desk.put("class/writer.sh", format!("{RIGHT}{quietly}\n"));
    desk.put("class/wrong.sh", WRONG);
    let script = r#"TMPDIR=$PWD/small "$PARLOUR" grade suite.md class --out out --jobs 1"#;
    let said = with_small_disk(&desk, script).stdout;
    assert_eq!(desk.scores(), ["big:", "right:4", "writer:", "wrong:1"]);
    assert_eq!(said.matches("small is full").count(), 2, "{said}");
    desk.said("suite.md class");
    assert_eq!(desk.scores(), ["big:4", "right:4", "writer:4", "wrong:1"]);
}

#[test]
#[ignore = "needs root, or user namespaces, to mount a small tmpfs"]
fn a_full_output_folder_is_refused_first_and_keeps_its_reports() {
    let desk = Desk::new();
    desk.put("class/a.sh", RIGHT);
    let script = r#"grade() { "$PARLOUR" grade suite.md class --out small; }
        grade; cat /dev/zero > small/filler; echo exit 1 > class/a.sh
        grade; echo "code $?"; cat small/grades.csv"#;
    let run = with_small_disk(&desk, script);
    assert_has(&run.stderr, "cannot write the reports in small: No space");
    assert_has(&run.stdout, "code 2\n");
    assert_has(&run.stdout, "\na,4,4,");
}
