//! What an instructor types is never lost, and never misread.

use pretty_assertions::assert_eq;

use crate::support::{assert_has, assert_refused};
use crate::{Desk, RIGHT, WRONG, columns};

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
    assert_eq!(started, "\u{FEFF}student,score,note\nzoë,,\n");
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
