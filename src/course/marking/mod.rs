//! The engine that marks a program against one of the games, step by step.
//!
//! `suite` leads a program through these stages:
//!
//! 1. `runner` plays each [`Script`] against it, which gives a [`Run`].
//! 2. The game's [`RulesJudge`] reads the runs, and judges every move from the program's own
//!    previous position. Each thing that it finds is about one [`Check`] of one [`Step`], and goes
//!    into the [`Findings`]. `weighing` keeps what is sure, as the `evidence`.
//! 3. `explanations` judges again, by the rules as a known [`Fault`] would have them, to tell
//!    whether that fault explains a step. A program whose faults keep our games from getting far
//!    then plays *follow-up games*, made for the rules as it has them.
//! 4. `step_score` and `wording` say what it has earned, `diagnosis` names its mistakes, and
//!    `results` puts those on a marksheet.
//!
//! Some words are used throughout:
//!
//! - An *exchange* is one answer and the program's *reply* to it. `game` is the index of a run, and
//!   `at` is the index of an exchange within it.
//! - *Ours* is what Parlour's own game does. *Theirs*, or the program's *own*, is the student's.
//! - An *open point* is something that the handout does not settle, so that it is never marked.
//! - A program is *out of step* when it may have taken an answer for another question than we
//!   meant it for. Nothing after that can be trusted, so a person must mark it.

mod diagnosis;
mod evidence;
mod explanations;
mod findings;
mod flags;
mod marker;
mod message;
mod narrowing;
mod players;
mod prompts;
mod reference;
mod results;
mod run;
mod runner;
mod script;
mod sheet;
mod step;
mod step_score;
mod suite;
mod typos;
mod variants;
mod weighing;
mod wording;
pub(crate) mod words;

pub(crate) use findings::Findings;
pub(crate) use flags::MarkingFlags;
pub(crate) use marker::{GameMarker, Quirks, RulesJudge, TextBoard};
pub(crate) use players::{PlayerNames, SaidAboutPlayers, normalised_words};
use reference::ReferenceGames;
pub(crate) use run::{CLEAR, Exchange, Run};
pub(crate) use script::{AnswerStyle, Script, Strategy, UnscriptedAnswer};
pub(crate) use step::{Check, Fault, Step, faults, smallest_explanations};
pub(crate) use suite::BuiltinSuite;
