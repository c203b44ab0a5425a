//! The flags that `check`, `grade` and `refresh` share, and the grader that they describe.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::course::{self, CourseFlags};
use crate::front::failure::{Failure, warn};
use crate::grade::pages::PageSuite;
use crate::grade::submission::RunOptions;
use crate::grade::{Grader, Selection, Suite};
use crate::text::shell_line;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct SuiteFlags {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    course: CourseFlags,
    #[command(flatten)]
    pub running: RunOptions,
    /// How many programs to run at once [default: one for each core, and two more for a class]
    #[arg(long, short, value_name = "N", help_heading = RunOptions::STARTING)]
    jobs: Option<NonZeroUsize>,
}

impl SuiteFlags {
    pub(super) fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, NonZeroUsize::get)
    }

    /// Each turn of a dialogue leaves its core idle for a moment, which a spare worker can use.
    pub(super) fn class_jobs(&self) -> usize {
        self.jobs() + if self.jobs.is_none() { 2 } else { 0 }
    }

    /// The grader for a suite. Submissions cannot read the `private` paths.
    pub(super) fn grader(&self, name: &Path, private: &[PathBuf]) -> Result<Grader, Failure> {
        let suite = self.suite(name).map_err(Failure::Usage)?;
        let mut running = self.running.clone();
        running.windowless = course::windowless_graphics();
        running.private.extend_from_slice(private);
        let flags = [self.selection.words(), self.course.words()].concat();
        Ok(Grader::new(suite, name, flags, running))
    }

    /// A game's name wins over a file of that name, which can be written `./NAME`.
    fn suite(&self, name: &Path) -> Result<Box<dyn Suite>, String> {
        if let Some(assignment) = name.to_str().and_then(course::assignment_named) {
            return Ok(Box::new(self.course.suite(assignment, &self.selection)?));
        }
        if !name.exists() {
            let name = name.display().to_string();
            let games: Vec<&str> = crate::games::ALL.iter().map(|game| game.name()).collect();
            let meant = crate::text::closest(&name, &games);
            let help = meant.map_or(String::new(), |game| format!("; did you mean {game}?"));
            return Err(format!(
                "{name}: no file, folder or game has this name{help}"
            ));
        }
        self.refuse_course_flags()?;
        let suite = PageSuite::open(name, &self.selection)?;
        suite.warnings().iter().for_each(warn);
        Ok(Box::new(suite))
    }

    pub(super) fn refuse_course_flags(&self) -> Result<(), String> {
        match &self.course.words()[..] {
            [] => Ok(()),
            flags => Err(format!(
                "only a game's built-in suite takes {}",
                shell_line(flags)
            )),
        }
    }
}
