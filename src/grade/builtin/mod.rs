//! The built-in suites, which mark rules, wording and display apart.

use crate::games::assignment::Assignment;

/// The flags that only a built-in suite takes.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct BuiltinFlags {}

/// A game's handout and generated games.
pub(crate) struct BuiltinSuite {}

impl BuiltinSuite {
    /// The error is a usage message.
    pub(crate) fn new(_: &'static Assignment, _: &BuiltinFlags) -> Result<Self, String> {
        Err("there are no built-in suites yet".to_owned())
    }
}
