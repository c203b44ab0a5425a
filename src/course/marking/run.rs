//! The record of one game against a program, grouped by the script's answers.

use super::words;
use crate::grade::compare::screen::{self, Line};
use crate::grade::explain;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{State, Turn};
use crate::transcript::MatchMode;

/// The line that stands for clearing the screen.
pub(crate) const CLEAR: &str = "<THE SCREEN CLEARS>";

/// Only the start and the end of a longer reply are kept, so that a flood is cheap to read.
const MOST_BYTES: usize = 16 * 1024;

/// What happened when a script was played. The first exchange is the opening, with no answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub exchanges: Vec<Exchange>,
    /// The verdict and message for a crash or a limit that ended it.
    pub failure: Option<(Verdict, String)>,
}

/// One answer from the script, and everything up to the next.
#[derive(Clone, Debug)]
pub(crate) struct Exchange {
    pub answer: String,
    /// What was printed, without colour codes, and with a clear as a [`CLEAR`] line.
    pub text: String,
    /// What the game's recorder logged.
    pub drawing: String,
    pub state: State,
    /// Each line that was really typed: the answer, and then any that were not in the script.
    pub typed: Vec<TypedLine>,
    /// How many of those lines were not in the script.
    pub unscripted: usize,
    /// Whether one of them answered a question that the handout leaves a program free to ask.
    pub took_open_point: bool,
    /// The words of its prompt without their numbers, by which the prompt is recognised next time.
    pub prompt_key: String,
}

#[derive(Clone, Debug)]
pub(crate) struct TypedLine {
    pub line: String,
    /// How many bytes of the exchange's text had been printed when it was typed.
    pub offset: usize,
}

/// Why a line was typed.
pub(super) enum WhyTyped {
    /// The script has this answer. The line may have it in another `AnswerStyle`.
    Script(String),
    Unscripted {
        is_open_point: bool,
    },
}

impl Run {
    /// Groups a finished conversation's turns. `typed` has the line that led to each turn but the first.
    pub(super) fn of(turns: &[Turn], typed: &[(String, WhyTyped)]) -> Self {
        let mut run = Run::default();
        let before = [None].into_iter().chain(typed.iter().map(Some));
        for (turn, typed) in turns.iter().zip(before) {
            run.add(turn, typed);
        }
        run.failure = turns.last().and_then(explain::failure);
        run
    }

    /// Adds a turn and the line that led to it. The opening and each of the script's answers start
    /// a new exchange, while an unscripted line continues the last one.
    pub(super) fn add(&mut self, turn: &Turn, typed: Option<&(String, WhyTyped)>) {
        match typed {
            None => self.exchanges.push(Exchange::new("", "")),
            Some((_, WhyTyped::Script(answer))) => self.exchanges.push(Exchange::new(answer, "")),
            Some(_) => {}
        }
        let exchange = self.exchanges.last_mut().expect("a run has an opening");
        if let Some((_, WhyTyped::Unscripted { is_open_point })) = typed {
            exchange.unscripted += 1;
            exchange.took_open_point |= is_open_point;
        }
        if let Some((line, _)) = typed {
            let (line, offset) = (line.clone(), exchange.text.len());
            exchange.typed.push(TypedLine { line, offset });
        }
        // Typing a line ends the line of its prompt.
        if !exchange.text.is_empty() && !exchange.text.ends_with('\n') {
            exchange.text.push('\n');
        }
        exchange.text += &plain_text(&turn.output);
        exchange.drawing += &turn.log;
        exchange.state = turn.state;
        exchange.prompt_key = words::without_numbers(exchange.prompt());
        // `scanf` and `Scanner.next` wait through an empty line in silence, so the old prompt still
        // stands.
        if let [.., before, now] = &mut self.exchanges[..]
            && now.answer.is_empty()
            && now.text.is_empty()
        {
            now.prompt_key.clone_from(&before.prompt_key);
        }
    }

    pub(crate) fn last(&self) -> &Exchange {
        self.exchanges.last().expect("a run has an opening")
    }

    /// Whether the program was stopped at a limit, so that running it again would be slow.
    pub(crate) fn met_limit(&self) -> bool {
        matches!(self.last().state, State::Stopped(_))
    }

    /// Whether the program has stopped at an exchange, or asks something new, such as "Again?".
    pub(crate) fn leaves_game_at(&self, at: usize) -> bool {
        let (earlier, now) = (&self.exchanges[..at], &self.exchanges[at]);
        !now.is_waiting()
            || earlier
                .iter()
                .all(|exchange| exchange.prompt_key != now.prompt_key)
    }

    /// Every line that was really typed, whether it was in the script or not.
    pub(super) fn lines_typed(&self) -> Vec<&String> {
        self.lines_typed_up_to(self.exchanges.len() - 1)
    }

    /// The same, as far as the end of exchange `at`.
    pub(super) fn lines_typed_up_to(&self, at: usize) -> Vec<&String> {
        let typed = self.exchanges[..=at]
            .iter()
            .flat_map(|exchange| &exchange.typed);
        typed.map(|typed| &typed.line).collect()
    }

    /// The script's answers that were used.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        self.exchanges[1..]
            .iter()
            .map(|exchange| exchange.answer.as_str())
    }
}

impl Exchange {
    /// An answer and its reply, after which the program waits.
    pub(super) fn new(answer: &str, text: &str) -> Self {
        let mut exchange = Exchange {
            answer: answer.to_owned(),
            text: text.to_owned(),
            drawing: String::new(),
            state: State::Waiting,
            typed: Vec::new(),
            unscripted: 0,
            took_open_point: false,
            prompt_key: String::new(),
        };
        exchange.prompt_key = words::without_numbers(exchange.prompt());
        exchange
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    /// Whether the program crashed here, met a limit, or exited with an error.
    pub(crate) fn has_failed(&self) -> bool {
        !matches!(self.state, State::Waiting | State::Exited(0))
    }

    /// Whether the game's recorder ended the program here, for drawing one picture again and again.
    pub(super) fn kept_redrawing(&self) -> bool {
        self.drawing.lines().any(|line| line == "repeats")
    }

    /// What the program printed after the last line that was typed.
    pub(super) fn text_since_typing(&self) -> &str {
        &self.text[self.typed.last().map_or(0, |typed| typed.offset)..]
    }

    /// The last line with words in it since anything was typed.
    pub(crate) fn prompt(&self) -> &str {
        let mut lines = self.text_since_typing().lines();
        (lines.rfind(|line| line.contains(char::is_alphabetic))).unwrap_or_default()
    }
}

/// Output without its terminal codes, and with a [`CLEAR`] line wherever it cleared the screen.
fn plain_text(output: &str) -> String {
    if output.len() > MOST_BYTES {
        let (start, end) = (
            output.floor_char_boundary(MOST_BYTES / 4),
            output.ceil_char_boundary(output.len() - MOST_BYTES / 2),
        );
        return plain_text(&format!("{}\n{}", &output[..start], &output[end..]));
    }
    if !output.contains('\x1B') {
        return screen::without_codes(output);
    }
    let plain = |line| match line {
        Line::Text(text) => text + "\n",
        Line::Prompt(text) => text,
        Line::Clear => format!("{CLEAR}\n"),
    };
    let lines = screen::lines(output, MatchMode::Words, true);
    lines.into_iter().map(plain).collect()
}
