//! Mistakes that are in no catalogue: `mutate.py` makes them, and says which change behaviour.

use std::fs;
use std::process::Command;

use crate::fixture::check;
use crate::support::{project, run};

/// Prints the figures that the manual gives. Needs-review does not count as caught.
fn assert_mutants_are_caught(game: &str, variant: &str) {
    let folder = tempfile::tempdir().unwrap();
    let correct = project(&format!(
        "tests/marking/programs/{}/correct.py",
        game.replace('-', "_")
    ));
    let mut mutate = Command::new("python3");
    let made = run(
        mutate
            .arg(project("tests/marking/mutate.py"))
            .arg(variant)
            .arg(correct)
            .arg(folder.path()),
        b"",
    );
    assert_eq!(made.code, Some(0), "{}", made.stderr);

    let (mut all, mut by_rules, mut by_others, mut for_review) = (0, 0, 0, 0);
    for mutant in fs::read_dir(folder.path()).unwrap() {
        let mutant = mutant.unwrap().path();
        let flags = ["--no-diagnosis", "--time", "0.5"];
        let marks = check(&[&[game, mutant.to_str().unwrap()], &flags[..]].concat());
        let is_lost = |name: &str| {
            !marks.0["marks"][name].is_null() && marks.share(name).is_some_and(|share| share < 1.0)
        };
        let count = match marks.share("rules") {
            None => Some(&mut for_review),
            _ if is_lost("rules") => Some(&mut by_rules),
            _ if is_lost("wording") || (variant == "mancala" && is_lost("display")) => {
                Some(&mut by_others)
            }
            _ => None,
        };
        count.into_iter().for_each(|count| *count += 1);
        if !is_lost("rules") {
            println!(
                "{}: {}",
                mutant.file_name().unwrap().display(),
                marks.summary()
            );
        }
        all += 1;
    }
    let share = 100.0 * f64::from(by_rules + by_others) / f64::from(all);
    println!(
        "{variant}: {}, {all} change behaviour; {by_rules} lose rules marks, {by_others} lose only \
         other marks, {for_review} need review: {share:.1}% caught",
        made.stdout.trim()
    );
    assert!(all >= 40 && share >= 95.0);
}

#[test]
#[ignore = "needs Python 3"]
fn mancala() {
    assert_mutants_are_caught("mancala", "mancala");
}

#[test]
#[ignore = "needs Python 3"]
fn mancala_with_no_window() {
    assert_mutants_are_caught("mancala", "mancala-console");
}

#[test]
#[ignore = "needs Python 3"]
fn pebble() {
    assert_mutants_are_caught("pebble", "pebble");
}

#[test]
#[ignore = "needs Python 3"]
fn pica_centro() {
    assert_mutants_are_caught("pica-centro", "pica-centro");
}
