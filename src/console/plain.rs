//! The console for pipes and files: the dialogue and nothing else.

use std::io::{BufRead, Read, Write};

use super::{Console, Question, Stop};

/// A longer answer is invalid in every game.
pub(crate) const MAX_ANSWER_BYTES: usize = 4096;

/// Stands in for an answer that is too long, so that no game accepts it.
const UNREADABLE: &str = "\u{FFFD}";

/// A [`Console`] that reads lines from `input` and prints to `output`, with no extras.
///
/// ```no_run
/// use parlour::console::Plain;
/// use parlour::games::{Game, Options, mancala::Mancala};
///
/// let mut console = Plain::new(std::io::stdin().lock(), std::io::stdout());
/// Mancala.play(&Options::default(), &mut console)?;
/// # Ok::<(), parlour::console::Stop>(())
/// ```
#[derive(Debug)]
pub struct Plain<Input, Output> {
    input: Input,
    output: Output,
}

impl<Input: BufRead, Output: Write> Plain<Input, Output> {
    /// Joins a source of answers to a place for the dialogue.
    pub fn new(input: Input, output: Output) -> Self {
        Plain { input, output }
    }

    /// Reads one line, keeping only enough of it to tell that it is too long.
    pub(crate) fn read_line(&mut self) -> Result<String, Stop> {
        let enough = MAX_ANSWER_BYTES + "\r\n".len();
        let mut bytes = Vec::new();
        (self.input.by_ref().take(enough as u64)).read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Err(Stop::EndOfInput);
        }
        if bytes.len() == enough && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
            return Ok(UNREADABLE.to_owned());
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl<Input: BufRead, Output: Write> Console for Plain<Input, Output> {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        Ok(writeln!(self.output, "{text}")?)
    }

    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        match question.entry.is_on_next_line() {
            false => write!(self.output, "{}", question.text())?,
            true => self.say(question.text())?,
        }
        self.output.flush()?;
        Ok(tidy_answer(&self.read_line()?))
    }
}

/// The answer that a typed line stands for. Every console reads answers through this.
pub(crate) fn tidy_answer(line: &str) -> String {
    if line.trim_end_matches(['\r', '\n']).len() > MAX_ANSWER_BYTES {
        return UNREADABLE.to_owned();
    }
    line.trim_start_matches('\u{FEFF}').trim().to_lowercase()
}
