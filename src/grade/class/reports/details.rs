//! A marksheet, as the pages show it.

use serde::Serialize;

use crate::grade::class::Row;
use crate::grade::report::marksheet::{CaseResult, Marksheet, Verdict};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    Instructor,
    /// Sees nothing of the hidden cases but their number.
    Student,
}

#[derive(Serialize)]
pub(super) struct Details<'a> {
    suite: &'a str,
    row: &'a Row,
    reason: Option<&'a str>,
    marks: Vec<NamedMark<'a>>,
    mistakes: Vec<Mistake<'a>>,
    case_count: usize,
    passed: usize,
    hidden_cases: usize,
    failures: Vec<Failure<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct NamedMark<'a> {
    name: &'a str,
    score: Option<f64>,
    max_score: f64,
    reason: Option<&'a str>,
}

#[derive(Serialize)]
struct Mistake<'a> {
    title: &'a str,
    message: &'a str,
}

#[derive(Serialize)]
struct Failure<'a> {
    name: &'a str,
    verdict: &'a str,
    hidden: bool,
    message: &'a str,
    repeat: String,
    /// How many later cases failed with the very same message.
    alike: usize,
}

impl<'a> Details<'a> {
    pub(super) fn new(suite: &'a str, row: &'a Row, sheet: &'a Marksheet, reader: Reader) -> Self {
        let is_shown = |case: &&CaseResult| reader == Reader::Instructor || !case.hidden;
        let shown: Vec<&CaseResult> = sheet.cases.iter().filter(is_shown).collect();
        let (passed, failed): (Vec<_>, Vec<_>) = shown
            .iter()
            .copied()
            .partition(|case| case.verdict == Verdict::Pass);
        let marks = sheet.marks.iter().map(|(name, mark)| NamedMark {
            name,
            score: mark.score,
            max_score: mark.max_score,
            reason: mark.reason.as_deref(),
        });
        let mistakes = sheet.mistakes.iter().map(|mistake| Mistake {
            title: mistake.title,
            message: &mistake.message,
        });
        Details {
            suite,
            row,
            reason: sheet.total.reason.as_deref(),
            marks: marks.collect(),
            mistakes: mistakes.collect(),
            case_count: shown.len(),
            passed: passed.len(),
            hidden_cases: sheet.cases.len() - shown.len(),
            failures: distinct(&failed),
            notes: &sheet.notes,
        }
    }
}

fn distinct<'a>(failed: &[&'a CaseResult]) -> Vec<Failure<'a>> {
    let mut failures: Vec<Failure> = Vec::new();
    for case in failed {
        match failures
            .iter_mut()
            .find(|earlier| earlier.message == case.message)
        {
            Some(earlier) => earlier.alike += 1,
            None => failures.push(Failure {
                name: &case.name,
                verdict: case.verdict.name(),
                hidden: case.hidden,
                message: &case.message,
                repeat: case.repeat.clone(),
                alike: 0,
            }),
        }
    }
    failures
}
