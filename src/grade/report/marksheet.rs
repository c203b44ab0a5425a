//! The result of checking one program. Every report is drawn from this, and the JSON report is
//! this, so its fields' names are promised.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::grade::run::NEVER_CONFINED_NOTE;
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
        // Confinement that is as usual for the system is only the instructor's concern.
        (sheet.notes).retain(|note| !note.starts_with("Confined") && note != NEVER_CONFINED_NOTE);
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
        self.cases.iter().filter(|case| case.verdict.is_failure())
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

/// Points to two decimal places, which is how a scaled mark is given.
pub(crate) fn hundredths(points: f64) -> f64 {
    rounded((points * 100.0).round() / 100.0)
}

/// Points as a JSON number. A whole number is written without a fraction: `2`, not `2.0`.
pub(super) fn number(points: f64) -> serde_json::Value {
    let points = rounded(points);
    match points.fract() == 0.0 {
        true => (points as i64).into(),
        false => points.into(),
    }
}

fn serialize_points<S: Serializer>(
    points: &(impl Copy + Into<Option<f64>>),
    to: S,
) -> Result<S::Ok, S::Error> {
    (*points).into().map(number).serialize(to)
}

fn serialize_range<S: Serializer>(range: &Option<[f64; 2]>, to: S) -> Result<S::Ok, S::Error> {
    range.map(|ends| ends.map(number)).serialize(to)
}

/// A score out of a maximum, or the range that it lies in if a person must decide it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    /// `None` where a number would be a guess, or the machine is at fault.
    #[serde(serialize_with = "serialize_points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "serialize_points")]
    pub max_score: f64,
    /// Where there is no score, the lowest and the highest that a person could give.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        serialize_with = "serialize_range"
    )]
    pub score_range: Option<[f64; 2]>,
    /// Why there is no score, or why points were lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Mark {
    /// A mark that the grader is sure of.
    pub(crate) fn known(score: f64, max_score: f64) -> Mark {
        Mark {
            score: Some(score),
            max_score,
            ..Mark::default()
        }
    }

    /// A mark that a person must decide, between the lowest and the highest score in `range`.
    pub(crate) fn undecided(range: [f64; 2], max_score: f64) -> Mark {
        Mark {
            score_range: Some(range),
            max_score,
            ..Mark::default()
        }
    }

    pub(crate) fn with_reason(self, reason: Option<String>) -> Mark {
        Mark { reason, ..self }
    }

    /// The lowest and the highest score that it can end up with. A known score is both.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        match self.score {
            Some(score) => [score, score],
            None => self.score_range.unwrap_or([0.0, self.max_score]),
        }
    }

    /// Changes the score, or both ends of its range. The maximum stays as it is.
    pub(crate) fn change_score(&mut self, change: impl Fn(f64) -> f64) {
        self.score = self.score.map(&change);
        self.score_range = self.score_range.map(|ends| ends.map(&change));
    }

    /// Adds up marks: `2 / 2` and `0 to 3 / 3` make `2 to 5 / 5`. If any part is undecided then so
    /// is the sum, which takes the reason of the first such part.
    pub(crate) fn sum<'a>(parts: impl IntoIterator<Item = &'a Mark>) -> Mark {
        let parts = Vec::from_iter(parts);
        let total = |points: fn(&Mark) -> f64| rounded(parts.iter().copied().map(points).sum());
        let lowest = total(|part| part.bounds()[0]);
        let highest = total(|part| part.bounds()[1]);
        let max_score = total(|part| part.max_score);
        match parts.iter().find(|part| part.score.is_none()) {
            Some(part) => {
                Mark::undecided([lowest, highest], max_score).with_reason(part.reason.clone())
            }
            None => Mark::known(lowest, max_score),
        }
    }
}

/// How one case went, and the points that it earned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// What went wrong, as plain text for the student. It is empty for a pass.
    pub message: String,
    /// The command that runs the case again, which the grader fills in unless it passed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub repeat: String,
    /// `None` if the case needs review.
    #[serde(serialize_with = "serialize_points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "serialize_points")]
    pub max_score: f64,
    /// Students must see neither the name nor the message of a hidden case.
    pub hidden: bool,
}

/// How far one step of the assignment is done, and the points that it earned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StepResult {
    pub id: String,
    pub status: StepStatus,
    /// The mark's reason says in one line what keeps the step from being done.
    #[serde(flatten)]
    pub mark: Mark,
    /// What is wrong with the step in full, unless one of the marksheet's mistakes explains it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The heading of the lesson's section on this step.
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

/// How a case went. The most serious come first, so `a.min(b)` is the one to report where both fit.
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
    /// Whether the case was judged, and did not pass.
    pub(crate) fn is_failure(self) -> bool {
        self < Self::NeedsReview
    }

    /// Whether the program was stopped for using too much time, memory or output.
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
    fn a_sum_is_undecided_if_any_part_is() {
        let (known, why) = (Mark::known(0.1, 2.0), Some("why".to_owned()));
        let undecided = Mark::undecided([0.2, 3.0], 3.0).with_reason(why.clone());
        assert_eq!(Mark::sum([&known, &known]), Mark::known(0.2, 4.0));
        let expected = Mark::undecided([0.3, 3.1], 5.0).with_reason(why);
        assert_eq!(Mark::sum([&known, &undecided]), expected);
    }

    #[test]
    fn a_report_reads_back_whole_and_in_order() {
        for report in REPORTS {
            let sheet: Marksheet = serde_json::from_str(report).unwrap();
            let compact: String = report.split_whitespace().collect();
            assert_eq!(serde_json::to_string(&sheet).unwrap(), compact);
        }
    }
}
