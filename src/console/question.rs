//! What a game asks, and what it can say about the answer.

use super::View;

/// Where and how an answer is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    SameLine,
    NextLine,
    AnyKey { on_next_line: bool },
}

impl Entry {
    /// Whether a newline is printed between the prompt and the answer.
    pub(crate) fn is_on_next_line(self) -> bool {
        matches!(self, Entry::NextLine | Entry::AnyKey { on_next_line: true })
    }
}

/// Splits a whole turn, typed on one line, into its answers.
type Shorthand = fn(&str) -> Option<Vec<String>>;

/// Says what an answer does, if that is legal but may not be what the player meant.
type Warning<'game> = Box<dyn Fn(&str) -> Option<Hint> + 'game>;

/// A prompt, with whatever a richer console needs to help the player answer it.
///
/// ```
/// use parlour::console::Question;
///
/// let question = Question::new("Take how many? ").offering(1..=3);
/// assert_eq!(question.text(), "Take how many? ");
/// assert_eq!(question.answers(), ["1", "2", "3"]);
/// ```
#[must_use]
#[cfg_attr(not(feature = "app"), allow(dead_code))]
pub struct Question<'game> {
    text: String,
    answers: Vec<String>,
    pub(crate) entry: Entry,
    pub(crate) is_secret: bool,
    pub(crate) opens_turn: bool,
    pub(crate) shorthand: Option<Shorthand>,
    /// The position that the question is about, as the value of `--from`.
    pub(crate) position: Option<String>,
    /// An answer that the options have already given, so that a person need not be asked.
    pub(crate) foregone: Option<&'static str>,
    pub(crate) warning: Option<Warning<'game>>,
    hint: Option<Box<dyn Fn() -> Hint + 'game>>,
    analysis: Option<Box<dyn Fn() -> String + 'game>>,
}

impl<'game> Question<'game> {
    /// A question that is answered on the same line as `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Question {
            text: text.into(),
            answers: Vec::new(),
            entry: Entry::SameLine,
            is_secret: false,
            opens_turn: true,
            shorthand: None,
            position: None,
            foregone: None,
            warning: None,
            hint: None,
            analysis: None,
        }
    }

    /// The prompt.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The answers that the game would accept, if it has listed them.
    pub fn answers(&self) -> &[String] {
        &self.answers
    }

    /// Works out the game's advice on the answer, if it gives any.
    pub fn hint(&self) -> Option<Hint> {
        self.hint.as_ref().map(|hint| hint())
    }

    /// Works out the game's analysis of the position, if it gives one.
    pub fn analysis(&self) -> Option<String> {
        self.analysis.as_ref().map(|analysis| analysis())
    }

    /// Lists the answers that the game would accept, for tab completion.
    pub fn offering(mut self, answers: impl IntoIterator<Item = impl ToString>) -> Self {
        self.answers = answers.into_iter().map(|item| item.to_string()).collect();
        self
    }

    /// The answer is typed on the line after the prompt.
    pub fn on_next_line(mut self) -> Self {
        self.entry = Entry::NextLine;
        self
    }

    /// The answer is a key press, or a whole line where single keys cannot be read.
    pub fn any_key(mut self) -> Self {
        self.entry = Entry::AnyKey { on_next_line: true };
        self
    }

    /// The same as [`any_key`](Self::any_key), with no newline after the prompt.
    pub(crate) fn any_key_on_same_line(mut self) -> Self {
        self.entry = Entry::AnyKey {
            on_next_line: false,
        };
        self
    }

    /// The answer stays out of the history, and `:undo` never goes back past it.
    pub fn secret(mut self) -> Self {
        self.is_secret = true;
        self
    }

    /// The question belongs to the same turn as the one before, so `:undo` takes back both.
    pub fn continuing_turn(mut self) -> Self {
        self.opens_turn = false;
        self
    }

    /// Lets the REPL take this answer and the next ones from one line, such as `786`.
    ///
    /// `split` returns the separate answers, or `None` if the line is not a whole turn.
    pub fn with_shorthand(mut self, split: fn(&str) -> Option<Vec<String>>) -> Self {
        self.shorthand = Some(split);
        self
    }

    /// Supplies the REPL's `:hint`. `hint` runs only if the player asks.
    pub fn with_hint(mut self, hint: impl Fn() -> Hint + 'game) -> Self {
        self.hint = Some(Box::new(hint));
        self
    }

    /// Supplies what `parlour solve` prints when the answers lead to this question.
    pub fn with_analysis(mut self, analysis: impl Fn() -> String + 'game) -> Self {
        self.analysis = Some(Box::new(analysis));
        self
    }

    /// The REPL shows the warning for an answer that has one, and takes a click on it only when
    /// the click is repeated.
    pub(crate) fn with_warning(mut self, warning: impl Fn(&str) -> Option<Hint> + 'game) -> Self {
        self.warning = Some(Box::new(warning));
        self
    }

    /// Supplies the REPL's `:position`.
    pub(crate) fn at_position(mut self, position: String) -> Self {
        self.position = Some(position);
        self
    }

    /// The REPL gives this answer itself. It is no turn of the player's, so `:undo` passes it.
    pub(crate) fn presuming(mut self, answer: &'static str) -> Self {
        self.foregone = Some(answer);
        self.continuing_turn()
    }

    /// The prompt as it looks once `answer` has been typed.
    #[cfg(feature = "app")]
    pub(crate) fn with_answer(&self, answer: &str) -> String {
        match self.entry.is_on_next_line() {
            false => format!("{}{answer}", self.text),
            true => format!("{}\n{answer}", self.text),
        }
    }

    /// A lower-case answer as the question spells it, such as `R` for `r`.
    #[cfg(feature = "app")]
    pub(crate) fn spelling<'a>(&'a self, answer: &'a str) -> &'a str {
        let mut offered = self.answers.iter().map(String::as_str);
        (offered.find(|offer| offer.eq_ignore_ascii_case(answer))).unwrap_or(answer)
    }
}

/// Advice on the next move.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Hint {
    text: String,
    pub(crate) view: Option<View>,
}

impl Hint {
    /// A move and its reason, in words.
    pub fn new(text: impl Into<String>) -> Self {
        Hint {
            text: text.into(),
            view: None,
        }
    }

    /// The advice, in words.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds the board with the move marked on it, for the window.
    pub fn with_view(mut self, view: View) -> Self {
        self.view = Some(view);
        self
    }
}
