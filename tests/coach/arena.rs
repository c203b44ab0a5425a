//! Seeded matches between the computers, from both sides of the board.
//!
//! One side is the game's own computer. The other is a console that plays a copy of `easy` that
//! is written here, or else follows the hints, as `best` would.

use parlour::console::Question;
use parlour::games::mancala::Mancala;
use parlour::games::pebble::Pebble;
use parlour::games::pebble::rules::{self, Direction, Player, Row};
use parlour::games::{Dice, Game};

use crate::driver::{Log, play};

/// Play can cycle, so a game that reaches this many answers is a draw.
const MOST_ANSWERS: usize = 1000;

/// The computer's results.
#[derive(Debug, Default)]
struct Score {
    won: u64,
    drawn: u64,
    lost: u64,
}

/// The answers of one turn, given whether the console plays second.
type Rival = fn(&Question, &Log, bool, &mut Dice) -> Vec<String>;

/// `seeds` games from each side. `rows` is `None` for Mancala.
fn arena(rows: Option<usize>, computer: &str, rival: Rival, seeds: u64) -> Score {
    let game: &dyn Game = if rows.is_some() { &Pebble } else { &Mancala };
    let mut score = Score::default();
    for (seed, is_second) in (0..seeds).flat_map(|seed| [(seed, false), (seed, true)]) {
        let mut dice = Dice::new(seed, usize::MAX);
        let mut ready = Vec::from_iter(rows.map(|rows| rows.to_string()));
        ready.extend((rows.is_some() && !is_second).then(|| "true".to_owned()));
        let side = if is_second { "--second" } else { "" };
        let options = format!("--computer {computer} --seed {seed} {side}");
        let log = play(game, &options, |question, log| {
            if ready.is_empty() {
                ready = rival(question, log, is_second, &mut dice);
            }
            // A one-row pebble game does not ask for the row.
            if ready.len() == 2 && question.text().starts_with("Direction") {
                ready.remove(0);
            }
            (log.answers.len() < MOST_ANSWERS).then(|| ready.remove(0))
        });
        let first_won = ["Player 1 wins", "X wins"].map(|win| log.last_words().starts_with(win));
        match (log.finished, first_won.contains(&true) == is_second) {
            (false, _) => score.drawn += 1,
            (true, true) => score.won += 1,
            (true, false) => score.lost += 1,
        }
    }
    score
}

/// The words between `Hole` or `Row` and the reason.
fn hinted_move(question: &Question, _: &Log, _: bool, _: &mut Dice) -> Vec<String> {
    let hint = question.hint().unwrap();
    let words = hint.text().split(':').next().unwrap().split(' ').skip(1);
    let answer = |word| match word {
        "left" => "L".to_owned(),
        "right" => "R".to_owned(),
        number => number.to_owned(),
    };
    words.map(answer).collect()
}

fn random_full_hole(_: &Question, log: &Log, is_second: bool, dice: &mut Dice) -> Vec<String> {
    let mut lines = log.view.as_ref().unwrap().text().lines();
    let cells = lines.nth(if is_second { 2 } else { 4 }).unwrap().split('|');
    let mut chips: Vec<u8> = cells.filter_map(|cell| cell.trim().parse().ok()).collect();
    if is_second {
        chips.reverse();
    }
    let full: Vec<_> = (1..).zip(chips).filter(|&(_, chips)| chips > 0).collect();
    let hole = full
        .get(dice.below(full.len()))
        .map_or(1, |&(hole, _)| hole);
    vec![hole.to_string()]
}

/// The assignment's AI.
fn random_step_on(_: &Question, log: &Log, is_second: bool, dice: &mut Dice) -> Vec<String> {
    let read_row = |line: &str| Row {
        dishes: line.len() / 4,
        x: line.find('X').unwrap() / 4,
        o: line.find('O').unwrap() / 4,
    };
    let drawing = log.said.iter().rfind(|text| text.contains('|')).unwrap();
    let board: Vec<Row> = drawing.trim().lines().map(read_row).collect();
    let mut moves = rules::legal_moves(&board, Player::X);
    if is_second {
        moves = rules::simple_ai_moves(&board);
    } else if moves.iter().any(|each| each.direction == Direction::Right) {
        moves.retain(|each| each.direction == Direction::Right);
    }
    let chosen = moves[dice.below(moves.len())].to_string();
    let (row, way) = chosen.split_at(chosen.len() - 1);
    vec![row.to_owned(), way.to_owned()]
}

fn check(rows: Option<usize>, seeds: u64) {
    let easy = rows.map_or(random_full_hole as Rival, |_| random_step_on);
    let best = arena(rows, "best", easy, seeds);
    let medium = arena(rows, "medium", easy, seeds);
    let outmatched = arena(rows, "medium", hinted_move, seeds);
    println!(
        "rows {rows:?}\n  best v easy {best:?}\n  medium v easy {medium:?}\n  medium v best {outmatched:?}"
    );
    assert!(best.lost == 0 && best.won >= best.drawn);
    assert!(medium.won > 0 && medium.won >= 4 * medium.lost);
    assert!(outmatched.won == 0);
    // On one row, `medium` does not slip.
    assert!(outmatched.lost > 0 || rows == Some(1));
    assert!(rows != Some(10) || best.won * 100 >= 2 * seeds * 99);
}

const ROWS: [usize; 5] = [1, 2, 3, 4, 10];

#[test]
fn best_beats_medium_beats_easy_at_mancala() {
    check(None, 5);
}

#[test]
fn best_beats_medium_beats_easy_at_pebbles() {
    ROWS.into_iter().for_each(|rows| check(Some(rows), 5));
}

#[test]
#[ignore = "slow: three matches of 100 games"]
fn the_order_holds_in_long_matches_of_mancala() {
    check(None, 50);
}

#[test]
#[ignore = "slow: three matches of 100 games on each size of board"]
fn the_order_holds_in_long_matches_of_pebbles() {
    ROWS.into_iter().for_each(|rows| check(Some(rows), 50));
}
