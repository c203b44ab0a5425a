//! Why a student lost marks, in a form that others with the same fault share, so that the class
//! report can count the commonest mistakes.

use crate::grade::report::marksheet::{CaseResult, Marksheet, StepStatus, Verdict};

/// One reason for lost marks.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(super) struct LossCause {
    pub step: Option<String>,
    /// A mistake's title, a way of failing, or the line that was expected.
    pub title: String,
    /// What was printed in place of that line.
    pub actual: Option<String>,
}

/// A student's causes: the mistakes that the suite named, or else the first failed case, and then
/// any wrong step that none of those is in.
pub(super) fn of(sheet: &Marksheet) -> Vec<LossCause> {
    let mut causes = Vec::from_iter(sheet.mistakes.iter().flatten().map(|mistake| LossCause {
        step: mistake.step.clone(),
        title: mistake.title.clone(),
        actual: None,
    }));
    if causes.is_empty() {
        causes.extend(sheet.failures().next().map(first_difference));
    }
    // A step can go wrong with no mistake to name, as when nothing is drawn.
    for step in &sheet.steps {
        let is_named = |cause: &LossCause| cause.step.as_ref() == Some(&step.id);
        if let (StepStatus::Wrong, Some(reason)) = (step.status, &step.mark.reason)
            && !causes.iter().any(is_named)
        {
            let title = reason.trim_end_matches('.');
            // A page's step quotes its first failed case, which must not be counted twice.
            causes.retain(|cause| cause.step.is_some() || cause.title != title);
            causes.push(LossCause {
                step: Some(step.id.clone()),
                title: title.to_owned(),
                actual: None,
            });
        }
    }
    causes.sort();
    causes.dedup();
    causes
}

/// A failed case's cause, read back from its message: the `expected:` and `actual:` lines, or else
/// the first sentence.
fn first_difference(case: &CaseResult) -> LossCause {
    let lines: Vec<&str> = case.message.lines().collect();
    let differing = lines.windows(2).find_map(|pair| {
        (pair[0].strip_prefix("expected: ")).zip(pair[1].strip_prefix("  actual: "))
    });
    let headline = lines.first().and_then(|line| line.split(". ").next());
    let (title, actual) = match (differing, headline) {
        (Some((expected, actual)), _) if case.verdict >= Verdict::NoPrompt => {
            (expected.to_owned(), Some(actual.to_owned()))
        }
        (_, Some(headline)) => (headline.trim_end_matches('.').to_owned(), None),
        (_, None) => (case.verdict.to_string(), None),
    };
    let step = None;
    LossCause {
        step,
        title,
        actual,
    }
}

#[test]
fn a_case_and_its_step_are_one_cause() {
    let why = "price(30) raises TypeError.";
    let sheet = serde_json::json!({"score": 0, "max_score": 1, "notes": [],
        "steps": [{"id": "price", "status": "wrong", "score": 0, "max_score": 1, "reason": why}],
        "cases": [{"name": "One", "verdict": "crashed", "message": why, "score": 0,
            "max_score": 1, "hidden": false}]});
    let causes = of(&serde_json::from_value(sheet).unwrap());
    let steps = Vec::from_iter(causes.iter().map(|cause| cause.step.as_deref()));
    assert_eq!(steps, [Some("price")]);
}
