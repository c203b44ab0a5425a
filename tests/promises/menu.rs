//! A script may pipe a game's number to the menu.

use std::process::Command;

use crate::support::{PARLOUR, run};

const GAMES: [&str; 11] = [
    "mancala",
    "mancala --computer easy",
    "mancala --computer best",
    "pebble",
    "pebble --computer easy",
    "pebble --computer best",
    "pica-centro",
    "pica-centro --computer selector",
    "pica-centro --computer guesser",
    "mancala --computer medium",
    "pebble --computer medium",
];

#[test]
fn each_number_starts_the_game_that_it_did() {
    let play = |choice: &str| {
        let input = format!("{choice} --seed 7\n3\ntrue\n1\nR\n2\nR\n\n4\n5\n1\n");
        run(&mut Command::new(PARLOUR), input.as_bytes()).stdout
    };
    for (number, game) in (1..).zip(GAMES) {
        let by_name = play(game);
        assert!(!by_name.is_empty(), "{game}");
        assert_eq!(play(&format!("{number}")), by_name, "{game}");
    }
}
