//! The figures at the top of the class report. A student is given by their index among the rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use crate::grade::class::row::Row;
use crate::grade::report::marksheet::StepStatus;

const BANDS: usize = 10;

#[derive(Serialize)]
pub(super) struct Overview<'rows> {
    mean: Option<f64>,
    median: Option<f64>,
    /// How many students are in each tenth of the range. Full marks count in the last.
    histogram: [usize; BANDS],
    steps: IndexMap<&'rows str, StepProgress>,
    /// The commonest first.
    causes: Vec<SharedCause<'rows>>,
    /// Each rule about the code, and who did not keep it.
    restrictions: IndexMap<&'rows str, Vec<usize>>,
    /// The groups of students who handed in the same code.
    identical: Vec<Vec<usize>>,
}

/// How many students have done a step, and for how many that needs review.
#[derive(Default, Serialize)]
struct StepProgress {
    done: usize,
    unknown: usize,
}

/// One cause of lost marks, and who has it.
#[derive(Serialize)]
struct SharedCause<'rows> {
    step: Option<&'rows str>,
    title: &'rows str,
    /// Where `title` is an expected line: what was most often printed instead, and by how many.
    actual: Option<(&'rows str, usize)>,
    students: Vec<usize>,
}

impl<'rows> Overview<'rows> {
    pub(super) fn of(rows: &'rows [Row]) -> Self {
        let percentage =
            |row: &Row| Some(100.0 * row.sheet.total.score? / row.sheet.total.max_score);
        let mut percentages: Vec<f64> = rows.iter().filter_map(percentage).collect();
        percentages.retain(|share| share.is_finite());
        percentages.sort_by(f64::total_cmp);
        let mut histogram = [0; BANDS];
        for percentage in &percentages {
            histogram[((percentage / 10.0 + 1e-9) as usize).min(BANDS - 1)] += 1;
        }
        let mut steps: IndexMap<&str, StepProgress> = IndexMap::new();
        let mut restrictions: IndexMap<&str, Vec<usize>> = IndexMap::new();
        let mut alike: IndexMap<&str, Vec<usize>> = IndexMap::new();
        for (student, row) in rows.iter().enumerate() {
            let sheet = &row.sheet;
            for step in &sheet.steps {
                let progress = steps.entry(&step.id).or_default();
                progress.done += usize::from(step.status == StepStatus::Done);
                progress.unknown += usize::from(step.status == StepStatus::NeedsReview);
            }
            for broken in sheet.restrictions.iter().filter(|it| it.met == Some(false)) {
                restrictions.entry(&broken.title).or_default().push(student);
            }
            if let Some(likeness) = &row.likeness {
                alike.entry(likeness).or_default().push(student);
            }
        }
        let count = percentages.len();
        let middle = || percentages[(count - 1) / 2].midpoint(percentages[count / 2]);
        Overview {
            mean: (count > 0).then(|| percentages.iter().sum::<f64>() / count as f64),
            median: (count > 0).then(middle),
            histogram,
            steps,
            causes: causes(rows),
            restrictions,
            identical: alike
                .into_values()
                .filter(|group| group.len() > 1)
                .collect(),
        }
    }
}

/// Every cause of lost marks in the class, with the commonest first.
fn causes(rows: &[Row]) -> Vec<SharedCause<'_>> {
    let mut groups: BTreeMap<_, (Vec<usize>, BTreeMap<&str, usize>)> = BTreeMap::new();
    for (student, row) in rows.iter().enumerate() {
        for cause in &row.causes {
            let key = (cause.step.as_deref(), cause.title.as_str());
            let (students, printed) = groups.entry(key).or_default();
            students.push(student);
            if let Some(actual) = &cause.actual {
                *printed.entry(actual).or_default() += 1;
            }
        }
    }
    let mut causes = Vec::new();
    for ((step, title), (students, printed)) in groups {
        let actual = printed.into_iter().max_by_key(|&(_, count)| count);
        causes.push(SharedCause {
            step,
            title,
            actual,
            students,
        });
    }
    causes.sort_by_key(|cause| Reverse(cause.students.len()));
    causes
}
