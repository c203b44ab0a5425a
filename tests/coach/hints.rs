//! What `:hint` says, and what it must not know.

use parlour::games::mancala::rules as mancala;
use parlour::games::pica_centro::rules::{self, Scoring};
use parlour::games::{ALL, Dice, mancala::Mancala, pebble::Pebble, pica_centro::PicaCentro};
use pretty_assertions::assert_eq;

use crate::driver::{at_question, hint_after, play};
use crate::support::assert_has;

#[test]
fn a_mancala_hint_says_what_the_move_achieves() {
    let opening = hint_after(&Mancala, "", "");
    assert!(opening.starts_with("Hole 4:") || opening.starts_with("Hole 5:"));
    assert_has(
        &opening,
        "a safe move; 3 of the others could cost you the game",
    );
    // Hole 2 loses on the eighth move, and four of the seven that are left are the winner's.
    assert_has(&hint_after(&Mancala, "", "2"), "you can win in 4 moves");
    assert_has(&hint_after(&Mancala, "", "4"), "your only chance");
    assert_has(
        &hint_after(&Mancala, "", "4 1 3 5 4 3"),
        "this wins the game",
    );
    assert_has(
        &hint_after(&Mancala, "", "2 4"),
        "Your opponent can win in 3 moves",
    );
}

#[test]
fn a_hint_of_an_empty_hole_says_that_it_is_a_pass() {
    let mut passes = 0;
    for seed in 0..40 {
        let mut dice = Dice::new(seed, 0);
        let (mut board, mut player) = (mancala::new_board(), mancala::Player::One);
        play(&Mancala, "", |question, log| {
            // The first moves are slow to hint at, and few holes are empty by then.
            if log.answers.len() > 3 {
                let hint = question.hint().unwrap();
                let hole = usize::from(hint.text().as_bytes()["Hole ".len()] - b'0');
                let is_empty = mancala::chips(&board, mancala::Place::Hole(player, hole)) == 0;
                assert_eq!(hint.text().contains("pass"), is_empty, "{}", hint.text());
                passes += usize::from(is_empty);
            }
            let hole = 1 + dice.below(5);
            board = mancala::sow(&board, player, hole).unwrap().board;
            player = mancala::opponent(player);
            Some(hole.to_string())
        });
    }
    assert!(passes > 0);
}

/// X has hopped onto O's home in row 1. O stands next to its own home in row 2, and X can hop it.
const O_IN_DANGER: &str = "2 false 1 R 1 L 1 R 2 L 1 R 2 R 1 R 2 L 2 R 1 L 2 R 1 L 2 R 1 L 2 R";

#[test]
fn a_pebble_hint_in_mid_turn_keeps_to_the_row_or_says_to_change_it() {
    assert!(hint_after(&Pebble, "", "3 false 2").starts_with("Row 2 right:"));
    let wrong_row = hint_after(&Pebble, "", &format!("{O_IN_DANGER} 1"));
    assert_has(
        &wrong_row,
        "the best in this row, but another row is better",
    );
    assert_has(&wrong_row, "\nRow 2 ");
}

#[test]
fn a_pica_centro_hint_counts_what_fits_and_what_its_guess_leaves() {
    let clue = |secret, guess| {
        let picas = rules::count_picas(secret, guess, Scoring::PerDigit);
        (picas, rules::count_centros(secret, guess))
    };
    let numbers =
        (0..1000).map(|code: u32| [code / 100, code / 10 % 10, code % 10].map(|d| d as u8));
    let fitting: Vec<_> = numbers
        .filter(|&secret| clue(secret, [7, 8, 6]) == (1, 0))
        .collect();

    let hint = hint_after(&PicaCentro, "", "6 2 3 _ 7 8 6");
    let (_, advice) = hint.split_once("; ").unwrap();
    let guess = [0, 2, 4].map(|place| advice.as_bytes()[place] - b'0');
    let alike = |secret| {
        fitting
            .iter()
            .filter(|&&other| clue(other, guess) == clue(secret, guess))
            .count()
    };
    let most_left = fitting.iter().copied().map(alike).max().unwrap();
    assert_has(&hint, &format!("{} secrets still fit;", fitting.len()));
    assert_has(&hint, &format!("leaves at most {most_left}."));
    assert_has(&hint, "the best that the coach found");
}

#[test]
fn secrets_that_gave_the_same_tables_get_the_same_hint() {
    let hint = |secret| hint_after(&PicaCentro, "", &format!("{secret} _ 7 8 6 1 2 3"));
    assert_eq!(hint("6 2 0"), hint("1 0 8"));
    assert_ne!(hint("6 2 0"), hint("6 2 3"));
    assert_eq!(
        at_question(&PicaCentro, "", "6 2", |question| question.hint()),
        None
    );
}

#[test]
fn a_pica_centro_hint_in_mid_turn_keeps_the_digits_typed() {
    assert_has(&hint_after(&PicaCentro, "", "6 2 3 _ 7 8"), "; 7 8 ");
    // No guess that starts 9 9 can tell these secrets apart, but there is still a hint.
    let hopeless = "1 1 2 _ 1 1 0 1 0 1 0 1 1 9 9 9 9 9";
    assert_has(&hint_after(&PicaCentro, "", hopeless), "; 9 9 ");
}

#[test]
fn a_pica_centro_hint_is_proven_when_nothing_could_do_better() {
    // 1 2 1, 1 2 2 and 1 2 3 are left. None of them tells the other two apart, so it takes
    // 1 + 2 + 3 guesses in all, and a guess that cannot be right takes at least 2 + 2 + 2.
    let guesses = [0, 4, 5, 6, 7, 8, 9].map(|last| format!("1 2 {last}"));
    let hint = hint_after(&PicaCentro, "", &format!("1 2 3 _ {}", guesses.join(" ")));
    assert_has(&hint, "3 secrets still fit");
    assert_has(&hint, "No guess does better: expect about 2.0 more guesses");
}

#[test]
fn the_last_guess_is_one_that_could_win() {
    let answers = format!("1 2 3 _ {}", "1 2 0 ".repeat(9));
    let hint = hint_after(&PicaCentro, "", &answers);
    assert_has(&hint, "has 1 chance in 27");
}

#[test]
fn every_question_of_a_turn_has_a_hint_that_fits_a_terminal() {
    // The REPL indents its notes by four of the 80 columns.
    let assert_fits = |text: &str| assert!(text.lines().all(|line| line.len() <= 76), "{text}");
    for (game, seed) in ALL
        .iter()
        .flat_map(|game| (0..2).map(move |seed| (game, seed)))
    {
        let mut dice = Dice::new(seed, 0);
        let mut has_begun = false;
        let log = play(*game, "", |question, log| {
            let hint = question.hint();
            has_begun |= hint.is_some();
            if has_begun {
                let hint = hint.unwrap();
                assert!(!hint.text().contains("proven"), "{}", hint.text());
                assert_fits(hint.text());
            }
            let offered = question.answers();
            let answer = offered.get(dice.below(offered.len())).cloned();
            (log.answers.len() < 16).then(|| answer.unwrap_or_default())
        });
        assert!(has_begun && !log.explained.is_empty());
        log.explained.iter().for_each(|text| assert_fits(text));
    }
}

#[cfg(unix)]
#[test]
fn the_repl_gives_hints_and_reasons() {
    use crate::support::{PARLOUR, terminal::Terminal};

    let mut command = std::process::Command::new(PARLOUR);
    command.args(["play", "mancala", "--no-window", "--computer", "best"]);
    let mut terminal = Terminal::start(command.env("TERM", "xterm"));
    terminal.expect("Player 1: Enter");
    terminal.enter(":hint").expect("a safe move");
    terminal
        .enter("2")
        .expect("Player 2 (computer) chooses hole 4.");
    terminal
        .enter(":why")
        .expect("Player 1 took 3 chips from hole 2.");
    terminal.expect("Player 2 took 3 chips from hole 4.");
}
