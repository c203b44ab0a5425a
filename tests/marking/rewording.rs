//! No false conviction: `rewordings.py` writes correct programs in their own words and layouts.

use std::process::Command;

use crate::fixture::gradebook;
use crate::support::{project, run};

const PROGRAMS: usize = 200;

/// Prints the figures that the manual gives.
fn assert_none_is_convicted(game: &str) {
    let class = tempfile::tempdir().unwrap();
    let mut write = Command::new("python3");
    write.arg("-B").arg(project("tests/marking/rewordings.py"));
    let written = run(
        write.args([game, &PROGRAMS.to_string()]).arg(class.path()),
        b"",
    );
    assert_eq!(written.code, Some(0), "{}", written.stderr);

    // With no wording or display, the total and its range are those of the rules.
    let rules_only = ["--wording-weight", "0", "--display-weight", "0"];
    let rows = gradebook(
        game,
        class.path(),
        &rules_only[..if game == "mancala" { 4 } else { 2 }],
    );
    assert_eq!(rows.len(), PROGRAMS);
    let (marked, for_review): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row["status"] == "graded");
    for row in &for_review {
        println!("{}: {}", row["student"], row["reason"]);
    }
    println!(
        "{game}: {} of {PROGRAMS} are marked without review",
        marked.len()
    );
    let is_convicted = |row: &&std::collections::BTreeMap<String, String>| {
        let highest = if row["score"].is_empty() {
            &row["score_high"]
        } else {
            &row["score"]
        };
        highest.parse() != Ok(100.0) || !row["mistakes"].is_empty()
    };
    let convicted: Vec<_> = rows.iter().filter(is_convicted).collect();
    assert!(convicted.is_empty(), "{convicted:#?}");
    assert!(marked.len() * 10 >= PROGRAMS * 9);
}

#[test]
#[ignore = "needs Python 3"]
fn mancala() {
    assert_none_is_convicted("mancala");
}

#[test]
#[ignore = "needs Python 3"]
fn pebble() {
    assert_none_is_convicted("pebble");
}

#[test]
#[ignore = "needs Python 3"]
fn pica_centro() {
    assert_none_is_convicted("pica-centro");
}
