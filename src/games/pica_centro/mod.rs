//! Pica Centro: deduce three secret digits in ten guesses.

mod coach;
mod dialogue;
mod extras;
pub mod rules;
mod view;

pub use view::{number_text, original_table_text, table_text};

use super::{Game, Options, Setting};
use crate::console::{Colour, Console, Stop};
use rules::Scoring;

/// The Pica Centro assignment, as a [`Game`].
#[derive(Clone, Copy, Debug)]
pub struct PicaCentro;

const SETTINGS: &[Setting] = &[
    Setting::choice(
        "scoring",
        &[
            ("per-digit", "judge each digit of a guess alone (default)"),
            ("match-once", "match each secret digit at most once"),
        ],
    ),
    Setting::choice(
        "computer",
        &[
            ("selector", "find a secret that the computer picks"),
            ("guesser", "pick a secret for the computer to find"),
        ],
    ),
    Setting::choice(
        "dialogue",
        &[
            ("original", "the assignment's own words (default)"),
            ("earlier", "the words of Parlour's earlier handout"),
        ],
    )
    .formerly("earlier"),
];

/// The reading that `--scoring` names.
pub(crate) fn scoring(options: &Options) -> Scoring {
    match options.value("scoring") {
        Some("match-once") => Scoring::MatchOnce,
        _ => Scoring::PerDigit,
    }
}

impl Game for PicaCentro {
    fn name(&self) -> &str {
        "pica-centro"
    }

    fn summary(&self) -> &str {
        "Deduce three secret digits in ten guesses."
    }

    fn rules(&self) -> &str {
        "One player enters a secret of three digits, and the screen is cleared.\n\
         The other has ten guesses. Each digit of a guess is a centro if it is in\n\
         the right place, or a pica if it is somewhere else in the secret.\n\
         Three centros win. Digits may repeat, and the first may be 0.\n\
         You can type all three digits at once, such as 786."
    }

    fn settings(&self) -> &[Setting] {
        SETTINGS
    }

    fn colours(&self) -> &[(&str, Colour)] {
        &[
            ("PICA", [214, 150, 20]),
            ("CENTRO", [46, 160, 92]),
            ("VICTORY", [46, 160, 92]),
            ("YOU LOSE", [226, 84, 84]),
            ("DEFEAT", [226, 84, 84]),
        ]
    }

    fn play(&self, options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
        dialogue::play(options, console)
    }
}
