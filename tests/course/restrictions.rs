//! The handouts' rules about the code, on small synthetic programs.

#![cfg(unix)]

use std::fs;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::support::{assert_has, parlour};

/// The report on `game.py`. Each `#FILE` line in the source starts another file.
fn report(game: &str, source: &str, format: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    for file in format!("game.py\n{source}").split("\n#FILE ") {
        let (name, text) = file.split_once('\n').unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let folder = folder.path().to_str().unwrap();
    parlour(["check", game, folder, "--no-diagnosis", "--format", format]).stdout
}

/// Each row is a program, and `MET LINE` for the rule.
#[track_caller]
fn assert_judged(game: &str, id: &str, rows: &[(&str, &str)]) {
    for (source, expected) in rows {
        let report: Value = serde_json::from_str(&report(game, source, "json")).unwrap();
        let mut rules = report["restrictions"].as_array().unwrap().iter();
        let rule = rules.find(|rule| rule["id"] == id).unwrap();
        let judged = format!("{} {}", rule["met"], rule["line"]);
        assert_eq!(judged, *expected, "{source}");
    }
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn the_holes_are_in_lists() {
    let rows = [
        ("CHIPS = 3\nrows = [[CHIPS] * 5 for _ in 'ab']", "true 2"),
        ("print 1\nrow = [3, 3, 3, 3, 3]", "true 2"),
        ("row = list(b'33333')\nrow[0] += 1", "true 1"),
        ("a = b = 3\nprint(a in [1, 2, 3], ['x', 'y'])", "false null"),
        ("pits = {n: 3 for n in range(5)}\npits[0] = 0", "false null"),
        ("pits = {1: 3}\nvalid = [1, 2, 3, 4, 5]", "null null"),
        ("row = [3, 3", "null null"),
    ];
    assert_judged("mancala", "lists", &rows);
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn exit_is_not_called() {
    let rows = [
        ("# exit()\nprint('exit()')\nif 0: print.quit()", "true null"),
        ("def exit(): pass\nexit()", "true null"),
        (
            "import graphics\nprint()\n#FILE graphics.py\nexit()",
            "true null",
        ),
        ("\u{FEFF}print('é')\r\nif 0:\r\n    exit()\r\n", "false 3"),
        ("from sys import exit as bye\nprint 1\nbye()", "false 3"),
        (
            "import end\nprint()\n#FILE end.py\nimport sys as s\ns.exit()",
            "false 2",
        ),
        ("print()\nraise SystemExit(0)", "null 2"),
    ];
    assert_judged("mancala", "no-exit", &rows);
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn it_is_python_2() {
    let both = "try: input = raw_input\nexcept NameError: pass\n";
    // It parses as both, but its digits are numbers only in Python 2.
    let marked_as_2 = include_str!("../marking/cases/pica-python-2.py");
    let rows = [
        (marked_as_2, "true null"),
        ("print 'Hello'", "true null"),
        (both, "true null"),
        (&format!("{both}print(1_000)"), "false 3"),
        (&format!("{both}print(("), "null null"),
        ("print()\nprint(f'{1}')", "false 2"),
        ("if 0:\n    input('Press Enter')", "false 2"),
        ("print('Hello')", "null null"),
    ];
    assert_judged("pica-centro", "python-2", &rows);
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn main_is_called_once() {
    let rows = [
        (
            "def main(): print 1\nif __name__ == '__main__':\n    main()",
            "true 3",
        ),
        ("print('main()')", "false null"),
        ("def main(): pass\nmain", "false 1"),
        ("def main(): pass\nmain()\nmain()", "false 3"),
        ("def main():\n    main()", "false 2"),
        (
            "import atexit\ndef main(): pass\natexit.register(main)",
            "null 2",
        ),
    ];
    assert_judged("pica-centro", "main", &rows);
}

#[test]
#[ignore = "needs Python"]
fn every_format_says_so() {
    for format in ["text", "junit", "gradescope"] {
        assert_has(
            &report("mancala", "row = [3] * 5\nexit()", format),
            "Code: holes in lists: met; no call to exit: not met (game.py, line 2)",
        );
    }
}
