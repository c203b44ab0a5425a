//! The pebble game: race your pebbles across their rows, hopping to send the other side home.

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

/// The pebble assignment, as a [`Game`].
#[derive(Clone, Copy, Debug)]
pub struct Pebble;

const SETTINGS: &[Setting] = &[
    Setting::choice(
        "computer",
        &[
            ("easy", "against the assignment's AI"),
            ("medium", "against an AI that is careful, but slips"),
            ("best", "against a perfect AI"),
        ],
    ),
    Setting::flag("second", "be O, against the AI"),
    position::FROM,
];

impl Game for Pebble {
    fn name(&self) -> &str {
        "pebble"
    }

    fn summary(&self) -> &str {
        "Race your pebbles across; a hop sends the other one home."
    }

    fn rules(&self) -> &str {
        "X starts at the left end of every row and O at the right: their homes.\n\
         On your turn, move one of your pebbles one dish left or right.\n\
         If the other pebble is in that dish, you hop to the dish behind it, which\n\
         must exist. The other pebble goes home, unless you landed on that home.\n\
         You win when all your pebbles are on your opponent's homes.\n\
         You can type a whole turn at once, such as 2 R."
    }

    fn settings(&self) -> &[Setting] {
        SETTINGS
    }

    fn colours(&self) -> &[(&str, Colour)] {
        &[("X", [226, 84, 84]), ("O", [38, 166, 190])]
    }

    fn annotated(&self, said: &str) -> Option<String> {
        extras::numbered_rows(said)
    }

    fn play(&self, options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
        dialogue::play(options, console)
    }
}
