//! Mancala: sow chips around the board, and be first to get three into your store.

mod coach;
mod dialogue;
mod extras;
mod position;
pub mod rules;
mod view;

pub(crate) use position::position_text;
pub use view::board_text;

use super::{Game, Options, Setting};
use crate::console::{Colour, Console, Stop};

/// The Mancala assignment, as a [`Game`].
#[derive(Clone, Copy, Debug)]
pub struct Mancala;

const SETTINGS: &[Setting] = &[
    Setting::flag("board", "print the board as text after each move"),
    Setting::flag("no-window", "never open the window"),
    Setting::choice(
        "computer",
        &[
            ("easy", "against a computer that moves at random"),
            ("medium", "against a computer that looks four moves ahead"),
            ("best", "against a computer that looks as far as it can"),
        ],
    ),
    Setting::flag("second", "be Player 2, against the computer"),
    position::FROM,
];

impl Game for Mancala {
    fn name(&self) -> &str {
        "mancala"
    }

    fn summary(&self) -> &str {
        "Sow chips around the board; three in your store win."
    }

    fn rules(&self) -> &str {
        "Player 1 has the bottom row and the left store, Player 2 the other two.\n\
         On your turn, name one of your holes, 1 to 5. Its chips are dropped one\n\
         by one along your row, along your opponent's row, into your store, and\n\
         round again. Your opponent's store is skipped.\n\
         A last chip that would land in an empty hole goes to your store instead.\n\
         An empty hole sows nothing. Three or more chips in your store win."
    }

    fn settings(&self) -> &[Setting] {
        SETTINGS
    }

    fn colours(&self) -> &[(&str, Colour)] {
        &[
            ("Player 1", view::GREEN),
            ("P1", view::GREEN),
            ("Player 2", view::BLUE),
            ("P2", view::BLUE),
        ]
    }

    fn play(&self, options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
        dialogue::play(options, console)
    }
}
