//! The verdict on one run of one case, and the message that explains it.

use super::difference::{self, Difference};
use super::marksheet::Verdict;
use super::play::{Played, expected_turns};
use super::program::Language;
use super::run::{Heard, State};
use super::screen::{self, Line};
use crate::text::shell_line;
use crate::transcript::{Dialogue, MatchMode};

/// How many lines of a traceback, and how many answers, a message shows at most.
const LAST_LINES: usize = 12;
const LAST_ANSWERS: usize = 60;

/// Returns the verdict, and a message that is empty for a pass.
///
/// `language` only chooses the advice for a missing prompt.
pub(crate) fn judge(
    expected: &Dialogue,
    played: &Played,
    mode: MatchMode,
    language: Language,
) -> (Verdict, String) {
    let trial = Trial {
        expected: expected_turns(expected),
        answers: expected.answers().collect(),
        ends_waiting: expected.still_waiting,
        played,
        mode,
    };
    let last = played.turns.len() - 1;
    let differences: Vec<(usize, Difference)> = (0..=last)
        .filter_map(|turn| Some((turn, trial.difference(turn)?)))
        .collect();
    let unprompted = differences.iter().find(|(turn, difference)| {
        difference.actual.is_none() && trial.waited(*turn) && trial.should_wait(*turn)
    });

    let (verdict, turn, headline) = match (trial.bad_ending(), unprompted) {
        (Some((verdict, why)), _) if verdict < Verdict::NoPrompt => (verdict, last, why),
        (_, Some((turn, _))) => (Verdict::NoPrompt, *turn, no_prompt(language)),
        (Some((verdict, why)), None) => (verdict, last, why),
        (None, None) => match differences.first() {
            Some((turn, _)) => (
                Verdict::WrongOutput,
                *turn,
                "The output differs.".to_owned(),
            ),
            None => return (Verdict::Pass, String::new()),
        },
    };
    let mut parts = vec![headline, answers_so_far(&trial.answers[..turn])];
    let shown =
        |found: &Difference| difference::show(found.expected.as_ref(), found.actual.as_ref(), mode);
    match differences.first() {
        Some((earlier, found)) if *earlier < turn => {
            let when = match earlier {
                0 => "before the first answer".to_owned(),
                _ => format!("after answer {earlier}"),
            };
            parts.push(format!(
                "The output had already gone wrong {when}:\n{}",
                shown(found)
            ));
        }
        // After a crash or a limit, the rest of the output is an error or is cut short.
        Some((_, found)) if verdict >= Verdict::NoPrompt => parts.push(shown(found)),
        _ => {}
    }
    (verdict, parts.join("\n"))
}

/// What a crash or a limit earns, and a message with the end of the program's error.
pub(crate) fn failure(turn: &Heard) -> Option<(Verdict, String)> {
    let verdict = turn.state.failure()?;
    let mut message = format!("The program {}.", turn.state.describe());
    // How much a program has printed by the time that it is stopped depends on the machine.
    let last_words = match verdict {
        Verdict::Crashed => difference::tail(&turn.output, LAST_LINES),
        Verdict::OutputLimit => {
            let whole_lines = turn.output.rsplit_once('\n');
            difference::tail(whole_lines.map_or(&turn.output, |(lines, _)| lines), 3)
        }
        _ => String::new(),
    };
    if !last_words.is_empty() {
        message += &format!(" Its output ended:\n{last_words}");
    }
    Some((verdict, message))
}

/// Says that a program read without prompting, and the likely cause.
pub(crate) fn no_prompt(language: Language) -> String {
    let cause = match language {
        Language::Rust => "After print!, call std::io::stdout().flush() before you read.",
        Language::C => "Print the prompt first, and call fflush(stdout) before you read.",
        Language::Cpp => "Print the prompt first, and send std::flush before you read.",
        _ => "Either it reads before it prints, or its output needs a flush before it reads.",
    };
    format!("The program waited for input before its prompt appeared.\n{cause}")
}

/// One line that lists the answers, or the last of them if there are many.
pub(crate) fn answers_so_far(answers: &[impl AsRef<str>]) -> String {
    let skipped = answers.len().saturating_sub(LAST_ANSWERS);
    let shown = shell_line(
        answers[skipped..]
            .iter()
            .map(|answer| difference::quote(answer.as_ref())),
    );
    match (answers.len(), skipped) {
        (0, _) => "Answers so far: none".to_owned(),
        (_, 0) => format!("Answers so far: {shown}"),
        _ => format!("Answers so far: {skipped} earlier ones, then {shown}"),
    }
}

struct Trial<'run> {
    expected: Vec<String>,
    answers: Vec<&'run str>,
    ends_waiting: bool,
    played: &'run Played,
    mode: MatchMode,
}

impl Trial<'_> {
    fn should_wait(&self, turn: usize) -> bool {
        turn < self.answers.len() || self.ends_waiting
    }

    fn waited(&self, turn: usize) -> bool {
        self.played.turns[turn].state == State::Waiting
    }

    fn lines(&self, output: &str, waiting: bool) -> Vec<Line> {
        screen::lines(output, self.mode, waiting)
    }

    /// One turn's expected and actual lines. A closing pause, with what follows it, is one turn.
    fn sides(&self, turn: usize) -> (Vec<Line>, Vec<Line>) {
        let waiting = self.should_wait(turn) && self.waited(turn);
        let mut actual = self.lines(&self.played.turns[turn].output, waiting);
        if let Some(after) = self
            .pause_at(turn)
            .filter(|after| after.state == State::Exited(0))
        {
            actual.extend(self.lines(&after.output, false));
        }
        (self.lines(&self.expected[turn], waiting), actual)
    }

    fn pause_at(&self, turn: usize) -> Option<&Heard> {
        self.played
            .after_pause
            .as_ref()
            .filter(|_| turn == self.answers.len())
    }

    fn difference(&self, turn: usize) -> Option<Difference> {
        let (expected, actual) = self.sides(turn);
        let found = difference::first(&expected, &actual, self.mode)?;
        let extra = actual[found.index..]
            .iter()
            .filter(|line| !line.text().is_empty());
        let paused = self
            .pause_at(turn)
            .is_some_and(|after| after.state == State::Exited(0));
        let forgiven = paused && found.expected.is_none() && extra.count() <= 1;
        (!forgiven).then_some(found)
    }

    /// What is wrong with how the run ended, whatever it printed on the way.
    fn bad_ending(&self) -> Option<(Verdict, String)> {
        let turn = self.played.turns.len() - 1;
        let last = &self.played.turns[turn];
        if let Some(failure) = failure(last) {
            return Some(failure);
        }
        let Some(after) = self.pause_at(turn) else {
            let early = self.should_wait(turn) && !self.waited(turn);
            let why = "The program ended when it should have waited for an answer.";
            return early.then(|| (Verdict::EndedEarly, why.to_owned()));
        };
        let only_paused = || {
            self.difference(turn)
                .is_none_or(|found| found.expected.is_some())
        };
        match after.state {
            State::Exited(0) if only_paused() => None,
            // An error message here is most likely about our Enter, which is not in the case.
            State::Exited(1..) if after.output.trim().is_empty() => failure(after),
            _ => {
                let why = "The program asked for another answer when it should have ended.";
                Some((Verdict::ExtraInput, why.to_owned()))
            }
        }
    }
}
