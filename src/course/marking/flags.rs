//! The flags that say how a game is marked.

use crate::grade::{Selection, weight};

/// Each mark's weight, unless a flag changes it.
const WEIGHTS: [f64; 3] = [60.0, 20.0, 20.0];

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct MarkingFlags {
    /// How much following the rules counts in the total [default: 60]
    #[arg(long, value_name = "N", value_parser = weight)]
    rules_weight: Option<f64>,
    /// How much a Python program's window counts, where one is marked [default: 20]
    #[arg(long, value_name = "N", value_parser = weight)]
    pub(super) display_weight: Option<f64>,
    /// Do not run the program again to shorten the example of a mistake
    #[arg(long)]
    pub(super) no_diagnosis: bool,
    /// Play and report on just the one game with these answers, separated by commas
    #[arg(long, value_name = "ANSWERS", allow_hyphen_values = true)]
    pub(super) replay: Option<String>,
}

impl MarkingFlags {
    /// The weights of the rules, the wording and the display.
    pub(super) fn weights(&self, selection: &Selection) -> [f64; 3] {
        let given = [
            self.rules_weight,
            selection.wording_weight,
            self.display_weight,
        ];
        std::array::from_fn(|mark| given[mark].unwrap_or(WEIGHTS[mark]))
    }
}
