//! The figures at the top of the class report.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::grade::class::row::Row;

const BANDS: usize = 10;
const MOST_LISTED: usize = 10;

/// How many students have each label.
#[derive(Default)]
pub(super) struct Headcount(BTreeMap<String, usize>);

impl Headcount {
    pub(super) fn add_student<'a>(&mut self, labels: impl Iterator<Item = &'a String>) {
        for label in labels.collect::<BTreeSet<_>>() {
            *self.0.entry(label.clone()).or_default() += 1;
        }
    }

    fn commonest(&self) -> Vec<(String, usize)> {
        let mut counts: Vec<_> = self.0.clone().into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts.truncate(MOST_LISTED);
        counts
    }
}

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
    pub(super) fn of(rows: &[Row], failed_cases: &Headcount) -> Self {
        let mut mistakes = Headcount::default();
        let mut percentages = Vec::new();
        for Row { sheet, .. } in rows {
            mistakes.add_student(
                sheet
                    .mistakes
                    .iter()
                    .flatten()
                    .map(|mistake| &mistake.title),
            );
            let percentage = sheet
                .total
                .score
                .map(|score| 100.0 * score / sheet.total.max_score);
            percentages.extend(percentage.filter(|share| share.is_finite()));
        }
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
            mistakes: mistakes.commonest(),
            failed_cases: failed_cases.commonest(),
        }
    }
}
