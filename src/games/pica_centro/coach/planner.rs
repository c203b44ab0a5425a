//! Looking ahead for the guess that finds the secrets in the fewest guesses in all.
//!
//! Trying all 1,000 guesses at every step is out of reach. The planner follows the few that tell
//! it most to the end of the game, and then tries again with more while its budget lasts.

use std::collections::HashMap;

use super::secrets::{self, Code};
use super::split::{Split, fewest_guesses};
use crate::games::pica_centro::rules::Scoring;

/// How many guesses each attempt tries at every step.
const WIDTHS: [usize; 3] = [1, 4, 12];

/// Ranking a guess costs about as much as scoring it against this many secrets.
const NODES_TO_RANK: usize = 30;

/// A guess, and what it promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    pub guess: Code,
    /// The guesses that it takes to find each secret, this one included, added up.
    pub total: usize,
    /// Whether no plan that starts with one of the allowed guesses can have a lower total.
    pub is_proven: bool,
}

/// The `count` best plans that start with one of the `allowed` guesses, best first.
///
/// A node is one guess scored against one secret. The narrowest attempt always runs to its end.
pub(super) fn plans(
    secrets: &[Code],
    allowed: &[Code],
    scoring: Scoring,
    count: usize,
    nodes: usize,
) -> Vec<Plan> {
    let splits = Split::ranked(secrets, allowed, scoring);
    let floor = splits.iter().map(|split| split.floor).min();
    let mut planner = Planner {
        scoring,
        width: 0,
        nodes_left: usize::MAX,
        totals: HashMap::new(),
    };
    let mut best = Vec::new();
    for width in WIDTHS {
        planner.width = width;
        planner.totals.clear();
        let tried = &splits[..splits.len().min(width.max(count))];
        match planner.best_of(secrets, tried, count) {
            Some(wider) => best = wider,
            None => break,
        }
        planner.nodes_left = planner.nodes_left.min(nodes);
    }
    let plan = |(total, guess)| Plan {
        guess,
        total,
        is_proven: Some(total) == floor,
    };
    best.into_iter().map(plan).collect()
}

/// Its methods return `None` when the budget runs out.
struct Planner {
    scoring: Scoring,
    width: usize,
    nodes_left: usize,
    /// The best total found for each group of secrets.
    totals: HashMap<Vec<Code>, usize>,
}

impl Planner {
    /// The `count` lowest totals among the guesses tried, each with its guess.
    fn best_of(
        &mut self,
        secrets: &[Code],
        tried: &[Split],
        count: usize,
    ) -> Option<Vec<(usize, Code)>> {
        let mut best = Vec::new();
        for split in tried {
            let to_beat = best.get(count - 1).map_or(usize::MAX, |&(total, _)| total);
            best.push((self.total_after(secrets, split, to_beat)?, split.guess));
            best.sort_by_key(|&(total, _)| total);
            best.truncate(count);
        }
        Some(best)
    }

    /// The total for one guess. On reaching `to_beat` it stops adding.
    fn total_after(&mut self, secrets: &[Code], split: &Split, to_beat: usize) -> Option<usize> {
        let mut total = split.floor;
        if total < to_beat {
            for group in secrets::groups(secrets, split.guess, self.scoring) {
                total += self.best_total(&group)? - fewest_guesses(group.len());
                if total >= to_beat {
                    break;
                }
            }
        }
        Some(total)
    }

    fn best_total(&mut self, secrets: &[Code]) -> Option<usize> {
        if secrets.len() <= 2 {
            return Some(fewest_guesses(secrets.len()));
        }
        if let Some(&total) = self.totals.get(secrets) {
            return Some(total);
        }
        // A guess that cannot be right costs two guesses a secret at least. Often one that can be
        // right does as well, and then the others need no look.
        let mut splits = self.ranked(secrets, secrets)?;
        if splits[0].floor > 2 * secrets.len() {
            splits = self.ranked(secrets, &secrets::useful_guesses(secrets))?;
        }
        splits.truncate(self.width);
        let (total, _) = self.best_of(secrets, &splits, 1)?[0];
        self.totals.insert(secrets.to_vec(), total);
        Some(total)
    }

    fn ranked(&mut self, secrets: &[Code], guesses: &[Code]) -> Option<Vec<Split>> {
        let cost = (secrets.len() + NODES_TO_RANK) * guesses.len();
        self.nodes_left = self.nodes_left.checked_sub(cost)?;
        Some(Split::ranked(secrets, guesses, self.scoring))
    }
}
