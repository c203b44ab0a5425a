//! A bad submission costs only its own marks.

use std::fs;

use pretty_assertions::assert_eq;

use crate::support::assert_has;
use crate::{Desk, RIGHT, Row, zip};

#[track_caller]
fn assert_rows(rows: &[Row], expected: &[(&str, &str, &str)]) {
    assert_eq!(rows.len(), expected.len(), "{rows:#?}");
    for (row, &(student, score, reason)) in rows.iter().zip(expected) {
        assert_eq!(
            (row["student"].as_str(), row["score"].as_str()),
            (student, score),
            "{row:?}"
        );
        assert_has(&row["reason"], reason);
    }
}

#[test]
fn everyone_in_a_folder_gets_a_row_and_a_reason() {
    let desk = Desk::new();
    desk.put("class/bomb.zip", zip(&[("main.sh", vec![b' '; 65 << 20])]));
    desk.put("class/crash.sh", "#!/bin/sh\nexit 3\n");
    desk.put("class/cut.zip", &zip(&[("main.sh", RIGHT)])[..60]);
    fs::create_dir(desk.path("class/empty")).unwrap();
    desk.put(
        "class/escape.zip",
        zip(&[("main.sh", RIGHT), ("../../escaped", "")]),
    );
    desk.put("class/essay.pdf", "%PDF");
    desk.put("class/flood.sh", "#!/bin/sh\nyes\n");
    desk.put("class/good.sh", RIGHT);
    std::os::unix::fs::symlink("good.sh", desk.path("class/link.sh")).unwrap();
    let many: Vec<_> = (0..5001).map(|number| (number.to_string(), "")).collect();
    desk.put("class/many.zip", zip(&many));
    desk.put("class/spin.sh", "#!/bin/sh\nwhile :; do :; done\n");
    desk.put("class/two/a.sh", RIGHT);
    desk.put("class/two/b.sh", RIGHT);
    desk.put("class/vandal.sh", format!("{RIGHT}rm -f \"$0\"\n"));
    assert_rows(
        &desk.grade("suite.md class --time 0.5"),
        &[
            ("bomb", "0", "over 64 MiB"),
            ("crash", "0", "crashed in 2 of 2 cases"),
            ("cut", "", "the zip is damaged"),
            ("empty", "0", "is empty"),
            ("escape", "0", "points outside"),
            ("essay", "", "has no program"),
            ("flood", "0", "output"),
            ("good", "4", ""),
            ("link", "", "is a link"),
            ("many", "0", "over 5000 files"),
            ("spin", "0", "timeout"),
            ("two", "", "a.sh or b.sh"),
            ("vandal", "4", ""),
        ],
    );
    assert!(desk.path("class/vandal.sh").exists());
    assert_eq!(fs::read_dir(desk.path("class")).unwrap().count(), 13);
}

#[test]
fn a_bad_entry_in_the_class_zip_is_charged_to_its_student_alone() {
    let desk = Desk::new();
    let files = [
        ("class/climber/main.sh", RIGHT),
        ("class/climber/../good/main.sh", "exit 1"),
        ("class/good/main.sh", RIGHT),
        ("class/linker/main.sh@", "../good/main.sh"),
        ("../loose.sh", RIGHT),
    ];
    desk.put("class.zip", zip(&files));
    assert_rows(
        &desk.grade("suite.md class.zip"),
        &[
            ("..∕loose.sh", "0", "points outside"),
            ("climber", "0", "points outside"),
            ("good", "4", ""),
            ("linker", "0", "is a link"),
        ],
    );
}

#[test]
fn a_missing_interpreter_gives_no_mark_rather_than_zero() {
    let desk = Desk::new();
    desk.put("class/a.js", "console.log(4)");
    let run = crate::support::run(
        desk.command("suite.md class --out out")
            .env("PATH", desk.path("class")),
        b"",
    );
    assert_eq!(run.code, Some(0));
    assert_has(&run.stdout, "Needs review: a: ");
    assert_has(&desk.read("out/grades.csv"), "\na,,4,needs-review,");
}
