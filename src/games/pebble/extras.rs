//! What the dialogue has beyond the assignment: the coach, its computer, and a turn on one line.

use super::rules::{self, Direction, Move, Player, Row};
use super::{coach, position, position_text};
use crate::console::{Console, Hint, Question, Stop, computer_move};
use crate::games::{Dice, Options};

pub(super) fn given_position(options: &Options) -> Option<(Vec<Row>, Player)> {
    position::read(options.value("from")?).ok()
}

pub(super) fn ai_question(prompt: &str, options: &Options) -> Question<'static> {
    let question = Question::new(prompt)
        .offering([true, false])
        .with_shorthand(yes_or_no);
    match options.value("computer") {
        Some(_) => question.presuming("true"),
        None => question,
    }
}

pub(super) fn row_question<'a>(prompt: &str, board: &'a [Row], player: Player) -> Question<'a> {
    coached(prompt, board, player, None).with_shorthand(split_turn)
}

pub(super) fn direction_question<'a>(
    prompt: &str,
    board: &'a [Row],
    player: Player,
    row: usize,
) -> Question<'a> {
    let question = match board.len() {
        1 => coached(prompt, board, player, None).with_shorthand(only_row_direction),
        _ => coached(prompt, board, player, Some(row))
            .continuing_turn()
            .with_shorthand(direction_word),
    };
    let mut open = vec![("L", Direction::Left), ("R", Direction::Right)];
    open.retain(|&(_, direction)| rules::move_pebble(board[row - 1], player, direction).is_ok());
    question.offering(open.iter().map(|(letter, _)| letter))
}

pub(super) fn computer_choice(
    options: &Options,
    console: &mut dyn Console,
    board: &[Row],
    player: Player,
    turns: usize,
) -> Result<Move, Stop> {
    let strategy = match options.value("computer") {
        Some("best") => coach::best_move,
        Some("medium") => coach::medium_move,
        _ => coach::easy_move,
    };
    computer_move(console, &rules::legal_moves(board, player), || {
        strategy(board, player, Dice::new(options.seed(), turns))
    })
}

/// The board with its rows' numbers, if `said` is the board.
pub(super) fn numbered_rows(said: &str) -> Option<String> {
    let rows = said.starts_with("\n|").then(|| said.trim().lines())?;
    let numbered = (1..)
        .zip(rows)
        .map(|(number, row)| format!("\n{number:>2} {row}"));
    Some(numbered.collect::<String>() + "\n")
}

/// `row` is the row that the player has already chosen, if any.
fn coached<'a>(prompt: &str, board: &'a [Row], player: Player, row: Option<usize>) -> Question<'a> {
    Question::new(prompt)
        .at_position(position_text(board, player))
        .with_analysis(move || coach::analysis(board, player))
        .with_hint(move || Hint::new(coach::hint(board, player, row)))
}

/// Reads `2r`, `2 right` or `row 2 right`, as a hint puts it, as a row and a direction.
fn split_turn(line: &str) -> Option<Vec<String>> {
    let line = line.strip_prefix("row").unwrap_or(line).trim_start();
    let (row, direction) = line.split_at(line.find(char::is_alphabetic)?);
    let row: usize = row.trim_end_matches([' ', ',']).parse().ok()?;
    Some([vec![row.to_string()], direction_word(direction)?].concat())
}

fn direction_word(line: &str) -> Option<Vec<String>> {
    match line {
        "l" | "left" => Some(vec!["L".to_owned()]),
        "r" | "right" => Some(vec!["R".to_owned()]),
        _ => None,
    }
}

/// A game of one row does not ask for the row, but a player may name it all the same.
fn only_row_direction(line: &str) -> Option<Vec<String>> {
    match split_turn(line).as_deref() {
        Some([row, direction]) if row == "1" => Some(vec![direction.clone()]),
        _ => direction_word(line),
    }
}

fn yes_or_no(line: &str) -> Option<Vec<String>> {
    match line {
        "y" | "yes" => Some(vec!["true".to_owned()]),
        "n" | "no" => Some(vec!["false".to_owned()]),
        _ => None,
    }
}
