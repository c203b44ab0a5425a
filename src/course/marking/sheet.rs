//! The layout of a game's marksheet: which marks, cases and steps it has, and what each is worth.
//!
//! The outline, which has no results, and a real program's marksheet are both built here, so that
//! they cannot differ in shape.

use super::Step;
use crate::grade::report::marksheet::{
    CaseResult, Mark, Marksheet, StepResult, StepStatus, Verdict, hundredths, rounded,
};

/// The name of the mark that the games share.
pub(super) const RULES: &str = "rules";

/// A mark that is reported as a single case, because it is judged from all the games together.
pub(super) struct SingleCaseMark {
    pub name: &'static str,
    pub case: &'static str,
}

pub(super) const WORDING: SingleCaseMark = SingleCaseMark {
    name: "wording",
    case: "The wording",
};
pub(super) const DISPLAY: SingleCaseMark = SingleCaseMark {
    name: "display",
    case: "The window",
};

/// The points that each mark is worth. They add up to exactly 100.
#[derive(Clone, Copy)]
pub(super) struct Points {
    pub rules: f64,
    pub wording: f64,
    pub display: f64,
}

impl Points {
    /// Shares out 100 in proportion to the weights. It is the running totals that are rounded, so
    /// that three equal weights give 33.33, 33.34 and 33.33.
    pub(super) fn from_weights(rules: f64, wording: f64, display: f64) -> Self {
        let total = rules + wording + display;
        let [first, first_two, all] =
            [rules, rules + wording, total].map(|weight| hundredths(100.0 * weight / total));
        Points {
            rules: first,
            wording: rounded(first_two - first),
            display: rounded(all - first_two),
        }
    }

    fn for_step(self, step: &Step) -> f64 {
        match step.is_display() {
            true => self.display,
            false => self.rules * step.share / 100.0,
        }
    }
}

/// How much of a mark is earned, from 0 to 1. The two differ where a person must decide.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Earned {
    pub at_least: f64,
    /// What is earned if every doubt goes the student's way.
    pub at_most: f64,
}

impl Earned {
    pub(super) const UNKNOWN: Earned = Earned {
        at_least: 0.0,
        at_most: 1.0,
    };

    pub(super) fn exactly(share: f64) -> Self {
        Earned {
            at_least: share,
            at_most: share,
        }
    }

    pub(super) fn is_in_doubt(self) -> bool {
        self.at_least < self.at_most
    }

    /// The mark out of so many points. It keeps the reason only if something may have been lost.
    pub(super) fn out_of(self, points: f64, reason: Option<String>) -> Mark {
        let range = [self.at_least, self.at_most].map(|share| hundredths(share * points));
        let mark = match self.at_least == self.at_most {
            true => Mark::known(range[0], hundredths(points)),
            false => Mark::undecided(range, hundredths(points)),
        };
        mark.with_reason(reason.filter(|_| self.at_least < 1.0))
    }
}

/// What was found about one mark or step.
pub(super) struct Assessment {
    pub earned: Earned,
    /// In one line, why points were lost or withheld.
    pub reason: Option<String>,
    /// The whole story, for the student.
    pub message: String,
}

impl Assessment {
    /// For a program that has not been run.
    const NOT_MADE: Assessment = Assessment {
        earned: Earned::UNKNOWN,
        reason: None,
        message: String::new(),
    };
}

/// Puts a marksheet together. Reports keep the order in which its parts are added.
pub(super) struct SheetBuilder<'a> {
    pub points: Points,
    /// The page whose sections the steps point to.
    lesson: &'a str,
    sheet: Marksheet,
}

impl<'a> SheetBuilder<'a> {
    pub(super) fn new(points: Points, lesson: &'a str) -> Self {
        SheetBuilder {
            points,
            lesson,
            sheet: Marksheet::default(),
        }
    }

    /// Adds the rules mark, and the games that share it.
    pub(super) fn add_rules(&mut self, mark: Mark, games: Vec<CaseResult>) {
        self.sheet.marks.insert(RULES.to_owned(), mark);
        self.sheet.cases.extend(games);
    }

    pub(super) fn add_wording(&mut self, verdict: Verdict, found: Assessment) {
        self.add_single_case(WORDING, self.points.wording, verdict, found);
    }

    pub(super) fn add_display(&mut self, verdict: Verdict, found: Assessment) {
        self.add_single_case(DISPLAY, self.points.display, verdict, found);
    }

    fn add_single_case(
        &mut self,
        names: SingleCaseMark,
        points: f64,
        verdict: Verdict,
        found: Assessment,
    ) {
        let mark = found.earned.out_of(points, found.reason);
        self.sheet.cases.push(CaseResult {
            score: mark.score.filter(|_| verdict != Verdict::NeedsReview),
            max_score: mark.max_score,
            ..unscored_case(names.case, verdict, found.message)
        });
        self.sheet.marks.insert(names.name.to_owned(), mark);
    }

    pub(super) fn add_step(&mut self, step: &Step, status: StepStatus, found: Assessment) {
        self.sheet.steps.push(StepResult {
            id: step.id.to_owned(),
            status,
            mark: found
                .earned
                .out_of(self.points.for_step(step), found.reason),
            message: found.message,
            lesson: lesson_heading(self.lesson, step),
        });
    }

    /// The marksheet, still without its total.
    pub(super) fn finish(self) -> Marksheet {
        self.sheet
    }

    /// A marksheet with these games and steps, and no results.
    pub(super) fn outline(mut self, games: &[&str], steps: &[&Step]) -> Marksheet {
        let rules = self.points.rules;
        let unplayed = |name: &&str| CaseResult {
            max_score: hundredths(rules / games.len() as f64),
            ..unscored_case(name, Verdict::NeedsReview, String::new())
        };
        let games = games.iter().map(unplayed).collect();
        self.add_rules(Earned::UNKNOWN.out_of(rules, None), games);
        self.add_wording(Verdict::NeedsReview, Assessment::NOT_MADE);
        for step in steps {
            if step.is_display() {
                self.add_display(Verdict::NeedsReview, Assessment::NOT_MADE);
            }
            self.add_step(step, StepStatus::NotReached, Assessment::NOT_MADE);
        }
        self.finish()
    }
}

/// A case that is worth no points.
pub(super) fn unscored_case(name: &str, verdict: Verdict, message: String) -> CaseResult {
    CaseResult {
        name: name.to_owned(),
        verdict,
        message,
        repeat: String::new(),
        score: (verdict != Verdict::NeedsReview).then_some(0.0),
        max_score: 0.0,
        hidden: false,
    }
}

/// The heading of the lesson's first section that says it is checked by this step.
fn lesson_heading(lesson: &str, step: &Step) -> Option<String> {
    let mut sections = lesson.split("\n## ").skip(1);
    let section = sections.find(|section| section.contains(&format!("--step {}", step.id)))?;
    section.lines().next().map(str::to_owned)
}
