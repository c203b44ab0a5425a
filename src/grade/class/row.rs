//! One student's line in the gradebook: all that stays in memory once their pages are written.

use std::collections::BTreeMap;

use super::intake::Student;
use crate::grade::report::marksheet::{Mark, Marksheet, Mistake};

/// The reason is cut to this many characters. The student's page has all of it.
const MAX_REASON: usize = 300;

#[derive(serde::Serialize)]
pub(crate) struct Row {
    pub student: String,
    pub id: Option<String>,
    pub is_late: bool,
    /// The marks and the names of the mistakes, whose size depends on neither suite nor program.
    pub sheet: Marksheet,
    pub reason: String,
    /// The name of the student's feedback page, without its ending.
    pub page: String,
}

impl Row {
    pub(super) fn new(student: &Student, page: &str, sheet: &Marksheet) -> Self {
        Row {
            student: student.name.clone(),
            id: student.id.clone(),
            is_late: student.is_late,
            sheet: abridged(sheet),
            reason: reason(sheet),
            page: page.to_owned(),
        }
    }

    /// The path of the student's page within the output folder.
    pub(super) fn feedback_page(&self) -> String {
        format!("feedback/{}.html", self.page)
    }
}

fn abridged(sheet: &Marksheet) -> Marksheet {
    let points = |mark: &Mark| Mark {
        reason: None,
        ..*mark
    };
    let named = |mistake: &Mistake| Mistake {
        id: mistake.id.clone(),
        title: mistake.title.clone(),
        ..Mistake::default()
    };
    let marks = sheet.marks.iter();
    Marksheet {
        total: points(&sheet.total),
        marks: marks
            .map(|(name, mark)| (name.clone(), points(mark)))
            .collect(),
        mistakes: Some(sheet.mistakes.iter().flatten().map(named).collect()),
        ..Marksheet::default()
    }
}

/// Why the mark is not full, in one line.
fn reason(sheet: &Marksheet) -> String {
    let first_line = |text: &String| Some(text.lines().next()?.trim_end_matches('.').to_owned());
    let mut reasons: Vec<String> = sheet.total.reason.iter().filter_map(first_line).collect();
    if reasons.is_empty() {
        reasons.extend(sheet.marks.iter().filter_map(|(name, mark)| {
            Some(format!("{name}: {}", first_line(mark.reason.as_ref()?)?))
        }));
    }
    if reasons.is_empty() {
        let mut verdicts = BTreeMap::new();
        for case in sheet.failures() {
            *verdicts.entry(case.verdict.to_string()).or_insert(0) += 1;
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
