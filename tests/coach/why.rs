//! What `:why` says. Each expected fact is worked out by hand from the rules.

use parlour::games::Game;
use parlour::games::{mancala::Mancala, pebble::Pebble, pica_centro::PicaCentro};
use pretty_assertions::assert_eq;

use crate::driver::{play, script};
use crate::support::assert_has;

fn why(game: &dyn Game, options: &str, answers: &str) -> String {
    let mut log = play(game, options, script(answers, |_| {}));
    log.explained.pop().unwrap()
}

#[test]
fn a_sowing_is_told_chip_by_chip() {
    let expected = "\
Player 1 took 3 chips from hole 4.
  Chip 1 went to Player 1's hole 5.
  Chip 2 went to Player 2's hole 1, skipping Player 2's store.
  Chip 3 went to Player 2's hole 2, which was not empty.
No chip reached the store, so nothing was scored.";
    assert_eq!(why(&Mancala, "", "4"), expected);
}

#[test]
fn each_way_of_scoring_has_its_reason() {
    let last_chip = why(&Mancala, "", "4 1 3");
    assert_has(&last_chip, "Chip 3 went to Player 1's store.");
    assert_has(&last_chip, "last chip, and Player 2's hole 1 was empty");
    assert_has(&last_chip, "Player 1 scored 1 chip and has 1;");

    let twice = why(&Mancala, "", "2 4 1 3 5 1 2 5");
    assert_has(&twice, "store: it comes after the opponent's hole 5");
    assert_has(&twice, "Player 2 scored 2 chips and has 4;");
}

#[test]
fn an_empty_hole_passes() {
    assert_has(
        &why(&Mancala, "", "1 1 1"),
        "hole 1 was empty, so nothing moved",
    );
}

#[test]
fn a_hop_says_why_the_other_pebble_did_or_did_not_go_home() {
    let step = why(&Pebble, "", "1 false R");
    assert_has(&step, "X stepped right on row 1, from dish 1 to dish 2.");

    let sent_home = why(&Pebble, "", "1 false R L R L R");
    assert_has(
        &sent_home,
        "X hopped right over O on row 1, from dish 3 to dish 5.",
    );
    assert_has(&sent_home, "not O's home, so O was sent home to dish 6.");

    let spared = why(&Pebble, "", "2 false 1 R 2 L 1 R 2 L 1 R 1 L 1 R");
    assert_has(&spared, "from dish 4 to dish 6.");
    assert_has(&spared, "That dish is O's home, so O was not sent there");
}

#[test]
fn each_digit_says_what_it_earned() {
    let expected = "\
In the guess 1 8 9:
  The first digit, 1, earned a centro: the secret has it in that place.
  The second digit, 8, earned a pica: the secret has it in another place.
  The third digit, 9, earned nothing: it is not in the secret.";
    assert_eq!(why(&PicaCentro, "", "1 5 8 _ 1 8 9"), expected);
    // Any other secret with those marks gets the same words, so they give nothing more away.
    assert_eq!(why(&PicaCentro, "", "1 0 8 _ 1 8 9"), expected);
}

#[test]
fn a_repeated_digit_is_explained_by_the_scoring_in_use() {
    let per_digit = why(&PicaCentro, "", "1 5 8 _ 1 1 1");
    assert_has(&per_digit, "third digit, 1, earned a pica");
    let match_once = why(&PicaCentro, "--scoring match-once", "1 5 8 _ 1 1 1");
    assert_has(
        &match_once,
        "earned nothing: the secret has no 1 left to match",
    );
}

#[test]
fn the_computers_moves_are_explained_too() {
    assert_has(&why(&Mancala, "--computer best", "2"), "Player 2 took");
    assert_has(&why(&Pebble, "", "1 true R"), "O stepped left");
    assert_has(
        &why(&PicaCentro, "--computer guesser", "1 5 8 _"),
        "In the guess 1 5 8:",
    );
}
