//! The mark for wording, in which each distinct slip is charged once.

use std::collections::HashSet;

use super::sifting::Sifted;
use crate::grade::report::marksheet::{Mark, Mistake};
use crate::transcript::Case;

const MOST_SHOWN: usize = 10;

/// The share of `weight` that the runs earn, and their slips as a student may see them.
pub(in crate::grade::pages) fn mark(
    runs: &[(&Case, &Sifted)],
    weight: f64,
) -> (Mark, Option<Mistake>) {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|(case, _)| case.settings.hidden);
    let (mut wrong, mut shown, mut cases) = (HashSet::new(), Vec::new(), Vec::new());
    for (case, sifted) in &runs {
        for (kind, difference) in &sifted.slips {
            if wrong.insert(kind) && !case.settings.hidden && shown.len() < MOST_SHOWN {
                shown.push(format!("{difference}\n"));
                cases.push(case);
            }
        }
    }
    let right = runs.iter().flat_map(|(_, sifted)| &sifted.right);
    let right: HashSet<_> = right.filter(|kind| !wrong.contains(kind)).collect();
    let due = runs.iter().flat_map(|(_, sifted)| &sifted.due);
    let unreached: HashSet<_> = due
        .filter(|kind| !wrong.contains(kind) && !right.contains(kind))
        .collect();
    let share = match right.len() + wrong.len() + unreached.len() {
        // A suite with no wording of its own has nothing to charge to a program that passes.
        0 => f64::from(runs.iter().any(|(_, sifted)| sifted.failure.is_none())),
        all => right.len() as f64 / all as f64,
    };

    let counts = [
        (wrong.len(), "difference", ""),
        (unreached.len(), "line", " never reached"),
    ];
    let counted = counts
        .iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, noun, rest)| {
            format!("{count} {noun}{}{rest}", if *count == 1 { "" } else { "s" })
        });
    let reason = counted.collect::<Vec<_>>().join(", and ");
    let mark = Mark {
        score: Some((weight * share * 100.0).round() / 100.0),
        max_score: weight,
        reason: Some(reason).filter(|reason| !reason.is_empty()),
        ..Mark::default()
    };
    if wrong.len() > shown.len() {
        shown.push(format!(
            "{} more are not shown here, or are in hidden cases.\n",
            wrong.len() - shown.len()
        ));
    }
    cases.dedup_by_key(|case| &case.name);
    let mistake = (!wrong.is_empty()).then(|| Mistake {
        id: "wording".to_owned(),
        title: "The wording differs".to_owned(),
        message: shown.join("\n"),
        hidden: false,
        answers: cases
            .iter()
            .take(1)
            .flat_map(|case| case.dialogue.answers())
            .map(str::to_owned)
            .collect(),
        replay_flags: cases
            .iter()
            .flat_map(|case| ["--case".to_owned(), case.name.clone()])
            .collect(),
        ..Mistake::default()
    });
    (mark, mistake)
}
