//! What a guess achieved, beside the guess that `solve` puts first.

use super::secrets::{self, Clue, code, digits};
use super::{Notebook, book};
use crate::console::MoveReview;
use crate::games::pica_centro::number_text;
use crate::games::pica_centro::rules::DIGITS;

/// A guess is a mistake if it risks leaving this many secrets for every 100 that the best risks.
const CARELESS: usize = 150;

impl Notebook {
    /// Judges the guess that got `clue`, which is not in the notebook yet.
    ///
    /// Guesses are compared by the most secrets that they could leave. What the best guess would
    /// really have left is a matter of luck, and would give away something about the secret.
    pub(in crate::games::pica_centro) fn review(&self, clue: Clue) -> MoveReview {
        let played = number_text(clue.guess);
        let (fitting, guess) = (self.fitting(), code(clue.guess));
        if clue.centros == DIGITS {
            let comment = match fitting.len() {
                1 => "found the secret, the only one that fitted".to_owned(),
                count => format!("found the secret, one of {count} that fitted"),
            };
            return MoveReview::new(played, comment);
        }
        // The book's positions are the slowest to search, and the search does not improve on it.
        let from_book = book::plan(&self.clues, self.scoring);
        let best = from_book
            .unwrap_or_else(|| self.best_plans(&fitting)[0])
            .guess;
        let best_text = number_text(digits(best));
        let [risked, best_risked] = [guess, best].map(|each| self.most_left(&fitting, each));
        // One is added because the best guess leaves none when only one secret fits.
        let waste = 100 * (risked + 1) / (best_risked + 1);

        if self.is_last_guess() && fitting.contains(&guess) {
            let comment = format!("missed, but was one of {} that fitted", fitting.len());
            return MoveReview::new(played, comment);
        }
        if self.is_last_guess() || fitting.len() == 1 {
            let comment = format!("was already ruled out; {best_text} still fitted");
            return MoveReview::new(played, comment).mistake(waste.max(CARELESS) as u32);
        }
        let clues = [&self.clues[..], &[clue]].concat();
        let left = match secrets::fitting(&clues, self.scoring).len() {
            1 => format!("left 1 secret (at worst {risked})"),
            count => format!("left {count} secrets (at worst {risked})"),
        };
        let comment = match risked <= best_risked {
            true => format!("{left}; a good guess"),
            false => format!("{left}; the best, {best_text}, leaves at most {best_risked}"),
        };
        let severity = if waste >= CARELESS { waste } else { 0 };
        MoveReview::new(played, comment).mistake(severity as u32)
    }
}
