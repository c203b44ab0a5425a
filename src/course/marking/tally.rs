//! Turning cases into marks out of 100.

use crate::grade::Selection;
use crate::grade::report::marksheet::{CaseResult, Mark, Marksheet, Verdict, rounded};

const TOTAL: f64 = 100.0;

/// One of the separate marks, before it is weighted.
pub(super) struct Part {
    pub name: &'static str,
    pub weight: f64,
    /// Each is out of 1.
    pub cases: Vec<CaseResult>,
    pub reason: Option<String>,
}

/// A case out of 1.
pub(super) fn case(name: &str, verdict: Verdict, message: String, score: f64) -> CaseResult {
    CaseResult {
        name: name.to_owned(),
        verdict,
        message,
        score: (verdict != Verdict::NeedsReview).then_some(score),
        max_score: 1.0,
        hidden: false,
        repeat: String::new(),
    }
}

/// Weights the parts, and keeps the cases that `--case` selects at their usual points.
pub(super) fn tally(parts: Vec<Part>, selection: &Selection) -> Marksheet {
    let all_weights: f64 = parts.iter().map(|part| part.weight).sum();
    let mut sheet = Marksheet::default();
    let (mut weights_so_far, mut points_so_far) = (0.0, 0.0);
    for mut part in parts {
        // Rounding the running total keeps the parts adding up to exactly 100.
        weights_so_far += part.weight;
        let points = hundredths(TOTAL * weights_so_far / all_weights) - points_so_far;
        points_so_far += points;
        let each = points / part.cases.len() as f64;
        part.cases.retain(|case| selection.selects(&case.name));
        for case in &mut part.cases {
            (case.score, case.max_score) = (case.score.map(|share| share * each), each);
        }
        if !part.cases.is_empty() {
            sheet.marks.insert(part.name.to_owned(), mark(&part));
            sheet.mistakes = Some(Vec::new());
            sheet.cases.extend(part.cases);
        }
    }
    let counted = || sheet.marks.values().filter(|mark| mark.max_score > 0.0);
    sheet.total = Mark {
        score: counted()
            .map(|mark| mark.score)
            .sum::<Option<f64>>()
            .map(rounded),
        max_score: rounded(counted().map(|mark| mark.max_score).sum()),
        score_range: None,
        reason: counted()
            .find(|mark| mark.score.is_none())
            .and_then(|mark| mark.reason.clone()),
    };
    sheet
}

fn mark(part: &Part) -> Mark {
    let cases = || part.cases.iter();
    let score: Option<f64> = cases().map(|case| case.score).sum();
    let all_passed = cases().all(|case| case.verdict == Verdict::Pass);
    Mark {
        score: score.map(hundredths),
        max_score: hundredths(cases().map(|case| case.max_score).sum()),
        score_range: None,
        reason: part.reason.clone().filter(|_| !all_passed),
    }
}

fn hundredths(points: f64) -> f64 {
    rounded((points * 100.0).round() / 100.0)
}
