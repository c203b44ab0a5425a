//! From the suite's result to the mark that counts.

use super::intake::Identity;
use super::sheets::Override;
use crate::grade::report::marksheet::{Marksheet, rounded};

/// What was done to a mark, in words for the student.
#[derive(Default, serde::Serialize)]
pub(super) struct Adjustment {
    /// The score that the suite gave.
    pub automatic: Option<f64>,
    pub change: Option<String>,
    /// The instructor's own.
    pub note: String,
}

/// A score given by hand is final, so no penalty comes off it.
pub(super) fn apply(
    sheet: &mut Marksheet,
    who: &Identity,
    by_hand: Option<&Override>,
    late_penalty: Option<f64>,
) -> Adjustment {
    if who.doubt.is_some() && !sheet.is_perfect() {
        let total = &mut sheet.total;
        (total.score, total.score_range) = (None, Some([0.0, total.max_score]));
        total.reason = who.doubt.clone();
    }
    let total = &mut sheet.total;
    let mut adjustment = Adjustment {
        automatic: total.score,
        change: None,
        note: by_hand.map(|it| it.note.clone()).unwrap_or_default(),
    };
    if let Some(score) = by_hand.and_then(|it| it.score) {
        (total.score, total.score_range) = (Some(score), None);
        adjustment.change = Some("The score was given by hand".to_owned());
    } else if let Some(percent) = late_penalty.filter(|percent| who.is_late && *percent > 0.0) {
        let less = |score: f64| rounded(score * (100.0 - percent) / 100.0);
        total.score = total.score.map(less);
        total.score_range = total.score_range.map(|range| range.map(less));
        let change = |score| format!("Late: {percent}% off {}", rounded(score));
        adjustment.change = adjustment.automatic.map(change);
    }
    adjustment
}
