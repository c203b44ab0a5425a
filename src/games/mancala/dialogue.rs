//! Mancala's game loop, and every word that it prints.

use super::board_text;
use super::extras::{self, Extras};
use super::rules::{self, Player};
use crate::console::{Console, Stop};
use crate::games::Options;

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let (mut board, mut player) = extras::start(options);
    let mut extras = Extras::new(options, board, player);
    loop {
        if options.has("board") {
            console.say(&board_text(&board))?;
        }
        extras.show(console)?;
        if let Some(winner) = rules::winner(&board) {
            return console.say(&format!("{winner} wins!"));
        }
        let hole = if extras.is_computer(player) {
            computer_hole(console, &extras, player)?
        } else {
            ask_hole(console, &extras, player)?
        };
        let sowing = rules::sow(&board, player, hole).expect("the move is legal");
        board = sowing.board;
        extras.record(console, hole, sowing);
        player = rules::opponent(player);
    }
}

fn ask_hole(console: &mut dyn Console, extras: &Extras, player: Player) -> Result<usize, Stop> {
    let prompt = format!("{player}: Enter position to start moving chips at:");
    let question = extras.hole_question(&prompt);
    loop {
        match rules::read_hole(&console.ask(&question)?) {
            Ok(hole) => return Ok(hole),
            Err(error) => console.refuse(&error.to_string())?,
        }
    }
}

fn computer_hole(
    console: &mut dyn Console,
    extras: &Extras,
    player: Player,
) -> Result<usize, Stop> {
    let hole = extras.computer_choice(console)?;
    console.say(&format!("{player} (computer) chooses hole {hole}."))?;
    Ok(hole)
}
