//! Following a student through a Python or Java lesson: their functions first, and then the games.
//!
//! This decides only what the student is shown next. Marks come from the games alone.

mod calls;
pub(super) mod page;
mod screen;

use std::path::Path;

use super::list::assignment_named;
use crate::files;
use crate::grade::submission::Program;
use calls::{FunctionChecker, definition};
pub(crate) use calls::{Untried, WrongFunction};
use page::{LessonStep, function_of};

/// Far more than a lesson, or a program that was written from one.
const MOST_BYTES: u64 = 1 << 20;

/// The lesson that a student's folder was made for.
pub(crate) struct Lesson {
    /// The file that the student works in.
    file: &'static str,
    steps: Vec<LessonStep>,
    checker: FunctionChecker,
}

impl Lesson {
    /// The lesson that a submission follows. `None` unless it is a folder that `new` made, or the starter's file in one.
    ///
    /// `new` writes no file that labels such a folder. So it is known by its `LESSON.md`, and by a
    /// file with the starter's name that still defines most of the starter's functions.
    /// `last_step` is the value of `--step`, at which the lesson is cut short.
    pub(crate) fn of(game: &str, submission: &Path, last_step: Option<&str>) -> Option<Self> {
        let assignment = assignment_named(game)?;
        let folder = match submission.is_dir() {
            true => submission,
            false => submission.parent()?,
        };
        let read = |name| files::read_text(&folder.join(name), MOST_BYTES).ok();
        if read("LESSON.md")?.lines().next() != assignment.lesson.lines().next() {
            return None;
        }
        assignment.starters.iter().find_map(|starter| {
            let (mut steps, file) = (page::steps(starter.notes()?), starter.unfinished_file()?);
            let source = read(file)?;
            let cases = Vec::from_iter(steps.iter().flat_map(|step| &step.cases));
            let is_defined = |case: &&&_| definition(function_of(case), &source).is_some();
            let is_from_starter = cases.iter().filter(is_defined).count() * 2 > cases.len();
            if last_step.is_some() {
                steps.truncate(steps.iter().position(|step| step.completes == last_step)? + 1);
            }
            is_from_starter.then(|| Lesson {
                file,
                steps,
                checker: FunctionChecker::default(),
            })
        })
    }

    /// Makes the lesson's calls on the program, and returns the first function that fails one.
    pub(crate) fn first_wrong_function(
        &mut self,
        program: &Program,
    ) -> Result<Option<WrongFunction>, Untried> {
        if program.entry_file() != Some(Path::new(self.file)) {
            return Err(Untried);
        }
        self.checker.first_wrong(&self.steps, program)
    }

    /// Whether to play the games before naming this function, since an earlier step may be wrong.
    ///
    /// Most steps also add to `main`, which only the games can try. They are played only when the
    /// student is between two steps, since a half-written function would make them fail anyway.
    pub(crate) fn needs_games_before(&self, wrong: &WrongFunction) -> bool {
        let earlier = &self.steps[..wrong.step];
        wrong.is_untouched && earlier.iter().any(|step| step.completes.is_some())
    }
}
