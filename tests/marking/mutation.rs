//! Mistakes that are in no catalogue: `mutate.py` makes them, and says which change behaviour.

use std::fs;
use std::process::Command;

use crate::fixture::check;
use crate::support::{project, run};

/// Each line that starts a part of `correct.py`, in order, and the steps that the part is written for.
type Parts = &'static [(&'static str, &'static str)];

const MANCALA: Parts = &[
    ("HOLES = 5", "drawing input sowing"),
    ("def ask_hole", "input"),
    ("def sow", "sowing"),
    ("def main", "drawing"),
    ("rows = [[3]", "drawing sowing"),
    ("player = 0", "input"),
    ("draw(gui", "drawing"),
    ("while True", "input"),
    ("sow(rows", "input sowing"),
    ("draw(gui", "drawing"),
    ("if stores", "winning"),
    ("player = 1 - player", "input"),
    ("wins!", "winning"),
];

const PEBBLE: Parts = &[
    ("STEPS =", "stepping"),
    ("def ask_number", "setup turns"),
    ("def ask_about_ai", "setup"),
    ("def other", "turns"),
    ("def home", "hopping winning"),
    ("def show", "drawing"),
    ("def landing", "stepping"),
    ("if dish == row.index", "hopping"),
    ("if dish < 0", "stepping hopping"),
    ("def move", "stepping"),
    ("opponent = other", "hopping"),
    ("row[end] = player", "stepping"),
    ("def person_turn", "turns"),
    ("elif landing", "stepping hopping"),
    ("def open_rows", "ai"),
    ("def has_won", "winning"),
    ("def main", "setup"),
    ("board = [[", "drawing"),
    ("with_ai = ask", "setup"),
    ("player = \"X\"", "turns"),
    ("turns = 0", "winning"),
    ("show(board)", "drawing"),
    ("while True", "turns"),
    ("if with_ai", "turns ai"),
    ("ai_turn(board)", "ai"),
    ("person_turn(board", "turns"),
    ("turns += 1", "winning"),
    ("show(board)", "drawing stepping"),
    ("if has_won", "winning"),
    ("player = other", "turns"),
    ("wins!", "winning"),
];

const PICA_CENTRO: Parts = &[
    ("def ask_digit", "secret centros"),
    ("picas = 0", "picas"),
    ("centros = 0", "centros"),
    ("for i in range", "centros picas"),
    ("centros += 1", "centros"),
    ("elif guess", "picas"),
    ("return picas", "centros picas"),
    ("def main", "secret"),
    ("guesses = 0", "ending"),
    ("GUESS #", "centros picas"),
    ("won = centros", "ending"),
];

/// The steps that a line is written for.
fn steps_at(line: usize, source: &str, parts: Parts) -> &'static str {
    let (mut steps, mut parts) = (parts[0].1, parts.iter().peekable());
    for text in source.lines().take(line) {
        steps = parts
            .next_if(|(start, _)| text.contains(start))
            .map_or(steps, |part| part.1);
    }
    steps
}

/// Prints the figures that the manual gives. Needs-review does not count as caught.
fn assert_mutants_are_caught(game: &str, variant: &str, parts: Parts) {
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
            .arg(&correct)
            .arg(folder.path()),
        b"",
    );
    assert_eq!(made.code, Some(0), "{}", made.stderr);

    let source = fs::read_to_string(correct).unwrap();
    let (mut all, mut caught, mut blamed_alone, mut charged_alone) = (0, 0, 0, 0);
    for mutant in fs::read_dir(folder.path()).unwrap() {
        let mutant = mutant.unwrap().path();
        let name = mutant.file_name().unwrap().to_str().unwrap();
        let mutated = steps_at(
            name.split('_').next().unwrap().parse().unwrap(),
            &source,
            parts,
        );
        let flags = ["--no-diagnosis", "--time", "0.5"];
        let marks = check(&[&[game, mutant.to_str().unwrap()], &flags[..]].concat());
        let has_window = variant == "mancala";
        let loses = |mark: &serde_json::Value| {
            let highest = mark["score"].as_f64().or(mark["score_range"][1].as_f64());
            highest < mark["max_score"].as_f64()
        };
        let names = ["rules", "wording", "display"];
        let is_caught = names[..2 + usize::from(has_window)]
            .iter()
            .any(|name| loses(&marks.0["marks"][name]));
        let mut others: Vec<_> = marks.steps().filter(|step| loses(step)).collect();
        others.retain(|step| {
            let id = step["id"].as_str().unwrap();
            !mutated.contains(id) && (id != "drawing" || variant != "mancala-console")
        });
        all += 1;
        caught += u32::from(is_caught);
        blamed_alone += u32::from(is_caught && others.iter().all(|step| step["status"] != "wrong"));
        charged_alone += u32::from(is_caught && others.is_empty());
        if !is_caught || !others.is_empty() {
            let others = Vec::from_iter(
                others
                    .iter()
                    .map(|step| format!("{} {}", step["id"], step["status"])),
            );
            println!(
                "{name} ({mutated}): {}; {}",
                marks.summary(),
                others.join(", ")
            );
        }
    }
    let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole);
    let shares = [
        percent(caught, all),
        percent(blamed_alone, caught),
        percent(charged_alone, caught),
    ];
    println!(
        "{variant}: {}, {all} change behaviour; {:.1}% are caught. Of those, no other step is \
         wrong in {:.1}%, and no other step loses marks in {:.1}%",
        made.stdout.trim(),
        shares[0],
        shares[1],
        shares[2]
    );
    assert!(all >= 40 && shares[0] >= 95.0);
}

#[test]
#[ignore = "needs Python 3"]
fn mancala() {
    assert_mutants_are_caught("mancala", "mancala", MANCALA);
}

#[test]
#[ignore = "needs Python 3"]
fn mancala_with_no_window() {
    assert_mutants_are_caught("mancala", "mancala-console", MANCALA);
}

#[test]
#[ignore = "needs Python 3"]
fn pebble() {
    assert_mutants_are_caught("pebble", "pebble", PEBBLE);
}

#[test]
#[ignore = "needs Python 3"]
fn pica_centro() {
    assert_mutants_are_caught("pica-centro", "pica-centro", PICA_CENTRO);
}
