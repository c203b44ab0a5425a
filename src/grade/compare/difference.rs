//! Finding where two outputs part, and showing it so that they never look the same.

use super::quoting::{excerpt, name};
use super::screen::{Line, normal_form};
use crate::transcript::MatchMode;

/// The first pair of lines that differ. `None` is a side that has run out.
pub(crate) struct Difference {
    pub expected: Option<Line>,
    pub actual: Option<Line>,
}

/// Compares one turn's lines. `paused` is as for [`first_extra`].
pub(crate) fn first(
    expected: &[Line],
    actual: &[Line],
    mode: MatchMode,
    paused: bool,
) -> Option<Difference> {
    let mut rest = actual.iter();
    for wanted in expected {
        let got = rest.find(|line| *wanted == Line::Clear || counts_unasked(line, mode));
        if got.map(|line| line.normalised(mode)) != Some(wanted.normalised(mode)) {
            let (expected, actual) = (Some(wanted.clone()), got.cloned());
            return Some(Difference { expected, actual });
        }
    }
    let (expected, actual) = (
        None,
        Some(first_extra(rest.as_slice(), mode, paused)?.clone()),
    );
    Some(Difference { expected, actual })
}

/// The first unexpected line that counts. A program that `paused` before it ended may say so in one line.
pub(crate) fn first_extra(extra: &[Line], mode: MatchMode, paused: bool) -> Option<&Line> {
    let said = extra.iter().filter(|line| !line.text().is_empty());
    let is_closing_pause = paused && said.count() <= 1;
    extra
        .iter()
        .find(|line| !is_closing_pause && counts_unasked(line, mode))
}

/// Outside `exact` mode, a clear that was not expected is no more than empty lines.
fn counts_unasked(line: &Line, mode: MatchMode) -> bool {
    *line != Line::Clear || mode == MatchMode::Exact
}

/// An `expected:` line, an `actual:` line, a mark under the difference and a word about it.
pub(crate) fn show(expected: Option<&Line>, actual: Option<&Line>, mode: MatchMode) -> String {
    let pair = |expected: &str, actual: &str| format!("expected: {expected}\n  actual: {actual}");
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
        let (wanted_place, got_place, advice) = match wanted {
            Line::Prompt(_) => ("<<answer>>", "<NEW LINE>", "should not end with a newline"),
            _ => ("<NEW LINE>", "<<answer>>", "should end with a newline"),
        };
        let (wanted, got) = (whole(expected) + wanted_place, whole(actual) + got_place);
        return format!("{}\nThis line {advice}.", pair(&wanted, &got));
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
        Some(line) => excerpt(&line.text().chars().collect::<Vec<_>>(), None).0,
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
