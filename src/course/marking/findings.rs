//! What a marker finds as it follows a program's games.

use super::prompts::{KnownPrompts, Sighting};
use super::{Check, Exchange, Fault, Run};
use crate::grade::report::marksheet::Verdict;

/// One check, made at one place in one game.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub check: Check,
    pub game: usize,
    pub at: usize,
    pub outcome: Outcome,
    /// What is wrong in one line, and then any picture of it. For a doubt, what follows "because".
    pub text: String,
}

impl Observation {
    pub(super) fn is_wrong(&self) -> bool {
        matches!(self.outcome, Outcome::Wrong(_))
    }

    /// Whether what went wrong is that the program crashed, or met a limit.
    pub(super) fn is_crash(&self) -> bool {
        use Verdict::{Crashed, MemoryLimit, OutputLimit, Timeout};
        matches!(
            self.outcome,
            Outcome::Wrong(Crashed | Timeout | MemoryLimit | OutputLimit)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Right,
    Wrong(Verdict),
    /// A fact was not found. It matters only if the check is never seen to hold.
    Unread,
    /// It looks wrong, but that may be our reading.
    Doubted,
    /// It looks wrong, but the program may not have had the answers or the machine that it needed.
    OutOfStep,
    /// Until the evidence is weighed: wrong if every line of the reply is known, and else unread.
    Missing,
    /// Until then: wrong if the check holds elsewhere, and else out of step for this reason.
    Suspect(&'static str),
}

pub(crate) struct Findings<'a> {
    runs: &'a [Run],
    prompts: &'a KnownPrompts,
    /// Trying out faults needs no messages, and is much quicker without.
    wants_text: bool,
    game: usize,
    at: usize,
    pub(super) observations: Vec<Observation>,
    pub(super) sightings: Vec<Sighting<'a>>,
    /// Each move that the program's AI made, after the number of its game.
    pub(super) choices: Vec<(usize, String)>,
    /// For each finished game, where it ended and any known slip of wording there.
    pub(super) slips: Vec<(usize, usize, Option<Fault>)>,
    /// Where a game stopped being ours, through a fault that is charged in another game.
    pub(super) partings: Vec<(usize, usize)>,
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
            sightings: Vec::new(),
            choices: Vec::new(),
            slips: Vec::new(),
            partings: Vec::new(),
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

    fn add(&mut self, check: Check, outcome: Outcome, text: impl FnOnce() -> String) {
        let wants_text = self.wants_text && outcome != Outcome::Right;
        self.observations.push(Observation {
            check,
            game: self.game,
            at: self.at,
            outcome,
            text: if wants_text { text() } else { String::new() },
        });
    }

    pub(crate) fn right(&mut self, check: Check) {
        self.add(check, Outcome::Right, String::new);
    }

    pub(crate) fn wrong(&mut self, check: Check, text: impl FnOnce() -> String) {
        self.test(check, false, text);
    }

    /// Returns `holds`.
    pub(crate) fn test(
        &mut self,
        check: Check,
        holds: bool,
        text: impl FnOnce() -> String,
    ) -> bool {
        self.test_as(Verdict::WrongOutput, check, holds, text)
    }

    /// The same, where to fail is to earn this verdict.
    pub(crate) fn test_as(
        &mut self,
        verdict: Verdict,
        check: Check,
        holds: bool,
        text: impl FnOnce() -> String,
    ) -> bool {
        let outcome = if holds {
            Outcome::Right
        } else {
            Outcome::Wrong(verdict)
        };
        self.add(check, outcome, text);
        holds
    }

    /// The program should have shown something here, and we did not find it.
    pub(crate) fn missing(&mut self, check: Check, text: impl FnOnce() -> String) {
        self.add(check, Outcome::Missing, text);
    }

    /// The check cannot be made here. `why` follows "because".
    pub(crate) fn unread(&mut self, check: Check, why: impl FnOnce() -> String) {
        self.add(check, Outcome::Unread, why);
    }

    /// The check seems to fail, on a reading that is only likely.
    pub(crate) fn doubt(&mut self, check: Check, why: impl FnOnce() -> String) {
        self.add(check, Outcome::Doubted, why);
    }

    /// The game can be followed no further, which may be our doing.
    pub(crate) fn out_of_step(&mut self, check: Check, why: &str) {
        self.add(check, Outcome::OutOfStep, || why.to_owned());
    }

    /// The check fails, but a program that never passes it may want other answers, for this reason.
    pub(crate) fn suspect(
        &mut self,
        check: Check,
        why: &'static str,
        text: impl FnOnce() -> String,
    ) {
        self.add(check, Outcome::Suspect(why), text);
    }

    pub(crate) fn has_failed(&self, checks: &[Check]) -> bool {
        (self.observations.iter()).any(|seen| seen.is_wrong() && checks.contains(&seen.check))
    }

    /// Whether the program is known to be waiting for this.
    pub(crate) fn is_asking(&self, question: &str) -> bool {
        let exchange = self.exchange();
        exchange.is_waiting() && self.prompts.may_ask(&exchange.gist, question)
    }

    /// What the program is waiting for, if that is surely not `question`.
    pub(crate) fn asks_instead(&self, question: &str) -> Option<&'static str> {
        let exchange = self.exchange();
        let instead = self.prompts.asks_instead(&exchange.gist, question);
        instead.filter(|_| exchange.is_waiting())
    }

    /// Whether the program waits, for all that we know, for this.
    pub(crate) fn may_be_asking(&self, question: &str) -> bool {
        self.exchange().is_waiting() && self.asks_instead(question).is_none()
    }

    /// Checks that the program has taken the last answer, and goes on to this question.
    pub(crate) fn asks(&mut self, check: Check, question: &str) -> bool {
        let should = || format!("The program should ask for {question}");
        let before = self
            .at
            .checked_sub(1)
            .map(|at| &self.runs[self.game].exchanges[at]);
        match self.asks_instead(question) {
            Some(other) if before.is_none_or(|before| before.gist != self.exchange().gist) => {
                let why = "it asks its questions in another order";
                self.suspect(check, why, || {
                    format!("{}, but it asks for {other}.", should())
                });
                false
            }
            _ => self.waits_for(check, question, should),
        }
    }

    /// Checks that the program has refused the last answer.
    pub(crate) fn asks_again(&mut self, check: Check, question: &str) -> bool {
        let should =
            || format!("The program should refuse that answer and ask again for {question}");
        self.waits_for(check, question, should)
    }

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
        self.sightings.push(Sighting {
            gist: &self.runs[self.game].exchanges[at].gist,
            game: self.game,
            question,
            had_effect,
        });
    }

    /// Notes the AI's move, as the game's own dialogue names it.
    pub(crate) fn ai_chose(&mut self, chosen: impl ToString) {
        self.choices.push((self.game, chosen.to_string()));
    }

    /// Notes that a game has ended rightly, perhaps with a known slip of wording.
    pub(crate) fn finished(&mut self, slip: Option<Fault>) {
        self.slips.push((self.game, self.at, slip));
    }

    /// Notes that this game is no longer ours, through a fault that is charged in another.
    pub(crate) fn parts(&mut self) {
        self.partings.push((self.game, self.at));
    }

    /// Notes that the handout does not settle what the last answer does.
    pub(crate) fn open_point(&mut self) {
        self.met_open_point = true;
    }
}
