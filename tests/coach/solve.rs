//! `parlour solve`, and the page that describes the coach.

use pretty_assertions::assert_eq;

use crate::support::{Run, assert_has, assert_refused, parlour, project};

fn solve(words: &str) -> Run {
    let words = words.split(' ').map(|word| word.replace('_', ""));
    parlour(["solve".to_owned()].into_iter().chain(words))
}

#[track_caller]
fn report(words: &str) -> String {
    let run = solve(words);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.stdout
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let page = std::fs::read_to_string(project("docs/coach.md")).unwrap();
    assert_has(&page, "```console\n$ parlour solve");
    trycmd::TestCases::new().case("docs/coach.md");
}

#[test]
fn the_first_bad_answer_is_named() {
    assert_refused(
        &solve("mancala 4 9 x"),
        "answer 2, \"9\", is refused: choose a hole",
    );
    assert_refused(&solve("mancala -1"), "answer 1, \"-1\"");
    assert_refused(&solve("pebble 11 false"), "answer 1, \"11\"");
    assert_refused(
        &solve("pebble 2 false 1 L"),
        "answer 4, \"L\", is refused: the pebble is at",
    );
    assert_refused(&solve("pica-centro 1 5 8 _ 786"), "answer 5, \"786\"");
    assert_refused(
        &solve("mancala 4 1 3 5 4 3 1 2 5"),
        "answer 8, \"2\", is refused: the game is already over",
    );
}

#[test]
fn answers_that_stop_before_the_first_move_are_told_what_is_missing() {
    assert_refused(&solve("pebble 3"), "AI as 2nd player?");
    assert_refused(&solve("pica-centro 1 5"), "third digit in your number");
}

#[test]
fn an_unfinished_turn_is_set_aside() {
    let note = "The last turn is unfinished, so this is the position before it.\n\n";
    assert_eq!(
        report("pebble 3 false 2"),
        note.to_owned() + &report("pebble 3 false")
    );
}

#[test]
fn a_finished_game_says_how_it_ended() {
    assert!(report("mancala 4 1 3 5 4 3 1").starts_with("Player 1 wins!\n"));
    assert_has(&report("pica-centro 1 5 8 _ 1 5 8"), "VICTORY");
}

#[test]
fn the_secrets_that_remain_are_listed() {
    // Two centros for 1 2 0 and for 1 2 4 leave 1 2 and any other last digit.
    let remaining = "The secret could be:\n  121 122 123 125 126 127 128 129\n";
    assert!(report("pica-centro 1 2 3 _ 1 2 0 1 2 4").starts_with(remaining));
}

#[test]
fn ten_rows_are_solved_too() {
    assert_eq!(report("pebble 10 false").matches("  draws\n").count(), 10);
}
