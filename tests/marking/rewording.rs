//! No false conviction: `rewordings.py` writes correct programs in their own words and layouts.

use std::process::Command;

use crate::fixture::gradebook;
use crate::sample::{self, assert_at_least};
use crate::support::{project, run};

const PROGRAMS: u32 = 200;

/// Prints the figures that the manual gives.
fn assert_none_is_convicted(game: &str) {
    // Each program has its own seed, so the first few are as good a sample as any.
    let programs = PROGRAMS / sample::one_in();
    let class = tempfile::tempdir().unwrap();
    let mut write = Command::new("python3");
    write.arg("-B").arg(project("tests/marking/rewordings.py"));
    let written = run(
        write.args([game, &programs.to_string()]).arg(class.path()),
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
    assert_eq!(rows.len(), programs as usize);
    let (marked, for_review): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row["status"] == "graded");
    for row in &for_review {
        println!("{}: {}", row["student"], row["reason"]);
    }
    println!(
        "{game}: {} of {programs} are marked without review",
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
    assert_at_least(90.0, marked.len() as u32, programs, "need no review");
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
