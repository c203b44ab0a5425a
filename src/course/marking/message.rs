//! Telling a student what went wrong in one run.

use super::{Finding, Judgement, Mismatch, Next, Outcome, Run};
use crate::grade::compare::quoting::quote;
use crate::grade::explain::answers_so_far;
use crate::grade::report::marksheet::Verdict;

/// A long dialogue is shown as this many lines from its start, and as many from its end.
const DIALOGUE_LINES: usize = 12;

/// One run and what was made of it.
#[derive(Clone, Copy)]
pub(super) struct FailureMessage<'a> {
    pub run: &'a Run,
    pub finding: &'a Finding,
    pub judgement: &'a Judgement,
}

impl FailureMessage<'_> {
    pub(super) fn verdict(&self) -> Verdict {
        match self.finding.outcome {
            Outcome::Right => Verdict::Pass,
            Outcome::Unclear(_) => Verdict::NeedsReview,
            Outcome::Wrong(Mismatch::Failed) => self
                .run
                .failure
                .as_ref()
                .map_or(Verdict::Crashed, |failure| failure.0),
            Outcome::Wrong(Mismatch::EndsEarly) => Verdict::EndedEarly,
            Outcome::Wrong(Mismatch::GoesOn) => Verdict::ExtraInput,
            Outcome::Wrong(_) => Verdict::WrongOutput,
        }
    }

    /// The answers up to the first thing that went wrong.
    pub(super) fn answers(&self) -> Vec<String> {
        let answers = self.run.answers().take(self.finding.right_steps);
        answers.map(str::to_owned).collect()
    }

    /// The message for a case. Twenty sets of boards would bury the diagnosis, so they are optional.
    pub(super) fn message(&self, with_boards: bool) -> String {
        let typed = self.run.steps.iter().take(self.finding.right_steps + 1);
        let typed: Vec<&String> = typed
            .flat_map(|step| &step.typed)
            .map(|(line, _)| line)
            .collect();
        let mut parts = match self.finding.outcome {
            Outcome::Right => return String::new(),
            Outcome::Wrong(difference) => vec![self.headline(difference), answers_so_far(&typed)],
            Outcome::Unclear(why) => {
                let why = self.judgement.reading.obstacle.as_deref().unwrap_or(why);
                return format!(
                    "A person must mark this, because {why}.\n{}",
                    self.dialogue()
                );
            }
        };
        if with_boards {
            parts.extend(self.boards());
        }
        parts.join("\n")
    }

    pub(super) fn headline(&self, difference: Mismatch) -> String {
        let step = self.finding.right_steps;
        let (ours, theirs) = (&self.finding.expected[step], self.finding.facts(step));
        let text = |fact: &Option<String>| quote(fact.as_deref().unwrap_or_default());
        let should = match (&ours.next, &ours.turn) {
            (Next::Over(result), _) => format!("The game should end here ({result})"),
            (Next::Asks(question), _) if ours.was_refused => {
                format!("The program should refuse that answer and ask again for {question}")
            }
            (Next::Asks(question), Some(player)) => {
                format!("The program should ask {player} for {question}")
            }
            (Next::Asks(question), None) => format!("The program should ask for {question}"),
        };
        match difference {
            Mismatch::Failed => self
                .run
                .failure
                .as_ref()
                .map(|failure| failure.1.clone())
                .unwrap_or_default(),
            _ if self.judgement.is_no_attempt => {
                "The program prints nothing that belongs to the game.".to_owned()
            }
            Mismatch::EndsEarly if theirs.result.is_none() => format!("{should}, but it ends."),
            Mismatch::EndsEarly => {
                format!("{should}, but it ends the game ({}).", text(&theirs.result))
            }
            Mismatch::GoesOn => format!("{should}, but it goes on."),
            Mismatch::Board if text(&ours.board).starts_with(char::is_alphabetic) => {
                format!(
                    "The program should show {}, but it shows {}.",
                    text(&ours.board),
                    text(&theirs.board)
                )
            }
            Mismatch::Board => "The board is wrong.".to_owned(),
            Mismatch::Turn => format!("{should}, but it asks {}.", text(&theirs.turn)),
            Mismatch::Question => {
                let question = self
                    .judgement
                    .question(self.finding, step)
                    .unwrap_or_default();
                format!("{should}, but it asks for {question}.")
            }
            Mismatch::Report => format!(
                "The AI says that it moved {}. Its move here is, or could be, {}.",
                text(&theirs.report),
                text(&ours.report)
            ),
            Mismatch::Result => {
                format!("{should}, but the program says: {}.", text(&theirs.result))
            }
            Mismatch::NoBoard => "The program does not show what that answer did.".to_owned(),
            Mismatch::NoResult => format!("{should}, but the program ends without saying so."),
        }
    }

    /// The board before the last answer, as it should be after it, and as the program has it.
    fn boards(&self) -> Vec<String> {
        let step = self.finding.right_steps;
        let ours = &self.finding.expected[step];
        let before = step
            .checked_sub(1)
            .and_then(|step| self.finding.expected[step].board.as_ref());
        let expected = match ours.choice {
            Some(_) => "Expected, if the AI chose as we might:",
            None => "Expected:",
        };
        let boards = [
            ("Before:", before.or(ours.setting.as_ref())),
            (expected, ours.board.as_ref().or(ours.final_board.as_ref())),
            ("Actual:", self.finding.facts(step).board.as_ref()),
        ];
        let shown = |(title, board): (&str, Option<&String>)| {
            let lines = board?
                .lines()
                .take(DIALOGUE_LINES)
                .map(|line| format!("\n    {}", quote(line)));
            Some(title.to_owned() + &lines.collect::<String>())
        };
        boards.into_iter().filter_map(shown).collect()
    }

    /// All that was printed and typed up to the step in question, as a transcript.
    fn dialogue(&self) -> String {
        let mut text = String::new();
        for step in self.run.steps.iter().take(self.finding.right_steps + 1) {
            let mut shown = 0;
            for (typed, at) in &step.typed {
                text += &format!("{}<<{typed}>>\n", &step.text[shown..*at]);
                shown = *at;
            }
            text += &step.text[shown..];
        }
        let filled = text.lines().filter(|line| !line.trim().is_empty());
        let mut lines: Vec<String> = filled.map(|line| format!("    {}", quote(line))).collect();
        if lines.len() > 2 * DIALOGUE_LINES {
            lines.splice(
                DIALOGUE_LINES..lines.len() - DIALOGUE_LINES,
                ["    ...".to_owned()],
            );
        }
        lines.join("\n")
    }
}
