//! The answers that a program is given.

use super::{Run, words};

/// Chooses the next answer from what has happened so far.
pub(crate) type Strategy = Box<dyn FnMut(&Run) -> Option<String>>;

/// The answers of one game, which is one case of the suite.
pub(crate) struct Script {
    pub name: String,
    /// These may go on after the game should end, to see when a faulty program ends it.
    pub answers: Vec<String>,
    /// Against a program with choices of its own, such as an AI, fixed answers are not enough. This
    /// makes a fresh strategy for each run, which carries on after the answers.
    pub strategy: Option<Box<dyn Fn() -> Strategy + Send + Sync>>,
}

/// An answer that is not in the script, such as Enter at a pause.
pub(crate) struct UnscriptedAnswer {
    pub answer: String,
    /// Whether the handout leaves a program free to ask this, so that it costs no wording.
    pub is_open_point: bool,
}

/// Another way to type the same answers, such as `y` and `n` for `true` and `false`.
pub(crate) struct AnswerStyle {
    /// Completes the sentence "The program ...".
    pub description: &'static str,
    /// Given the earlier answers and the next one, returns what to type for it.
    pub translate: fn(&[&str], &str) -> String,
}

impl Script {
    pub(crate) fn new(name: &str, answers: impl IntoIterator<Item = impl ToString>) -> Self {
        Script {
            name: name.to_owned(),
            answers: answers.into_iter().map(|item| item.to_string()).collect(),
            strategy: None,
        }
    }
}

impl UnscriptedAnswer {
    pub(crate) fn new(answer: &str) -> Self {
        UnscriptedAnswer {
            answer: answer.to_owned(),
            is_open_point: false,
        }
    }

    /// Answers the side questions that a program for any game may ask: Enter at a pause, and the
    /// players' names at the start. These `names` later tell us which player the program means.
    pub(crate) fn usual(run: &Run, names: [&str; 2]) -> Option<Self> {
        let exchange = run.last();
        if words::is_pause(exchange.prompt()) {
            return Some(UnscriptedAnswer::new(""));
        }
        // `cin` and `Scanner.next` wait through an empty line for a real key.
        let typed_enter = exchange
            .typed
            .last()
            .is_some_and(|typed| typed.line.is_empty());
        if exchange.unscripted > 0 && typed_enter && exchange.text_since_typing().trim().is_empty()
        {
            return Some(UnscriptedAnswer::new("x"));
        }
        let wants_name = run.exchanges.len() == 1 && words::has(exchange.prompt(), &["name"]);
        let given = exchange.typed.iter().filter(|typed| !typed.line.is_empty());
        let name = names.get(given.count()).filter(|_| wants_name)?;
        Some(UnscriptedAnswer::new(name))
    }
}
