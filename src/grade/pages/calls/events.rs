//! What a runner reports among a program's output, and that output divided among the calls.

use std::mem::take;

use serde::Deserialize;

use super::value::Value;
use crate::grade::crash::Place;
use crate::grade::run::Turn;

/// An event is the JSON between this and the end of its line.
const MARKER: &str = "#parlour-event:";

/// A file, a line and a function.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Location(String, usize, String);

impl Location {
    pub(super) fn place(&self) -> Place {
        Place::new(&self.0, self.1, &self.2)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event {
    /// The runner has taken over.
    Started,
    /// A file does not parse, so there is nothing to call.
    Unparsed { trace: String },
    /// A file was loaded only as far as an error.
    Crashed { trace: String },
    /// A file was loaded only as far as its first question.
    Asked { place: Location },
    /// What follows is the first call's.
    Loaded,
    Returned {
        /// As the language's own prompt would show it, if it would show anything.
        shown: Option<String>,
        value: Option<Value>,
        /// Where the student's function is defined.
        place: Option<Location>,
        /// Whether the call only keeps a value in a variable, for later calls.
        #[serde(default)]
        assigns: bool,
    },
    Raised {
        /// The exception's type, and then each that it extends.
        types: Vec<String>,
        trace: String,
        place: Option<Location>,
        #[serde(flatten)]
        names: Names,
    },
    /// The call does not compile against this program.
    Uncompiled {
        error: String,
        place: Option<Location>,
        #[serde(flatten)]
        names: Names,
    },
    /// A person must judge, as when the call uses a name that several classes define.
    Undecided { error: String },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Names {
    /// What the call asked for and the program lacks.
    pub missing: Option<String>,
    /// The program's functions, classes and methods.
    pub defined: Vec<String>,
}

/// What one call did.
#[derive(Debug, Default)]
pub(super) struct Observed {
    /// What it printed before each input, and after the last.
    pub turns: Vec<String>,
    /// `None` if the run ended first.
    pub end: Option<Event>,
}

/// A whole run.
#[derive(Debug, Default)]
pub(super) struct Observations {
    /// All that happened before the first call.
    pub loading: Vec<Event>,
    /// Each call that ended, and then whatever was under way when the run did.
    pub calls: Vec<Observed>,
}

impl Observations {
    pub(super) fn of(turns: &[Turn]) -> Self {
        let mut seen = Observations::default();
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
                    true => seen.calls.push(Observed {
                        turns,
                        end: Some(event),
                    }),
                    false => seen.loading.push(event),
                }
            }
            printed.push(text);
        }
        seen.calls.push(Observed {
            turns: printed,
            end: None,
        });
        seen
    }

    pub(super) fn is_loaded(&self) -> bool {
        matches!(self.loading.last(), Some(Event::Loaded))
    }
}
