//! The report for people that lists every case.

use anstyle::{AnsiColor, Style};

use super::marksheet::{CaseResult, Marksheet, Verdict};
use super::phrases::{NO_MARK, explanation, mistake_heading, summary};
use crate::text::printable;

const BOLD: Style = Style::new().bold();

pub(super) fn render(sheet: &Marksheet) -> String {
    let cases = &sheet.cases;
    let mut lines = Vec::new();
    let mut explained: Option<&CaseResult> = None;
    for case in cases {
        let (style, verdict) = (style(case.verdict), case.verdict);
        lines.push(format!(
            "{style}{verdict:<12}{style:#}  {}",
            printable(&case.name)
        ));
        // A failed build, or a wrong first line, fails every case in the same way.
        if explained.is_some_and(|earlier| earlier.message == case.message) {
            lines.push(indented("The same as above."));
        } else if !case.message.is_empty() {
            lines.push(indented(&explanation(case)) + "\n");
            explained = Some(case);
        }
    }
    for mistake in sheet.mistakes.iter().flatten() {
        lines.push(format!("\n{BOLD}{}{BOLD:#}", mistake_heading(mistake)));
        lines.push(indented(&mistake.message));
    }
    if lines.last().is_some_and(|last| !last.ends_with('\n')) {
        lines.push(String::new());
    }
    if sheet.is_partial {
        return format!("{}\n{NO_MARK}\n", lines.join("\n"));
    }
    let passed = cases
        .iter()
        .filter(|case| case.verdict == Verdict::Pass)
        .count();
    let noun = if cases.len() == 1 { "case" } else { "cases" };
    lines.push(format!("{passed} of {} {noun} passed.", cases.len()));
    lines.extend(summary(sheet).iter().map(|line| printable(line)));
    lines.join("\n") + "\n"
}

fn style(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Pass => AnsiColor::Green,
        Verdict::NeedsReview => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    colour.on_default().bold()
}

fn indented(text: &str) -> String {
    let indent = |line| format!("    {line}").trim_end().to_owned();
    printable(text)
        .lines()
        .map(indent)
        .collect::<Vec<_>>()
        .join("\n")
}
