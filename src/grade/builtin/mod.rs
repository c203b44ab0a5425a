//! The built-in suites, which mark rules, wording and display apart.

use super::marksheet::Marksheet;
use super::options::Options;
use super::program::{Program, Unready};
use crate::games::assignment::Assignment;

/// The flags that only a built-in suite takes.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct BuiltinFlags {}

impl BuiltinFlags {
    /// The flags that were given, as they would be typed.
    pub(crate) fn words(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A game's handout and generated games.
pub(crate) struct BuiltinSuite {}

impl BuiltinSuite {
    /// The error is a usage message.
    pub(crate) fn new(_: &'static Assignment, _: &BuiltinFlags) -> Result<Self, String> {
        Err("there are no built-in suites yet".to_owned())
    }

    /// The names of the files that the marker puts in a submission's copy.
    pub(crate) fn supplied_files(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The selected cases and the marks, with their names and maximum scores but no results.
    pub(crate) fn outline(&self, _: &Options) -> Marksheet {
        Marksheet::default()
    }

    /// The error is the machine's fault.
    pub(crate) fn examine(
        &self,
        _: &Program,
        options: &Options,
        _jobs: usize,
    ) -> Result<Marksheet, Unready> {
        Ok(self.outline(options))
    }
}
