//! Mancala's game loop, and every word that it prints.

use super::board_text;
use super::extras::{Companion, starting_position};
use super::rules::{self, Player};
use crate::console::{Console, Stop};
use crate::games::Options;

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let (mut board, mut player) = starting_position(options);
    // The companion looks after all that the assignment leaves out: window, hints and computer.
    let mut companion = Companion::new(options, board, player);
    loop {
        if options.has("board") {
            console.say(&board_text(&board))?;
        }
        companion.show(console)?;
        if let Some(winner) = rules::winner(&board) {
            return console.say(&format!("{winner} wins!"));
        }
        let hole = if companion.is_computer(player) {
            computer_hole(console, &companion, player)?
        } else {
            ask_hole(console, &companion, player)?
        };
        let sowing = rules::sow(&board, player, hole).expect("the move is legal");
        board = sowing.board;
        companion.record(console, hole, sowing);
        player = rules::opponent(player);
    }
}

fn ask_hole(
    console: &mut dyn Console,
    companion: &Companion,
    player: Player,
) -> Result<usize, Stop> {
    let prompt = format!("{player}: Enter position to start moving chips at:");
    let question = companion.hole_question(&prompt);
    loop {
        match rules::read_hole(&console.ask(&question)?) {
            Ok(hole) => return Ok(hole),
            Err(error) => console.refuse(&error.to_string())?,
        }
    }
}

fn computer_hole(
    console: &mut dyn Console,
    companion: &Companion,
    player: Player,
) -> Result<usize, Stop> {
    let hole = companion.computer_choice(console)?;
    console.say(&format!("{player} (computer) chooses hole {hole}."))?;
    Ok(hole)
}
