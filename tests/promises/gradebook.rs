//! The columns of `grades.csv`. More may follow the released ones.

use std::collections::HashMap;

use crate::desk::{DOUBLES, Desk};

const COLUMNS: &str =
    "student,score,max_score,status,rules,wording,display,mistakes,reason,late,id,feedback";

/// The rows of the gradebook, once its headings are checked.
fn gradebook(words: &str) -> Vec<csv::StringRecord> {
    let desk = Desk::new();
    desk.parlour(&format!("grade {words} --out out"), 0);
    let text = desk.read("out/grades.csv");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let headings: Vec<&str> = reader.headers().unwrap().iter().take(12).collect();
    assert_eq!(headings.join(","), COLUMNS);
    reader.records().map(Result::unwrap).collect()
}

/// The released cells, without the reason, which is for people.
fn cells(row: &csv::StringRecord) -> String {
    let cells: Vec<&str> = row.iter().collect();
    [&cells[..8], &cells[9..12]].concat().join(",")
}

#[test]
fn for_a_page_of_transcripts() {
    let rows: Vec<String> = gradebook("suite.md class").iter().map(cells).collect();
    let expected = [
        "hasty,0,4,graded,,,,,late,12,feedback/hasty.html",
        "squares,1,4,graded,,,,,,,feedback/squares.html",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn for_a_built_in_suite() {
    let hasty = &gradebook("mancala class --no-diagnosis")[0];
    let [score, most, rules, wording] =
        [1, 2, 4, 5].map(|cell| hasty[cell].parse::<f64>().unwrap());
    assert!((score - rules - wording).abs() < 0.02, "{hasty:?}");
    assert_eq!((most, &hasty[6], &hasty[7]), (100.0, "", "unknown"));
}

#[test]
fn with_no_mark() {
    let squares = &gradebook("suite.md class --run absent-program")[1];
    assert_eq!(
        cells(squares),
        "squares,,4,needs-review,,,,,,,feedback/squares.html"
    );
}

/// Asserts what the first student has in some columns, which scripts find by their headings.
#[track_caller]
fn assert_cells(desk: &Desk, expected: &[(&str, &str)]) {
    let text = desk.read("out/grades.csv");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let row: HashMap<String, String> = reader.deserialize().next().unwrap().unwrap();
    for &(heading, cell) in expected {
        assert_eq!(
            row.get(heading).map(String::as_str),
            Some(cell),
            "{heading} in {text}"
        );
    }
}

#[test]
fn a_mark_by_hand_keeps_the_automatic_one_beside_it() {
    let desk = Desk::new().with("out/overrides.csv", "student,score,note\nhasty,3,Seen.\n");
    desk.parlour("grade suite.md class --out out", 0);
    let expected = [
        ("score", "3"),
        ("automatic_score", "0"),
        ("note", "Seen."),
        ("restrictions_not_met", ""),
        ("score_low", ""),
        ("score_high", ""),
    ];
    assert_cells(&desk, &expected);
}

#[test]
fn no_mark_has_a_range_and_a_line_to_fill_in() {
    let desk = Desk::new();
    desk.parlour("grade suite.md class --out out --run absent-program", 0);
    assert_cells(&desk, &[("score_low", "0"), ("score_high", "4")]);
    let overrides = desk.read("out/overrides.csv");
    assert!(overrides.starts_with("student,score,note"), "{overrides}");
}

#[test]
fn results_and_wording_have_a_column_each() {
    let desk = Desk::new().with("class/able.sh", DOUBLES);
    desk.parlour("grade suite.md class --out out --wording-weight 20", 0);
    assert_cells(&desk, &[("results", "80"), ("wording", "20")]);
}

#[test]
fn each_step_has_a_column() {
    let desk = Desk::new();
    desk.parlour("grade mancala class --out out --no-diagnosis", 0);
    assert_cells(&desk, &[("step_sowing", "0"), ("step_winning", "0")]);
}
