//! Seeded matches of `best` against `easy`, from both sides of the board.
//!
//! The computer always plays second. There it meets a copy of `easy` that is written here. To
//! play first, a console follows the hints against the real `easy`.

use parlour::console::Question;
use parlour::games::mancala::Mancala;
use parlour::games::pebble::Pebble;
use parlour::games::pebble::rules::{self, Direction, Player, Row};
use parlour::games::{Dice, Game};

use crate::driver::{Log, play};

/// Play can cycle, so a game that reaches this many answers is a draw.
const MOST_ANSWERS: usize = 1000;

#[derive(Debug, Default)]
struct Score {
    won: u64,
    drawn: u64,
    lost: u64,
}

/// `games` seeds from each side. `set_up` answers the questions before the first move.
fn arena(
    game: &dyn Game,
    set_up: &[&str],
    games: u64,
    easy: fn(&Log, &mut Dice) -> Vec<String>,
    hinted: fn(&Question) -> Vec<String>,
) -> Score {
    let mut score = Score::default();
    for (seed, computer) in (0..games).flat_map(|seed| [(seed, "best"), (seed, "easy")]) {
        let mut dice = Dice::new(seed, usize::MAX);
        let mut ready: Vec<String> = set_up.iter().map(ToString::to_string).collect();
        let options = format!("--computer {computer} --seed {seed}");
        let log = play(game, &options, |question, log| {
            if ready.is_empty() {
                ready = match computer {
                    "best" => easy(log, &mut dice),
                    _ => hinted(question),
                };
            }
            // A one-row pebble game does not ask for the row.
            if ready.len() == 2 && question.text().starts_with("Direction") {
                ready.remove(0);
            }
            (log.answers.len() < MOST_ANSWERS).then(|| ready.remove(0))
        });
        let computer_won = ["Player 2 wins", "O wins"].map(|win| log.last_words().starts_with(win));
        match (
            log.finished,
            computer_won.contains(&true) == (computer == "best"),
        ) {
            (false, _) => score.drawn += 1,
            (true, true) => score.won += 1,
            (true, false) => score.lost += 1,
        }
    }
    println!("{} {set_up:?}: {score:?}", game.name());
    score
}

/// The words between `Hole` or `Row` and the reason.
fn hinted_move(question: &Question) -> Vec<String> {
    let hint = question.hint().unwrap();
    let words = hint.text().split(':').next().unwrap().split(' ').skip(1);
    let answer = |word| match word {
        "left" => "L".to_owned(),
        "right" => "R".to_owned(),
        number => number.to_owned(),
    };
    words.map(answer).collect()
}

fn random_full_hole(log: &Log, dice: &mut Dice) -> Vec<String> {
    let bottom_row = log.view.as_ref().unwrap().text().lines().nth(4).unwrap();
    let chips = bottom_row
        .split('|')
        .filter_map(|cell| cell.trim().parse::<u8>().ok());
    let full: Vec<_> = (1..).zip(chips).filter(|&(_, chips)| chips > 0).collect();
    let hole = full
        .get(dice.below(full.len()))
        .map_or(1, |&(hole, _)| hole);
    vec![hole.to_string()]
}

/// The assignment's AI, playing X.
fn random_step_right(log: &Log, dice: &mut Dice) -> Vec<String> {
    let read_row = |line: &str| Row {
        dishes: line.len() / 4,
        x: line.find('X').unwrap() / 4,
        o: line.find('O').unwrap() / 4,
    };
    let drawing = log.said.iter().rfind(|text| text.contains('|')).unwrap();
    let board: Vec<Row> = drawing.trim().lines().map(read_row).collect();
    let mut moves = rules::legal_moves(&board, Player::X);
    if moves.iter().any(|each| each.direction == Direction::Right) {
        moves.retain(|each| each.direction == Direction::Right);
    }
    let chosen = moves[dice.below(moves.len())].to_string();
    let (row, way) = chosen.split_at(chosen.len() - 1);
    vec![row.to_owned(), way.to_owned()]
}

fn check_mancala(games: u64) {
    let score = arena(&Mancala, &[], games, random_full_hole, hinted_move);
    assert!(score.lost == 0 && score.won > score.drawn, "{score:?}");
}

fn check_pebble(games: u64) {
    for rows in ["1", "2", "3", "4", "10"] {
        let score = arena(
            &Pebble,
            &[rows, "true"],
            games,
            random_step_right,
            hinted_move,
        );
        assert!(score.lost == 0, "{rows} rows: {score:?}");
        assert!(
            rows != "10" || score.won * 100 >= 2 * games * 99,
            "{score:?}"
        );
    }
}

#[test]
fn best_never_loses_at_mancala() {
    check_mancala(10);
}

#[test]
fn best_never_loses_at_pebbles_and_wins_on_ten_rows() {
    check_pebble(5);
}

#[test]
#[ignore = "slow: 500 games of Mancala"]
fn best_never_loses_a_long_match_of_mancala() {
    check_mancala(250);
}

#[test]
#[ignore = "slow: 500 games on each size of board"]
fn best_never_loses_a_long_match_of_pebbles() {
    check_pebble(250);
}
