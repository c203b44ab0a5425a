//! Where a student's marks went: short reasons for the instructor, and a breakdown for the student.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::grade::report::marksheet::{CaseResult, Mark, Marksheet, hundredths, rounded};

/// Where a page marks wording apart, this is the mark that its cases' points share.
const RESULTS: &str = "results";

/// One thing that moved a score away from the maximum.
#[derive(Clone, Serialize)]
pub(super) struct Loss {
    pub what: String,
    /// Negative if marks were added.
    pub points: f64,
}

/// Why the score is not full, in a few words for each of the suite's marks.
pub(super) fn reasons(sheet: &Marksheet) -> Vec<Loss> {
    let has_trouble = |(name, mark): &(Option<&str>, &Mark)| {
        // A case that is worth no points can fail too.
        let has_failures = is_shared_by_cases(*name) && sheet.failures().next().is_some();
        lost(mark) > 0.0 || mark.reason.is_some() || has_failures
    };
    let troubled = parts(sheet).into_iter().filter(has_trouble);
    troubled
        .map(|(name, mark)| explained(sheet, name, mark))
        .collect()
}

/// The losses as the student sees them. They add up to all that was lost, and those in hidden cases
/// stand apart. There are none if there is no score.
pub(super) fn breakdown(sheet: &Marksheet) -> Vec<Loss> {
    let mut losses = Vec::new();
    if sheet.total.score.is_none() {
        return losses;
    }
    for (name, mark) in parts(sheet) {
        let in_cases: f64 = sheet.cases.iter().map(lost_in).sum();
        if is_shared_by_cases(name) && sheet.total.reason.is_none() && in_cases > 0.0 {
            losses.extend(by_visibility(sheet, lost(mark) / in_cases));
        } else {
            losses.push(explained(sheet, name, mark));
        }
    }
    losses.retain(|loss| loss.points > 0.0);
    losses
}

/// What the visible cases lost, and what the hidden ones did. `scale` turns their points into marks.
fn by_visibility(sheet: &Marksheet, scale: f64) -> [Loss; 2] {
    let has_hidden = sheet.cases.iter().any(|case| case.hidden);
    let visible = if has_hidden { "visible " } else { "" };
    let mut losses = [(false, visible), (true, "hidden ")].map(|(hidden, sort)| {
        let cases = Vec::from_iter(sheet.cases.iter().filter(|case| case.hidden == hidden));
        let failed = sheet
            .failures()
            .filter(|case| case.hidden == hidden)
            .count();
        let noun = if cases.len() == 1 { "case" } else { "cases" };
        Loss {
            what: format!("{failed} of {} {sort}{noun} failed", cases.len()),
            points: rounded(scale * cases.into_iter().map(lost_in).sum::<f64>()),
        }
    });
    // A scaled mark is given in hundredths. The hidden cases take the remainder, so the sum holds.
    let [visible, hidden] = &mut losses;
    if rounded(scale) != 1.0 && hidden.points > 0.0 {
        let both = visible.points + hidden.points;
        visible.points = hundredths(visible.points);
        hidden.points = hundredths(both) - visible.points;
    }
    losses
}

/// The suite's separate marks, each with its name. If it has none, or its total has a reason of its
/// own such as a failed build, this is just the total, with no name.
fn parts(sheet: &Marksheet) -> Vec<(Option<&str>, &Mark)> {
    if sheet.marks.is_empty() || sheet.total.reason.is_some() {
        return vec![(None, &sheet.total)];
    }
    let marks = sheet.marks.iter();
    marks.map(|(name, mark)| (Some(&**name), mark)).collect()
}

/// Whether the mark with this name, or else the total, is made of the cases' points.
fn is_shared_by_cases(name: Option<&str>) -> bool {
    name.is_none_or(|name| name == RESULTS)
}

/// The points that are certainly lost.
fn lost(mark: &Mark) -> f64 {
    let [_, highest] = mark.bounds();
    rounded(mark.max_score - highest)
}

fn lost_in(case: &CaseResult) -> f64 {
    case.max_score - case.score.unwrap_or(case.max_score)
}

/// What one mark lost, with the first line of its reason, or else a count of the failed cases.
fn explained(sheet: &Marksheet, name: Option<&str>, mark: &Mark) -> Loss {
    let why = match mark.reason.iter().flat_map(|text| text.lines()).next() {
        Some(line) => line.trim_end_matches('.').to_owned(),
        None => count_of_failures(sheet),
    };
    Loss {
        what: name.map_or(why.clone(), |name| format!("{name}: {why}")),
        points: lost(mark),
    }
}

/// Such as `crashed in 2 of 5 cases, timeout in 1 of 5 cases`, with the costliest first.
fn count_of_failures(sheet: &Marksheet) -> String {
    let mut tally = BTreeMap::new();
    for case in sheet.failures() {
        let (count, points) = tally.entry(case.verdict).or_insert((0, 0.0));
        *count += 1;
        *points += lost_in(case);
    }
    if tally.is_empty() {
        return "not all of it was shown to work".to_owned();
    }
    let mut tally = Vec::from_iter(tally);
    tally.sort_by(|(_, (_, one)), (_, (_, other))| other.total_cmp(one));
    let cases = sheet.cases.len();
    let phrases = tally
        .iter()
        .map(|(verdict, (count, _))| format!("{verdict} in {count} of {cases} cases"));
    Vec::from_iter(phrases).join(", ")
}
