//! The flags that only a built-in suite takes.

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::assignment::Assignment;
use super::list::ASSIGNMENTS;
use super::marking::{BuiltinSuite, MarkingFlags};
use super::restrictions::Restricted;
use crate::games::{Options, Setting};
use crate::grade::Selection;

#[derive(clap::Args)]
#[command(next_help_heading = Self::HEADING)]
pub(crate) struct CourseFlags {
    /// Test with another set of generated games [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    _settings: SettingFlags,
    #[command(flatten)]
    marking: MarkingFlags,
}

impl CourseFlags {
    /// The heading of these flags in `--help`.
    pub(crate) const HEADING: &str = "When the suite is a game's name";

    /// Whether the flag with this long name is an option of a game, as it would be after `play`.
    pub(crate) fn is_game_option(name: &str) -> bool {
        name == "seed" || settings().any(|(setting, _)| setting.name == name)
    }

    /// An assignment's built-in suite. `game_options` are the words of the flags that are
    /// [options of a game](Self::is_game_option). The error is a usage message.
    pub(crate) fn suite(
        &self,
        assignment: &Assignment,
        game_options: &[String],
        selection: &Selection,
    ) -> Result<Restricted<BuiltinSuite>, String> {
        let Assignment {
            game,
            marker,
            handout,
            lesson,
            ..
        } = *assignment;
        let options = Options::parse(game, game_options).map_err(|why| why.to_string())?;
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
}

/// Declares the games' own settings as flags. It keeps no values, because each game reads its own
/// options from the words that were typed.
struct SettingFlags;

/// Each setting of a game that its built-in suite also takes, with the text for `--help`.
fn settings() -> impl Iterator<Item = (&'static Setting, &'static str)> {
    ASSIGNMENTS.iter().flat_map(|assignment| {
        assignment.game.settings().iter().filter_map(|setting| {
            let mut taken = assignment.settings.iter();
            let (_, help) = taken.find(|(name, _)| *name == setting.name)?;
            Some((setting, *help))
        })
    })
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(settings().map(|(setting, help)| {
            let flag = Arg::new(setting.name).long(setting.name).help(help);
            // A setting displays as `--name` if it is a switch, and as `--name this|that` if not.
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
    fn from_arg_matches(_: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(SettingFlags)
    }

    fn update_from_arg_matches(&mut self, _: &ArgMatches) -> Result<(), clap::Error> {
        Ok(())
    }
}
