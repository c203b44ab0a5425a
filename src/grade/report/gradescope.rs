//! Gradescope's `results.json`. Gradescope takes output for HTML unless it is told otherwise, so
//! every piece of output here is labelled as plain text.

use serde_json::{Value, json};

use super::marksheet::{CaseResult, Mark, Marksheet, Verdict, number};
use super::phrases::{mark_line, mistake_heading, remarks, score_text};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "With --format gradescope")]
pub(crate) struct GradescopeOptions {
    /// Give a result with no mark a score of 0 for now, since Gradescope needs a score
    #[arg(long)]
    zero_until_marked: bool,
    /// When students see hidden cases, and so their total
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    hidden_visibility: Visibility,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, serde::Serialize)]
#[value(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
enum Visibility {
    /// Never
    #[default]
    Hidden,
    /// Once the grades are published
    AfterPublished,
}

/// The results, in which each mark, each mistake and each case is one of Gradescope's tests.
pub(super) fn render(whole: &Marksheet, options: GradescopeOptions) -> Value {
    let mut sheet = whole.for_student();
    // A step's mark would tell how its hidden cases went.
    if sheet.cases.iter().any(|case| case.hidden) {
        sheet.steps.clear();
    }
    // With no total, Gradescope would add up the tests' scores and so guess a mark. In that event
    // no test is given a score.
    let scored = sheet.total.score.is_some();
    let marks = sheet
        .marks
        .iter()
        .map(|(name, value)| mark_test(name, value, scored));
    let mistakes = (sheet.mistakes.iter().flatten())
        .map(|mistake| test(&mistake_heading(mistake), false, &mistake.message));
    // Where there are separate marks, they hold the points.
    let cases_scored = scored && sheet.marks.is_empty();
    // Gradescope keeps a hidden test from students itself, and shows it whole to the instructor.
    let cases = whole
        .cases
        .iter()
        .map(|result| case_test(result, cases_scored, options));

    // The total is left out of the text, since it would tell how the hidden cases went.
    let mut output = remarks(&sheet);
    if !scored {
        let notice = match options.zero_until_marked {
            true => "This 0 is not your mark: a person will mark this submission.",
            false => "This submission has no mark yet: a person will mark it.",
        };
        output.insert(0, notice.to_owned());
    }
    if sheet.total.score_range.is_some() && sheet.cases.iter().all(|case| !case.hidden) {
        output.push(format!("Score: {}", score_text(&sheet.total)));
    }
    output.extend(sheet.total.reason.clone());
    let mut results = json!({
        "output": output.join("\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": marks.chain(mistakes).chain(cases).collect::<Value>(),
    });
    if let Some(score) = sheet
        .total
        .score
        .or(options.zero_until_marked.then_some(0.0))
    {
        results["score"] = number(score);
    }
    results
}

/// One of Gradescope's tests, visible to the student and with no score.
fn test(name: &str, passed: bool, output: &str) -> Value {
    json!({
        "name": name,
        "name_format": "text",
        "status": if passed { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    })
}

fn with_score(mut test: Value, score: Option<f64>, max_score: f64) -> Value {
    if let Some(score) = score {
        test["score"] = number(score);
        test["max_score"] = number(max_score);
    }
    test
}

/// The test for a mark such as `rules`. It has points only if `scored`.
fn mark_test(name: &str, mark: &Mark, scored: bool) -> Value {
    let full = mark.score.is_some_and(|score| score >= mark.max_score);
    let test = test(name, full, &mark_line(name, mark));
    with_score(test, mark.score.filter(|_| scored), mark.max_score)
}

/// The test for a case. It has points only if `scored`.
fn case_test(case: &CaseResult, scored: bool, options: GradescopeOptions) -> Value {
    let output = format!("{}\n{}", case.verdict, case.message);
    let mut test = test(&case.name, case.verdict == Verdict::Pass, output.trim_end());
    if case.hidden {
        test["visibility"] = json!(options.hidden_visibility);
    }
    with_score(test, case.score.filter(|_| scored), case.max_score)
}
