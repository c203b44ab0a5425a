//! Finding the first place where two outputs differ, and showing it so that the reader can see how.

use super::line_matcher::{LineMatcher, is_wrong_if_unexpected};
use super::pattern::{self, Leeway, is_any_lines};
use super::quoting::{character_name, excerpt, quote};
use super::screen::{self, Line, normal_form};
use crate::transcript::{ANY, MatchMode, spelled};

/// The first pair of lines that differ. `None` is a side that has run out.
pub(crate) struct Difference {
    pub expected: Option<Line>,
    pub actual: Option<Line>,
    /// How many actual lines come before it.
    pub index: usize,
}

/// How many lines are searched for the one that was most likely meant.
const MOST_CANDIDATES: usize = 200;

/// In output of more lines than this, a difference says which line it is on.
const FEW_LINES: usize = 3;

/// How many lines are shown on each side of a difference, when they are asked for.
const LINES_AROUND: usize = 3;

/// The first difference between one turn's expected and actual lines, or `None` if they match.
///
/// `paused` says that the program waited for a last Enter, and so may print one more line.
pub(crate) fn first(
    expected: &[Line],
    actual: &[Line],
    leeway: Leeway,
    paused: bool,
) -> Option<Difference> {
    if expected == actual {
        return None;
    }
    let mut matcher = LineMatcher::new(expected, leeway);
    // The most expected lines that were ever matched, and the first and the last actual line
    // before which that many stood matched.
    let (mut most_matched, mut since, mut until) = (0, 0, 0);
    for index in 0..=actual.len() {
        let Some(matched) = matcher.furthest() else {
            break;
        };
        if matched > most_matched {
            (most_matched, since) = (matched, index);
        }
        if matched == most_matched {
            until = index;
        }
        if matched == expected.len() && first_extra(&actual[index..], leeway.mode, paused).is_none()
        {
            return None;
        }
        let Some(line) = actual.get(index) else { break };
        matcher.advance(line);
    }
    let wanted = expected.get(most_matched);
    let follows_any_lines = expected[..most_matched].last().is_some_and(is_any_lines);
    let index = match wanted {
        // `<ANY LINES>` took all the rest, so any of those lines may have been meant for this one.
        Some(wanted) if follows_any_lines => {
            likeliest(wanted, &actual[since..]).map_or(actual.len(), |at| since + at)
        }
        _ => until,
    };
    Some(Difference {
        expected: wanted.cloned(),
        actual: actual.get(index).cloned(),
        index,
    })
}

/// The index of the line that is most like the wanted one, for a message to show beside it. Unlike
/// in `pairing`, numbers count here, since they may be all that tells the lines apart.
fn likeliest<'line>(wanted: &Line, lines: impl IntoIterator<Item = &'line Line>) -> Option<usize> {
    let start = |line: &Line| quote(line.text()).to_lowercase();
    let likeness = |(_, line): &(usize, &Line)| {
        (strsim::sorensen_dice(&start(wanted), &start(line)) * 1e6) as u32
    };
    let candidates = lines.into_iter().take(MOST_CANDIDATES).enumerate();
    candidates.max_by_key(likeness).map(|(index, _)| index)
}

/// Of the lines that follow all that was expected, the first that makes the output wrong. A program
/// that `paused` before it ended may say so in one line, such as `Press Enter to exit`.
pub(crate) fn first_extra(extra: &[Line], mode: MatchMode, paused: bool) -> Option<&Line> {
    let mut with_text = extra.iter().filter(|line| !line.text().is_empty());
    if paused && with_text.nth(1).is_none() {
        return None;
    }
    extra.iter().find(|line| is_wrong_if_unexpected(line, mode))
}

impl Difference {
    /// The difference between an expected line and whichever of the `suspects`, which are indexes
    /// into `actual`, is most like it. With no suspects, the line is missing at the end.
    pub(crate) fn among(expected: Option<&Line>, actual: &[Line], suspects: &[usize]) -> Self {
        let lines = suspects.iter().map(|at| &actual[*at]);
        let found = expected.map_or(suspects.last(), |wanted| {
            suspects.get(likeliest(wanted, lines)?)
        });
        Difference {
            expected: expected.cloned(),
            actual: found.map(|at| actual[*at].clone()),
            index: found.copied().unwrap_or(actual.len()),
        }
    }

    /// The expected line, or else the actual one.
    pub(crate) fn line(&self) -> &Line {
        (self.expected.as_ref().or(self.actual.as_ref())).unwrap_or(&Line::Clear)
    }

    /// Both lines, and a sentence on how they differ. That is usually [`show`]'s, which points at a
    /// column. Against a wildcard or a tolerance, it names the part that did not match.
    pub(crate) fn show(&self, leeway: Leeway) -> String {
        let (expected, actual) = (self.expected.as_ref(), self.actual.as_ref());
        if let (Some(wanted), Some(got)) = (expected, actual)
            && !got.text().is_empty()
            && (wanted.text().contains(ANY) || leeway.tolerance.is_some())
        {
            let [pattern, line] = [wanted, got].map(|line| line.normalised(leeway.mode));
            let has_number = |line: &Line| line.text().contains(|c: char| c.is_ascii_digit());
            match pattern::miss(pattern.text(), line.text(), leeway) {
                None => return misplaced_answer(wanted, got),
                Some(why) if wanted.text().contains(ANY) || has_number(wanted) => {
                    return format!("{}\n{why}", self.both());
                }
                Some(_) => {}
            }
        }
        show(expected, actual, leeway.mode)
    }

    /// Just the `expected:` line and the `actual:` line.
    pub(crate) fn both(&self) -> String {
        expected_and_actual(
            &shown_line(self.expected.as_ref()),
            &shown_line(self.actual.as_ref()),
        )
    }

    /// Says which line of `output` this is, unless there are too few lines to mistake it.
    ///
    /// `lines` are those that were compared, which may lack the empty ones. The number counts
    /// them all, as an editor would. `name` names the output, as in "the file".
    pub(crate) fn place(
        &self,
        output: &str,
        name: &str,
        lines: &[Line],
        shows_context: bool,
    ) -> Option<String> {
        let output = screen::without_codes(output);
        let printed: Vec<&str> = output.lines().collect();
        let is_filled = |text: &str| !text.trim_ascii().is_empty();
        let earlier = lines.iter().take(self.index);
        let earlier = earlier.filter(|line| is_filled(line.text())).count();
        let mut filled = (0..printed.len()).filter(|at| is_filled(printed[*at]));
        let at = match &self.actual {
            Some(Line::Text(text)) if !is_filled(text) => self.index,
            _ => filled.nth(earlier).unwrap_or(printed.len()),
        };
        let mut place = format!("This is at line {} of {name}.", at + 1);
        let around = at.saturating_sub(LINES_AROUND)..printed.len().min(at + 1 + LINES_AROUND);
        for near in around.filter(|_| shows_context) {
            let pointer = if near == at { '>' } else { ' ' };
            place += &format!("\n{pointer} {:>6} | {}", near + 1, quote(printed[near]));
        }
        (lines.len() > FEW_LINES).then_some(place)
    }
}

fn expected_and_actual(expected: &str, actual: &str) -> String {
    format!("expected: {expected}\n  actual: {actual}")
}

/// Shows two lines that differ only in whether a newline ends them, so that the answer is typed in
/// the wrong place.
fn misplaced_answer(wanted: &Line, got: &Line) -> String {
    let (wanted_place, got_place, advice) = match wanted {
        Line::Prompt(_) => ("<<answer>>", "<NEW LINE>", "should not end with a newline"),
        _ => ("<NEW LINE>", "<<answer>>", "should end with a newline"),
    };
    let (wanted, got) = (
        shown_line(Some(wanted)) + wanted_place,
        shown_line(Some(got)) + got_place,
    );
    format!(
        "{}\nThis line {advice}.",
        expected_and_actual(&wanted, &got)
    )
}

/// An `expected:` line, an `actual:` line, a mark under the difference and a word about it.
pub(crate) fn show(expected: Option<&Line>, actual: Option<&Line>, mode: MatchMode) -> String {
    let has_text = |line: &&Line| !line.text().is_empty();
    let (Some(wanted), Some(got)) = (expected.filter(has_text), actual.filter(has_text)) else {
        let why = if expected.filter(has_text).is_some() {
            "This line is missing."
        } else if expected == Some(&Line::Clear) {
            "The screen should have been cleared here."
        } else if actual.filter(has_text).is_some() {
            "This line should not be here."
        } else {
            "Empty lines and clears count when matching exactly."
        };
        return format!(
            "{}\n{why}",
            expected_and_actual(&shown_line(expected), &shown_line(actual))
        );
    };
    let Some([wanted_at, got_at]) = first_differing_columns([wanted.text(), got.text()], mode)
    else {
        return misplaced_answer(wanted, got);
    };

    let [wanted, got] = [wanted, got].map(|line| line.text().chars().collect::<Vec<char>>());
    let (wanted_text, _) = excerpt(&wanted, Some(wanted_at));
    let (got_text, column) = excerpt(&got, Some(got_at));
    format!(
        "{}\n{}^\nColumn {} should be {}, but is {}.",
        expected_and_actual(&wanted_text, &got_text),
        " ".repeat("  actual: ".len() + column),
        got_at + 1,
        character_name(wanted.get(wanted_at)),
        character_name(got.get(got_at)),
    )
}

/// One side of a difference as it is shown, with words in place of a line that has no text.
fn shown_line(line: Option<&Line>) -> String {
    match line {
        None => "(nothing more)".to_owned(),
        Some(Line::Clear) => "<THE SCREEN CLEARS>".to_owned(),
        Some(line) if line.text().is_empty() => "(an empty line)".to_owned(),
        Some(line) => excerpt(&spelled(line.text()).chars().collect::<Vec<_>>(), None).0,
    }
}

/// The column in each text at which they first differ in a way that `mode` counts, if they do.
fn first_differing_columns(texts: [&str; 2], mode: MatchMode) -> Option<[usize; 2]> {
    let forms = texts.map(|text| normal_form(text, mode));
    let same = forms[0]
        .iter()
        .zip(&forms[1])
        .take_while(|(a, b)| a.1 == b.1)
        .count();
    let column = |side: usize| forms[side].get(same).map(|(column, _)| *column);
    column(0).or(column(1))?;
    Some([0, 1].map(|side| column(side).unwrap_or(texts[side].chars().count())))
}
