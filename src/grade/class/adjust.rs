//! From the suite's result to the mark that counts: doubts about the download, `overrides.csv` and
//! the late penalty.

use std::cmp::Ordering::Equal;

use serde::{Deserialize, Serialize};

use super::copies::WorkFingerprint;
use super::intake::Identity;
use super::losses::{self, Loss};
use super::sheets::Override;
use crate::grade::report::marksheet::{Mark, Marksheet, rounded};

pub(super) const BY_HAND: &str = "The score was given by hand";

/// What the instructor has decided for one student.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Decisions {
    pub is_late: bool,
    pub late_penalty: Option<f64>,
    /// Whether their feedback shows the hidden cases.
    pub shows_hidden: bool,
    /// Their line in `overrides.csv`.
    pub by_hand: Option<Override>,
    /// The work that this line was written for. It does not apply to work handed in later.
    pub written_for: Option<WorkFingerprint>,
}

impl Decisions {
    /// The late penalty that they pay. A score given by hand is final, so none comes off it.
    pub(super) fn percent_off(&self) -> f64 {
        let is_final = self.by_hand.as_ref().is_some_and(|it| it.score.is_some());
        let penalty = self.late_penalty.filter(|_| self.is_late && !is_final);
        penalty.unwrap_or(0.0)
    }

    /// Whether they have a line in `overrides.csv` that was written for other work than this.
    pub(super) fn is_outdated(&self, work: Option<&WorkFingerprint>) -> bool {
        let works = self.written_for.as_ref().zip(work);
        works.is_some_and(|(then, now)| !then.is_same_as(now))
    }
}

/// What was done to a mark.
#[derive(Serialize)]
pub(super) struct Adjustment {
    /// The score that the suite gave.
    pub automatic: Option<f64>,
    /// The instructor's own `adjust` and note, if they apply.
    pub adjust: Option<f64>,
    pub note: String,
    /// For the student: every step from the maximum to their score.
    pub breakdown: Vec<Loss>,
    /// For the instructor: why marks were lost or withheld, the weightiest first.
    #[serde(skip)]
    pub reasons: Vec<String>,
}

/// Changes the total in `sheet` to the mark that counts, and says what was done. `work` is what was
/// marked.
pub(super) fn apply(
    sheet: &mut Marksheet,
    who: &Identity,
    decisions: &Decisions,
    work: Option<&WorkFingerprint>,
) -> Adjustment {
    let is_outdated = decisions.is_outdated(work);
    let line = decisions.by_hand.as_ref().filter(|_| !is_outdated);
    let earned = sheet.total.score;
    // If these may be the wrong files, then lost marks may not be the student's fault.
    let doubt = (who.doubt.as_ref()).filter(|_| who.is_doubt_decisive || !sheet.is_perfect());
    if let Some(doubt) = doubt {
        withhold(&mut sheet.total, doubt);
    }
    let automatic = sheet.total.score;
    let (mut breakdown, mut reasons) = (losses::breakdown(sheet), losses::reasons(sheet));
    let total = &mut sheet.total;
    let changes = apply_decisions(total, line, decisions.percent_off());
    breakdown.extend_from_slice(&changes);
    reasons.extend(changes);
    // A score given by hand outweighs everything that it replaces.
    let weight = |loss: &Loss| (loss.what == BY_HAND, loss.points);
    reasons.sort_by(|one, other| weight(other).partial_cmp(&weight(one)).unwrap_or(Equal));
    let mut reasons = Vec::from_iter(reasons.into_iter().map(|loss| loss.what));
    if is_outdated {
        let why = "Earlier work was marked by hand, so this work needs review too.";
        withhold(total, why);
        let advice = "the line in overrides.csv was written for other work: change or remove it";
        reasons = [advice.to_owned()]
            .into_iter()
            .chain(doubt.cloned())
            .collect();
    }
    if total.score.is_none() {
        breakdown.clear();
        reasons.extend(earned.map(|score| format!("as it is, it earns {}", rounded(score))));
    }
    Adjustment {
        automatic,
        adjust: line.and_then(|line| line.adjust),
        note: line.map(|line| line.note.clone()).unwrap_or_default(),
        breakdown,
        reasons,
    }
}

/// Takes away the score, so that a person must give one.
fn withhold(total: &mut Mark, why: &str) {
    let most = total.max_score;
    *total = Mark::undecided([0.0, most], most).with_reason(Some(why.to_owned()));
}

/// Applies a line of `overrides.csv` and then the late penalty, and says what each did.
fn apply_decisions(total: &mut Mark, line: Option<&Override>, percent_off: f64) -> Vec<Loss> {
    let most = total.max_score;
    if let Some(score) = line.and_then(|line| line.score) {
        let points = rounded(total.score.unwrap_or(most) - score);
        (total.score, total.score_range) = (Some(score), None);
        let what = BY_HAND.to_owned();
        return vec![Loss { what, points }];
    }
    let mut changes = Vec::new();
    if let Some(adjust) = line.and_then(|line| line.adjust) {
        let adjusted = |score: f64| rounded((score + adjust).clamp(0.0, most));
        if let Some(score) = total.score {
            let what = match (0.0..=most).contains(&rounded(rounded(score) + adjust)) {
                true => "Adjusted by hand".to_owned(),
                false => format!(
                    "Adjusted by hand by {adjust:+}, but kept from 0 to {}",
                    rounded(most)
                ),
            };
            let points = rounded(score - adjusted(score));
            changes.push(Loss { what, points });
        }
        total.change_score(adjusted);
    }
    if percent_off > 0.0 {
        let penalised = |score: f64| rounded(score * (100.0 - percent_off) / 100.0);
        changes.extend(total.score.map(|score| Loss {
            what: format!("Late: {percent_off}% off {}", rounded(score)),
            points: rounded(score - penalised(score)),
        }));
        total.change_score(penalised);
    }
    changes
}
