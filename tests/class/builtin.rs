//! The README's example class, whose faults are stated in each file's first line.

use pretty_assertions::assert_eq;

use crate::support::{assert_has, project};
use crate::{Desk, columns};

#[test]
#[ignore = "needs Python"]
fn the_example_class_gets_the_same_true_marks_with_one_worker_or_many() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(project("examples/class"), desk.path("class")).unwrap();
    let rows = desk.grade("mancala class --jobs 1");
    assert_eq!(
        columns(&rows, &["student", "status", "display", "mistakes"]),
        [
            "synthetic-correct:graded:20:",
            "synthetic-four-does-not-win:graded:0:win-needs-exactly-three",
            "synthetic-other-graphics-library:needs-review::crash-on-word no-range-check",
            "synthetic-skips-a-hole:graded:20:skips-hole-after-store",
            "synthetic-typo-and-no-window:graded:0:",
            "synthetic-unfinished:graded:0:crash-on-word no-range-check unknown",
        ]
    );
    let is_full = |column: &str, most: &str| {
        rows.iter()
            .map(|row| row[column] == most)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        is_full("rules", "60"),
        [true, false, false, false, true, false]
    );
    assert_eq!(
        is_full("wording", "20"),
        [true, true, false, true, false, false]
    );
    assert_has(
        &desk.read("out/feedback/synthetic-skips-a-hole.html"),
        "--replay",
    );

    let report = desk.read("out/index.html");
    assert_eq!(
        is_full("step_sowing", "33"),
        [true, true, true, false, true, false]
    );
    let range = ["score_low", "score_high"].map(|end| rows[2][end].parse::<f64>().unwrap());
    assert_eq!((range[1] - range[0]).round(), 20.0, "the display's share");
    let top = report.split("<h2>Gradebook").next().unwrap();
    assert_has(top, "Students who finished each step");
    assert_has(top, "sowing</span> A hole is skipped after the store");
    assert_has(top, "drawing</span> No window was opened");
    assert_eq!(desk.grade("mancala class --fresh --jobs 12"), rows);
    assert_eq!(desk.read("out/index.html"), report);
}
