//! Comparing what one call printed and returned with what is shown below it.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::events::RunnerEvent;
use super::value::PythonValue;
use super::wrong_call::{WrongCall, wrong};
use crate::grade::compare::difference::{self, Difference};
use crate::grade::compare::pattern::Leeway;
use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen::{self, Line};
use crate::grade::explain::answers_so_far;
use crate::grade::report::marksheet::Verdict;
use crate::transcript::{ANY, Call, Outcome, Repl};

/// How each language shows an object that cannot describe itself: by where it is in memory.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"<[\w.<> ]+ at 0x[0-9A-Fa-f]+>|\b(?:[a-z]\w*\.)*[A-Z][\w$]*@[0-9a-f]{5,8}\b";
    Regex::new(pattern).expect("the pattern is fixed")
});

const SHOULD_PRINT: &str = "returns, and should print, its result.";
const WRONG_TEXT: &str = "prints the wrong text.";
const WRONG_VALUE: &str = "returns the wrong value.";

/// The result of judging one call. A right call may have printed something that the page does not
/// show, such as a debugging line. That stray print is forgiven, and returned for a note.
pub(super) type CallResult = Result<Option<String>, Box<WrongCall>>;

/// What the page shows for a call, and what the call did. It returned, or raised the exception that
/// it should.
pub(super) struct CallComparison<'run> {
    pub repl: Repl,
    pub call: &'run Call,
    /// The Python value that the text below the call stands for, if it is a literal.
    pub literal: Option<&'run PythonValue>,
    pub leeway: Leeway,
    /// The text before each answer, and after the last. `printed` has no more turns than
    /// `expected`.
    pub expected: &'run [String],
    pub printed: &'run [String],
    /// How the call ended.
    pub end: &'run RunnerEvent,
}

impl CallComparison<'_> {
    /// Compares the prompts, and then whatever the page shows last: an exception, a value or text.
    pub(super) fn judge(&self) -> CallResult {
        self.compare_prompts()?;
        match (&self.call.outcome, self.literal) {
            (Outcome::Exception(_), _) if matches!(self.end, RunnerEvent::Raised { .. }) => {
                self.compare_printed()
            }
            (Outcome::Exception(name), _) => {
                let mut error = wrong(Verdict::WrongOutput, format!("should raise {name}."));
                error.show_values(
                    name,
                    &with_zero_addresses(self.shown().unwrap_or("(no exception)")),
                );
                Err(error)
            }
            (Outcome::Value(wanted), _) if self.shows(wanted) => self.compare_printed(),
            (Outcome::Value(wanted), _) => Err(self.wrong_value(wanted)),
            (Outcome::Unstated, Some(literal)) => self.compare_literal(literal),
            // Its value is judged by the calls that use the variable.
            _ if matches!(self.end, RunnerEvent::Returned { assigns: true, .. }) => {
                self.compare_printed()
            }
            _ => self.compare_as_text(),
        }
    }

    /// What is expected after the last answer, and what was printed there.
    fn last_turn(&self) -> [&str; 2] {
        [self.expected, self.printed].map(|turns| turns.last().map_or("", String::as_str))
    }

    /// The value as the language's prompt would show it.
    fn shown(&self) -> Option<&str> {
        match self.end {
            RunnerEvent::Returned { shown, .. } => shown.as_deref(),
            _ => None,
        }
    }

    /// The returned value. Java reports none, so there it counts as an object, known only by its
    /// text.
    fn value(&self) -> &PythonValue {
        match self.end {
            RunnerEvent::Returned {
                value: Some(value), ..
            } => value,
            _ => &PythonValue::Object,
        }
    }

    /// Whether the returned value looks like `wanted` at the language's prompt.
    fn shows(&self, wanted: &str) -> bool {
        self.shown().is_some_and(|shown| self.fits(wanted, shown))
    }

    /// What the call printed after its last answer, unless that is blank.
    fn stray_print(&self) -> Option<String> {
        let [_, printed] = self.last_turn();
        (!printed.trim().is_empty()).then(|| printed.to_owned())
    }

    /// Compares all that comes before the last answer, as in a dialogue.
    fn compare_prompts(&self) -> Result<(), Box<WrongCall>> {
        let questions = &self.expected[..self.expected.len() - 1];
        for (turn, (wanted, got)) in questions.iter().zip(self.printed).enumerate() {
            let mut error = if turn + 1 == self.printed.len() {
                wrong(
                    Verdict::EndedEarly,
                    "ends when it should ask for an answer.",
                )
            } else if let Some(found) = self.difference(wanted, got, true) {
                self.wrong_line("asks in the wrong words.", &found)
            } else {
                continue;
            };
            let answers = Vec::from_iter(self.call.dialogue.answers().take(turn));
            error.advice.push(answers_so_far(&answers));
            return Err(error);
        }
        Ok(())
    }

    /// Compares what was printed by a call whose value or exception is right.
    fn compare_printed(&self) -> CallResult {
        let [expected, printed] = self.last_turn();
        match self.text_difference(expected, printed) {
            None => Ok(None),
            Some(_) if expected.is_empty() => Ok(self.stray_print()),
            Some(found) => Err(self.wrong_line(WRONG_TEXT, &found)),
        }
    }

    /// Compares the returned value with the literal that the page shows.
    fn compare_literal(&self, literal: &PythonValue) -> CallResult {
        let ([expected, _], value) = (self.last_turn(), self.value());
        // An object of the student's own may well show itself as a literal would.
        let may_match_as_text = value.contains_non_literal() || self.call.has_ellipsis;
        if literal.allows(value, self.leeway.tolerance)
            || (may_match_as_text && self.shows(expected))
        {
            return Ok(self.stray_print());
        }
        // Several lines may be a long value, or else lines of output that happen to parse as one.
        if expected.trim_end().contains('\n')
            && (self.shown().is_none() || self.compare_as_text().is_ok())
        {
            return self.compare_as_text();
        }
        let mut error = self.wrong_value(expected);
        let (wanted, got) = (literal.type_name(), value.type_name());
        error.advice.extend(match value {
            _ if wanted == got => None,
            PythonValue::None => {
                Some("A function that ends without `return` gives None.".to_owned())
            }
            _ => Some(format!("That is {got}, and should be {wanted}.")),
        });
        Err(error)
    }

    /// Explains a call that did not return `wanted`: it gave another value, printed it, or gave
    /// none.
    fn wrong_value(&self, wanted: &str) -> Box<WrongCall> {
        let printed = self.stray_print().unwrap_or_default();
        let last_line = printed.lines().last().unwrap_or_default();
        let unquoted = wanted.trim_matches(['\'', '"', '\n']);
        let problem = match self.shown() {
            Some(_) => WRONG_VALUE,
            None if !printed.is_empty()
                && (self.fits(wanted, last_line) || self.fits(unquoted, last_line)) =>
            {
                "prints, and should return, its result."
            }
            None => "returns nothing.",
        };
        let nothing = if self.repl == Repl::Python {
            "None"
        } else {
            "(nothing)"
        };
        let mut error = wrong(Verdict::WrongOutput, problem);
        error.show_values(
            wanted,
            &with_zero_addresses(self.shown().unwrap_or(nothing)),
        );
        error
    }

    /// Compares all that the prompt would show: what was printed, and then the value.
    fn compare_as_text(&self) -> CallResult {
        let ([expected, printed], shown) = (self.last_turn(), self.shown());
        // Python's prompt shows printed text and a value alike, so either will usually do. But
        // jshell marks a value with `==>`, and a page can mark a literal as printed.
        let must_print = self.repl == Repl::Java
            || (self.literal.is_some() && self.call.outcome == Outcome::Printed);
        let all = format!("{printed}{}", shown.unwrap_or_default());
        let Some(found) = self.text_difference(expected, &all) else {
            return match must_print && shown.is_some() && !self.fits(expected, printed) {
                true => Err(wrong(Verdict::WrongOutput, SHOULD_PRINT)),
                false => Ok(None),
            };
        };
        // The call is probably wrong. What is left is to say how, in a way that a student can act
        // on.
        let unquoted = match self.value() {
            PythonValue::Str(text) => Some(text.as_str()),
            _ => shown.map(|shown| shown.trim_matches('"')),
        };
        let problem = match unquoted {
            None => WRONG_TEXT,
            Some(_) if self.fits(expected, printed) => {
                let mut error = wrong(Verdict::WrongOutput, "returns a value, and should not.");
                error.show_values(
                    "(no value)",
                    &with_zero_addresses(shown.unwrap_or_default()),
                );
                return Err(error);
            }
            Some(_) if !must_print && self.shows(expected) => return Ok(self.stray_print()),
            Some(unquoted) if self.fits(expected, unquoted) => SHOULD_PRINT,
            Some(_) if must_print || self.stray_print().is_some() => WRONG_TEXT,
            Some(_) => WRONG_VALUE,
        };
        Err(self.wrong_line(problem, &found))
    }

    fn fits(&self, expected: &str, actual: &str) -> bool {
        self.text_difference(expected, actual).is_none()
    }

    /// The first difference in a call's last text, unless a doctest directive forgives it.
    fn text_difference(&self, expected: &str, actual: &str) -> Option<Difference> {
        let found = self.difference(expected, actual, false);
        found.filter(|_| !fits_directives(self.call, expected, actual))
    }

    /// The first line that differs. An address on the page matches any address. `is_waiting` says
    /// that the texts end at a prompt.
    fn difference(&self, expected: &str, actual: &str, is_waiting: bool) -> Option<Difference> {
        let lines = |text: &str| screen::lines(text, self.leeway.mode, is_waiting);
        let expected = lines(&ADDRESS.replace_all(expected, ANY.to_string()));
        difference::first(
            &expected,
            &lines(&with_zero_addresses(actual)),
            self.leeway,
            false,
        )
    }

    /// A wrong call that shows the line that differs.
    fn wrong_line(&self, problem: &str, found: &Difference) -> Box<WrongCall> {
        let mut error = wrong(Verdict::WrongOutput, problem);
        let text = |line: &Option<Line>| Some(quote(line.as_ref()?.text()));
        (error.expected, error.actual) = (text(&found.expected), text(&found.actual));
        error.details = found.show(self.leeway);
        error
    }
}

/// Whether a text is right under doctest's `+ELLIPSIS` and `+NORMALIZE_WHITESPACE`.
fn fits_directives(call: &Call, expected: &str, actual: &str) -> bool {
    if !call.has_ellipsis && !call.ignores_spacing {
        return false;
    }
    let spaced = |text: &str| match call.ignores_spacing {
        true => Vec::from_iter(text.split_whitespace()).join(" "),
        false => text.trim_end().to_owned(),
    };
    let mut pattern = regex_lite::escape(&spaced(expected));
    if call.has_ellipsis {
        pattern = pattern.replace(r"\.\.\.", ".*");
    }
    let actual = spaced(&screen::without_codes(actual));
    Regex::new(&format!("(?s)^{pattern}$")).is_ok_and(|pattern| pattern.is_match(&actual))
}

/// The text with every address made 0, so that two reports on one program are the same.
pub(super) fn with_zero_addresses(text: &str) -> String {
    let zeroed = |found: &Captures| match found[0].rsplit_once(" at 0x") {
        Some((object, _)) => format!("{object} at 0x0>"),
        None => format!("{}@00000", found[0].split('@').next().unwrap_or_default()),
    };
    ADDRESS.replace_all(text, zeroed).into_owned()
}
