//! The columns of `grades.csv`. More may follow the released ones.

use crate::desk::Desk;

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
