//! The pebble game's loop, and every word that it prints.

use super::rules::{self, Direction, MAX_ROWS, Move, Player, Row};
use super::view::board_text;
use super::{coach, extras};
use crate::console::{Console, Question, Stop};
use crate::games::Options;

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let (mut board, mut player) = set_up(options, console)?;
    let ai_player = ask_about_ai(options, console)?;
    let mut turns = 0;
    loop {
        console.say(&format!("\n{}\n", board_text(&board)))?;
        if let Some(winner) = rules::winner(&board) {
            return console.say(&format!("{winner} wins!\n{turns} turns."));
        }
        let chosen = if ai_player == Some(player) {
            ai_move(options, console, &board, player, turns)?
        } else {
            ask_move(console, &board, player)?
        };
        console.explain(&coach::why(&board, player, chosen));
        console.offer_review(&|| coach::review(&board, player, chosen));
        board = rules::make_move(&board, player, chosen).expect("the move is legal");
        player = rules::opponent(player);
        turns += 1;
    }
}

fn set_up(options: &Options, console: &mut dyn Console) -> Result<(Vec<Row>, Player), Stop> {
    if let Some(position) = extras::given_position(options) {
        return Ok(position);
    }
    let question = Question::new("Number of rows in game (1-10): ");
    let rows = ask_number(console, question, MAX_ROWS)?;
    let board = rules::new_board(rows).expect("the number of rows is in range");
    Ok((board, Player::X))
}

fn ask_number(console: &mut dyn Console, question: Question, most: usize) -> Result<usize, Stop> {
    let question = question.offering(1..=most);
    loop {
        match console.ask(&question)?.parse::<i64>() {
            Ok(number) if number >= 1 && number <= most as i64 => return Ok(number as usize),
            Ok(_) => console.say(&format!("Number must be between 1 and {most}."))?,
            Err(_) => console.say("Must be an integer number.")?,
        }
        console.refuse(&format!("type a number from 1 to {most}"))?;
    }
}

/// The side that the AI plays, if any.
fn ask_about_ai(options: &Options, console: &mut dyn Console) -> Result<Option<Player>, Stop> {
    if options.has("second") {
        return Ok(Some(Player::X));
    }
    let question = extras::ai_question("AI as 2nd player? ", options);
    loop {
        let answer = console.ask(&question)?;
        if answer == "true" {
            console.say("AI enabled.")?;
            return Ok(Some(Player::O));
        } else if answer == "false" {
            console.say("AI disabled.")?;
            return Ok(None);
        }
        console.say("Must be a boolean (true/false).")?;
        console.refuse("type true to play the computer, or false for two people")?;
    }
}

fn ask_move(console: &mut dyn Console, board: &[Row], player: Player) -> Result<Move, Stop> {
    console.say(&format!("** {player} **"))?;
    let mut row = 1;
    if board.len() > 1 {
        let question = extras::row_question("Row: ", board, player);
        row = ask_number(console, question, board.len())?;
    }
    let direction = ask_direction(console, board, player, row)?;
    Ok(Move { row, direction })
}

fn ask_direction(
    console: &mut dyn Console,
    board: &[Row],
    player: Player,
    row: usize,
) -> Result<Direction, Stop> {
    let question = extras::direction_question("Direction (L/R): ", board, player, row);
    loop {
        // `ask` gives the answer in lower case, so `L` and `l` both arrive as "l".
        let direction = match console.ask(&question)?.as_str() {
            "l" => Direction::Left,
            "r" => Direction::Right,
            _ => {
                console.say("L or R.")?;
                console.refuse("type L for left or R for right")?;
                continue;
            }
        };
        match rules::move_pebble(board[row - 1], player, direction) {
            Ok(_) => return Ok(direction),
            Err(error) => {
                console.say(&format!("Cannot move {direction}"))?;
                console.refuse(&error.to_string())?;
            }
        }
    }
}

fn ai_move(
    options: &Options,
    console: &mut dyn Console,
    board: &[Row],
    player: Player,
    turns: usize,
) -> Result<Move, Stop> {
    console.say(&format!("** {player} (A.I) **"))?;
    let chosen = extras::computer_choice(options, console, board, player, turns)?;
    let direction = chosen.direction;
    console.say(&format!("Moved {direction} on row {}.", chosen.row))?;
    Ok(chosen)
}
