//! From a submission to its marksheet: the one path that `check` and `grade` share.

use std::path::Path;

use super::report::marksheet::{Marksheet, StepStatus, Verdict};
use super::rerun;
use super::run::full_disk;
use super::submission::{PrepareError, Program, RunOptions};
use super::suite::Suite;
use crate::text::shell_line;

/// A suite, and how programs are run for it. Any number of threads may use it at once.
pub(crate) struct Grader {
    pub suite: Box<dyn Suite>,
    pub running: RunOptions,
    /// The suite's name, as it was typed.
    name: String,
    /// The words of the flags that can change a result, as they were typed.
    flags: Vec<String>,
}

impl Grader {
    /// `name` is the suite as it was typed, and `flags` are the words of all the flags that can
    /// change a result.
    pub(crate) fn new(
        suite: Box<dyn Suite>,
        name: &Path,
        flags: Vec<String>,
        mut running: RunOptions,
    ) -> Self {
        suite.equip(&mut running);
        running.private.extend_from_slice(suite.private_files());
        running.supplied.extend(suite.supplied_files());
        Grader {
            name: name.display().to_string(),
            flags,
            suite,
            running,
        }
    }

    /// The suite's name, then the flags that can change a result.
    pub(crate) fn words(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.flags)
    }

    /// Marks a program, running up to `jobs` cases at once. There is always a marksheet. If the
    /// program could not be built or run, the marksheet says so, and the error is returned too.
    ///
    /// `typed` is how the commands that repeat a failure should name the program: a submission's
    /// path, or `--` and a command.
    pub(crate) fn mark(
        &self,
        program: Result<Program, PrepareError>,
        typed: &[String],
        jobs: usize,
    ) -> (Marksheet, Option<PrepareError>) {
        let (mut sheet, problem) = match program.and_then(|program| self.examine(&program, jobs)) {
            Ok(sheet) => (sheet, None),
            Err(problem) => (self.sheet_without_running(&problem), Some(problem)),
        };
        self.add_repeat_commands(&mut sheet, typed);
        (sheet, problem)
    }

    /// Runs the suite. If the disk was full, lost marks may not be the student's fault, so that is
    /// an error and not a result.
    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        let watch = full_disk::FullDiskWatch::start();
        let sheet = rerun::examine(&*self.suite, program, jobs);
        let mut sheet = sheet.map_err(|problem| problem.or_full_disk(&watch))?;
        let complained = (sheet.failures()).any(|case| full_disk::is_reported_in(&case.message));
        if !sheet.is_perfect() && (complained || watch.saw_it_full()) {
            return Err(PrepareError::full_disk());
        }
        sheet.notes.insert(0, program.confinement_note().to_owned());
        sheet.notes.extend(program.warning().map(str::to_owned));
        Ok(sheet)
    }

    /// The marksheet of a program that could not be run: zero if that is the student's fault, and
    /// otherwise no mark. The total's reason is the first line of each case's message.
    fn sheet_without_running(&self, problem: &PrepareError) -> Marksheet {
        let (score, verdict) = match problem.is_students_fault() {
            true => (Some(0.0), Verdict::BuildFailed),
            false => (None, Verdict::NeedsReview),
        };
        let message = problem.to_string();
        let mut sheet = self.suite.outline();
        for case in &mut sheet.cases {
            (case.verdict, case.score, case.message) = (verdict, score, message.clone());
        }
        for step in &mut sheet.steps {
            step.status = score.map_or(StepStatus::NeedsReview, |_| StepStatus::NotReached);
        }
        let step_marks = sheet.steps.iter_mut().map(|step| &mut step.mark);
        let part_marks = sheet.marks.values_mut().chain(step_marks);
        for mark in part_marks.chain([&mut sheet.total]) {
            mark.score = score;
            mark.score_range = score.is_none().then_some([0.0, mark.max_score]);
        }
        sheet.total.reason = message.lines().next().map(str::to_owned);
        sheet
    }

    /// Adds the commands that repeat each failure and replay each mistake.
    fn add_repeat_commands(&self, sheet: &mut Marksheet, program: &[String]) {
        let check = ["parlour", "check", &self.name].map(str::to_owned);
        for case in sheet
            .cases
            .iter_mut()
            .filter(|case| case.verdict != Verdict::Pass)
        {
            let mut only = vec!["--case".to_owned(), case.name.clone()];
            only.extend(case.hidden.then(|| "--show-hidden".to_owned()));
            case.repeat = shell_line([&check[..], &only, &self.flags, program].concat());
        }
        for mistake in sheet.mistakes.iter_mut().flatten() {
            let words = [&check[..], &self.flags, &mistake.replay_flags, program];
            mistake.message += &format!("To replay: {}", shell_line(words.concat()));
        }
    }
}
