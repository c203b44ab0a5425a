//! What each `--computer` does to the dialogue.

use std::collections::HashSet;

use parlour::games::pica_centro::{PicaCentro, original_table_text, rules};
use parlour::games::{Game, mancala::Mancala, pebble::Pebble};
use pretty_assertions::assert_eq;

use crate::driver::{Log, play, play_choosing, script};

fn log(game: &dyn Game, options: &str, answers: &str) -> Log {
    play(game, options, script(answers, |_| {}))
}

#[test]
fn easy_sows_any_hole_that_has_chips_and_no_other() {
    let mut second_replies = HashSet::new();
    for seed in 0..60 {
        let options = format!("--computer easy --seed {seed}");
        // The first reply is made to be hole 5, which stays empty while Player 1 passes.
        let log = play_choosing(&Mancala, &options, script("5 5", |_| {}), |log, think| {
            if log.choices.is_empty() { 4 } else { think() }
        });
        second_replies.insert(log.choices[1].clone());
    }
    assert_eq!(
        second_replies,
        ["1", "2", "3", "4"].map(String::from).into()
    );
}

#[test]
fn the_pebble_ai_is_easy_unless_best_is_asked_for() {
    let answers = "4 true 1 R 2 R 3 R 4 R 1 R 2 R 3 R 4 R";
    let said = |options| log(&Pebble, options, answers).said;
    assert_eq!(said("--seed 3"), said("--seed 3 --computer easy"));
    assert_ne!(said("--seed 3"), said("--seed 3 --computer best"));
    assert!(
        log(&Pebble, "--computer best", "1 false R L")
            .choices
            .is_empty()
    );
}

#[test]
fn the_selector_keeps_its_secret_until_the_end() {
    let mut secrets = HashSet::new();
    for seed in 0..20 {
        let options = format!("--computer selector --seed {seed}");
        let mut log = log(&PicaCentro, &options, &"0 0 0 ".repeat(10));
        let secret = Vec::from_iter(log.choices[0].chars().map(String::from)).join(" ");
        let ending = log.said.pop().unwrap();
        assert!(ending.ends_with(&format!("The secret number was: {secret}")));
        let earlier = [log.said, log.explained].concat().join("\n");
        assert!(!earlier.contains(&secret) && !earlier.contains(&log.choices[0]));
        secrets.insert(secret);
    }
    assert!(secrets.len() > 15, "{secrets:?}");
}

#[test]
fn the_guesser_shows_what_a_person_making_its_guesses_would_see() {
    let computer = log(&PicaCentro, "--computer guesser", "6 2 3 _");
    let guesses = computer.choices.concat().replace("", " ");
    let person = log(&PicaCentro, "", &format!("6 2 3 _ {guesses}"));
    assert_eq!(computer.said, person.said);
    assert!(
        computer
            .said
            .contains(&original_table_text([6, 2, 3], 0, rules::DIGITS))
    );
}

#[test]
fn a_move_is_the_same_whether_earlier_ones_were_thought_of_or_replayed() {
    let games: [(&dyn Game, _, _); 3] = [
        (&Mancala, "--computer best --seed 5", "4 5 1"),
        (&Pebble, "--computer best --seed 5", "10 true 1 R 2 R 3 R"),
        (&PicaCentro, "--computer guesser", "9 0 9 _"),
    ];
    for (game, options, answers) in games {
        let mut thought = Vec::new();
        let whole = play_choosing(game, options, script(answers, |_| {}), |_, think| {
            thought.push(think());
            thought[thought.len() - 1]
        });
        thought.pop();
        let resumed = play_choosing(game, options, script(answers, |_| {}), |log, think| {
            thought
                .get(log.choices.len())
                .copied()
                .unwrap_or_else(think)
        });
        assert_eq!(resumed.choices, whole.choices);
    }
}
