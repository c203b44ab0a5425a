//! The pebble game for two, on the library's rules: `cargo run --example pebble`.

use std::error::Error;
use std::io;

use parlour::console::{Console, Plain, Question};
use parlour::games::pebble::board_text;
use parlour::games::pebble::rules::{Player, legal_moves, make_move, new_board, opponent, winner};

const ROWS: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let mut console = Plain::new(io::stdin().lock(), io::stdout());
    let mut board = new_board(ROWS)?;
    let mut player = Player::X;
    loop {
        console.say(&board_text(&board))?;
        if let Some(winner) = winner(&board) {
            return Ok(console.say(&format!("{winner} wins!"))?);
        }
        let moves = legal_moves(&board, player);
        let names: Vec<String> = moves.iter().map(ToString::to_string).collect();
        let prompt = format!("{player}, which move ({})? ", names.join(" "));
        let answer = console.ask(&Question::new(prompt))?.to_uppercase();
        match names.iter().position(|name| *name == answer) {
            Some(index) => {
                board = make_move(&board, player, moves[index])?;
                player = opponent(player);
            }
            None => console.say("No: that is not one of your moves.")?,
        }
    }
}
