//! A page's steps and known mistakes, as a marksheet has them.

use indexmap::IndexMap;

use crate::grade::report::marksheet::{CaseResult, Mark, Mistake, StepResult, StepStatus, Verdict};
use crate::transcript::Case;

const HIDDEN_REASON: &str = "A hidden case fails.";
const HIDDEN_ADVICE: &str = "Every case of this step that you can see passes. Read the step again, \
    and try your own examples of what it asks for.";

/// A case, its result, and the known mistake that its run matched.
pub(super) struct Marked<'suite> {
    pub case: &'suite Case,
    pub result: &'suite CaseResult,
    pub mistake: Option<&'suite str>,
}

/// The steps in the order of their first cases. `total` adds up the marks of some cases.
pub(super) fn steps(cases: &[Marked], total: impl Fn(Vec<CaseResult>) -> Mark) -> Vec<StepResult> {
    let mut steps: IndexMap<&str, Vec<&Marked>> = IndexMap::new();
    for marked in cases {
        if let Some(step) = &marked.case.settings.step {
            steps.entry(step).or_default().push(marked);
        }
    }
    let result = |(id, cases): (&str, Vec<&Marked>)| {
        let worst = cases.iter().map(|marked| marked.result.verdict).min();
        let status = match worst {
            None | Some(Verdict::Pass) => StepStatus::Done,
            Some(Verdict::NeedsReview) => StepStatus::NeedsReview,
            Some(_) => StepStatus::Wrong,
        };
        let mut mark = total(cases.iter().map(|marked| marked.result.clone()).collect());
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
fn explanation(cases: &[&Marked]) -> (Option<String>, String) {
    let failed = (cases.iter()).filter(|marked| marked.result.verdict < Verdict::NeedsReview);
    let mut visible = failed.clone().filter(|marked| !marked.result.hidden);
    if let Some(mistake) = visible.clone().find_map(|marked| marked.mistake) {
        (
            Some(format!("{}.", mistake.trim_end_matches('.'))),
            String::new(),
        )
    } else if let Some(Marked { result, .. }) = visible.next() {
        (Some(headline(&result.message)), result.message.clone())
    } else if failed.count() > 0 {
        (Some(HIDDEN_REASON.to_owned()), HIDDEN_ADVICE.to_owned())
    } else {
        (None, String::new())
    }
}

/// A message's first line, without the promise of output that the next lines keep.
fn headline(message: &str) -> String {
    let first = message.lines().next().unwrap_or_default();
    first.trim_end_matches(" Its output ended:").to_owned()
}

/// Each mistake once, shown by its first case that is not hidden, if it has one.
pub(super) fn mistakes(cases: &[Marked]) -> Vec<Mistake> {
    let mut found: IndexMap<&str, &Marked> = IndexMap::new();
    for marked in cases {
        if let Some(title) = marked.mistake {
            let known = found.entry(title).or_insert(marked);
            if known.result.hidden && !marked.result.hidden {
                *known = marked;
            }
        }
    }
    let mistake = |(title, Marked { case, result, .. }): (&str, &Marked)| {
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

/// `16 is charged as a child` as `16-is-charged-as-a-child`. Signs stay, so `<` is not `<=`.
fn id(title: &str) -> String {
    let is_break =
        |character: char| !character.is_alphanumeric() && !"<>=+*/%!".contains(character);
    let title = title.to_lowercase();
    Vec::from_iter(title.split(is_break).filter(|word| !word.is_empty())).join("-")
}
