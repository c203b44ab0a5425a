//! The engine that marks a program against one of the games, step by step.
//!
//! Each [`Script`] is played against the program, which gives a [`Run`]. The game's [`Marker`]
//! reads the runs, and judges every move from the program's own previous position. What it finds
//! goes to one [`Check`] of one [`Step`], in the [`Findings`]. Judging again, by the rules as a
//! known [`Fault`] would have them, tells whether that fault explains a step. A program whose
//! faults keep our games from getting far then plays more, made for the rules as it has them.

mod causes;
mod diagnosis;
mod evidence;
mod findings;
mod flags;
mod likeness;
mod marker;
mod marks;
mod message;
mod players;
mod prompts;
mod reference;
mod run;
mod runner;
mod script;
mod standing;
mod step;
mod suite;
mod variants;
mod wording;
pub(crate) mod words;

pub(crate) use findings::Findings;
pub(crate) use flags::MarkingFlags;
pub(crate) use marker::{Marker, Reading};
pub(crate) use players::{Names, Said, tokens};
use reference::ReferenceGames;
pub(crate) use run::{CLEAR, Exchange, Run};
pub(crate) use script::{Dialect, Script, Strategy, UnscriptedAnswer};
pub(crate) use step::{Check, Fault, Step, faults, fewest_faults};
pub(crate) use suite::BuiltinSuite;
