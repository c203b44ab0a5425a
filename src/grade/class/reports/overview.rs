//! The figures at the top of the class report.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::grade::class::row::Row;

const BANDS: usize = 10;
const MOST_LISTED: usize = 10;

#[derive(serde::Serialize)]
pub(super) struct Overview {
    mean: Option<f64>,
    median: Option<f64>,
    /// How many students are in each tenth of the range. Full marks count in the last.
    histogram: [usize; BANDS],
    mistakes: Vec<(String, usize)>,
    failed_cases: Vec<(String, usize)>,
}

impl Overview {
    pub(super) fn of(rows: &[Row]) -> Self {
        let percentage =
            |row: &Row| Some(100.0 * row.score? / row.max_score).filter(|share| share.is_finite());
        let mut percentages: Vec<f64> = rows.iter().filter_map(percentage).collect();
        percentages.sort_by(f64::total_cmp);
        let mut histogram = [0; BANDS];
        for percentage in &percentages {
            histogram[((percentage / 10.0 + 1e-9) as usize).min(BANDS - 1)] += 1;
        }
        let count = percentages.len();
        let middle = || percentages[(count - 1) / 2].midpoint(percentages[count / 2]);
        Overview {
            mean: (count > 0).then(|| percentages.iter().sum::<f64>() / count as f64),
            median: (count > 0).then(middle),
            histogram,
            mistakes: commonest(rows, |row| {
                row.mistakes.iter().map(|(_, title)| *title).collect()
            }),
            failed_cases: commonest(rows, |row| {
                row.failures.iter().map(|(name, _)| name.as_str()).collect()
            }),
        }
    }
}

/// The labels that most students have, and how many have each.
fn commonest(rows: &[Row], labels: fn(&Row) -> BTreeSet<&str>) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for label in rows.iter().flat_map(labels) {
        *counts.entry(label.to_owned()).or_insert(0) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(MOST_LISTED);
    counts
}
