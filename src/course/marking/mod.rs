//! The engine that marks a program against one of the games.
//!
//! A [`Script`] is played against a program, which gives a [`Run`]. The game's [`Marker`] reads
//! [`Facts`] from each reply, and its [`Model`] says what they should be. The same model, with a
//! known [`Fault`] switched on, tells whether that fault explains the program.

mod blame;
mod diagnosis;
mod evidence;
mod facts;
mod flags;
mod judge;
mod judgement;
mod likeness;
mod marker;
mod message;
mod parts;
mod prompts;
mod reference;
mod run;
mod runner;
mod script;
mod shrink;
mod suite;
mod tally;
mod wording;
pub(crate) mod words;

pub(crate) use facts::{AllowedDeviation, Expected, Facts, Mismatch, Next};
pub(crate) use flags::MarkingFlags;
use judgement::{Finding, Judgement, Outcome};
pub(crate) use marker::{Fault, Marker, Model, Reading, Requirement, faults};
use reference::ReferenceGames;
use run::CLEAR;
pub(crate) use run::{Exchange, Run};
pub(crate) use script::{Dialect, Script, Strategy, UnscriptedAnswer};
pub(crate) use suite::BuiltinSuite;
