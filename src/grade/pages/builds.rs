//! A submission, built once for each pair of `build=` and `run=` that its cases have.

use indexmap::IndexMap;

use super::reading::SuiteContents;
use super::scenario::{CaseCommands, Scenario};
use crate::grade::parallel;
use crate::grade::submission::{PrepareError, Program};

/// The program that each case runs. One that does not build fails only its own cases.
pub(crate) struct Builds<'suite> {
    given: &'suite Program,
    /// Empty if no case has commands of its own, since `given` has then been built for them all.
    rebuilt: IndexMap<CaseCommands<'suite>, Result<Program, PrepareError>>,
}

impl<'suite> Builds<'suite> {
    /// Makes every build that `scenarios` need. `given` is the program as it was prepared with the
    /// suite's own options.
    pub(crate) fn new(
        given: &'suite Program,
        suite: &SuiteContents,
        scenarios: impl IntoIterator<Item = &'suite Scenario>,
        jobs: usize,
    ) -> Self {
        let needed = scenarios.into_iter().map(Scenario::commands);
        let needed = needed.filter(|_| suite.has_case_commands());
        let needed = Vec::from_iter(indexmap::IndexSet::<CaseCommands>::from_iter(needed));
        let built = parallel::map(&needed, jobs, |&commands| {
            let rebuilt = given.rebuilt(|options| {
                options.is_built_later = false;
                options.build = commands.build.cloned().or(options.build.take());
                options.run = commands.run.cloned().or(options.run.take());
                options.build_files = suite.build_files(commands);
            });
            let why = "this case has its own build or run, so it needs a submission, not a command";
            let refusal = || Err(PrepareError::Ambiguous(why.to_owned()));
            rebuilt.or_else(|| (commands != CaseCommands::default()).then(refusal))
        });
        let pairs = needed.into_iter().zip(built);
        let rebuilt = pairs.filter_map(|(commands, built)| Some((commands, built?)));
        Builds {
            given,
            rebuilt: rebuilt.collect(),
        }
    }

    /// The program for this case, or why it could not be built.
    pub(crate) fn of(&self, scenario: &'suite Scenario) -> Result<&Program, &PrepareError> {
        (self.rebuilt.get(&scenario.commands())).map_or(Ok(self.given), Result::as_ref)
    }

    /// The program for cases with no commands of their own, as all cases of calls are.
    pub(crate) fn usual(&self) -> &Program {
        let rebuilt = self.rebuilt.get(&CaseCommands::default());
        (rebuilt.and_then(|built| built.as_ref().ok())).unwrap_or(self.given)
    }
}
