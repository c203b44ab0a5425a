//! Keeping the words with which flags were typed, so that a command can be printed and run again.

use std::ops::Deref;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

/// A struct of flags that clap has parsed, together with the words that it was parsed from.
pub(super) struct AsTyped<Flags> {
    pub parsed: Flags,
    /// The long name and the words of each flag that was given, in the order of the struct's fields.
    given: Vec<(String, Vec<String>)>,
}

impl<Flags> AsTyped<Flags> {
    /// The words of the given flags whose long names are wanted, such as `["--time", "2", "--cold"]`.
    ///
    /// They do not depend on the order in which the flags were typed, or on `=` before a value.
    pub(super) fn words(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let wanted = self.given.iter().filter(|(name, _)| is_wanted(name));
        wanted.flat_map(|(_, words)| words.clone()).collect()
    }
}

/// A flag's long name and its words, or `None` if it was not on the command line.
fn given(flag: &Arg, matches: &ArgMatches) -> Option<(String, Vec<String>)> {
    let (id, name) = (flag.get_id().as_str(), flag.get_long()?);
    if matches.value_source(id) != Some(ValueSource::CommandLine) {
        return None;
    }
    if !flag.get_action().takes_values() {
        return Some((name.to_owned(), vec![format!("--{name}")]));
    }
    let mut words = Vec::new();
    for value in matches.get_raw(id)? {
        let value = value.to_string_lossy().into_owned();
        if value.starts_with('-') && !flag.is_allow_hyphen_values_set() {
            // As a word of its own, this value would be taken for another flag.
            words.push(format!("--{name}={value}"));
        } else {
            words.extend([format!("--{name}"), value]);
        }
    }
    Some((name.to_owned(), words))
}

impl<Flags> Deref for AsTyped<Flags> {
    type Target = Flags;

    fn deref(&self) -> &Flags {
        &self.parsed
    }
}

impl<Flags: Args> Args for AsTyped<Flags> {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

impl<Flags: Args> FromArgMatches for AsTyped<Flags> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let declared = Flags::augment_args(Command::default());
        let flags = declared.get_arguments();
        Ok(AsTyped {
            parsed: Flags::from_arg_matches(matches)?,
            given: flags.filter_map(|flag| given(flag, matches)).collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
