//! A case's verdict from its results, and the mark for wording, which charges each slip once.

use std::collections::{HashMap, HashSet};

use super::matching::mismatch;
use super::vocabulary::{Marked, Vocabulary};
use crate::grade::compare::difference::Difference;
use crate::grade::compare::pairing::differences;
use crate::grade::compare::pattern::{is_any_lines, is_optional};
use crate::grade::compare::phrases::{Form, When};
use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen::Line;
use crate::grade::pages::judge::{Trial, expected_lines, typed_words};
use crate::grade::report::marksheet::{Mark, Mistake, Verdict};
use crate::text::flag_words;
use crate::transcript::Case;

const MOST_SHOWN: usize = 10;

/// One run, with its results apart from its wording. Lines of one shape count as one line.
#[derive(Default)]
pub(in crate::grade::pages) struct Sifted {
    /// Why the case earns nothing, if it does not.
    pub failure: Option<(Verdict, String)>,
    /// The wording that the case has, whether or not the program got that far.
    due: HashSet<String>,
    right: HashSet<String>,
    /// For each slip: its shape, the line at fault, and the difference as it is shown.
    slips: Vec<(String, Line, String)>,
}

impl Sifted {
    /// Whether marking wording apart would pass the case. With one case, only prompts count.
    pub(in crate::grade::pages) fn differs_only_in_wording(&self, has_many_cases: bool) -> bool {
        let mut lines = self.slips.iter().map(|slip| &slip.1);
        self.failure.is_none() && (has_many_cases || lines.all(|l| matches!(l, Line::Prompt(_))))
    }
}

pub(in crate::grade::pages) fn sift(trial: &Trial, vocabulary: &Vocabulary) -> Sifted {
    let (mut sifted, typed, leeway) = (Sifted::default(), typed_words(trial.case), trial.leeway);
    for (lines, when) in expected_lines(trial.case, usize::MAX) {
        let (_, shapes) = rows(&lines, &vocabulary.read(&lines, when, &typed, true), when);
        (sifted.due).extend(shapes.into_values().filter(|row| !row.1).map(|row| row.0));
    }
    let (ending, mut first_wrong) = (trial.bad_ending_of_results(), None);
    for turn in 0..trial.turns.len() {
        let (sides, when) = (trial.sides(turn), (turn, trial.should_wait(turn)));
        let expected = vocabulary.read(&sides.expected, when, &typed, true);
        let (ours, shapes) = rows(&sides.expected, &expected, when);
        let mut right: HashSet<&Line> = shapes.keys().collect();
        if let Some(difference) = sides.difference(leeway) {
            let actual = vocabulary.read(&sides.actual, when, &typed, false);
            let (theirs, extras) = rows(&sides.actual, &actual, when);
            let is_title = when == (0, true) && !shapes.values().any(|row| row.1);
            let wrong = mismatch(&sides, [&expected, &actual], leeway.tolerance);
            let wrong = wrong.filter(|_| !is_title);
            // Beside a wrong result there is no telling which lines are merely extra.
            let is_open = wrong.is_some() || sides.expected.iter().any(is_any_lines);
            let mut slips = Vec::new();
            for slip in differences(&ours, &theirs, leeway) {
                if let Some(line) = &slip.expected {
                    right.remove(line);
                }
                let is_pause = sides.paused && sides.actual.last() == Some(slip.line());
                let shape = match slip.expected.as_ref().map(|line| &shapes[line]) {
                    Some((_, true)) if wrong.is_some() || slip.actual.is_none() => continue,
                    Some((shape, _)) => shape.clone(),
                    None if is_open || is_pause => continue,
                    None => format!("extra {}", extras[slip.line()].0),
                };
                slips.push((shape, slip));
            }
            let is_layout = slips.is_empty() && wrong.is_none();
            slips.extend(is_layout.then(|| ("the layout".to_owned(), difference)));
            // An error message, or output that is cut short, is not the student's wording.
            slips.retain(|_| ending.is_none() || turn + 1 < trial.turns.len());
            let show =
                |(shape, slip): (_, Difference)| (shape, slip.line().clone(), slip.show(leeway));
            sifted.slips.extend(slips.into_iter().map(show));
            first_wrong = first_wrong.or(wrong.map(|difference| (turn, difference)));
        }
        (sifted.right).extend(right.into_iter().map(|line| shapes[line].0.clone()));
    }
    sifted.failure = trial.failure_of_results(ending, first_wrong);
    sifted
}

/// For each distinct line, its shape and whether it holds a result.
type Shapes = HashMap<Line, (String, bool)>;

/// The lines of a turn. Where no answer ends a prompt, as in a pair, it is made a line of its own.
fn rows(lines: &[Line], phrases: &[Marked], when: When) -> (Vec<Line>, Shapes) {
    let is_one_row = |one: &Marked, next: &Marked| {
        let ends_prompt = one.phrase.form == Form::Label && !next.phrase.form.is_wordless();
        one.phrase.line == next.phrase.line && !(when == (0, false) && ends_prompt)
    };
    let row = |row: &[Marked]| {
        let text: String = row.iter().map(|own| &*own.phrase.text).collect();
        let line = match &lines[row[0].phrase.line] {
            whole if whole.text().trim_end() == text => whole.clone(),
            _ => Line::Text(text.trim().to_owned()),
        };
        let shape = Vec::from_iter(row.iter().map(|own| &*own.shape)).join("\n");
        let has_result = row.iter().any(|own| own.results.contains(&true));
        (!is_optional(&line)).then(|| (line.clone(), (line, (shape, has_result))))
    };
    phrases.chunk_by(is_one_row).filter_map(row).unzip()
}

/// The share of `weight` that the runs earn, and their slips as a student may see them.
pub(in crate::grade::pages) fn mark(
    runs: &[(&Case, &Sifted)],
    weight: f64,
) -> (Mark, Option<Mistake>) {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|(case, _)| case.settings.hidden);
    let (mut wrong, mut shown) = (HashSet::new(), Vec::new());
    for (case, sifted) in &runs {
        for (shape, line, difference) in &sifted.slips {
            if wrong.insert(shape) && !case.settings.hidden && shown.len() < MOST_SHOWN {
                shown.push((case, line, format!("{difference}\n")));
            }
        }
    }
    let right = HashSet::from_iter(runs.iter().flat_map(|(_, sifted)| &sifted.right));
    let due = HashSet::from_iter(runs.iter().flat_map(|(_, sifted)| &sifted.due));
    let (right, unreached) = (&right - &wrong, (&(&due - &right) - &wrong).len());
    let share = match right.len() + wrong.len() + unreached {
        // A suite with no wording of its own has nothing to charge to a program that passes.
        0 => f64::from(runs.iter().any(|(_, sifted)| sifted.failure.is_none())),
        all => right.len() as f64 / all as f64,
    };
    let first = shown.first().map(|slip| quote(slip.1.text().trim()));
    let first = first.filter(|text| !text.is_empty());
    let lines = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
    let differ = lines(wrong.len(), "line differs", "lines differ")
        + &first.map_or(String::new(), |text| format!(", first \"{text}\""));
    let missed = lines(unreached, "line was", "lines were") + " never reached";
    let reason = match (wrong.len(), unreached) {
        (0, 0) if share == 1.0 || runs.is_empty() => None,
        (0, 0) => Some("no expected line was printed".to_owned()),
        (_, 0) => Some(differ),
        (0, _) => Some(missed),
        _ => Some(format!("{differ}, and {missed}")),
    };
    let mark = Mark {
        score: Some((weight * share * 100.0).round() / 100.0),
        max_score: weight,
        reason,
        ..Mark::default()
    };
    let unshown = wrong.len() - shown.len();
    let more = (unshown > 0)
        .then(|| format!("{unshown} more are not shown here, or are in hidden cases.\n"));
    let message = Vec::from_iter(shown.iter().map(|slip| slip.2.clone()).chain(more)).join("\n");
    shown.dedup_by_key(|(case, ..)| &case.name);
    let answers = shown.first().map(|slip| slip.0.dialogue.answers());
    let mistake = (!wrong.is_empty()).then(|| Mistake {
        id: "wording".to_owned(),
        title: "The wording differs".to_owned(),
        message,
        answers: answers.into_iter().flatten().map(str::to_owned).collect(),
        replay_flags: flag_words("--case", shown.iter().map(|slip| &slip.0.name)),
        ..Mistake::default()
    });
    (mark, mistake)
}
