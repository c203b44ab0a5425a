//! A call that went wrong, and how that is told to a student.

use std::fmt;

use crate::grade::compare::difference;
use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen::Line;
use crate::grade::crash::{Crash, Place};
use crate::grade::report::marksheet::Verdict;
use crate::transcript::{CallBlock, MatchMode, spelled};

/// How many lines of calls a message shows: those of the wrong call, and those that led up to it.
const CONTEXT_LINES: usize = 5;

/// A value that is no longer than this is easy to compare by eye.
const SHORT_VALUE: usize = 30;

/// A call that is longer than this is not repeated in the first line of its message.
const SHORT_CALL: usize = 40;

/// The first call of a case that did not do what its page shows. It displays as the whole message.
#[derive(Clone, Debug)]
pub(crate) struct WrongCall {
    pub verdict: Verdict,
    /// The call, as the page has it.
    pub source: String,
    /// A sentence, or the rest of one that starts with the call: `returns the wrong value.`
    pub problem: String,
    /// The value, the exception or the line of output that it should give, and what it gave.
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The line that raised, or else where the function is defined.
    pub place: Option<Place>,
    /// The calls up to this one, after their prompts.
    pub context: Vec<String>,
    /// What is shown below those, such as the two values.
    pub(super) details: String,
    /// Sentences that follow the details, such as what an exception usually means.
    pub(super) advice: Vec<String>,
}

/// A wrong call with only its verdict and its problem. The rest is filled in as it is learnt.
pub(super) fn wrong(verdict: Verdict, problem: impl Into<String>) -> Box<WrongCall> {
    Box::new(WrongCall {
        verdict,
        source: String::new(),
        problem: problem.into(),
        expected: None,
        actual: None,
        place: None,
        context: Vec::new(),
        details: String::new(),
        advice: Vec::new(),
    })
}

impl WrongCall {
    /// Fills in the source and the context, given that this is the call at `index` in a block.
    pub(super) fn at_call(mut self, block: &CallBlock, index: usize) -> Self {
        self.source = block.calls[index].source.clone();
        let lines = block.calls[..=index]
            .iter()
            .flat_map(|call| block.typed(call));
        self.context =
            Vec::from_iter(lines.map(|(prompt, line)| format!("{prompt} {}", quote(line))));
        self.context
            .drain(..self.context.len().saturating_sub(CONTEXT_LINES));
        self
    }

    /// Shows the expected value above the actual one. Where they are long, or strings, a mark
    /// points at the first character that differs.
    pub(super) fn show_values(&mut self, expected: &str, actual: &str) {
        let on_one_line = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join(" ");
        let (wanted, got) = (on_one_line(&spelled(expected)), on_one_line(actual));
        let is_subtle = |text: &str| text.len() > SHORT_VALUE || text.starts_with(['\'', '"']);
        let has_wildcard = spelled(expected) != expected;
        let needs_mark = is_subtle(&wanted) && is_subtle(&got) && wanted != got && !has_wildcard;
        self.details = if needs_mark {
            let [wanted, got] = [&wanted, &got].map(|text| Line::Text(text.clone()));
            difference::show(Some(&wanted), Some(&got), MatchMode::Exact)
        } else {
            format!("expected: {}\n  actual: {}", quote(&wanted), quote(&got))
        };
        (self.expected, self.actual) = (Some(quote(&wanted)), Some(quote(&got)));
    }

    /// Adds an exception's own words, its line, and what it usually means.
    pub(super) fn show_crash(&mut self, crash: Option<Crash>) {
        let Some(crash) = crash else { return };
        let error = quote(&crash.error);
        self.details = match &self.expected {
            Some(expected) => format!("expected: {expected}\n  actual: {error}"),
            None => error.clone(),
        };
        self.actual = Some(error);
        self.advice.extend(crash.hint().map(str::to_owned));
        self.place = crash.place;
    }

    /// How a sentence refers to a call: by its source if that is short, and otherwise as `A call`.
    pub(super) fn name(source: &str) -> String {
        match source.len() > SHORT_CALL || source.contains('\n') {
            true => "A call".to_owned(),
            false => quote(source.trim_end_matches(';')),
        }
    }

    /// The first line of the message, which is the same for all who fail in the same way.
    pub(crate) fn headline(&self) -> String {
        match self.problem.starts_with(char::is_uppercase) {
            true => self.problem.clone(),
            false => format!("{} {}", WrongCall::name(&self.source), self.problem),
        }
    }
}

impl fmt::Display for WrongCall {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.headline())?;
        let is_about_call = self.verdict != Verdict::NeedsReview;
        let context = self.context.iter().filter(|_| is_about_call);
        for line in context.map(String::as_str).chain(self.details.lines()) {
            write!(formatter, "\n    {line}")?;
        }
        for line in &self.advice {
            write!(formatter, "\n{line}")?;
        }
        match &self.place {
            Some(place) => write!(formatter, "\nLook at {place}."),
            None => Ok(()),
        }
    }
}
