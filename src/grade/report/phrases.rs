//! The words that several formats share.

use super::marksheet::{CaseResult, Mark, Marksheet, Mistake, rounded};

/// A failed case's message, with the command that repeats it.
pub(super) fn explanation(case: &CaseResult) -> String {
    match case.message.is_empty() {
        true => String::new(),
        false => format!("{}\nTo repeat: {}", case.message, case.repeat),
    }
}

/// The notes, the separate marks and the total, one to a line.
pub(super) fn summary(sheet: &Marksheet) -> Vec<String> {
    let mut lines = sheet.notes.clone();
    lines.extend(sheet.marks.iter().map(|(name, mark)| mark_line(name, mark)));
    lines.push(mark_line("Score", &sheet.total));
    lines
}

pub(super) fn mark_line(name: &str, mark: &Mark) -> String {
    let most = rounded(mark.max_score);
    let score = match mark.score {
        Some(score) => format!("{} / {most}", rounded(score)),
        None => format!("needs-review (no mark out of {most})"),
    };
    match &mark.reason {
        Some(reason) => format!("{name}: {score}: {reason}"),
        None => format!("{name}: {score}"),
    }
}

pub(super) fn mistake_heading(mistake: &Mistake) -> String {
    format!("Mistake: {}", mistake.title)
}
