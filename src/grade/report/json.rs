//! The report for scripts. It holds everything, hidden cases included.

use serde_json::{Map, Value, json};

use super::{Report, number};
use crate::grade::report::marksheet::{CaseResult, Mark, Mistake, Verdict};

pub(super) fn render(report: &Report) -> Value {
    let sheet = report.sheet;
    let mut object = mark(&sheet.total);
    object["cases"] = sheet.cases.iter().map(case).collect();
    object["notes"] = json!(sheet.notes);
    if !sheet.marks.is_empty() {
        let marks = sheet
            .marks
            .iter()
            .map(|(name, value)| (name.to_string(), mark(value)));
        object["marks"] = marks.collect::<Map<_, _>>().into();
        object["mistakes"] = sheet.mistakes.iter().map(mistake).collect();
    }
    object
}

fn mark(mark: &Mark) -> Value {
    let mut object = json!({"score": mark.score.map(number), "max_score": number(mark.max_score)});
    if let Some(reason) = &mark.reason {
        object["reason"] = json!(reason);
    }
    object
}

fn case(case: &CaseResult) -> Value {
    let mut object = json!({
        "name": case.name,
        "verdict": case.verdict.name(),
        "message": case.message,
        "score": (case.verdict != Verdict::NeedsReview).then(|| number(case.score)),
        "max_score": number(case.max_score),
        "hidden": case.hidden,
    });
    if case.verdict != Verdict::Pass {
        object["repeat"] = json!(case.repeat);
    }
    object
}

fn mistake(mistake: &Mistake) -> Value {
    json!({
        "id": mistake.id,
        "title": mistake.title,
        "message": mistake.message,
        "answers": mistake.answers,
    })
}
