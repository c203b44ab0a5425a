//! Turning steps and wording into a marksheet out of 100.

use super::evidence::Evidence;
use super::findings::Observation;
use super::message::{headline, message, verdict};
use super::standing::Standing;
use super::wording::WordingMark;
use super::{Script, Step};
use crate::grade::report::marksheet::{
    CaseResult, Mark, Marksheet, Mistake, StepResult, StepStatus, Verdict, rounded,
};

/// The marks that are one case each: the mark's name, and the case's.
pub(super) const WORDING: (&str, &str) = ("wording", "The wording");
pub(super) const DISPLAY: (&str, &str) = ("display", "The window");

const NOT_REACHED: &str = "No game showed enough of this step to judge all of it.";

/// The points for rules, wording and display, which add up to exactly 100.
pub(super) fn share_out(weights: [f64; 3]) -> [f64; 3] {
    let up_to = |end: usize| {
        hundredths(100.0 * weights[..end].iter().sum::<f64>() / weights.iter().sum::<f64>())
    };
    [0, 1, 2].map(|mark| rounded(up_to(mark + 1) - up_to(mark)))
}

pub(super) fn most(step: &Step, points: [f64; 3]) -> f64 {
    match step.is_display() {
        true => points[2],
        false => points[0] * step.share / 100.0,
    }
}

fn hundredths(points: f64) -> f64 {
    rounded((points * 100.0).round() / 100.0)
}

/// A mark from its lowest and highest share. It has a score only if they are the same.
pub(super) fn mark(shares: [f64; 2], max_score: f64, reason: Option<String>) -> Mark {
    let range = shares.map(|share| hundredths(share * max_score));
    let is_sure = shares[0] == shares[1];
    Mark {
        score: is_sure.then_some(range[0]),
        max_score: hundredths(max_score),
        score_range: (!is_sure).then_some(range),
        reason: reason.filter(|_| shares[0] < 1.0),
    }
}

/// Its reason is that of the first part with no score.
pub(super) fn sum<'a>(parts: impl Iterator<Item = &'a Mark> + Clone) -> Mark {
    let parts = parts.filter(|part| part.max_score > 0.0);
    let unsure = parts.clone().find(|part| part.score.is_none());
    let end = |end: usize| {
        let ends = parts
            .clone()
            .map(|part| part.score.or(part.score_range.map(|range| range[end])));
        rounded(ends.flatten().sum())
    };
    Mark {
        score: unsure.is_none().then(|| end(0)),
        max_score: rounded(parts.clone().map(|part| part.max_score).sum()),
        score_range: unsure.map(|_| [end(0), end(1)]),
        reason: unsure.and_then(|part| part.reason.clone()),
    }
}

pub(super) fn case(name: &str, verdict: Verdict, message: String, mark: &Mark) -> CaseResult {
    CaseResult {
        name: name.to_owned(),
        verdict,
        message,
        repeat: String::new(),
        score: mark.score.filter(|_| verdict != Verdict::NeedsReview),
        max_score: mark.max_score,
        hidden: false,
    }
}

/// What one program has earned.
pub(super) struct Marks<'a> {
    pub evidence: &'a Evidence<'a>,
    pub standings: &'a [Standing<'a>],
    pub mistakes: &'a [Mistake],
    /// For rules, wording and display.
    pub points: [f64; 3],
}

impl Marks<'_> {
    /// `lesson` is the page whose sections the steps point to.
    pub(super) fn steps(&self, lesson: &str) -> Vec<StepResult> {
        let result = |standing: &Standing| {
            let step = standing.step;
            let first = standing
                .problems
                .first()
                .filter(|_| standing.status != StepStatus::NotReached);
            let is_explained = self
                .mistakes
                .iter()
                .any(|mistake| mistake.step.as_deref() == Some(step.id));
            let message = match first {
                _ if standing.status == StepStatus::Done || is_explained => String::new(),
                _ if step.is_display() => display_message(standing),
                Some(seen) => message(seen, &self.evidence.runs[seen.game], true),
                None => self.why_not_reached(),
            };
            StepResult {
                id: step.id.to_owned(),
                status: standing.status,
                mark: mark(
                    standing.shares,
                    most(step, self.points),
                    self.reason(standing),
                ),
                message,
                lesson: section(lesson, step),
            }
        };
        self.standings.iter().map(result).collect()
    }

    /// The marks, and every case. The games share the rules mark: what was lost is charged evenly
    /// to those that went wrong, and only what they cannot bear to the others. They are judged
    /// on all the steps, or on `only` one.
    pub(super) fn sheet(
        &self,
        wording: WordingMark,
        only: Option<&Step>,
        with_boards: bool,
    ) -> Marksheet {
        let only = only.filter(|step| !step.is_display());
        let counts = |one: &&Standing| {
            !one.step.is_display() && only.is_none_or(|only| only.id == one.step.id)
        };
        let rules: Vec<&Standing> = self.standings.iter().filter(counts).collect();
        let whole = only.map_or(100.0, |step| step.share);
        let share = |end: usize| {
            rules
                .iter()
                .map(|one| one.shares[end] * one.step.share)
                .sum::<f64>()
                / whole
        };
        let points = self.points[0] * whole / 100.0;
        let shares = [rounded(share(0)), rounded(share(1))];
        let doubt = rules.iter().find_map(|one| one.doubt()).map(headline);
        let wrong = rules.iter().filter(|one| one.status == StepStatus::Wrong);
        let mut reasons: Vec<String> = wrong.filter_map(|one| self.reason(one)).collect();
        reasons.dedup();
        let reason = doubt.or((!reasons.is_empty()).then(|| reasons.join(" ")));

        let mut sheet = Marksheet {
            cases: self.games(&rules, with_boards),
            ..Marksheet::default()
        };
        let games = sheet.cases.len() as f64;
        let failed = sheet
            .cases
            .iter()
            .filter(|case| case.verdict < Verdict::NeedsReview)
            .count() as f64;
        let lost = (1.0 - shares[1]) * games;
        for case in &mut sheet.cases {
            let charge = match case.verdict {
                Verdict::Pass => (lost - failed).max(0.0) / (games - failed),
                _ => (lost / failed).min(1.0),
            };
            case.max_score = points / games;
            case.score =
                (case.verdict != Verdict::NeedsReview).then_some((1.0 - charge) * case.max_score);
        }
        sheet
            .marks
            .insert("rules".to_owned(), mark(shares, points, reason));

        let mut add = |(name, case_name): (&str, &str), verdict, message, mark: Mark| {
            sheet.cases.push(case(case_name, verdict, message, &mark));
            sheet.marks.insert(name.to_owned(), mark);
        };
        let earned = mark(wording.shares, self.points[1], Some(wording.reason));
        add(WORDING, wording.verdict, wording.message, earned);
        for display in self.standings.iter().filter(|one| one.step.is_display()) {
            let verdict = match display.status {
                StepStatus::Done => Verdict::Pass,
                _ if display.doubt().is_some() => Verdict::NeedsReview,
                _ => Verdict::WrongOutput,
            };
            let earned = mark(display.shares, self.points[2], self.reason(display));
            add(DISPLAY, verdict, display_message(display), earned);
        }
        sheet
    }

    /// Each game as a case for no marks, judged on these steps alone.
    fn games(&self, standings: &[&Standing], with_boards: bool) -> Vec<CaseResult> {
        let scripts = self
            .evidence
            .reference
            .scripts
            .iter()
            .zip(self.evidence.runs);
        let result = |(game, (script, run)): (usize, (&Script, _))| {
            // A fact that was unread here, but read elsewhere, is nothing against this game.
            let mut troubles = self.evidence.troubles(game).filter(|seen| {
                let mut problems = standings.iter().flat_map(|one| &one.problems);
                problems
                    .any(|problem| (problem.check, verdict(problem)) == (seen.check, verdict(seen)))
            });
            let (verdict, message) = match troubles
                .by_ref()
                .min_by_key(|seen| (seen.at, verdict(seen)))
            {
                Some(seen) => (verdict(seen), message(seen, run, with_boards)),
                None => (Verdict::Pass, String::new()),
            };
            case(&script.name, verdict, message, &mark([0.0; 2], 0.0, None))
        };
        scripts.enumerate().map(result).collect()
    }

    /// In one line, what keeps a step from being done.
    fn reason(&self, standing: &Standing) -> Option<String> {
        let own = (self.mistakes.iter())
            .filter(|mistake| mistake.step.as_deref() == Some(standing.step.id));
        let titles: Vec<String> = own.map(|mistake| format!("{}.", mistake.title)).collect();
        match standing.status {
            StepStatus::Done => None,
            StepStatus::NotReached => Some(NOT_REACHED.to_owned()),
            _ if !titles.is_empty() => Some(titles.join(" ")),
            _ => standing.problems.first().map(|seen| headline(seen)),
        }
    }

    fn why_not_reached(&self) -> String {
        let troubles = (0..self.evidence.runs.len()).flat_map(|game| self.evidence.troubles(game));
        let first = troubles.min_by_key(|seen| (verdict(seen) == Verdict::NeedsReview, seen.at));
        let story = first.map(|seen| message(seen, &self.evidence.runs[seen.game], false));
        let lines = [
            Some(NOT_REACHED.to_owned()),
            self.evidence.reading.note().map(str::to_owned),
            story.map(|story| format!("Fix this first, even if it is in a later step:\n{story}")),
        ];
        Vec::from_iter(lines.into_iter().flatten()).join("\n")
    }
}

fn display_message(standing: &Standing) -> String {
    let text = |seen: &&Observation| match verdict(seen) {
        Verdict::NeedsReview => headline(seen),
        _ => seen.text.clone(),
    };
    let mut texts: Vec<String> = standing.problems.iter().map(text).collect();
    texts.dedup();
    texts.join("\n")
}

/// The heading of the lesson's first section that says it is checked by this step.
pub(super) fn section(lesson: &str, step: &Step) -> Option<String> {
    let mut sections = lesson.split("\n## ").skip(1);
    let section = sections.find(|section| section.contains(&format!("--step {}", step.id)))?;
    section.lines().next().map(str::to_owned)
}
