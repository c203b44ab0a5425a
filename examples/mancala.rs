//! Mancala for two, on the library's rules: `cargo run --example mancala`.

use std::io;

use parlour::console::{Console, Plain, Question, Stop};
use parlour::games::mancala::board_text;
use parlour::games::mancala::rules::{Player, new_board, opponent, read_hole, sow, winner};

fn main() -> Result<(), Stop> {
    let mut console = Plain::new(io::stdin().lock(), io::stdout());
    let mut board = new_board();
    let mut player = Player::One;
    loop {
        console.say(&board_text(&board))?;
        if let Some(winner) = winner(&board) {
            return console.say(&format!("{winner} wins!"));
        }
        let answer = console.ask(&Question::new(format!("{player}, which hole? ")))?;
        match read_hole(&answer) {
            Ok(hole) => {
                board = sow(&board, player, hole).expect("the move is legal").board;
                player = opponent(player);
            }
            Err(error) => console.say(&format!("No: {error}."))?,
        }
    }
}
