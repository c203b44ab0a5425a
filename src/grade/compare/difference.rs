//! Finding where two outputs part, and showing it so that they never look the same.

use super::pattern::{self, Leeway, fits, is_any_lines, is_optional};
use super::quoting::{excerpt, name, quote};
use super::screen::{Line, normal_form};
use crate::transcript::{ANY, MatchMode, spelled};

/// The first pair of lines that differ. `None` is a side that has run out.
pub(crate) struct Difference {
    pub expected: Option<Line>,
    pub actual: Option<Line>,
}

/// How many lines are searched for the one that was most likely meant.
const MOST_CANDIDATES: usize = 200;

/// Compares one turn's lines. `paused` is as for [`first_extra`].
pub(crate) fn first(
    expected: &[Line],
    actual: &[Line],
    leeway: Leeway,
    paused: bool,
) -> Option<Difference> {
    let patterns: Vec<Line> = (expected.iter().map(|line| line.normalised(leeway.mode))).collect();
    // Wildcards allow several readings at once. Each is the index of the next expected line.
    let mut places = onward(expected, vec![0]);
    // The furthest place, the first actual line at which it was reached, and the last.
    let (mut furthest, mut since, mut until) = (0, 0, 0);
    for index in 0..=actual.len() {
        let Some(&best) = places.last() else { break };
        if best > furthest {
            (furthest, since) = (best, index);
        }
        if best == furthest {
            until = index;
        }
        if best == expected.len() && first_extra(&actual[index..], leeway.mode, paused).is_none() {
            return None;
        }
        let Some(line) = actual.get(index) else { break };
        let line = &line.normalised(leeway.mode);
        let step = |&place: &usize| match patterns.get(place) {
            Some(wanted) if is_any_lines(wanted) => Some(place),
            Some(wanted) if fits(wanted, line, leeway) => Some(place + 1),
            Some(Line::Clear) => None,
            _ => (!counts_unasked(line, leeway.mode)).then_some(place),
        };
        places = onward(expected, places.iter().filter_map(step).collect());
    }
    let wanted = expected.get(furthest);
    let got = match wanted {
        Some(wanted) if expected[..furthest].last().is_some_and(is_any_lines) => {
            likeliest(wanted, &actual[since..])
        }
        _ => actual.get(until),
    };
    Some(Difference {
        expected: wanted.cloned(),
        actual: got.cloned(),
    })
}

/// The places, with those that lie past optional lines, in order.
fn onward(expected: &[Line], mut places: Vec<usize>) -> Vec<usize> {
    places.sort_unstable();
    let mut all: Vec<usize> = Vec::new();
    for mut place in places {
        while all.last().is_none_or(|last| *last < place) {
            // Whatever an earlier reading could match, `<ANY LINES>` can.
            if expected.get(place).is_some_and(is_any_lines) {
                all.clear();
            }
            all.push(place);
            place += usize::from(expected.get(place).is_some_and(is_optional));
        }
    }
    all
}

/// The line that is most like the wanted one.
pub(crate) fn likeliest<'line>(
    wanted: &Line,
    lines: impl IntoIterator<Item = &'line Line>,
) -> Option<&'line Line> {
    let start = |line: &Line| quote(line.text()).to_lowercase();
    let likeness =
        |line: &&Line| (strsim::sorensen_dice(&start(wanted), &start(line)) * 1e6) as u32;
    lines.into_iter().take(MOST_CANDIDATES).max_by_key(likeness)
}

/// The first unexpected line that counts. A program that `paused` before it ended may say so in one line.
pub(crate) fn first_extra(extra: &[Line], mode: MatchMode, paused: bool) -> Option<&Line> {
    let mut said = extra.iter().filter(|line| !line.text().is_empty());
    let is_closing_pause = paused && said.nth(1).is_none();
    extra
        .iter()
        .find(|line| !is_closing_pause && counts_unasked(line, mode))
}

/// Outside `exact` mode, a clear that was not expected is no more than empty lines.
fn counts_unasked(line: &Line, mode: MatchMode) -> bool {
    *line != Line::Clear || mode == MatchMode::Exact
}

impl Difference {
    /// As [`show`], but a line with a wildcard or a tolerance has no one column that is wrong.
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
        pair(&whole(self.expected.as_ref()), &whole(self.actual.as_ref()))
    }
}

fn pair(expected: &str, actual: &str) -> String {
    format!("expected: {expected}\n  actual: {actual}")
}

/// For two lines that differ only in whether a newline ends them.
fn misplaced_answer(wanted: &Line, got: &Line) -> String {
    let (wanted_place, got_place, advice) = match wanted {
        Line::Prompt(_) => ("<<answer>>", "<NEW LINE>", "should not end with a newline"),
        _ => ("<NEW LINE>", "<<answer>>", "should end with a newline"),
    };
    let (wanted, got) = (
        whole(Some(wanted)) + wanted_place,
        whole(Some(got)) + got_place,
    );
    format!("{}\nThis line {advice}.", pair(&wanted, &got))
}

/// An `expected:` line, an `actual:` line, a mark under the difference and a word about it.
pub(crate) fn show(expected: Option<&Line>, actual: Option<&Line>, mode: MatchMode) -> String {
    let has_text = |line: &&Line| !line.text().is_empty();
    let (Some(wanted), Some(got)) = (expected.filter(has_text), actual.filter(has_text)) else {
        let is_empty = |line: Option<&Line>| line.is_none_or(|line| !has_text(&line));
        let why = match is_empty(expected) {
            true if expected == Some(&Line::Clear) => "The screen should have been cleared here.",
            true if !is_empty(actual) => "This line should not be here.",
            false => "This line is missing.",
            true => "Empty lines and clears count when matching exactly.",
        };
        return format!("{}\n{why}", pair(&whole(expected), &whole(actual)));
    };
    let Some([wanted_at, got_at]) = parting([wanted.text(), got.text()], mode) else {
        return misplaced_answer(wanted, got);
    };

    let [wanted, got] = [wanted, got].map(|line| line.text().chars().collect::<Vec<char>>());
    let (wanted_text, _) = excerpt(&wanted, Some(wanted_at));
    let (got_text, column) = excerpt(&got, Some(got_at));
    format!(
        "{}\n{}^\nColumn {} should be {}, but is {}.",
        pair(&wanted_text, &got_text),
        " ".repeat("  actual: ".len() + column),
        got_at + 1,
        name(wanted.get(wanted_at)),
        name(got.get(got_at)),
    )
}

fn whole(line: Option<&Line>) -> String {
    match line {
        None => "(nothing more)".to_owned(),
        Some(Line::Clear) => "<THE SCREEN CLEARS>".to_owned(),
        Some(line) if line.text().is_empty() => "(an empty line)".to_owned(),
        Some(line) => excerpt(&spelled(line.text()).chars().collect::<Vec<_>>(), None).0,
    }
}

/// The column in each text at which their normal forms first differ, if they do.
fn parting(texts: [&str; 2], mode: MatchMode) -> Option<[usize; 2]> {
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
