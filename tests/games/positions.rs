//! `--from`, and `--second`.

use pretty_assertions::assert_eq;

use crate::support::{assert_has, assert_refused, parlour};

fn output(line: &str) -> String {
    let run = parlour(shlex::split(line).unwrap());
    assert_eq!(run.code, Some(0), "{run:?}");
    run.stdout
}

#[test]
fn a_position_is_the_same_as_the_moves_that_reach_it() {
    for (game, moves, position) in [
        ("mancala", "4", "'3 3 3 0 4 / 4 4 3 3 3 / 0 0 / 2'"),
        ("mancala", "4 1", "' 3 3 3 0 4/0 5 4 4  4/0 0/1'"),
        ("pebble", "2 false 2 R", "'1 6 / 2 7 / o' false"),
        ("pebble", "1 false R L", "'2 5' false"),
    ] {
        assert_eq!(
            output(&format!("solve {game} --from {position}")),
            output(&format!("solve {game} {moves}"))
        );
    }
}

#[test]
fn a_rule_can_be_tried_on_a_few_chips() {
    let played = output("transcript mancala --from '0 0 0 0 0 / 0 1 0 0 0 / 1 2 / 2' 2");
    let prompt = "Player 2: Enter position to start moving chips at:";
    assert_eq!(played, format!("{prompt}\n<<2>>\nPlayer 2 wins!\n"));
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    let eleven_rows = ["1 6"; 11].join("/");
    for (game, position, why) in [
        ("mancala", "3", "with the quotes"),
        ("mancala", "", "three parts"),
        ("mancala", "1 1 1 1 1/1 1 1 1 1/0 0/3", "must be 1 or 2"),
        ("mancala", "1 1 1 1 1/1 1 1 1/0 0", "2 has 5 holes, not 4"),
        ("mancala", "1 1 1 1 1/1 1 1 1 1/0", "2 stores, not 1"),
        ("mancala", "3 3 3 3 3/3 3 3 3 3/0 1", "has 31 chips"),
        ("mancala", "256 0 0 0 0/0 0 0 0 0/0 0", "from 0 to 30"),
        ("mancala", "-1 0 0 0 0/0 0 0 0 0/0 0", "\"-1\" is not"),
        ("mancala", "1 1 1 1 1/1 1 1 1 1/0 3", "2 has already won"),
        ("pebble", "1 7", "row 1 has only 6 dishes"),
        ("pebble", "0 5", "\"0\" is not a number from 1"),
        ("pebble", "1 6 / 3 3", "row 2 has both pebbles in dish 3"),
        ("pebble", "1 6 / 2", "row 2 needs two numbers"),
        ("pebble", "6 2 / 7 3", "X has already won"),
        ("pebble", "O", "from 1 to 10 rows"),
        ("pebble", &eleven_rows, "from 1 to 10 rows"),
        ("pica-centro", "1 2 3", "not an option"),
    ] {
        assert_refused(&parlour(["play", game, "--from", position]), why);
    }
}

#[test]
fn playing_second_gives_the_computer_the_first_move() {
    let played = output("transcript mancala --second --from '0 0 0 2 0 / 1 1 1 1 1 / 0 0'");
    assert_has(&played, "Player 1 (computer) chooses hole 4.\nPlayer 2: ");
    let played = output("transcript pebble --second --computer best 1");
    assert_has(&played, "** X (A.I) **\nMoved right on row 1.\n");
    assert!(played.ends_with("** O **\nDirection (L/R): <STILL WAITING>\n"));
    assert!(!played.contains("2nd player"));
}
