//! The answers that a program is given.

use super::{Run, words};

/// Chooses the next answer from what has happened so far.
pub(crate) type Strategy = Box<dyn FnMut(&Run) -> Option<String>>;

/// One case.
pub(crate) struct Script {
    pub name: String,
    /// These may go on after the game should end, to see when a faulty program ends it.
    pub answers: Vec<String>,
    /// Makes a way to carry on after the answers, against a program with choices of its own.
    pub strategy: Option<Box<dyn Fn() -> Strategy + Send + Sync>>,
}

/// An answer that is not in the script, such as Enter at a pause.
pub(crate) struct UnscriptedAnswer {
    pub answer: String,
    /// Whether the question is another reading of an open point, and so costs no wording.
    pub is_open_point: bool,
}

/// Another way to type the same answers.
pub(crate) struct Dialect {
    /// Completes "the program ...".
    pub habit: &'static str,
    /// Takes the earlier answers and the next one.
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

    /// Enter at a pause, or a name that later tells us which player the program means.
    pub(crate) fn usual(run: &Run, names: [&str; 2]) -> Option<Self> {
        let exchange = run.last();
        if words::is_pause(exchange.prompt()) {
            return Some(UnscriptedAnswer::new(""));
        }
        // `cin` and `Scanner.next` wait through an empty line for a real key.
        let is_ignored = |(line, at): &(String, usize)| {
            line.is_empty() && exchange.text[*at..].trim().is_empty()
        };
        if exchange.unscripted > 0 && exchange.typed.last().is_some_and(is_ignored) {
            return Some(UnscriptedAnswer::new("x"));
        }
        let wants_name = run.exchanges.len() == 1 && words::has(exchange.prompt(), &["name"]);
        let given = exchange.typed.iter().filter(|(line, _)| !line.is_empty());
        let name = names.get(given.count()).filter(|_| wants_name)?;
        Some(UnscriptedAnswer::new(name))
    }
}
