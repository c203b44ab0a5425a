//! JUnit XML, which continuous integration services display.

use super::marksheet::{CaseResult, Marksheet, Verdict};
use super::phrases::{explanation, mistake_heading, summary};
use crate::text::printable;

/// The whole XML document, with one `testcase` for each case. `suite` is the suite's name.
pub(super) fn render(suite: &str, sheet: &Marksheet) -> String {
    let cases = &sheet.cases;
    let count = |tag| {
        cases
            .iter()
            .filter(|case| problem_tag(case) == Some(tag))
            .count()
    };
    let suite = escaped(suite);
    let totals = format!(
        r#"name="{suite}" tests="{}" failures="{}" errors="{}""#,
        cases.len(),
        count("failure"),
        count("error"),
    );
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!("<testsuites {totals}>"),
        format!("  <testsuite {totals}>"),
    ];
    for case in cases {
        let start = format!(
            r#"    <testcase classname="{suite}" name="{}""#,
            escaped(&case.name)
        );
        let Some(tag) = problem_tag(case) else {
            lines.push(start + "/>");
            continue;
        };
        let verdict = case.verdict.to_string();
        let headline = escaped(case.message.lines().next().unwrap_or(&verdict));
        let details = escaped(&explanation(case));
        lines.push(start + ">");
        lines.push(format!(
            r#"      <{tag} type="{verdict}" message="{headline}">{details}</{tag}>"#
        ));
        lines.push("    </testcase>".to_owned());
    }
    let mistakes = sheet.mistakes.iter().flatten();
    let mistakes =
        mistakes.map(|mistake| format!("{}\n{}", mistake_heading(mistake), mistake.message));
    let summary: Vec<String> = mistakes.chain(summary(sheet)).collect();
    lines.push(format!(
        "    <system-out>{}</system-out>",
        escaped(&summary.join("\n"))
    ));
    lines.push("  </testsuite>\n</testsuites>\n".to_owned());
    lines.join("\n")
}

/// The tag that goes inside a `testcase`, of which a pass has none. In JUnit's terms, a case that
/// could not be judged is an error rather than a failure.
fn problem_tag(case: &CaseResult) -> Option<&'static str> {
    match case.verdict {
        Verdict::Pass => None,
        Verdict::NeedsReview => Some("error"),
        _ => Some("failure"),
    }
}

/// Text that is safe in XML, which forbids control characters, U+FFFE and U+FFFF.
fn escaped(text: &str) -> String {
    (printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
