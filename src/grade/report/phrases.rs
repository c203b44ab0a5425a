//! The lines of text that the text, progress, JUnit and Gradescope reports have in common.

use super::marksheet::{CaseResult, Mark, Marksheet, Mistake, StepResult, StepStatus, rounded};

/// What stands in place of the marks when a check has stopped at its first failure.
pub(super) const NO_MARK: &str = "For a mark, run this without --watch.";

/// A failed case's message, with the command that repeats it.
pub(super) fn explanation(case: &CaseResult) -> String {
    match case.message.is_empty() {
        true => String::new(),
        false => format!("{}\nTo repeat: {}", case.message, case.repeat),
    }
}

/// The steps, the notes, the rules about the code, the separate marks and the total, line by line.
pub(super) fn summary(sheet: &Marksheet) -> Vec<String> {
    let mut lines = remarks(sheet);
    lines.extend(sheet.marks.iter().map(|(name, mark)| mark_line(name, mark)));
    lines.push(mark_line("Score", &sheet.total));
    lines
}

/// The summary without its marks.
pub(super) fn remarks(sheet: &Marksheet) -> Vec<String> {
    let mut lines = Vec::from_iter((!sheet.steps.is_empty()).then(|| steps_done(sheet) + ":"));
    lines.extend(sheet.steps.iter().map(step_line));
    lines.extend_from_slice(&sheet.notes);
    lines.extend(restrictions_line(sheet));
    lines
}

/// Such as `2 of 5 steps done`.
pub(super) fn steps_done(sheet: &Marksheet) -> String {
    let steps = &sheet.steps;
    let done = steps.iter().filter(|step| step.status == StepStatus::Done);
    let noun = if steps.len() == 1 { "step" } else { "steps" };
    format!("{} of {} {noun} done", done.count(), steps.len())
}

/// A step's status, and then its [`mark_line`].
fn step_line(step: &StepResult) -> String {
    let status = match step.status {
        StepStatus::Done => "done",
        StepStatus::Wrong => "wrong",
        StepStatus::NotReached => "not-reached",
        StepStatus::NeedsReview => "needs-review",
    };
    format!("  {status:<12}  {}", mark_line(&step.id, &step.mark))
}

/// Such as `Code: No call to exit: met`. `None` if the assignment has no rules about the code.
pub(super) fn restrictions_line(sheet: &Marksheet) -> Option<String> {
    let rules: Vec<String> = sheet.restrictions.iter().map(ToString::to_string).collect();
    (!rules.is_empty()).then(|| format!("Code: {}", rules.join("; ")))
}

/// Such as `7 / 10` or `needs-review (from 4 to 7 out of 10)`. A range is left out if it rules out
/// no score.
pub(super) fn score_text(mark: &Mark) -> String {
    let most = rounded(mark.max_score);
    match (mark.score, mark.score_range.map(|ends| ends.map(rounded))) {
        (Some(score), _) => format!("{} / {most}", rounded(score)),
        (None, Some([low, high])) if high - low < most => {
            format!("needs-review (from {low} to {high} out of {most})")
        }
        (None, _) => format!("needs-review (no mark out of {most})"),
    }
}

/// Such as `wording: 18 / 20: 1 line differs`.
pub(super) fn mark_line(name: &str, mark: &Mark) -> String {
    let score = score_text(mark);
    match &mark.reason {
        Some(reason) => format!("{name}: {score}: {reason}"),
        None => format!("{name}: {score}"),
    }
}

pub(super) fn mistake_heading(mistake: &Mistake) -> String {
    format!("Mistake: {}", mistake.title)
}
