//! How well one guess splits the secrets, without looking further ahead.

use std::sync::LazyLock;

use super::secrets::{self, CODES, Code, Tally};
use crate::games::pica_centro::rules::Scoring;

/// Ten pairs of picas and centros add up to 3 or less, and one of them is the victory.
const WRONG_REPLIES: usize = 9;

#[derive(Clone, Copy)]
pub(super) struct Split {
    pub guess: Code,
    /// No plan that starts with this guess can have a lower total.
    pub floor: usize,
    /// The information still missing afterwards: less means a higher entropy.
    doubt: usize,
}

impl Split {
    /// The guesses that tell anything, most telling first, and one of each kind.
    /// If none does, one of them is returned all the same.
    pub(super) fn ranked(secrets: &[Code], guesses: &[Code], scoring: Scoring) -> Vec<Split> {
        let tallies = secrets::tallies(secrets, guesses, scoring);
        let split = |(&guess, tally)| Split::new(guess, tally, secrets.len());
        let mut splits: Vec<Split> = guesses.iter().zip(&tallies).map(split).collect();
        splits.sort_unstable_by_key(|split| (split.doubt, split.floor, split.guess));
        // Guesses that split alike are mostly the same guess with its digits renamed.
        splits.dedup_by_key(|split| (split.doubt, split.floor));
        let no_use = secrets.len() + fewest_guesses(secrets.len());
        let is_useless =
            |split: &Split| (split.doubt, split.floor) == (DOUBT[secrets.len()], no_use);
        if splits.len() > 1 {
            splits.pop_if(|last| is_useless(last));
        }
        splits
    }

    fn new(guess: Code, tally: &Tally, secrets: usize) -> Split {
        let doubts = &*DOUBT;
        let (mut floor, mut doubt) = (secrets, 0);
        for &group in &tally[..secrets::VICTORY] {
            floor += fewest_guesses(group as usize);
            doubt += doubts[group as usize];
        }
        Split {
            guess,
            floor,
            doubt,
        }
    }
}

/// The lowest total that so many secrets could have: one is found by the first guess, at most
/// nine by the second, and so on.
pub(super) fn fewest_guesses(secrets: usize) -> usize {
    let (mut total, mut unfound, mut found_next) = (0, secrets, 1);
    while unfound > 0 {
        total += unfound;
        unfound = unfound.saturating_sub(found_next);
        found_next *= WRONG_REPLIES;
    }
    total
}

/// `n log n` for each size of group, as whole numbers so that every machine ranks alike.
static DOUBT: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let doubt = |size: usize| size * ((size.max(1) as f64).log2() * 1024.0).round() as usize;
    (0..=CODES).map(doubt).collect()
});
