//! Judging one run on its results alone, and listing the slips in its wording.
//!
//! A line's *shape* is its text with the results masked. `Total: 3` and `Total: 8` have one shape,
//! and so count as one line of wording.

use std::collections::{HashMap, HashSet};

use super::matching::first_wrong_result;
use super::vocabulary::{ClassifiedPhrase, OutputSide, Vocabulary};
use crate::grade::compare::difference::Difference;
use crate::grade::compare::pairing::differences;
use crate::grade::compare::pattern::{Leeway, is_any_lines, is_optional};
use crate::grade::compare::phrases::{PhraseKind, TurnPosition};
use crate::grade::compare::screen::Line;
use crate::grade::pages::judge::{CaseComparison, TurnLines, expected_lines, typed_words};
use crate::grade::report::marksheet::Verdict;

/// How one run did, with its results apart from its wording.
#[derive(Default)]
pub(in crate::grade::pages) struct WordingReport {
    /// The verdict and its message, if the case fails even when its wording is forgiven.
    pub failure: Option<(Verdict, String)>,
    /// The shapes of the case's lines of pure wording, whether or not the program got that far.
    pub(super) expected_shapes: HashSet<String>,
    /// The shapes of the lines that the program printed just as expected.
    pub(super) right_shapes: HashSet<String>,
    pub(super) slips: Vec<WordingSlip>,
}

/// A line that is missing, extra or worded differently.
pub(super) struct WordingSlip {
    pub shape: String,
    /// The expected line, or the program's if it is extra.
    pub line: Line,
    /// The difference, as the student is shown it.
    pub message: String,
}

impl WordingReport {
    /// Whether the case passes if wording is ignored. A suite with one case cannot tell fixed text
    /// from results, so in such a suite only the differences in prompts are ignored.
    pub(in crate::grade::pages) fn differs_only_in_wording(&self, has_many_cases: bool) -> bool {
        let is_in_prompt = |slip: &WordingSlip| matches!(slip.line, Line::Prompt(_));
        self.failure.is_none() && (has_many_cases || self.slips.iter().all(is_in_prompt))
    }
}

/// Judges a run's results and its wording apart, turn by turn.
pub(in crate::grade::pages) fn judge_results_and_wording(
    run: &CaseComparison,
    vocabulary: &Vocabulary,
) -> WordingReport {
    let (typed, leeway) = (typed_words(run.case), run.leeway);
    let shaped = |lines: &[Line], position, side| {
        let phrases = vocabulary.classify(lines, position, &typed, side);
        ShapedTurn::new(lines, phrases, position)
    };
    let mut report = WordingReport::default();
    for (lines, position) in expected_lines(run.case, usize::MAX) {
        let shapes = shaped(&lines, position, OutputSide::Expected).shapes;
        let wording = shapes.into_values().filter(|line| !line.has_result);
        (report.expected_shapes).extend(wording.map(|line| line.shape));
    }
    let bad_ending = run.bad_ending_of_results();
    let mut first_wrong = None;
    for index in 0..run.turns.len() {
        let lines = run.lines_of(index);
        let is_answered = run.should_wait(index);
        let position = TurnPosition { index, is_answered };
        let expected = shaped(&lines.expected, position, OutputSide::Expected);
        let mut right: HashSet<&Line> = expected.shapes.keys().collect();
        if let Some(difference) = lines.difference(leeway) {
            let actual = shaped(&lines.actual, position, OutputSide::Actual);
            // If only a title and a prompt are expected, every difference is wording.
            let is_title =
                position.is_introduction() && !expected.shapes.values().any(|line| line.has_result);
            let wrong =
                first_wrong_result(&lines, &expected.phrases, &actual.phrases, leeway.tolerance);
            let wrong = wrong.filter(|_| !is_title);

            let differing = differences(&expected.lines, &actual.lines, leeway);
            for line in differing.iter().flat_map(|found| &found.expected) {
                right.remove(line);
            }
            let mut slips = Vec::from_iter(differing.iter().filter_map(|found| {
                let shape = wording_slip_shape(found, &lines, &expected, &actual, wrong.is_some())?;
                Some(WordingSlip::new(shape, found, leeway))
            }));
            // Every line is there, so their order or the empty lines between them must differ.
            if slips.is_empty() && wrong.is_none() {
                slips.push(WordingSlip::new(
                    "the layout".to_owned(),
                    &difference,
                    leeway,
                ));
            }
            // An error message, or output that is cut short, is not the student's wording.
            if bad_ending.is_none() || index + 1 < run.turns.len() {
                report.slips.extend(slips);
            }
            first_wrong = first_wrong.or(wrong.map(|difference| (index, difference)));
        }
        let shape = |line| expected.shapes[line].shape.clone();
        report.right_shapes.extend(right.into_iter().map(shape));
    }
    report.failure = run.failure_of_results(bad_ending, first_wrong);
    report
}

impl WordingSlip {
    fn new(shape: String, difference: &Difference, leeway: Leeway) -> Self {
        WordingSlip {
            shape,
            line: difference.line().clone(),
            message: difference.show(leeway),
        }
    }
}

/// If a difference counts as a slip in wording, the shape that groups it with its repeats. `None`
/// if it should cost nothing for wording.
fn wording_slip_shape(
    difference: &Difference,
    lines: &TurnLines,
    expected: &ShapedTurn,
    actual: &ShapedTurn,
    has_wrong_result: bool,
) -> Option<String> {
    let line = difference.line();
    if difference.expected.is_some() {
        let LineShape { shape, has_result } = &expected.shapes[line];
        let is_about_result = *has_result && (has_wrong_result || difference.actual.is_none());
        return (!is_about_result).then(|| shape.clone());
    }
    // Beside a wrong result or `<ANY LINES>`, there is no telling which lines are merely extra.
    let may_belong = has_wrong_result || lines.expected.iter().any(is_any_lines);
    let announces_pause = lines.paused && lines.actual.last() == Some(line);
    (!may_belong && !announces_pause).then(|| format!("extra {}", actual.shapes[line].shape))
}

/// One side of a turn, as phrases and as the lines that the wording mark counts.
struct ShapedTurn {
    phrases: Vec<ClassifiedPhrase>,
    /// In order, without the lines that are only wildcards.
    lines: Vec<Line>,
    shapes: HashMap<Line, LineShape>,
}

struct LineShape {
    shape: String,
    has_result: bool,
}

impl ShapedTurn {
    /// Groups a turn's phrases into lines, and records the shape of each.
    ///
    /// With piped input no answer ends a prompt's line, so the prompt is made a line of its own.
    fn new(printed: &[Line], phrases: Vec<ClassifiedPhrase>, position: TurnPosition) -> Self {
        let share_a_line = |one: &ClassifiedPhrase, next: &ClassifiedPhrase| {
            let is_prompt = one.phrase.kind == PhraseKind::Label && !next.phrase.kind.is_wordless();
            one.phrase.line == next.phrase.line && !(position.is_whole_run() && is_prompt)
        };
        let (mut lines, mut shapes) = (Vec::new(), HashMap::new());
        for parts in phrases.chunk_by(share_a_line) {
            let text: String = parts.iter().map(|part| &*part.phrase.text).collect();
            let line = match &printed[parts[0].phrase.line] {
                whole if whole.text().trim_end() == text => whole.clone(),
                _ => Line::Text(text.trim().to_owned()),
            };
            if !is_optional(&line) {
                let shape = Vec::from_iter(parts.iter().map(|part| &*part.shape)).join("\n");
                let has_result = parts.iter().any(ClassifiedPhrase::has_result);
                shapes.insert(line.clone(), LineShape { shape, has_result });
                lines.push(line);
            }
        }
        ShapedTurn {
            phrases,
            lines,
            shapes,
        }
    }
}
