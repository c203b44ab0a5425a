//! The mistakes that the lessons warn of fail their step, with advice that fits.

use crate::project::{Project, results};
use crate::support::assert_has;

/// A step, some right code, a beginner's version of it, and what they should then be told.
type Mistake = (usize, &'static str, &'static str, &'static str);

#[rustfmt::skip]
const MANCALA: &[Mistake] = &[
    (1, "[hole - 1],", "[hole],", "Hole 1 is at index 0"),
    (2, "[HOLES - 1 - index]", "[index]", "drawn backwards"),
    (3, "match answer.parse::<usize>()", "match Ok::<usize, ()>(answer.parse().unwrap())", "not unwrap"),
    (3, "chips at:\\n", "chips at:", "End the prompt with \\n"),
    (3, "let hole = ask_hole(player);", "while show_board || true { println!(); }", "never ends"),
    (4, "=> Place::Hole(opponent(sower), 1)", "=> Place::Store(sower)", "the opponent's row, not a store"),
    (4, "Place::Hole(sower, 1)", "Place::Hole(sower, 2)", "After the store comes the sower's hole 1"),
    (4, "chip == handful && ", "", "Only the last chip"),
    (4, "chips(&after, place)", "chips(board, place)", "the hole that you emptied"),
    (4, "board = sow(", "let board = sow(", "keep the board that sow gives back"),
    (5, "stores[1] >= 3", "stores[1] == 3", "Use >=, not =="),
    (5, "break;", "panic!(\"game over\");", "does not end well"),
];

#[rustfmt::skip]
const PEBBLE: &[Mistake] = &[
    (1, "row.dishes - 1", "row.dishes", "one less than"),
    (2, "<= most as i64", "<= most as i64 + 1", "0 and 11 are not"),
    (2, "parse::<i64>()", "parse::<u32>().map(i64::from)", "a usize cannot hold -1"),
    (3, "\" X |\"", "\"| X |\"", "Start with one bar"),
    (3, "lines.join(\"\\n\")", "lines.join(\"\\n\") + \"\\n\"", "Leave the newline off"),
    (4, "player = opponent(player);", "let player = opponent(player);", "Change player after each move"),
    (5, " && dish > 0", "", "Test for 0 before you subtract"),
    (6, "landing == home(row, other)", "landing == 0 || landing == row.dishes - 1", "spares nobody"),
    (7, "}\n    }\n    true", "}\n return true;\n    }\n    true", "One row is not enough"),
    (7, "turns = 0", "turns = 1", "Count the turns from 0"),
    (8, "[Direction::Left, Direction::Right]", "[Direction::Left]", "list the moves to the right"),
    (8, "dice.below(moves.len())", "0", "Roll the dice"),
];

#[rustfmt::skip]
const PICA_CENTRO: &[Mistake] = &[
    (2, "match answer.parse::<u8>()", "match Ok::<u8, ()>(answer.parse().unwrap())", "not unwrap"),
    (3, "ask(\"PRESS", "print!(\"PRESS", "wait for the answer"),
    (4, "#{guesses_made:02}", "#0{guesses_made}", "\"GUESS #010\""),
    (5, "in 0..DIGITS", "in 1..DIGITS", "at index 0"),
    (5, "(guess, picas, centros));", "(guess, centros, picas));", "takes the picas first"),
    (6, "guess[place] != secret[place] && ", "", "never a pica as well"),
    (7, "centros == DIGITS", "centros == DIGITS && guesses_made < 10", "victory before defeat"),
];

fn each_is_explained(game: &str, mistakes: &[Mistake]) {
    let project = Project::new(game);
    for &(step, right, wrong, advice) in mistakes {
        let source = project.source_after(step);
        assert_has(&source, right);
        project.save(&source.replacen(right, wrong, 1));
        let run = project.cargo(&format!("test step_{step}"));
        assert!(results(&run).values().any(|passed| !passed), "{wrong}");
        assert_has(&run.stdout, advice);
    }
}

#[test]
#[ignore = "needs a build for each mistake"]
fn mancala_mistakes_are_explained() {
    each_is_explained("mancala", MANCALA);
}

#[test]
#[ignore = "needs a build for each mistake"]
fn pebble_mistakes_are_explained() {
    each_is_explained("pebble", PEBBLE);
}

#[test]
#[ignore = "needs a build for each mistake"]
fn pica_centro_mistakes_are_explained() {
    each_is_explained("pica-centro", PICA_CENTRO);
}
