//! One student's line in the gradebook: all that stays in memory once their pages are written.

use std::collections::BTreeMap;

use super::intake::Student;
use crate::grade::report::marksheet::{Marksheet, Verdict};

/// The reason is cut to this many characters. The student's page has all of it.
const MAX_REASON: usize = 300;

#[derive(serde::Serialize)]
pub(crate) struct Row {
    pub student: String,
    pub id: Option<String>,
    pub is_late: bool,
    pub score: Option<f64>,
    pub max_score: f64,
    /// A built-in suite's separate marks.
    pub marks: Vec<(&'static str, Option<f64>)>,
    /// Each wrong rule's id and title.
    pub mistakes: Vec<(&'static str, &'static str)>,
    /// The name and verdict of each failed case.
    pub failures: Vec<(String, &'static str)>,
    pub reason: String,
    /// The name of the student's feedback page, without its ending.
    pub page: String,
}

impl Row {
    pub(super) fn new(student: &Student, page: &str, sheet: &Marksheet) -> Self {
        let failed = sheet
            .cases
            .iter()
            .filter(|case| !matches!(case.verdict, Verdict::Pass | Verdict::NeedsReview));
        let failures: Vec<_> = failed
            .map(|case| (case.name.clone(), case.verdict.name()))
            .collect();
        Row {
            student: student.name.clone(),
            id: student.id.clone(),
            is_late: student.is_late,
            score: sheet.total.score,
            max_score: sheet.total.max_score,
            marks: sheet
                .marks
                .iter()
                .map(|(name, mark)| (*name, mark.score))
                .collect(),
            mistakes: sheet
                .mistakes
                .iter()
                .map(|mistake| (mistake.id, mistake.title))
                .collect(),
            reason: reason(sheet, &failures),
            failures,
            page: page.to_owned(),
        }
    }

    /// The path of the student's page within the output folder.
    pub(super) fn feedback_page(&self) -> String {
        format!("feedback/{}.html", self.page)
    }
}

/// Why the mark is not full, in one line.
fn reason(sheet: &Marksheet, failures: &[(String, &str)]) -> String {
    let first_line = |text: &String| Some(text.lines().next()?.trim_end_matches('.').to_owned());
    let mut reasons: Vec<String> = sheet.total.reason.iter().filter_map(first_line).collect();
    if reasons.is_empty() {
        reasons.extend(sheet.marks.iter().filter_map(|(name, mark)| {
            Some(format!("{name}: {}", first_line(mark.reason.as_ref()?)?))
        }));
    }
    if reasons.is_empty() {
        let mut verdicts = BTreeMap::new();
        for (_, verdict) in failures {
            *verdicts.entry(verdict).or_insert(0) += 1;
        }
        let cases = sheet.cases.len();
        reasons.extend(
            verdicts
                .iter()
                .map(|(verdict, count)| format!("{verdict} in {count} of {cases} cases")),
        );
    }
    reasons.join("; ").chars().take(MAX_REASON).collect()
}
