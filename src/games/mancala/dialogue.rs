//! Every word that Mancala prints.

use super::rules::{self, Board, HOLES, Player, Sowing};
use super::view;
use crate::console::{Console, Question, Stop, View};
use crate::games::Options;

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let mut board = rules::new_board();
    let mut player = Player::One;
    loop {
        show_board(options, console, &board, player)?;
        if let Some(winner) = rules::winner(&board) {
            return console.say(&format!("{winner} wins!"));
        }
        board = ask_move(console, &board, player)?.board;
        player = rules::opponent(player);
    }
}

fn show_board(
    options: &Options,
    console: &mut dyn Console,
    board: &Board,
    to_move: Player,
) -> Result<(), Stop> {
    let text = view::board_text(board);
    if options.has("board") {
        console.say(&text)?;
    }
    console.show(&View::new(text).with_picture(view::picture(board, to_move)))
}

fn ask_move(console: &mut dyn Console, board: &Board, player: Player) -> Result<Sowing, Stop> {
    let prompt = format!("{player}: Enter position to start moving chips at:");
    let question = Question::new(prompt).on_next_line().offering(1..=HOLES);
    loop {
        let answer = console.ask(&question)?;
        match rules::read_hole(&answer).and_then(|hole| rules::sow(board, player, hole)) {
            Ok(sowing) => return Ok(sowing),
            Err(error) => console.refuse(&error.to_string())?,
        }
    }
}
