//! The steps and the known mistakes in a marksheet, worked out from the results of a page's cases.

use indexmap::IndexMap;

use super::scoring;
use crate::grade::report::marksheet::{CaseResult, Mistake, StepResult, StepStatus, Verdict};
use crate::transcript::Case;

const HIDDEN_REASON: &str = "A hidden case fails.";
const HIDDEN_ADVICE: &str = "Every case of this step that you can see passes. Read the step again, \
    and try your own examples of what it asks for.";

/// A case, its result, and the known mistake that its run matched.
pub(super) struct JudgedCase<'suite> {
    pub case: &'suite Case,
    pub result: &'suite CaseResult,
    pub mistake: Option<&'suite str>,
}

/// How each step went, in the order of their first cases. A step is as good as its worst case.
pub(super) fn steps(cases: &[JudgedCase]) -> Vec<StepResult> {
    let mut steps: IndexMap<&str, Vec<&JudgedCase>> = IndexMap::new();
    for judged in cases {
        if let Some(step) = &judged.case.settings.step {
            steps.entry(step).or_default().push(judged);
        }
    }
    let result = |(id, cases): (&str, Vec<&JudgedCase>)| {
        let worst = cases.iter().map(|judged| judged.result.verdict).min();
        let status = match worst {
            None | Some(Verdict::Pass) => StepStatus::Done,
            Some(Verdict::NeedsReview) => StepStatus::NeedsReview,
            Some(_) => StepStatus::Wrong,
        };
        let mut mark = scoring::total(cases.iter().map(|judged| judged.result));
        let (reason, message) = explanation(&cases);
        mark.reason = reason.or(mark.reason).filter(|reason| !reason.is_empty());
        StepResult {
            id: id.to_owned(),
            status,
            mark,
            message,
            // The heading may be the name of a hidden case.
            lesson: (cases[0].case.step_heading.clone()).filter(|_| !cases[0].result.hidden),
        }
    };
    steps.into_iter().map(result).collect()
}

/// What is wrong in a step, in one line and in full. Students see both, so no hidden case is quoted.
fn explanation(cases: &[&JudgedCase]) -> (Option<String>, String) {
    let failed = (cases.iter()).filter(|judged| judged.result.verdict.is_failure());
    let mut visible = failed.clone().filter(|judged| !judged.result.hidden);
    if let Some(mistake) = visible.clone().find_map(|judged| judged.mistake) {
        (
            Some(format!("{}.", mistake.trim_end_matches('.'))),
            String::new(),
        )
    } else if let Some(JudgedCase { result, .. }) = visible.next() {
        (Some(headline(&result.message)), result.message.clone())
    } else if failed.count() > 0 {
        (Some(HIDDEN_REASON.to_owned()), HIDDEN_ADVICE.to_owned())
    } else {
        (None, String::new())
    }
}

/// A message's first line. Its closing `Its output ended:` is cut, since that output is not shown.
fn headline(message: &str) -> String {
    let first = message.lines().next().unwrap_or_default();
    first.trim_end_matches(" Its output ended:").to_owned()
}

/// The known mistakes that the runs matched, each once. One is shown by its first visible case, if
/// it has any.
pub(super) fn mistakes(cases: &[JudgedCase]) -> Vec<Mistake> {
    let mut found: IndexMap<&str, &JudgedCase> = IndexMap::new();
    for judged in cases {
        if let Some(title) = judged.mistake {
            let known = found.entry(title).or_insert(judged);
            if known.result.hidden && !judged.result.hidden {
                *known = judged;
            }
        }
    }
    let mistake = |(title, JudgedCase { case, result, .. }): (&str, &JudgedCase)| {
        let mut replay_flags = vec!["--case".to_owned(), case.name.clone()];
        replay_flags.extend(result.hidden.then(|| "--show-hidden".to_owned()));
        Mistake {
            id: id(title),
            step: case.settings.step.clone(),
            title: title.trim_end_matches('.').to_owned(),
            message: format!("{}\n", result.message),
            answers: case.answers().map(str::to_owned).collect(),
            hidden: result.hidden,
            replay_flags,
        }
    };
    found.into_iter().map(mistake).collect()
}

/// A mistake's id, from its title: `16 is charged as a child` gives `16-is-charged-as-a-child`.
/// Signs stay, so `<` is not `<=`.
fn id(title: &str) -> String {
    let is_break =
        |character: char| !character.is_alphanumeric() && !"<>=+*/%!".contains(character);
    let title = title.to_lowercase();
    Vec::from_iter(title.split(is_break).filter(|word| !word.is_empty())).join("-")
}
