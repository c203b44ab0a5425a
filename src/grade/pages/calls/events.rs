//! Reading the output of a run of calls.
//!
//! The runner prints a line of JSON, an event, as the program is loaded and as each call ends.
//! Those lines are mixed with what the program prints, and so they also show which call printed
//! what.

use std::mem::take;

use serde::Deserialize;

use super::value::PythonValue;
use crate::grade::crash::Place;
use crate::grade::run::Turn;

/// An event is the JSON between this and the end of its line.
const MARKER: &str = "#parlour-event:";

/// A file, a line and a function, as a runner writes them: `["fares.py", 4, "price"]`.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct ReportedPlace(String, usize, String);

impl ReportedPlace {
    pub(super) fn place(&self) -> Place {
        Place::new(&self.0, self.1, &self.2)
    }
}

/// One report from the runner.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum RunnerEvent {
    /// The runner has taken over.
    Started,
    /// A file does not parse, so there is nothing to call.
    Unparsed { trace: String },
    /// A file was loaded only as far as an error.
    Crashed { trace: String },
    /// A file was loaded only as far as the first place where it asks for input.
    Asked { place: ReportedPlace },
    /// Loading is over, and the first call begins.
    Loaded,
    /// A call ended normally.
    Returned {
        /// The value as the language's own prompt would show it, if it would show anything.
        shown: Option<String>,
        /// The value itself, which only Python reports.
        value: Option<PythonValue>,
        /// Where the student's function is defined.
        place: Option<ReportedPlace>,
        /// Whether the call only keeps a value in a variable, for later calls.
        #[serde(default)]
        assigns: bool,
    },
    /// A call ended with an exception.
    Raised {
        /// The exception's type, and then each that it extends.
        types: Vec<String>,
        trace: String,
        place: Option<ReportedPlace>,
        #[serde(flatten)]
        names: NameLookup,
    },
    /// The call does not compile against this program.
    Uncompiled {
        error: String,
        place: Option<ReportedPlace>,
        #[serde(flatten)]
        names: NameLookup,
    },
    /// A person must judge, as when the call uses a name that several classes define.
    Undecided { error: String },
}

/// Whether a call failed for want of a name, and the names that the student may have meant.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct NameLookup {
    /// What the call asked for and the program lacks.
    pub missing: Option<String>,
    /// The program's functions, classes and methods.
    pub defined: Vec<String>,
}

/// What one call did.
#[derive(Debug, Default)]
pub(super) struct ObservedCall {
    /// What it printed before each input, and after the last.
    pub turns: Vec<String>,
    /// How the call ended, or `None` if the whole run ended first.
    pub end: Option<RunnerEvent>,
}

/// What the runner and the program did in a whole run.
#[derive(Debug, Default)]
pub(super) struct ObservedRun {
    /// All that happened before the first call.
    pub loading: Vec<RunnerEvent>,
    /// Each call that ended, and then one more for whatever was under way when the run ended.
    /// So this is never empty.
    pub calls: Vec<ObservedCall>,
}

impl ObservedRun {
    /// Takes the events out of a run's output, and gives each call the text that it printed.
    pub(super) fn of(turns: &[Turn]) -> Self {
        let mut seen = ObservedRun::default();
        // What has been printed since the last event, split at each input.
        let mut printed = Vec::new();
        for turn in turns {
            let mut pieces = turn.output.split(MARKER);
            let mut text = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let (json, rest) = piece.split_once('\n').unwrap_or((piece, ""));
                let Ok(event) = serde_json::from_str(json) else {
                    continue;
                };
                printed.push(std::mem::replace(&mut text, rest.to_owned()));
                let turns = take(&mut printed);
                match seen.is_loaded() {
                    true => seen.calls.push(ObservedCall {
                        turns,
                        end: Some(event),
                    }),
                    false => seen.loading.push(event),
                }
            }
            printed.push(text);
        }
        seen.calls.push(ObservedCall {
            turns: printed,
            end: None,
        });
        seen
    }

    /// Whether the run got as far as its first call.
    pub(super) fn is_loaded(&self) -> bool {
        matches!(self.loading.last(), Some(RunnerEvent::Loaded))
    }
}
