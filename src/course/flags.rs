//! The flags that only a built-in suite takes.

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::assignment::Assignment;
use super::list::ASSIGNMENTS;
use super::marking::{BuiltinSuite, MarkingFlags};
use super::restrictions::Restricted;
use crate::games::{Options, Setting};
use crate::grade::Selection;
use crate::text::flag_words;

#[derive(clap::Args)]
#[command(next_help_heading = Self::HEADING)]
pub(crate) struct CourseFlags {
    /// Test with another set of generated games [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    settings: SettingFlags,
    #[command(flatten)]
    marking: MarkingFlags,
}

impl CourseFlags {
    /// The heading of these flags in `--help`.
    pub(crate) const HEADING: &str = "When the suite is a game's name";

    /// The flags that were given, as they would be typed.
    pub(crate) fn words(&self) -> Vec<String> {
        [self.game_words(), self.marking.words()].concat()
    }

    /// The error is a usage message.
    pub(crate) fn suite(
        &self,
        assignment: &Assignment,
        selection: &Selection,
    ) -> Result<Restricted<BuiltinSuite>, String> {
        let Assignment {
            game,
            marker,
            handout,
            lesson,
            ..
        } = *assignment;
        let options = Options::parse(game, &self.game_words()).map_err(|why| why.to_string())?;
        let suite = BuiltinSuite::new(
            game,
            marker,
            [handout, lesson],
            options,
            &self.marking,
            selection,
        )?;
        let rules = assignment.restrictions;
        Ok(Restricted { suite, rules })
    }

    fn game_words(&self) -> Vec<String> {
        [flag_words("--seed", self.seed), self.settings.0.clone()].concat()
    }
}

/// The games' own settings that were given, as they would be typed.
struct SettingFlags(Vec<String>);

/// Each setting that a suite takes, with its help.
fn settings() -> impl Iterator<Item = (&'static Setting, &'static str)> {
    ASSIGNMENTS.iter().flat_map(|assignment| {
        assignment.game.settings().iter().filter_map(|setting| {
            let mut marked = assignment.settings.iter();
            Some((setting, marked.find(|(name, _)| *name == setting.name)?.1))
        })
    })
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(settings().map(|(setting, help)| {
            let flag = Arg::new(setting.name).long(setting.name).help(help);
            match setting.to_string().split_once(' ') {
                Some((_, values)) => flag.value_name(values.to_owned()),
                None => flag.action(ArgAction::SetTrue),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let words = settings().flat_map(|(setting, _)| {
            let flag = format!("--{}", setting.name);
            match matches.try_get_one::<String>(setting.name) {
                Ok(value) => flag_words(&flag, value),
                Err(_) => Vec::from_iter(matches.get_flag(setting.name).then_some(flag)),
            }
        });
        Ok(SettingFlags(words.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
