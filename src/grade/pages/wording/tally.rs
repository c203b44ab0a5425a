//! The mark for wording: the share of a suite's distinct lines that a program has right.
//!
//! Lines are counted by their shape, so a slip is charged once however many cases show it.

use std::collections::HashSet;

use super::slips::{WordingReport, WordingSlip};
use crate::grade::compare::quoting::quote;
use crate::grade::report::marksheet::{Mark, Mistake, hundredths};
use crate::text::flag_words;
use crate::transcript::Case;

/// How many slips a student is shown.
const MOST_SHOWN: usize = 10;

/// The mark out of `weight` that the runs earn, and a mistake that lists their slips, if any.
pub(in crate::grade::pages) fn mark(
    runs: &[(&Case, &WordingReport)],
    weight: f64,
) -> (Mark, Option<Mistake>) {
    // Visible cases go first, so that a slip is shown if any of them has it.
    let mut runs = runs.to_vec();
    runs.sort_by_key(|(case, _)| case.settings.hidden);
    let (mut wrong, mut shown) = (HashSet::new(), Vec::new());
    for &(case, report) in &runs {
        for slip in &report.slips {
            if wrong.insert(&slip.shape) && !case.settings.hidden && shown.len() < MOST_SHOWN {
                shown.push((case, slip));
            }
        }
    }
    let reports = || runs.iter().map(|(_, report)| report);
    let printed = HashSet::from_iter(reports().flat_map(|report| &report.right_shapes));
    let expected = HashSet::from_iter(reports().flat_map(|report| &report.expected_shapes));
    let right = printed.difference(&wrong).count();
    let unreached = expected.difference(&(&printed | &wrong)).count();
    let share = match right + wrong.len() + unreached {
        // A suite with no wording of its own has nothing to charge to a program that passes.
        0 => f64::from(reports().any(|report| report.failure.is_none())),
        all => right as f64 / all as f64,
    };
    let first_shown = shown.first().map(|(_, slip)| *slip);
    let reason = (share < 1.0).then(|| reason(wrong.len(), unreached, first_shown));
    let mark = Mark::known(hundredths(weight * share), weight).with_reason(reason);
    let mistake = (!wrong.is_empty()).then(|| mistake(&shown, wrong.len()));
    (mark, mistake)
}

/// Why the mark is not full, such as `2 lines differ, first "Age:", and 1 line was never reached`.
fn reason(wrong: usize, unreached: usize, first: Option<&WordingSlip>) -> String {
    let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
    let mut differ = counted(wrong, "line differs", "lines differ");
    let first = first.map(|slip| quote(slip.line.text().trim()));
    if let Some(text) = first.filter(|text| !text.is_empty()) {
        differ += &format!(", first \"{text}\"");
    }
    let missed = counted(unreached, "line was", "lines were") + " never reached";
    match (wrong, unreached) {
        (0, 0) => "no expected line was printed".to_owned(),
        (_, 0) => differ,
        (0, _) => missed,
        _ => format!("{differ}, and {missed}"),
    }
}

/// One mistake that lists the `shown` slips, out of `count` in all, and can replay their cases.
fn mistake(shown: &[(&Case, &WordingSlip)], count: usize) -> Mistake {
    let mut parts = Vec::from_iter(shown.iter().map(|(_, slip)| format!("{}\n", slip.message)));
    let unshown = count - shown.len();
    if unshown > 0 {
        parts.push(format!(
            "{unshown} more are not shown here, or are in hidden cases.\n"
        ));
    }
    let mut cases = Vec::from_iter(shown.iter().map(|(case, _)| *case));
    cases.dedup_by(|one, other| one.name == other.name);
    let answers = cases
        .iter()
        .take(1)
        .flat_map(|case| case.dialogue.answers());
    Mistake {
        id: "wording".to_owned(),
        title: "The wording differs".to_owned(),
        message: parts.join("\n"),
        answers: answers.map(str::to_owned).collect(),
        replay_flags: flag_words("--case", cases.iter().map(|case| &case.name)),
        ..Mistake::default()
    }
}
