//! The notebook that a game's judge writes in as it follows a program's games.

use super::prompts::{AnsweredPrompt, KnownPrompts};
use super::{Check, Exchange, Fault, Run};
use crate::grade::report::marksheet::Verdict;

/// One check, made at one place in one game.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub check: Check,
    /// The index of the run, and of the exchange within it.
    pub game: usize,
    pub at: usize,
    pub outcome: CheckOutcome,
    /// What is wrong in one line, and then any picture of it. For a doubt, it is a clause that
    /// completes "A person must mark this, because".
    pub text: String,
}

impl Observation {
    pub(super) fn is_right(&self) -> bool {
        self.outcome == CheckOutcome::Right
    }

    /// The verdict of a case that shows this.
    pub(super) fn verdict(&self) -> Verdict {
        match self.outcome {
            CheckOutcome::Right => Verdict::Pass,
            CheckOutcome::Wrong(verdict) => verdict,
            _ => Verdict::NeedsReview,
        }
    }

    pub(super) fn is_wrong(&self) -> bool {
        matches!(self.outcome, CheckOutcome::Wrong(_))
    }

    /// Whether what went wrong is that the program crashed, or met a limit.
    pub(super) fn is_crash(&self) -> bool {
        use Verdict::{Crashed, MemoryLimit, OutputLimit, Timeout};
        matches!(
            self.outcome,
            CheckOutcome::Wrong(Crashed | Timeout | MemoryLimit | OutputLimit)
        )
    }
}

/// How one check went at one place. The last two are provisional, and `weighing` replaces them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CheckOutcome {
    Right,
    Wrong(Verdict),
    /// The fact to check could not be read. That matters only if the check is never seen to hold.
    Unread,
    /// It looks wrong, but we may have misread the output.
    Doubted,
    /// It looks wrong, but the program may not have had the answers or the machine that it needed.
    OutOfStep,
    /// Something should have been shown, and was not found. That becomes `Wrong` if we know every
    /// line of the reply, and else `Unread`.
    Missing,
    /// It looks wrong, but the program may want other answers, for this reason. That becomes `Wrong`
    /// if the check holds elsewhere, and else `OutOfStep`.
    Suspect(&'static str),
}

/// What must be known of one game in order to play it again with our own dialogue.
#[derive(Clone, Default)]
pub(super) struct GameNotes {
    /// Each move that the program's AI made.
    pub ai_moves: Vec<String>,
    /// The first exchange at which [`Findings::diverges`] was called.
    pub diverged_at: Option<usize>,
}

/// A game that was played to its end, and where it ended.
pub(super) struct FinishedGame {
    pub game: usize,
    pub at: usize,
    /// A known fault in the words of the ending, if it has one.
    pub wording_fault: Option<Fault>,
}

/// What a judge has found so far. It calls `go_to`, and then records what it sees at that exchange.
pub(crate) struct Findings<'a> {
    runs: &'a [Run],
    prompts: &'a KnownPrompts,
    /// Trying out faults needs no messages, and is much quicker without.
    wants_text: bool,
    game: usize,
    at: usize,
    pub(super) observations: Vec<Observation>,
    pub(super) answered_prompts: Vec<AnsweredPrompt<'a>>,
    /// One for each run.
    pub(super) notes: Vec<GameNotes>,
    pub(super) finished_games: Vec<FinishedGame>,
    pub(super) met_open_point: bool,
}

impl<'a> Findings<'a> {
    pub(super) fn new(runs: &'a [Run], prompts: &'a KnownPrompts, wants_text: bool) -> Self {
        Findings {
            runs,
            prompts,
            wants_text,
            game: 0,
            at: 0,
            observations: Vec::new(),
            answered_prompts: Vec::new(),
            notes: vec![GameNotes::default(); runs.len()],
            finished_games: Vec::new(),
            met_open_point: false,
        }
    }

    /// Moves to the exchange that the next findings are about.
    pub(crate) fn go_to(&mut self, game: usize, at: usize) -> &'a Exchange {
        (self.game, self.at) = (game, at);
        self.exchange()
    }

    fn exchange(&self) -> &'a Exchange {
        &self.runs[self.game].exchanges[self.at]
    }

    fn add(&mut self, check: Check, outcome: CheckOutcome, text: impl FnOnce() -> String) {
        let wants_text = self.wants_text && outcome != CheckOutcome::Right;
        self.observations.push(Observation {
            check,
            game: self.game,
            at: self.at,
            outcome,
            text: if wants_text { text() } else { String::new() },
        });
    }

    /// Records that the check holds here.
    pub(crate) fn right(&mut self, check: Check) {
        self.add(check, CheckOutcome::Right, String::new);
    }

    /// Records that the check fails here.
    pub(crate) fn wrong(&mut self, check: Check, text: impl FnOnce() -> String) {
        self.test(check, false, text);
    }

    /// Records that the check holds, or else that it fails as `text` says. Returns `holds`.
    pub(crate) fn test(
        &mut self,
        check: Check,
        holds: bool,
        text: impl FnOnce() -> String,
    ) -> bool {
        self.test_as(Verdict::WrongOutput, check, holds, text)
    }

    /// Like `test`, but a failure earns this verdict in place of `wrong-output`.
    pub(crate) fn test_as(
        &mut self,
        verdict: Verdict,
        check: Check,
        holds: bool,
        text: impl FnOnce() -> String,
    ) -> bool {
        let outcome = if holds {
            CheckOutcome::Right
        } else {
            CheckOutcome::Wrong(verdict)
        };
        self.add(check, outcome, text);
        holds
    }

    /// The program should have shown something here, and we did not find it.
    pub(crate) fn missing(&mut self, check: Check, text: impl FnOnce() -> String) {
        self.add(check, CheckOutcome::Missing, text);
    }

    /// The check cannot be made here. `why` completes "A person must mark this, because".
    pub(crate) fn unread(&mut self, check: Check, why: impl FnOnce() -> String) {
        self.add(check, CheckOutcome::Unread, why);
    }

    /// The check seems to fail, but we may have misread the output.
    pub(crate) fn doubt(&mut self, check: Check, why: impl FnOnce() -> String) {
        self.add(check, CheckOutcome::Doubted, why);
    }

    /// The game can be followed no further, which may be the fault of our answers or our machine.
    pub(crate) fn out_of_step(&mut self, check: Check, why: &str) {
        self.add(check, CheckOutcome::OutOfStep, || why.to_owned());
    }

    /// The check fails here. If it never holds anywhere, the program may only want other answers,
    /// and `why` tells a person so.
    pub(crate) fn suspect(
        &mut self,
        check: Check,
        why: &'static str,
        text: impl FnOnce() -> String,
    ) {
        self.add(check, CheckOutcome::Suspect(why), text);
    }

    /// Whether any of these checks has failed so far, in any game.
    pub(crate) fn has_failed(&self, checks: &[Check]) -> bool {
        (self.observations.iter()).any(|seen| seen.is_wrong() && checks.contains(&seen.check))
    }

    /// Whether the program is waiting at a prompt that is known to ask this question.
    pub(crate) fn is_asking(&self, question: &str) -> bool {
        let exchange = self.exchange();
        exchange.is_waiting() && self.prompts.may_ask(&exchange.prompt_key, question)
    }

    /// What the program is waiting for, if that is surely not `question`.
    pub(crate) fn asks_instead(&self, question: &str) -> Option<&'static str> {
        let exchange = self.exchange();
        let instead = self.prompts.asks_instead(&exchange.prompt_key, question);
        instead.filter(|_| exchange.is_waiting())
    }

    /// Whether the program is waiting, and is not known to be asking some other question.
    pub(crate) fn may_be_asking(&self, question: &str) -> bool {
        self.exchange().is_waiting() && self.asks_instead(question).is_none()
    }

    /// Checks that the program has taken the last answer and goes on to this question, and returns
    /// whether it does.
    pub(crate) fn asks(&mut self, check: Check, question: &str) -> bool {
        let should = || format!("The program should ask for {question}");
        let before = self
            .at
            .checked_sub(1)
            .map(|at| &self.runs[self.game].exchanges[at]);
        match self.asks_instead(question) {
            Some(other)
                if before.is_none_or(|before| before.prompt_key != self.exchange().prompt_key) =>
            {
                let why = "it asks its questions in another order";
                self.suspect(check, why, || {
                    format!("{}, but it asks for {other}.", should())
                });
                false
            }
            _ => self.waits_for(check, question, should),
        }
    }

    /// Checks that the program has refused the last answer, and returns whether it has.
    pub(crate) fn asks_again(&mut self, check: Check, question: &str) -> bool {
        let should =
            || format!("The program should refuse that answer and ask again for {question}");
        self.waits_for(check, question, should)
    }

    /// Checks that the program has neither ended nor asked another question. `should` starts the
    /// message, if it has.
    fn waits_for(&mut self, check: Check, question: &str, should: impl Fn() -> String) -> bool {
        if !self.exchange().is_waiting() {
            let text = || format!("{}, but it ends.", should());
            return self.test_as(Verdict::EndedEarly, check, false, text);
        }
        let other = self.asks_instead(question);
        let text = || {
            format!(
                "{}, but it asks for {}.",
                should(),
                other.unwrap_or_default()
            )
        };
        self.test(check, other.is_none(), text)
    }

    /// Notes that the prompt of exchange `at` was given a valid answer to this question, and
    /// whether the program was then seen to act on it.
    pub(crate) fn answered(&mut self, at: usize, question: &'static str, had_effect: bool) {
        self.answered_prompts.push(AnsweredPrompt {
            prompt_key: &self.runs[self.game].exchanges[at].prompt_key,
            game: self.game,
            question,
            had_effect,
        });
    }

    /// Notes the AI's move, as the game's own dialogue names it.
    pub(crate) fn ai_chose(&mut self, chosen: impl ToString) {
        self.notes[self.game].ai_moves.push(chosen.to_string());
    }

    /// Notes that a game has been played to its end, perhaps with a known fault in its last words.
    pub(crate) fn finished(&mut self, wording_fault: Option<Fault>) {
        self.finished_games.push(FinishedGame {
            game: self.game,
            at: self.at,
            wording_fault,
        });
    }

    /// Notes that from here on the program's game differs from the one that our rules give, so that
    /// their words cannot be compared. Nothing is charged, since another game shows the fault.
    pub(crate) fn diverges(&mut self) {
        self.notes[self.game].diverged_at.get_or_insert(self.at);
    }

    /// Notes that the handout does not settle what the last answer does.
    pub(crate) fn meets_open_point(&mut self) {
        self.met_open_point = true;
    }
}
