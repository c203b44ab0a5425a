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
        score,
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
            (case.score, case.max_score) = (case.score * each, each);
        }
        if !part.cases.is_empty() {
            sheet.marks.push((part.name, mark(&part)));
            sheet.cases.extend(part.cases);
        }
    }
    let counted = || {
        sheet
            .marks
            .iter()
            .map(|(_, mark)| mark)
            .filter(|mark| mark.max_score > 0.0)
    };
    sheet.total = Mark {
        score: counted()
            .map(|mark| mark.score)
            .sum::<Option<f64>>()
            .map(rounded),
        max_score: rounded(counted().map(|mark| mark.max_score).sum()),
        reason: counted()
            .find(|mark| mark.score.is_none())
            .and_then(|mark| mark.reason.clone()),
    };
    sheet
}

fn mark(part: &Part) -> Mark {
    let has = |wanted: fn(Verdict) -> bool| part.cases.iter().any(|case| wanted(case.verdict));
    let sum = |points: fn(&CaseResult) -> f64| hundredths(part.cases.iter().map(points).sum());
    Mark {
        score: (!has(|verdict| verdict == Verdict::NeedsReview)).then(|| sum(|case| case.score)),
        max_score: sum(|case| case.max_score),
        reason: part
            .reason
            .clone()
            .filter(|_| has(|verdict| verdict != Verdict::Pass)),
    }
}

fn hundredths(points: f64) -> f64 {
    rounded((points * 100.0).round() / 100.0)
}
