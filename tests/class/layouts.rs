use pretty_assertions::assert_eq;

use crate::support::{assert_has, assert_refused};
use crate::{Desk, RIGHT, WRONG, columns, gzip, tar, zip};

/// Grades the same files as a folder and as a zip, each bare and wrapped in another folder.
#[track_caller]
fn assert_graded(files: &[(&str, &[u8])], names: &[&str], expected: &[&str]) {
    for wrapper in ["", "Week 3 submissions/"] {
        let desk = Desk::new();
        let mut files: Vec<_> = files
            .iter()
            .map(|(name, contents)| (format!("{wrapper}{name}"), *contents))
            .collect();
        files.push(("__MACOSX/._anything".to_owned(), b"\0\x05"));
        files
            .iter()
            .for_each(|(name, contents)| desk.put(format!("class/{name}"), contents));
        desk.put("class.zip", zip(&files));
        for class in ["class", "class.zip"] {
            let rows = desk.grade(&format!("suite.md {class}"));
            assert_eq!(columns(&rows, names), expected, "{class}, in {wrapper:?}");
        }
    }
}

#[test]
fn a_student_is_a_file_a_folder_or_a_zip() {
    let (right, wrong) = (RIGHT.as_bytes(), WRONG.as_bytes());
    let from_windows = zip(&[
        (r"work\final\double.sh", RIGHT),
        (r"__MACOSX\._double.sh", "?"),
    ]);
    assert_graded(
        &[
            ("a.b.file.sh", right),
            ("._a.b.file.sh", b"?"),
            (".DS_Store", b"?"),
            ("cafe\u{301} folder/deep/er/my work.sh", wrong),
            ("Zipped.ZIP", &from_windows),
            (
                "zip in folder/upload.zip",
                &zip(&[("again.zip", &from_windows)]),
            ),
            ("zip in folder/notes.txt", b"Sorry."),
            ("target/double.sh", right),
            ("tarred.tar.gz", &gzip(&tar(&[("double.sh", RIGHT)]))),
        ],
        &["student", "score", "max_score"],
        &[
            "a.b.file:4:4",
            "café folder:1:4",
            "target:4:4",
            "tarred:4:4",
            "zip in folder:4:4",
            "Zipped:4:4",
        ],
    );
}

#[test]
fn canvas_names_are_understood() {
    let (right, wrong) = (RIGHT.as_bytes(), WRONG.as_bytes());
    assert_graded(
        &[
            ("resubmitted_123_99_main-1.sh", wrong),
            ("resubmitted_LATE_123_456_main-1.sh", right),
            ("two_files_7_10_run.sh", b"#!/bin/sh\n. ./my_part.txt\n"),
            ("two_files_7_11_my_part-2.txt", right),
            // The program asks for these by the names that they have.
            (
                "own_8_12_run-2.sh",
                b"test -f level-2.txt && . ./level-1.txt",
            ),
            (
                "own_8_13_level-1.txt",
                RIGHT.trim_start_matches("#!/bin/sh").as_bytes(),
            ),
            ("own_8_14_level-2.txt", b"level.txt"),
            ("team_1_9_15_main.sh", right),
            ("typed_late_10_text.html", b"<div>echo 4</div>"),
            ("linked_LATE_11_link.html", b"<a>My work</a>"),
            ("_12_16_main-0f8fad5b-d9cb-469f-a165-70867728950e.sh", right),
            ("LATE_anon_x7Kp2_17_main.sh", wrong),
            ("namesake_1_20_main.sh", right),
            ("namesake_2_21_work.zip", &zip(&[("main.sh", WRONG)])),
        ],
        &["student", "score", "late", "id"],
        &[
            "12:4::12",
            "anon_x7Kp2:1:late:x7Kp2",
            "linked::late:11",
            "namesake (1):4::1",
            "namesake (2):1::2",
            "own:4::8",
            "resubmitted:4:late:123",
            "team_1:4::9",
            "two_files:4::7",
            "typed_late:::10",
        ],
    );
}

#[test]
fn namesakes_keep_their_own_rows_and_pages() {
    let (right, wrong) = (RIGHT.as_bytes(), WRONG.as_bytes());
    assert_graded(
        &[
            ("s.sh", right),
            ("s/a.sh", wrong),
            ("x y/a.sh", right),
            ("x_y/a.sh", wrong),
        ],
        &["student", "score", "feedback"],
        &[
            "s (s):1:feedback/s-s.html",
            "s (s.sh):4:feedback/s-s-sh.html",
            "x y:4:feedback/x-y.html",
            "x_y:1:feedback/x-y_2.html",
        ],
    );
}

#[test]
fn a_class_of_one_is_not_mistaken_for_a_wrapper() {
    let desk = Desk::new();
    let files = [("only/double.sh", RIGHT), ("only/notes.txt", "Notes.")];
    files
        .iter()
        .for_each(|(name, contents)| desk.put(format!("class/{name}"), contents));
    desk.put("bare.zip", zip(&files[..1]));
    desk.put(
        "wrapped.zip",
        zip(&files.map(|(name, contents)| (format!("class/{name}"), contents))),
    );
    for class in ["class", "bare.zip", "wrapped.zip"] {
        let rows = desk.grade(&format!("suite.md {class}"));
        assert_eq!(columns(&rows, &["student", "score"]), ["only:4"], "{class}");
    }
}

#[test]
fn a_class_that_cannot_be_graded_is_refused() {
    let desk = Desk::new();
    desk.put("class/a.sh", RIGHT);
    desk.put("empty/.DS_Store", "");
    std::os::unix::fs::symlink("class", desk.path("alias")).unwrap();
    for (words, cause) in [
        ("suite.md nowhere --out out", "nowhere: No such file"),
        ("suite.md suite.md --out out", "must be a folder or a zip"),
        ("suite.md empty --out out", "no submissions"),
        ("nothing.md class --out out", "nothing.md"),
        ("suite.md class --out class/out", "would change the class"),
        (
            "suite.md class --out new/../alias/out",
            "would change the class",
        ),
        (
            "suite.md class --out suite.md",
            "cannot write the reports in suite.md",
        ),
    ] {
        assert_refused(&desk.run(words), cause);
    }
    assert!(!desk.path("out").exists() && !desk.path("class/out").exists());
}

#[test]
fn names_that_only_look_like_canvas_merge_nobody() {
    for (ann, bob, scores) in [
        // Canvas never gives two files one number, nor two names one id.
        ("lab_1_2_ann", "lab_1_2_bob", ["4", "1"]),
        ("ann_2026_1_hw", "bob_2026_2_hw", ["4", "1"]),
        // These could be two files of one student's, so a lost mark would be a guess.
        ("cs_101_1_ann", "cs_101_2_bob", ["4", ""]),
    ] {
        let desk = Desk::new();
        desk.put(format!("class/{ann}.sh"), RIGHT);
        desk.put(format!("class/{bob}.sh"), WRONG);
        assert_has(&desk.said("suite.md class"), "Layout: ambiguous");
        let expected = |[one, other]: [&str; 2]| [format!("{ann}:{one}"), format!("{bob}:{other}")];
        assert_eq!(desk.scores(), expected(scores));
        assert_has(&desk.said("suite.md class --layout plain"), "Layout: plain");
        assert_eq!(desk.scores(), expected(["4", "1"]));
    }
}

#[test]
fn the_layout_can_be_chosen() {
    let desk = Desk::new();
    desk.put("class/ann_1_2_run.sh", ". ./part.txt");
    desk.put("class/ann_1_3_part.txt", RIGHT);
    assert_has(
        &desk.said("suite.md class --layout canvas"),
        "Layout: Canvas.",
    );
    assert_eq!(desk.scores(), ["ann:4"]);
    let run = desk.run("suite.md class --layout moodle --out out");
    assert_refused(&run, "nothing in it is named as Moodle");
}

#[test]
fn a_class_can_be_a_tar() {
    let desk = Desk::new();
    let files = [("class/a.sh", RIGHT), ("class/b.sh", WRONG)];
    desk.put("class.tgz", gzip(&tar(&files)));
    desk.grade("suite.md class.tgz");
    assert_eq!(desk.scores(), ["a:4", "b:1"]);
}

#[test]
fn attempts_whose_order_is_unknown_cost_no_marks() {
    let desk = Desk::new();
    desk.put("class/1-9 - Ann - 2 févr. 2026 0905/a.sh", WRONG);
    desk.put("class/1-9 - Ann - 3 janv. 2026 0905/a.sh", WRONG);
    assert_has(
        &desk.said("suite.md class"),
        "dates of 2 attempts cannot be read",
    );
    assert_eq!(desk.scores(), ["Ann:"]);
}
