//! Every word that Mancala prints.

use super::rules::{self, Board, HOLES, Player};
use super::view::Scene;
use super::{board_text, coach};
use crate::console::{Console, Hint, Question, Stop, computer_move};
use crate::games::{Dice, Options};

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let mut board = rules::new_board();
    let mut player = Player::One;
    let mut last_move = None;
    let mut turns = 0;
    loop {
        if options.has("board") {
            console.say(&board_text(&board))?;
        }
        let scene = Scene {
            board,
            to_move: player,
            last_move,
        };
        console.show(&scene.view(None))?;
        if let Some(winner) = rules::winner(&board) {
            return console.say(&format!("{winner} wins!"));
        }
        let hole = if options.has("computer") && player == Player::Two {
            computer_hole(options, console, &board, turns)?
        } else {
            ask_hole(console, &scene)?
        };
        let sowing = rules::sow(&board, player, hole).expect("the move is legal");
        console.explain(&coach::why(player, hole, &sowing));
        board = sowing.board;
        last_move = Some((hole, sowing));
        player = rules::opponent(player);
        turns += 1;
    }
}

fn ask_hole(console: &mut dyn Console, scene: &Scene) -> Result<usize, Stop> {
    let (board, player) = (&scene.board, scene.to_move);
    let prompt = format!("{player}: Enter position to start moving chips at:");
    let question = Question::new(prompt)
        .on_next_line()
        .offering(1..=HOLES)
        .with_analysis(|| coach::analysis(board, player))
        .with_hint(|| {
            let (hole, advice) = coach::hint(board, player);
            Hint::new(advice).with_view(scene.view(Some(hole)))
        });
    loop {
        match rules::read_hole(&console.ask(&question)?) {
            Ok(hole) => return Ok(hole),
            Err(error) => console.refuse(&error.to_string())?,
        }
    }
}

fn computer_hole(
    options: &Options,
    console: &mut dyn Console,
    board: &Board,
    turns: usize,
) -> Result<usize, Stop> {
    let strategy = match options.value("computer") {
        Some("best") => coach::best_hole,
        _ => coach::easy_hole,
    };
    let hole = computer_move(console, &coach::ALL_HOLES, || {
        strategy(board, Player::Two, Dice::new(options.seed(), turns))
    })?;
    console.say(&format!("Player 2 (computer) chooses hole {hole}."))?;
    Ok(hole)
}
