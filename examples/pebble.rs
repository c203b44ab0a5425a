//! The pebble game for two, on the library's rules: `cargo run --example pebble`.

use std::error::Error;
use std::io;

use parlour::console::{Console, Plain, Question, Stop};
use parlour::games::pebble::board_text;
use parlour::games::pebble::rules::{self, Move, Player, Row};

const ROWS: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let mut console = Plain::new(io::stdin().lock(), io::stdout());
    let mut board = rules::new_board(ROWS)?;
    let mut player = Player::X;
    loop {
        console.say(&board_text(&board))?;
        if let Some(winner) = rules::winner(&board) {
            console.say(&format!("{winner} wins!"))?;
            return Ok(());
        }
        match ask_move(&mut console, &board, player)? {
            Some(chosen) => {
                board = rules::make_move(&board, player, chosen)?;
                player = rules::opponent(player);
            }
            None => console.say("No: that is not one of your moves.")?,
        }
    }
}

/// The move that the player types, or `None` if it is not a legal one.
fn ask_move(
    console: &mut dyn Console,
    board: &[Row],
    player: Player,
) -> Result<Option<Move>, Stop> {
    let moves = rules::legal_moves(board, player);
    let mut names = Vec::new();
    for legal in &moves {
        names.push(legal.to_string());
    }
    let prompt = format!("{player}, which move ({})? ", names.join(" "));
    let answer = console.ask(&Question::new(prompt))?.to_uppercase();
    for legal in moves {
        if legal.to_string() == answer {
            return Ok(Some(legal));
        }
    }
    Ok(None)
}
