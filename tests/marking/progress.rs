//! A program that is written step by step has exactly those steps done, and its mark never falls.

use pretty_assertions::assert_eq;

use crate::fixture::{Fixture, Patch};
use crate::support::{PARLOUR, assert_has, assert_refused, parlour};

/// Each step, and how to take it out of `correct.py` once the later ones are out.
type Undoing = &'static [(&'static str, Patch)];

#[rustfmt::skip]
const MANCALA: Undoing = &[
    ("drawing", &[("    gui = graphics", "    return\n    gui = graphics")]),
    ("input", &[("    draw(gui, rows, stores)\n    while True:", "    draw(gui, rows, stores)\n    return\n    while True:")]),
    ("sowing", &[("    # The ring", "    return\n    # The ring")]),
    ("winning", &[("stores[player] >= 3", "False")]),
];

#[rustfmt::skip]
const PEBBLE: Undoing = &[
    ("setup", &[("    rows = ask_number", "    return\n    rows = ask_number")]),
    ("drawing", &[("    turns = 0\n", "    return\n")]),
    ("turns", &[("    show(board)\n    while True:", "    show(board)\n    return\n    while True:")]),
    ("stepping", &[("elif landing(row, player, direction) is None:", "elif False:"), ("            move(row, player, direction)\n", "")]),
    ("hopping", &[("        dish += STEPS[direction]\n", "        return None\n")]),
    ("winning", &[("if has_won(board, player):", "if False:")]),
    ("ai", &[("if with_ai and player == \"O\":", "if False:")]),
];

#[rustfmt::skip]
const PICA_CENTRO: Undoing = &[
    ("secret", &[("    secret = ask", "    return\n    secret = ask")]),
    ("centros", &[("    guesses = 0\n", "    return\n")]),
    ("picas", &[("picas += 1", "pass")]),
    ("ending", &[("while guesses < 10 and not won:", "while True:")]),
];

fn assert_progress(game: &'static str, steps: Undoing) {
    let mut before = 0.0;
    for written in 0..=steps.len() {
        let undone = steps[written..]
            .iter()
            .rev()
            .flat_map(|(_, patch)| patch.iter().copied());
        let marks = Fixture::new(game, "correct.py", &Vec::from_iter(undone)).marks(&[]);
        let ids = Vec::from_iter(steps[..written].iter().map(|(id, _)| *id));
        assert_eq!(marks.done(), ids, "{marks}");
        let score = marks.0["score"]
            .as_f64()
            .unwrap_or_else(|| panic!("{ids:?}: {marks}"));
        assert!(score >= before, "{ids:?}: {score} after {before}");
        let cases = marks.0["cases"].as_array().unwrap().iter();
        let sum: f64 = cases.map(|case| case["score"].as_f64().unwrap()).sum();
        assert!(
            (sum - score).abs() < 0.02,
            "{ids:?}: the cases add up to {sum}, not {score}"
        );
        before = score;
    }
    assert_eq!(before, 100.0);
}

#[test]
#[ignore = "needs Python 3"]
fn mancala() {
    assert_progress("mancala", MANCALA);
}

#[test]
#[ignore = "needs Python 3"]
fn pebble() {
    assert_progress("pebble", PEBBLE);
}

#[test]
#[ignore = "needs Python 3"]
fn pica_centro() {
    assert_progress("pica-centro", PICA_CENTRO);
}

#[test]
#[ignore = "needs Python 3"]
fn a_crash_in_sowing_leaves_input_done_but_taking_one_answer_does_not() {
    let status = |patch| {
        let program = Fixture::new("mancala", "correct.py", &[patch]);
        program.marks(&[]).step("input")["status"].clone()
    };
    assert_eq!(
        status(("place = (place + 1) % 11", "place = place + 11")),
        "done"
    );
    assert_eq!(
        status(("place = (place + 1) % 11", "raise SystemExit")),
        "wrong"
    );
}

#[test]
fn one_step_can_be_judged_alone() {
    let program = Fixture::new("mancala", "mancala.rs", &[(">= 3", "== 3")]);
    let judge = |id| {
        parlour([
            "check",
            "mancala",
            "--step",
            id,
            program.file.to_str().unwrap(),
        ])
    };
    let (sowing, winning) = (judge("sowing"), judge("winning"));
    assert_eq!([sowing.code, winning.code], [Some(0), Some(1)]);
    // 55% of the 75 points for the rules.
    assert_has(&sowing.stdout, "41.25 / 41.25");
    assert_has(&winning.stdout, "Only a store of exactly 3 wins");
    assert!(!sowing.stdout.contains("winning"), "{}", sowing.stdout);
    assert_refused(&judge("drawing"), "only a Python program's window");
    let unknown = parlour(["check", "pica-centro", "--step", "sowing", "--", PARLOUR]);
    assert_refused(&unknown, "its steps are secret, centros, picas, ending");
}
