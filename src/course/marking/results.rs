//! Filling in a marksheet from what one program has earned: its marks, verdicts and messages.

use super::Step;
use super::evidence::Evidence;
use super::findings::Observation;
use super::message::{headline, message};
use super::sheet::{Assessment, Earned, SheetBuilder, unscored_case};
use super::step_score::StepScore;
use super::wording::WordingMark;
use crate::grade::report::marksheet::{
    CaseResult, Marksheet, Mistake, StepStatus, Verdict, rounded,
};

const NOT_REACHED: &str = "No game showed enough of this step to judge all of it.";

/// All that was found about one program's steps.
pub(super) struct ProgramResults<'a> {
    pub evidence: &'a Evidence<'a>,
    pub scores: &'a [StepScore<'a>],
    pub mistakes: Vec<Mistake>,
    /// The one step by which to judge the games, if `--step` names one.
    pub only_step: Option<&'a Step>,
    /// Whether a failed game's message has pictures of the boards.
    pub games_show_boards: bool,
}

impl ProgramResults<'_> {
    pub(super) fn into_sheet(self, mut sheet: SheetBuilder, wording: WordingMark) -> Marksheet {
        self.add_rules(&mut sheet);
        sheet.add_wording(wording.verdict, wording.assessment);
        for score in self.scores {
            let assessment = |message| Assessment {
                earned: score.earned,
                reason: self.reason(score),
                message,
            };
            if score.step.is_display() {
                sheet.add_display(display_verdict(score), assessment(display_message(score)));
            }
            sheet.add_step(
                score.step,
                score.status,
                assessment(self.step_message(score)),
            );
        }
        Marksheet {
            mistakes: Some(self.mistakes),
            ..sheet.finish()
        }
    }

    /// Adds the rules mark, which is the weighted sum of the steps, and the games as its cases.
    fn add_rules(&self, sheet: &mut SheetBuilder) {
        let only = self.only_step.filter(|step| !step.is_display());
        let counts = |step: &Step| !step.is_display() && only.is_none_or(|only| only.id == step.id);
        let scores = Vec::from_iter(self.scores.iter().filter(|score| counts(score.step)));

        let whole = only.map_or(100.0, |step| step.share);
        let (mut at_least, mut at_most) = (0.0, 0.0);
        for score in &scores {
            at_least += score.earned.at_least * score.step.share;
            at_most += score.earned.at_most * score.step.share;
        }
        let earned = Earned {
            at_least: rounded(at_least / whole),
            at_most: rounded(at_most / whole),
        };
        let points = sheet.points.rules * whole / 100.0;

        let games = 0..self.evidence.reference.scripts.len();
        let mut games = Vec::from_iter(games.map(|game| self.game_case(game, &scores)));
        share_among_games(&mut games, points, earned.at_most);
        sheet.add_rules(earned.out_of(points, self.rules_reason(&scores)), games);
    }

    /// Why the rules mark is withheld, or else what is wrong in each step.
    fn rules_reason(&self, scores: &[&StepScore]) -> Option<String> {
        if let Some(doubt) = scores.iter().find_map(|score| score.doubt()) {
            return Some(headline(doubt));
        }
        let wrong = scores
            .iter()
            .filter(|score| score.status == StepStatus::Wrong);
        let mut reasons: Vec<String> = wrong.filter_map(|score| self.reason(score)).collect();
        reasons.dedup();
        (!reasons.is_empty()).then(|| reasons.join(" "))
    }

    /// One game as a case without points. It fails at its first problem in any of these steps.
    fn game_case(&self, game: usize, scores: &[&StepScore]) -> CaseResult {
        // A fact that was unread here, but read elsewhere, is nothing against this game.
        let costs_marks = |seen: &&Observation| {
            let mut problems = scores.iter().flat_map(|score| &score.problems);
            problems
                .any(|problem| problem.check == seen.check && problem.verdict() == seen.verdict())
        };
        let problems = self.evidence.problems_in(game).filter(costs_marks);
        let name = &self.evidence.reference.scripts[game].name;
        match problems.min_by_key(|seen| (seen.at, seen.verdict())) {
            Some(seen) => {
                let story = message(seen, &self.evidence.runs[game], self.games_show_boards);
                unscored_case(name, seen.verdict(), story)
            }
            None => unscored_case(name, Verdict::Pass, String::new()),
        }
    }

    fn mistakes_in(&self, step: &Step) -> impl Iterator<Item = &Mistake> {
        let all = self.mistakes.iter();
        all.filter(|mistake| mistake.step.as_deref() == Some(step.id))
    }

    /// In one line, what keeps a step from being done.
    fn reason(&self, score: &StepScore) -> Option<String> {
        let mistakes = self.mistakes_in(score.step);
        let titles = Vec::from_iter(mistakes.map(|mistake| format!("{}.", mistake.title)));
        match score.status {
            StepStatus::Done => None,
            StepStatus::NotReached => Some(NOT_REACHED.to_owned()),
            _ if !titles.is_empty() => Some(titles.join(" ")),
            _ => score.problems.first().map(|seen| headline(seen)),
        }
    }

    /// More about an unfinished step, unless one of its mistakes already tells the story.
    fn step_message(&self, score: &StepScore) -> String {
        if score.status == StepStatus::Done || self.mistakes_in(score.step).next().is_some() {
            return String::new();
        }
        if score.step.is_display() {
            return display_message(score);
        }
        match score.problems.first() {
            Some(seen) if score.status != StepStatus::NotReached => {
                message(seen, &self.evidence.runs[seen.game], true)
            }
            _ => self.why_not_reached(),
        }
    }

    /// Points to the earliest problem in any game, since that is likely to be what is in the way.
    fn why_not_reached(&self) -> String {
        let mut lines = vec![NOT_REACHED.to_owned()];
        lines.extend(self.evidence.rules_judge.note().map(str::to_owned));
        let sure_then_early =
            |seen: &&Observation| (seen.verdict() == Verdict::NeedsReview, seen.at);
        if let Some(first) = self.evidence.problems().min_by_key(sure_then_early) {
            lines.push("Fix this first, even if it is in a later step:".to_owned());
            lines.push(message(first, &self.evidence.runs[first.game], false));
        }
        lines.join("\n")
    }
}

/// Gives each game an equal part of the points, less its part of what the steps have lost.
///
/// The loss is charged evenly to the games that went wrong, and only what they cannot bear goes to
/// the others. If two games in ten fail and the steps earn 90%, those two lose half each.
fn share_among_games(games: &mut [CaseResult], points: f64, share_earned: f64) {
    let count = games.len() as f64;
    let failed = games
        .iter()
        .filter(|game| game.verdict < Verdict::NeedsReview);
    let failed = failed.count() as f64;
    let games_worth_lost = (1.0 - share_earned) * count;
    for game in games {
        let share_lost = match game.verdict {
            Verdict::Pass => (games_worth_lost - failed).max(0.0) / (count - failed),
            _ => (games_worth_lost / failed).min(1.0),
        };
        game.max_score = points / count;
        let is_judged = game.verdict != Verdict::NeedsReview;
        game.score = is_judged.then_some((1.0 - share_lost) * game.max_score);
    }
}

fn display_verdict(score: &StepScore) -> Verdict {
    match score.status {
        StepStatus::Done => Verdict::Pass,
        _ if score.doubt().is_some() => Verdict::NeedsReview,
        _ => Verdict::WrongOutput,
    }
}

/// Everything that is wrong with the window. It needs no answers, unlike a game's message.
fn display_message(score: &StepScore) -> String {
    let text = |seen: &&Observation| match seen.verdict() {
        Verdict::NeedsReview => headline(seen),
        _ => seen.text.clone(),
    };
    let mut texts: Vec<String> = score.problems.iter().map(text).collect();
    texts.dedup();
    texts.join("\n")
}
