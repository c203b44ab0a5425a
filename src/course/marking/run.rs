//! The turns of one game, grouped by the script's answers.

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
    /// Each line that was really typed, and how much of the text came before it.
    pub typed: Vec<(String, usize)>,
    /// How many of those lines were not in the script.
    pub unscripted: usize,
    pub took_open_point: bool,
    /// What stays the same in its prompt.
    pub gist: String,
}

/// Why a line was typed.
pub(super) enum Cause {
    /// The script has this answer, which a dialect may have typed otherwise.
    Script(String),
    Unscripted {
        is_open_point: bool,
    },
}

impl Run {
    /// `typed` has each line that came before a turn, from the second turn on.
    pub(super) fn of(turns: &[Turn], typed: &[(String, Cause)]) -> Self {
        let mut run = Run::default();
        let before = [None].into_iter().chain(typed.iter().map(Some));
        turns
            .iter()
            .zip(before)
            .for_each(|(turn, typed)| run.add(turn, typed));
        run.failure = turns.last().and_then(explain::failure);
        run
    }

    pub(super) fn add(&mut self, turn: &Turn, typed: Option<&(String, Cause)>) {
        match typed {
            None => self.exchanges.push(Exchange::saying("", "")),
            Some((_, Cause::Script(answer))) => self.exchanges.push(Exchange::saying(answer, "")),
            Some(_) => {}
        }
        let exchange = self.exchanges.last_mut().expect("a run has an opening");
        if let Some((_, Cause::Unscripted { is_open_point })) = typed {
            exchange.unscripted += 1;
            exchange.took_open_point |= is_open_point;
        }
        (exchange.typed).extend(typed.map(|(line, _)| (line.clone(), exchange.text.len())));
        // Typing a line ends the line of its prompt.
        if !exchange.text.is_empty() && !exchange.text.ends_with('\n') {
            exchange.text.push('\n');
        }
        exchange.text += &plain_text(&turn.output);
        exchange.drawing += &turn.log;
        exchange.state = turn.state;
        exchange.gist = words::gist(exchange.prompt());
        // `scanf` and `Scanner.next` wait through an empty line in silence.
        if let [.., before, now] = &mut self.exchanges[..]
            && now.answer.is_empty()
            && now.text.is_empty()
        {
            now.gist.clone_from(&before.gist);
        }
    }

    pub(crate) fn last(&self) -> &Exchange {
        self.exchanges.last().expect("a run has an opening")
    }

    /// Whether running it again would be slow.
    pub(crate) fn met_limit(&self) -> bool {
        matches!(self.last().state, State::Stopped(_))
    }

    /// Whether the program has stopped at an exchange, or asks something new, such as "Again?".
    pub(crate) fn leaves_game_at(&self, at: usize) -> bool {
        let (earlier, now) = (&self.exchanges[..at], &self.exchanges[at]);
        !now.is_waiting() || earlier.iter().all(|exchange| exchange.gist != now.gist)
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
    pub(super) fn saying(answer: &str, text: &str) -> Self {
        let mut exchange = Exchange {
            answer: answer.to_owned(),
            text: text.to_owned(),
            drawing: String::new(),
            state: State::Waiting,
            typed: Vec::new(),
            unscripted: 0,
            took_open_point: false,
            gist: String::new(),
        };
        exchange.gist = words::gist(exchange.prompt());
        exchange
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    pub(crate) fn has_failed(&self) -> bool {
        !matches!(self.state, State::Waiting | State::Exited(0))
    }

    /// The last line with words in it since anything was typed.
    pub(crate) fn prompt(&self) -> &str {
        let start = self.typed.last().map_or(0, |&(_, start)| start);
        let mut lines = self.text[start..].lines();
        (lines.rfind(|line| line.contains(char::is_alphabetic))).unwrap_or_default()
    }
}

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
