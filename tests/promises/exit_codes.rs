//! Exit codes: 0 for success, 1 for a check that fails or a game that is cut short, and 2 for wrong
//! usage or a file that cannot be read.

use crate::desk::{DOUBLES, Desk};

fn assert_code(code: i32, commands: &[&str]) {
    for words in commands {
        Desk::new().with("doubles.sh", DOUBLES).parlour(words, code);
    }
}

#[test]
fn success_is_0() {
    let commands = [
        "list",
        "transcript mancala 1",
        "solve mancala 1",
        "new mancala project",
        "check suite.md doubles.sh",
        "check suite.md -- sh doubles.sh",
        "check suite.md class/squares.sh --case Two",
        "record new.md -- echo hello",
        "refresh suite.md class/squares.sh",
        "refresh suite.md -- sh doubles.sh",
        "refresh suite.md doubles.sh --dry-run",
        "handout suite.md --out copy",
        "handout mancala --out copy",
        // The reports were written, although students failed.
        "grade suite.md class --out out",
    ];
    assert_code(0, &commands);
}

#[test]
fn failure_is_1() {
    let commands = [
        "play mancala",
        "check suite.md class/squares.sh",
        "check suite.md doubles.sh --build false",
        "check mancala hasty.sh --step winning --no-diagnosis",
        "record new.md -- true",
        "refresh suite.md class/squares.sh --dry-run",
    ];
    assert_code(1, &commands);
}

#[test]
fn wrong_usage_is_2() {
    let commands = [
        "absent",
        "play absent",
        "load absent.md",
        "solve mancala 9",
        "new absent project",
        "new mancala project --language absent",
        "check absent.md doubles.sh",
        "check suite.md absent.sh",
        "check suite.md doubles.sh --case Absent",
        "check suite.md doubles.sh --seed 7",
        "check mancala hasty.sh --step absent",
        "record doubles.sh -- echo hello",
        "refresh absent.md doubles.sh",
        "handout absent.md --out copy",
        "grade suite.md absent --out out",
        "grade suite.md class",
    ];
    assert_code(2, &commands);
}
