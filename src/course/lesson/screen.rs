//! The games' marksheet as a lesson's screen, which has one row for each step of the lesson.

use super::calls::{is_stub_error, place_of};
use super::page::LessonStep;
use super::{Lesson, WrongFunction};
use crate::grade::report::marksheet::{Mark, Marksheet, StepResult, StepStatus};
use crate::grade::submission::Program;

const FUNCTIONS_ONLY: &str = "(its functions; main was not tried)";

impl Lesson {
    /// The screen for a program that could not be built, whose cases have the compiler's message.
    pub(crate) fn unbuilt_screen(&self, games: &Marksheet) -> Marksheet {
        let row = |step: &LessonStep| StepResult {
            lesson: None,
            ..step.row(StepStatus::NotReached, None)
        };
        Marksheet {
            steps: self.steps.iter().map(row).collect(),
            ..games.clone()
        }
    }

    /// Combines what the games and the lesson's calls found, and leads with whichever comes first.
    ///
    /// `games` has no steps if they were not played, or were stopped at an endless loop.
    pub(crate) fn screen(
        &self,
        games: &Marksheet,
        wrong: Option<&WrongFunction>,
        program: &Program,
    ) -> Marksheet {
        // A student may depart from the lesson's functions, and still write the whole game.
        let wrong = wrong.filter(|_| !games.is_perfect());
        let written = &self.steps[..wrong.map_or(self.steps.len(), |wrong| wrong.step)];
        let mut screen = games.clone();
        screen.steps = written
            .iter()
            .map(|step| step.row_from_games(games))
            .collect();
        // The games' mistakes name marked steps, which must become the lesson's rows.
        for mistake in screen.mistakes.iter_mut().flatten() {
            let completes = |step: &&LessonStep| step.completes == mistake.step.as_deref();
            let step = self.steps.iter().find(completes);
            mistake.step = mistake.step.as_ref().and(step).map(LessonStep::label);
        }
        // Games that were stopped early have no steps to blame, so the last written step takes it.
        if let (Some(last), Some(_)) = (screen.steps.last_mut(), games.failures().next())
            && games.steps.is_empty()
        {
            (last.status, last.mark.reason) = (StepStatus::Wrong, None);
        }

        let first_unfinished = screen.steps.iter().find(|row| is_unfinished(row));
        let is_about_games = wrong.is_none_or(|wrong| {
            wrong.is_untouched
                && first_unfinished.is_some_and(|row| !meets_later_stub(row, &screen))
        });
        if is_about_games && !games.is_perfect() {
            // The functions of these steps are written, so a stub of theirs can only be `main`.
            let lacks_main =
                |row: &StepResult| is_stub_error(&row.message) && !meets_later_stub(row, &screen);
            if let Some(index) = screen.steps.iter().position(lacks_main) {
                screen.steps[index].mark.reason = Some("main is still to write".to_owned());
            }
            screen.notes.extend(place_of("main", program).map(|main| {
                format!("Your functions pass the lesson's calls, so start at {main}.")
            }));
        }
        let later = self.steps[written.len()..].iter();
        (screen.steps).extend(later.map(|step| step.row(StepStatus::NotReached, None)));
        if let Some(wrong) = wrong.filter(|_| !is_about_games) {
            screen.mistakes = None;
            for (row, step) in screen.steps.iter_mut().zip(written) {
                if row.status != StepStatus::Done {
                    *row = step.row(StepStatus::Done, Some(FUNCTIONS_ONLY));
                }
            }
            screen.steps[wrong.step] = StepResult {
                message: wrong.message.clone(),
                ..self.steps[wrong.step].row(StepStatus::Wrong, Some(&wrong.reason))
            };
        }
        screen
    }
}

fn is_unfinished(row: &StepResult) -> bool {
    matches!(row.status, StepStatus::Wrong | StepStatus::NotReached)
}

/// Whether a step fails in the games only because `main` already calls a later step's function.
fn meets_later_stub(row: &StepResult, screen: &Marksheet) -> bool {
    let mut mistakes = screen.mistakes.iter().flatten();
    let own = mistakes.find(|mistake| mistake.step.as_ref() == Some(&row.id));
    let message = own.map_or(&row.message, |mistake| &mistake.message);
    let number = row.id.split(' ').next().unwrap_or_default();
    // The stub of `main` itself belongs to this step or an earlier one.
    let stub_step = message
        .split(": step ")
        .nth(1)
        .and_then(|rest| rest.get(..1));
    is_stub_error(message) && stub_step > Some(number)
}

impl LessonStep {
    /// `Step 4: sowing` as `4 sowing`.
    fn label(&self) -> String {
        self.heading.replacen("Step ", "", 1).replacen(':', "", 1)
    }

    fn row(&self, status: StepStatus, reason: Option<&str>) -> StepResult {
        StepResult {
            id: self.label(),
            status,
            mark: Mark {
                reason: reason.map(str::to_owned),
                ..Mark::default()
            },
            message: String::new(),
            lesson: Some(self.heading.to_owned()),
        }
    }

    /// The row of a step whose functions are right, with what the games say of it.
    fn row_from_games(&self, games: &Marksheet) -> StepResult {
        let Some(id) = self.completes else {
            return self.row(StepStatus::Done, None);
        };
        match games.steps.iter().find(|result| result.id == id) {
            Some(result) => StepResult {
                message: result.message.clone(),
                ..self.row(result.status, result.mark.reason.as_deref())
            },
            None => self.row(StepStatus::Done, Some(FUNCTIONS_ONLY)),
        }
    }
}
