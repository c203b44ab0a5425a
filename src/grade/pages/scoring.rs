//! The points that an instructor's cases earn, and the total that they make.

use super::wording::{self, WordingReport};
use crate::grade::report::marksheet::{CaseResult, Mark, Marksheet, Verdict, hundredths};
use crate::transcript::Case;

/// A case earns all of its points or none. If it fails, its `hint=` ends the message.
pub(super) fn case_result(case: &Case, verdict: Verdict, mut message: String) -> CaseResult {
    if let Some(hint) = &case.settings.hint
        && verdict.is_failure()
    {
        message += &format!("\nHint: {hint}");
    }
    let points = case.settings.points.unwrap_or(1.0);
    CaseResult {
        name: case.name.clone(),
        verdict,
        message,
        score: match verdict {
            Verdict::Pass => Some(points),
            Verdict::NeedsReview => None,
            _ => Some(0.0),
        },
        max_score: points,
        hidden: case.settings.hidden,
        repeat: String::new(),
    }
}

/// The sum of some cases' points. It is undecided if any of them needs review.
pub(super) fn total<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> Mark {
    // The sum takes the first reason, and a visible case has the more useful one.
    let mut cases = Vec::from_iter(cases);
    cases.sort_by_key(|case| case.hidden);
    Mark::sum(&Vec::from_iter(cases.into_iter().map(mark_of)))
}

fn mark_of(case: &CaseResult) -> Mark {
    if let Some(score) = case.score {
        return Mark::known(score, case.max_score);
    }
    // A student may see the reason, so a hidden case does not give its own.
    let reason = match case.hidden {
        true => "A hidden case needs review.",
        false => case.message.lines().next().unwrap_or_default(),
    };
    Mark::undecided([0.0, case.max_score], case.max_score).with_reason(Some(reason.to_owned()))
}

/// Makes the total 100. The wording has `weight` of that, and the cases' points share the rest.
pub(super) fn add_wording(sheet: &mut Marksheet, runs: &[(&Case, &WordingReport)], weight: f64) {
    let (wording, mistake) = match runs {
        [] => (Mark::undecided([0.0, weight], weight), None),
        _ => wording::mark(runs, weight),
    };
    let all_points = sheet.total.max_score;
    let scaled = |points: f64| match all_points > 0.0 {
        true => hundredths((100.0 - weight) * points / all_points),
        false => 0.0,
    };
    let mut results = sheet.total.clone();
    results.change_score(scaled);
    results.max_score = scaled(all_points);

    sheet.total = Mark::sum([&results, &wording]);
    // If no case even ran, and yet none needs review, there is no wording for a person to mark.
    if results.score.is_some() {
        let [lowest, _] = sheet.total.bounds();
        sheet.total = Mark::known(lowest, sheet.total.max_score);
    }
    sheet.marks.insert("results".to_owned(), results);
    sheet.marks.insert("wording".to_owned(), wording);
    sheet.mistakes = Some(Vec::from_iter(mistake));
}
