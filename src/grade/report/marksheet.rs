//! The result of checking one program. Every report is drawn from this, and the JSON report is
//! this, so its fields' names are promised.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::grade::submission::Language;

/// Everything that is known about one submission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Marksheet {
    #[serde(flatten)]
    pub total: Mark,
    /// How the run went, such as whether it was confined.
    pub notes: Vec<String>,
    /// A built-in suite's separate marks: `rules`, `wording` and perhaps `display`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub marks: IndexMap<String, Mark>,
    /// `None` if the suite knows no rules to get wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<Mistake>>,
    /// The steps of the assignment, in order, if the suite knows them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<StepResult>,
    /// The assignment's rules about the code. They cost no marks: a person decides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub restrictions: Vec<Restriction>,
    /// The language that it was run as, if the suite chose among several.
    #[serde(skip)]
    pub run_as: Option<Language>,
    /// Whether the check stopped at its first failure, so that its marks mean nothing.
    #[serde(skip)]
    pub is_partial: bool,
    pub cases: Vec<CaseResult>,
}

impl Marksheet {
    /// All that a student may see: of a hidden case, only its verdict and its points.
    pub(crate) fn for_student(&self) -> Marksheet {
        let mut sheet = self.clone();
        // That the program was confined, as usual, is only the instructor's concern.
        sheet.notes.retain(|note| !note.starts_with("Confined"));
        let hidden = sheet.cases.iter_mut().filter(|case| case.hidden);
        for (index, case) in hidden.enumerate() {
            case.name = format!("Hidden case {}", index + 1);
            case.message.clear();
            case.repeat.clear();
        }
        if let Some(mistakes) = &mut sheet.mistakes {
            mistakes.retain(|mistake| !mistake.hidden);
        }
        sheet
    }

    /// The cases that were judged and did not pass.
    pub(crate) fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        (self.cases.iter())
            .filter(|case| !matches!(case.verdict, Verdict::Pass | Verdict::NeedsReview))
    }

    /// Whether every case passed and no mark was lost or withheld.
    pub(crate) fn is_perfect(&self) -> bool {
        !self.is_partial
            && self.cases.iter().all(|case| case.verdict == Verdict::Pass)
            && self
                .total
                .score
                .is_some_and(|score| score >= self.total.max_score)
    }
}

/// Points without the noise of binary fractions, so that 0.1 and 0.2 make 0.3.
pub(crate) fn rounded(points: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (points * 1e6).round() / 1e6 + 0.0
}

/// A whole number of points is written without a fraction.
pub(super) fn number(points: f64) -> serde_json::Value {
    let points = rounded(points);
    match points.fract() == 0.0 {
        true => (points as i64).into(),
        false => points.into(),
    }
}

fn points<S: Serializer>(
    points: &(impl Copy + Into<Option<f64>>),
    to: S,
) -> Result<S::Ok, S::Error> {
    (*points).into().map(number).serialize(to)
}

fn range<S: Serializer>(range: &Option<[f64; 2]>, to: S) -> Result<S::Ok, S::Error> {
    range.map(|ends| ends.map(number)).serialize(to)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    /// `None` where a number would be a guess, or the machine is at fault.
    #[serde(serialize_with = "points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "points")]
    pub max_score: f64,
    /// Where there is no score, the lowest and the highest that a person could give.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        serialize_with = "range"
    )]
    pub score_range: Option<[f64; 2]>,
    /// Why there is no score, or why points were lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// What went wrong, as plain text for the student. Empty for a pass.
    pub message: String,
    /// The command that runs the case again, which the grader fills in unless it passed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub repeat: String,
    /// `None` if the case needs review.
    #[serde(serialize_with = "points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "points")]
    pub max_score: f64,
    /// Students must see neither the name nor the message of a hidden case.
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StepResult {
    pub id: String,
    pub status: StepStatus,
    /// Its reason says in one line what keeps the step from being done.
    #[serde(flatten)]
    pub mark: Mark,
    /// More about that, where no mistake of this step says it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The heading of the lesson's section on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StepStatus {
    Done,
    Wrong,
    NotReached,
    NeedsReview,
}

/// A rule about how the program is written, and whether it was kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Restriction {
    pub id: String,
    /// The rule in a few words.
    pub title: String,
    /// `None` where the source does not show it.
    pub met: Option<bool>,
    /// The line that decided it, if one did, and that line's file.
    pub line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

/// As people read it: `No call to exit: not met (game.py, line 12)`.
impl fmt::Display for Restriction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let state = match self.met {
            Some(true) => "met",
            Some(false) => "not met",
            None => "not known",
        };
        write!(formatter, "{}: {state}", self.title)?;
        match (&self.file, self.line) {
            (Some(file), Some(line)) if self.met != Some(true) => {
                write!(formatter, " ({file}, line {line})")
            }
            _ => Ok(()),
        }
    }
}

/// Where several verdicts fit, the least wins: `a.min(b)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    BuildFailed,
    Timeout,
    MemoryLimit,
    OutputLimit,
    Crashed,
    NoPrompt,
    ExtraInput,
    EndedEarly,
    WrongOutput,
    NeedsReview,
    Pass,
}

impl Verdict {
    pub(crate) fn is_a_limit(self) -> bool {
        matches!(self, Self::Timeout | Self::MemoryLimit | Self::OutputLimit)
    }
}

/// The name that every report uses, such as `wrong-output`.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A wrong rule, with the answers that show it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mistake {
    /// A name from the game's catalogue, or `unknown`.
    pub id: String,
    /// The step that it is in. A slip of wording has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<String>,
    /// The rule in one line, the same for every student who gets it wrong.
    pub title: String,
    /// The boards before, expected and actual, and a command that replays them.
    pub message: String,
    pub answers: Vec<String>,
    /// Whether only hidden cases show it, so that students must not see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// The flags with which `check` shows it again. The grader ends `message` with the command.
    #[serde(skip)]
    pub replay_flags: Vec<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each optional key is there in one, and missing from the other.
    const REPORTS: [&str; 2] = [
        r#"{"score":0.5,"max_score":2,"notes":[],"cases":[{"name":"A","verdict":"pass",
            "message":"","score":0.5,"max_score":0.5,"hidden":true}]}"#,
        r#"{"score":null,"max_score":9,"reason":"R","notes":["N"],"marks":{
            "wording":{"score":1,"max_score":1},"display":{"score":null,"max_score":8}},
            "mistakes":[{"id":"I","title":"T","message":"M","answers":["1"]}],
            "cases":[{"name":"B","verdict":"needs-review","message":"M","repeat":"C",
            "score":null,"max_score":8,"hidden":false}]}"#,
    ];

    #[test]
    fn a_report_reads_back_whole_and_in_order() {
        for report in REPORTS {
            let sheet: Marksheet = serde_json::from_str(report).unwrap();
            let compact: String = report.split_whitespace().collect();
            assert_eq!(serde_json::to_string(&sheet).unwrap(), compact);
        }
    }
}
