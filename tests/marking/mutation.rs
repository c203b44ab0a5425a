//! Mistakes that are in no catalogue: `mutate.py` makes them, and says which change behaviour.

use std::fs;
use std::process::Command;

use crate::fixture::check;
use crate::sample::{self, assert_at_least, percent};
use crate::support::{project, run};

/// Each line that starts a part of `correct.py`, in order, and the steps that the part is written for.
/// A helper is written for every step that uses it.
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
    ("WORDS =", "stepping hopping ai"),
    ("def ask_number", "setup turns"),
    ("def ask_about_ai", "setup"),
    ("def other", "turns hopping winning"),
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

/// The least percentage of mutants that must lose a mark.
const CAUGHT: f64 = 95.0;

/// The least percentage of caught mutants that must cost no other step that a game can still reach.
const SPARE_REACHABLE_STEPS: f64 = 85.0;

/// The same for a Mancala that draws nothing. With no board to read, a game that never ends looks
/// just like bare prompts, which earn only part of `input`.
const SPARE_REACHABLE_STEPS_WITH_NO_WINDOW: f64 = 50.0;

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
            .arg(folder.path())
            .arg(sample::one_in().to_string()),
        b"",
    );
    assert_eq!(made.code, Some(0), "{}", made.stderr);

    let source = fs::read_to_string(correct).unwrap();
    let is_blind = variant == "mancala-console";
    let (mut all, mut caught) = (0, 0);
    let (mut spared_other_steps, mut cut_nothing_off, mut spared_reachable_steps) = (0, 0, 0);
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
        all += 1;
        if !is_caught {
            println!("{name} is not caught: {}", marks.summary());
            continue;
        }
        let text = fs::read_to_string(&mutant).unwrap();
        let cut_off = text.lines().next().unwrap();
        // With no board, an ending cannot tell a wrong sowing from a wrong win.
        let is_own = |id: &str| {
            let is_ending = |step| ["sowing", "winning"].contains(&step);
            mutated.contains(id)
                || (is_blind && id == "drawing")
                || (is_blind && is_ending(id) && mutated.split(' ').any(is_ending))
        };
        let losers = marks.steps().filter(|step| loses(step));
        let mut others = Vec::from_iter(losers.map(|step| step["id"].as_str().unwrap()));
        others.retain(|id| !is_own(id));
        caught += 1;
        spared_other_steps += u32::from(others.is_empty());
        cut_nothing_off += u32::from(cut_off.split_whitespace().skip(1).all(is_own));
        others.retain(|id| !cut_off.contains(id));
        spared_reachable_steps += u32::from(others.is_empty());
        if !others.is_empty() {
            println!("{name} ({mutated}) also costs {others:?}");
        }
    }
    let [alone, whole, fairly] = [spared_other_steps, cut_nothing_off, spared_reachable_steps]
        .map(|part| percent(part, caught));
    let caught_share = percent(caught, all);
    println!(
        "{variant}: {}, {all} change behaviour; {caught_share:.1}% are caught. Of those, {whole:.1}% cut \
         no other step off, {alone:.1}% cost no other step, and {fairly:.1}% none that is in reach",
        made.stdout.trim(),
    );
    assert!(all * sample::one_in() >= 40);
    assert_at_least(CAUGHT, caught, all, "mutants are caught");
    let floor = match is_blind {
        true => SPARE_REACHABLE_STEPS_WITH_NO_WINDOW,
        false => SPARE_REACHABLE_STEPS,
    };
    assert_at_least(
        floor,
        spared_reachable_steps,
        caught,
        "spare the steps in reach",
    );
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
