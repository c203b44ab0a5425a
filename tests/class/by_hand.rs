//! What an instructor types is never lost, and never misread.

use pretty_assertions::assert_eq;

use crate::support::{assert_has, assert_refused};
use crate::{Desk, RIGHT, WRONG, columns, listed, zip};

/// Graded once. Zoë needs review, and Bob is late.
fn graded() -> Desk {
    let desk = Desk::new();
    desk.put("class/ann_1_10_a.sh", WRONG);
    desk.put("class/bob_LATE_2_11_a.sh", RIGHT);
    desk.put("class/zoë_3_12_a.ipynb", "{}");
    desk.grade("suite.md class");
    desk
}

#[test]
fn overrides_start_with_the_reviews_and_then_apply_as_a_spreadsheet_saves_them() {
    let desk = graded();
    let started = desk.read("out/overrides.csv");
    assert_eq!(started, "\u{FEFF}student,score,note,adjust\nzoë,,,\n");
    for saved in [
        &b"student,score,note\nzo\xC3\xAB,2.5,=<b>\nann,,\n"[..],
        b"\xEF\xBB\xBFstudent;score;note\r\nzo\xC3\xAB;2,5;=<b>\r\n;;\r\n",
        b"sep=;\r\nNote;Student;Score\r\n=<b>; ZO\xCB ;2,50\r\n",
        b"student\tscore\tnote\n3\t2.5\t=<b>\n",
    ] {
        desk.put("out/overrides.csv", saved);
        let rows = desk.grade("suite.md class");
        let seen = columns(&rows, &["student", "score", "status", "note"]);
        assert_eq!(
            seen,
            ["ann:1:graded:", "bob:4:graded:", "zoë:2.5:graded:'=<b>"]
        );
        assert_eq!(
            std::fs::read(desk.path("out/overrides.csv")).unwrap(),
            saved
        );
        let page = desk.read("out/feedback/zoë.html");
        assert!(page.contains("2.5 / 4") && page.contains("=&lt;b&gt;"));
    }
}

#[test]
fn a_doubtful_override_is_refused_with_its_line() {
    let desk = graded();
    for (lines, cause) in [
        (
            "anne,3,",
            r#"line 2: no student is called "anne"; did you mean "ann"?"#,
        ),
        (",3,", "no student is called"),
        ("ann,3,\nANN,2,", "line 3: ann already has a line"),
        ("ann,40,", "over the maximum of 4"),
        ("ann,-1,", "not a number"),
        ("ann,75%,", "not a number"),
        ("ann,NaN,", "not a number"),
        ("ann,2,5", "write 2,5 as 2.5"),
        ("ann,2,5,good", "more cells"),
        ("ann,2,\"good\nbob,1,", "never closed"),
    ] {
        desk.put(
            "out/overrides.csv",
            format!("student,score,note\n{lines}\n"),
        );
        assert_refused(&desk.run("suite.md class --out out"), cause);
    }
}

#[test]
fn the_late_penalty_comes_off_late_work_unless_its_score_is_given_by_hand() {
    let desk = graded();
    let rows = desk.grade("suite.md class --late-penalty 25");
    let seen = columns(
        &rows,
        &["score", "automatic_score", "score_low", "score_high"],
    );
    assert_eq!(seen, ["1:1::", "3:4::", "::0:4"]);
    assert_has(&desk.read("out/feedback/bob.html"), "Late: 25% off 4");
    desk.put("out/overrides.csv", "student,score\nbob,4\n");
    desk.grade("suite.md class --late-penalty 25");
    assert_eq!(desk.scores()[1], "bob:4");
}

#[test]
fn an_edited_gradebook_is_kept_beside_the_new_one() {
    let desk = graded();
    let original = desk.read("out/grades.csv");
    assert!(
        !desk
            .said("suite.md class --late-penalty 5")
            .contains("kept")
    );
    for kept in ["grades-edited.csv", "grades-edited-2.csv"] {
        desk.put("out/grades.csv", kept);
        assert_has(&desk.said("suite.md class"), &format!("kept as {kept}"));
        assert_eq!(desk.read(&format!("out/{kept}")), kept);
        assert_eq!(desk.read("out/grades.csv"), original);
    }
}

#[test]
fn an_adjustment_moves_the_automatic_mark_before_any_penalty() {
    let desk = graded();
    for (lines, scores) in [
        ("ann;+1,5\nbob;-2\nzoë;1", ["2.5:1", "1:4", ":"]),
        ("ann;−3\nbob;'+1", ["0:1", "2:4", ":"]),
    ] {
        desk.put("out/overrides.csv", format!("Student;Adjust\n{lines}\n"));
        let rows = desk.grade("suite.md class --late-penalty 50");
        assert_eq!(columns(&rows, &["score", "automatic_score"]), scores);
    }
    let page = desk.read("out/feedback/ann.html");
    assert_has(&page, "Adjusted by hand by -3, but kept from 0 to 4: -1<");
    for (lines, cause) in [
        ("student,score,adjust\nann,2,1", "give either"),
        ("student,adjust\nann,-5", "over the maximum"),
        ("student,adjust\nann,10%", "not a number"),
        ("student,adjust,note\nann,-1,5", "write -1,5 as -1.5"),
    ] {
        desk.put("out/overrides.csv", lines);
        assert_refused(&desk.run("suite.md class --out out"), cause);
    }
}

#[test]
fn a_line_belongs_to_the_work_that_it_was_written_for() {
    let desk = graded();
    let ann = |lines: &str, class: &str| {
        desk.put("out/overrides.csv", lines);
        desk.grade(&format!("suite.md {class}"))[0]["score"].clone()
    };
    // It was written before this run saw the new work.
    desk.put("class/ann_1_10_a.sh", RIGHT);
    assert_eq!(ann("student,score,note\nann,2.5,", "class"), "");
    assert_eq!(ann("Student;Score\r\nANN;2,50\r\n", "class --fresh"), "");
    let confirmed = "student,score,note\nann,2.5,Still too late.";
    assert_eq!(ann(confirmed, "class"), "2.5");
    // The same files, packed in another way, are not new work.
    desk.put("late/ann_1_20_work.zip", zip(&[("a.sh", RIGHT)]));
    assert_eq!(ann(confirmed, "late --time 9"), "2.5");
}

#[test]
fn a_receipt_that_shows_the_uploaded_grade_is_not_new_work() {
    let desk = Desk::new();
    let attempt = "class/HW_ann_attempt_2026-10-02-09-00-00";
    desk.put(format!("{attempt}_a.sh"), WRONG);
    desk.put("out/overrides.csv", "student,score\nann,3\n");
    for grade in ["Needs Grading", "3"] {
        desk.put(
            format!("{attempt}.txt"),
            format!("Name: Ann (ann)\nCurrent Grade: {grade}\n"),
        );
        desk.said("suite.md class");
        assert_eq!(desk.scores(), ["Ann:3"]);
    }
}

#[test]
fn a_penalty_goes_only_with_a_run_over_the_whole_download() {
    let desk = graded();
    desk.put("late/cy_LATE_4_13_a.sh", RIGHT);
    desk.said("suite.md class --late-penalty 25");
    for (words, change) in [
        ("class --student bob", None),
        ("class --student ann --late-penalty 50", None),
        (
            "late --student cy",
            Some("cy: from no mark to 3 / 4: first marked, from late"),
        ),
        (
            "late",
            Some("cy: from 3 / 4 to 4 / 4: the late penalty went from 25% to 0%"),
        ),
        (
            "late --student bob --late-penalty 0",
            Some("bob: from 3 / 4 to 4 / 4: the late penalty went from 25% to 0%"),
        ),
    ] {
        let said = desk.said(&format!("suite.md {words}"));
        assert_eq!(listed(&desk, &said), Vec::from_iter(change), "{words}");
    }
}
