//! Every word that the pebble game prints.

use super::coach;
use super::rules::{self, Direction, MAX_ROWS, Move, Player, Row};
use super::view::board_text;
use crate::console::{Console, Hint, Question, Stop, computer_move};
use crate::games::{Dice, Options};

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let question = Question::new("Number of rows in game (1-10): ");
    let rows = ask_number(console, question, MAX_ROWS)?;
    let mut board = rules::new_board(rows).expect("the number of rows is in range");
    let ai_plays_o = ask_about_ai(console)?;
    let mut player = Player::X;
    let mut turns = 0;
    loop {
        console.say(&format!("\n{}\n", board_text(&board)))?;
        if let Some(winner) = rules::winner(&board) {
            return console.say(&format!("{winner} wins!\n{turns} turns."));
        }
        let chosen = if ai_plays_o && player == Player::O {
            ai_move(options, console, &board, turns)?
        } else {
            ask_move(console, &board, player)?
        };
        let after = rules::make_move(&board, player, chosen).expect("the move is legal");
        console.explain(&coach::why(player, chosen, &board, &after));
        board = after;
        player = rules::opponent(player);
        turns += 1;
    }
}

fn ask_number(console: &mut dyn Console, question: Question, most: usize) -> Result<usize, Stop> {
    let question = question.offering(1..=most);
    loop {
        match console.ask(&question)?.parse::<i64>() {
            Ok(number) if (1..=most as i64).contains(&number) => return Ok(number as usize),
            Ok(_) => console.say(&format!("Number must be between 1 and {most}."))?,
            Err(_) => console.say("Must be an integer number.")?,
        }
        console.refuse(&format!("type a number from 1 to {most}"))?;
    }
}

fn ask_about_ai(console: &mut dyn Console) -> Result<bool, Stop> {
    let question = Question::new("AI as 2nd player? ").offering([true, false]);
    loop {
        match console.ask(&question)?.as_str() {
            "true" => return console.say("AI enabled.").map(|()| true),
            "false" => return console.say("AI disabled.").map(|()| false),
            _ => console.say("Must be a boolean (true/false).")?,
        }
        console.refuse("type true to play the computer, or false for two people")?;
    }
}

fn ask_move(console: &mut dyn Console, board: &[Row], player: Player) -> Result<Move, Stop> {
    console.say(&format!("** {player} **"))?;
    let coached = |prompt, row| {
        Question::new(prompt)
            .with_analysis(move || coach::analysis(board, player))
            .with_hint(move || Hint::new(coach::hint(board, player, row)))
    };
    let mut row = 1;
    let mut question = coached("Direction (L/R): ", None);
    if board.len() > 1 {
        let which_row = coached("Row: ", None).with_shorthand(split_turn);
        row = ask_number(console, which_row, board.len())?;
        question = coached("Direction (L/R): ", Some(row)).continuing_turn();
    }
    let try_move = |direction| rules::move_pebble(board[row - 1], player, direction);
    let open = [("L", Direction::Left), ("R", Direction::Right)]
        .into_iter()
        .filter_map(|(letter, direction)| try_move(direction).is_ok().then_some(letter));
    let question = question.offering(open);
    loop {
        let Some(direction) = read_direction(&console.ask(&question)?) else {
            console.say("L or R.")?;
            console.refuse("type L for left or R for right")?;
            continue;
        };
        match try_move(direction) {
            Ok(_) => return Ok(Move { row, direction }),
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
    turns: usize,
) -> Result<Move, Stop> {
    console.say("** O (A.I) **")?;
    let strategy = match options.value("computer") {
        Some("best") => coach::best_move,
        _ => coach::easy_move,
    };
    let chosen = computer_move(console, &rules::legal_moves(board, Player::O), || {
        strategy(board, Dice::new(options.seed(), turns))
    })?;
    console.say(&format!(
        "Moved {} on row {}.",
        chosen.direction, chosen.row
    ))?;
    Ok(chosen)
}

fn read_direction(answer: &str) -> Option<Direction> {
    match answer {
        "l" => Some(Direction::Left),
        "r" => Some(Direction::Right),
        _ => None,
    }
}

/// Reads `2 r` or `2r` as a row and a direction.
fn split_turn(line: &str) -> Option<Vec<String>> {
    let row = line.strip_suffix(['l', 'r'])?;
    let direction = line[row.len()..].to_uppercase();
    let row: usize = row.trim_end_matches([' ', ',']).parse().ok()?;
    Some(vec![row.to_string(), direction])
}
