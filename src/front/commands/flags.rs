//! The flags that `check`, `grade` and `refresh` share, and the grader that they describe.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::as_typed::AsTyped;
use crate::course::{self, CourseFlags};
use crate::front::failure::{Failure, warn};
use crate::grade::pages::PageSuite;
use crate::grade::submission::RunOptions;
use crate::grade::{Grader, Selection, Suite};
use crate::text::shell_line;

/// The flags that are left out of a command that repeats a failure. That command names its own case,
/// and is run by a student, who is not root.
const NOT_REPEATED: [&str; 2] = ["case", "user"];

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct SuiteFlags {
    #[command(flatten)]
    pub selection: AsTyped<Selection>,
    #[command(flatten)]
    course: AsTyped<CourseFlags>,
    #[command(flatten)]
    pub running: AsTyped<RunOptions>,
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
        Ok(Grader::new(suite, name, self.words_to_repeat(), running))
    }

    /// The flags with which another run would give the same results. They go into the command that
    /// repeats a failure, and a class's stored results are used again only if these are unchanged.
    fn words_to_repeat(&self) -> Vec<String> {
        let is_repeated = |name: &str| !NOT_REPEATED.contains(&name);
        [
            self.selection.words(is_repeated),
            self.course.words(is_repeated),
            self.running.words(is_repeated),
        ]
        .concat()
    }

    /// A game's name wins over a file of that name, which can be written `./NAME`.
    fn suite(&self, name: &Path) -> Result<Box<dyn Suite>, String> {
        if let Some(assignment) = name.to_str().and_then(course::assignment_named) {
            let options = self.course.words(CourseFlags::is_game_option);
            let suite = self.course.suite(assignment, &options, &self.selection)?;
            return Ok(Box::new(suite));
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

    /// Fails if any flag was given that only a game's built-in suite takes.
    pub(super) fn refuse_course_flags(&self) -> Result<(), String> {
        match &self.course.words(|_| true)[..] {
            [] => Ok(()),
            flags => Err(format!(
                "only a game's built-in suite takes {}",
                shell_line(flags)
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::SuiteFlags;

    fn repeated(typed: &str) -> String {
        let command = SuiteFlags::augment_args(Command::new("check").no_binary_name(true));
        let matches = command.try_get_matches_from(typed.split_whitespace());
        let flags = SuiteFlags::from_arg_matches(&matches.unwrap()).unwrap();
        flags.words_to_repeat().join(" ")
    }

    /// Report folders hold these words, so another order would look like a change of flags.
    #[test]
    fn flags_are_repeated_in_one_order() {
        let in_order = "--match loose --wording-weight 5 --all --step a --seed 7 --board \
            --scoring match-once --rules-weight 1 --display-weight 2 --no-diagnosis --replay -1,2 \
            --run a --build b --python 2 --time 1.5 --sleep 3 --memory 4 --max-output 5 \
            --max-file 6 --build-time 7 --allow-read a --cold --no-confine --no-wait-detector";
        let backwards = Vec::from_iter(in_order[2..].rsplit(" --")).join(" --");
        assert_eq!(repeated(&format!("--{backwards}")), in_order);
    }

    #[test]
    fn the_case_the_user_and_the_jobs_are_not_repeated() {
        assert_eq!(repeated("--case a --user 9 -j 2"), "");
    }

    #[test]
    fn a_value_that_looks_like_a_flag_can_be_read_back() {
        let words = repeated("--allow-read=b --allow-read=-a");
        assert_eq!(words, "--allow-read b --allow-read=-a");
        assert_eq!(repeated(&words), words);
    }
}
