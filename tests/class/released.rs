//! A report folder that the first release wrote. Never edit `tests/saves/report-folder-1`.
//!
//! It is the result of `grade suite.md class`, then two lines in `overrides.csv`, then
//! `grade suite.md late`, each with `--gradebook book.csv --late-penalty 25`.

use std::fs;

use pretty_assertions::assert_eq;

use crate::support::{assert_has, project};
use crate::{Desk, RIGHT, columns, listed};

const FLAGS: &str = "--gradebook book.csv --late-penalty 25";
const SCORES: [&str; 5] = ["foxdi:1", "kimed:0.75", "leeann:1", "poecy:3.5", "raybob:3"];

fn released() -> Desk {
    let (desk, saved) = (Desk::new(), project("tests/saves/report-folder-1"));
    for entry in walkdir::WalkDir::new(&saved)
        .into_iter()
        .map(Result::unwrap)
    {
        if let Ok(contents) = fs::read(entry.path()) {
            desk.put(entry.path().strip_prefix(&saved).unwrap(), contents);
        }
    }
    desk
}

#[test]
fn it_opens_with_every_student_mark_and_note() {
    let desk = released();
    let files = || ["overrides.csv", "upload.csv"].map(|name| desk.read(&format!("out/{name}")));
    let (rows, before) = (desk.rows(), files());
    let said = desk.said(&format!("suite.md class {FLAGS}"));
    assert_has(&said, "Marks changed: 0\n");
    assert!(!said.contains("edited"), "{said}");
    assert_eq!(desk.scores(), SCORES);
    assert_eq!(files(), before);
    let kept = [
        "student",
        "status",
        "late",
        "id",
        "feedback",
        "automatic_score",
        "note",
    ];
    assert_eq!(columns(&desk.rows(), &kept), columns(&rows, &kept));
    // Ed is only in the late download, so all of this comes from his stored result.
    assert_has(
        &desk.read("out/index.html"),
        "--show-hidden .&#x2f;a.sh</pre>",
    );
    assert_has(
        &desk.read("out/feedback/kimed.html"),
        "1 of 1 hidden case failed: -3",
    );
}

#[test]
fn one_regrade_in_it_keeps_the_penalties_and_the_upload() {
    let desk = released();
    let upload = desk.read("out/upload.csv");
    desk.put("class/leeann_101_9001_a.sh", RIGHT);
    let said = desk.said("suite.md class --student leeann");
    let change = "leeann: from 1 / 4 to 4 / 4: new work in class";
    assert_eq!(listed(&desk, &said), [change]);
    assert_eq!(desk.scores(), SCORES.map(|it| it.replace("ann:1", "ann:4")));
    assert_has(&desk.read("out/feedback/foxdi.html"), "See me.");
    assert_has(&said, "upload.csv was left as it was");
    assert_eq!(desk.read("out/upload.csv"), upload);

    // The first release put Ann's 2.5 in the gradebook, but not Di's 7.
    desk.put("book.csv", &upload);
    desk.said(&format!("suite.md class {FLAGS}"));
    assert_eq!(desk.read("out/upload.csv"), upload.replace("A,2.5", "A,10"));
}

#[test]
fn its_overrides_belong_to_the_work_that_it_marked() {
    let desk = released();
    desk.put("class/poecy_103_9003_a.ipynb", "{\"cells\": []}");
    desk.said(&format!("suite.md class {FLAGS}"));
    assert_eq!(desk.scores(), SCORES.map(|it| it.replace("3.5", "")));
}
