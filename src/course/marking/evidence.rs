//! Weighing what a marker found: nothing counts against a program unless it is sure.

use std::collections::BTreeSet;

use super::findings::{Observation, Outcome};
use super::prompts::KnownPrompts;
use super::{Exchange, Fault, Findings, Reading, ReferenceGames, Run, Step, words};
use crate::grade::compare::quoting::quote;
use crate::grade::report::marksheet::Verdict;

/// A program that prints fewer different lines, none about the game, is no attempt at it.
const FEWEST_LINES: usize = 4;

/// All that is known about one program.
pub(super) struct Evidence<'a> {
    pub reference: &'a ReferenceGames,
    pub runs: &'a [Run],
    pub reading: Box<dyn Reading + 'a>,
    prompts: KnownPrompts,
    pub is_no_attempt: bool,
    pub observations: Vec<Observation>,
    partings: Vec<(usize, usize)>,
    pub choices: Vec<(usize, String)>,
    pub slips: Vec<(usize, usize, Option<Fault>)>,
}

impl<'a> Evidence<'a> {
    pub(super) fn of(reference: &'a ReferenceGames, runs: &'a [Run]) -> Self {
        let reading = reference.marker.read(&reference.options, runs);
        // The first look takes every prompt on trust, and shows which of them deserve it.
        let unknown = KnownPrompts::default();
        let mut first_look = Findings::new(runs, &unknown, false);
        reading.judge(&[], &mut first_look);
        let prompts = reference.prompts.learn(runs, &first_look.sightings);
        let mut findings = Findings::new(runs, &prompts, true);
        reading.judge(&[], &mut findings);
        let Findings {
            observations,
            choices,
            slips,
            partings,
            ..
        } = findings;
        let mut evidence = Evidence {
            is_no_attempt: is_no_attempt(runs, reference.marker.vocabulary()),
            observations: Vec::new(),
            reference,
            runs,
            reading,
            prompts,
            choices,
            slips,
            partings,
        };
        evidence.observations = evidence.weigh(observations);
        evidence
    }

    /// What would be found of one step if the rules were as these faults have them.
    pub(super) fn supposing(&self, step: &Step, faults: &[Fault]) -> Vec<Observation> {
        self.judge(step, faults, false)
    }

    /// Takes what is found of a step, supposing those of these faults that are not its own.
    pub(super) fn judge_again(&mut self, step: &Step, faults: &[Fault]) {
        let mut faults = faults.to_vec();
        faults.retain(|fault| !step.faults.contains(fault));
        if !faults.is_empty() {
            let again = self.judge(step, &faults, true);
            (self.observations).retain(|seen| !step.checks.contains(&seen.check));
            self.observations.extend(again);
            self.observations.sort_by_key(|seen| (seen.game, seen.at));
        }
    }

    fn judge(&self, step: &Step, faults: &[Fault], wants_text: bool) -> Vec<Observation> {
        let mut findings = Findings::new(self.runs, &self.prompts, wants_text);
        self.reading.judge(faults, &mut findings);
        let mut found = self.weigh(findings.observations);
        found.retain(|seen| step.checks.contains(&seen.check));
        found
    }

    pub(super) fn of_step(&self, step: &Step) -> impl Iterator<Item = &Observation> + Clone {
        (self.observations.iter()).filter(|seen| step.checks.contains(&seen.check))
    }

    /// What was found about the rules in one game, that is not right.
    pub(super) fn troubles(&self, game: usize) -> impl Iterator<Item = &Observation> + Clone {
        let is_trouble =
            move |seen: &&Observation| seen.game == game && seen.outcome != Outcome::Right;
        (self.observations.iter().filter(is_trouble)).filter(|seen| !self.is_about_display(seen))
    }

    /// How many of a game's exchanges came before anything seemed wrong.
    pub(super) fn progress(&self, game: usize) -> usize {
        let troubles = self
            .troubles(game)
            .filter(|seen| seen.outcome != Outcome::Unread);
        troubles
            .map(|seen| seen.at)
            .min()
            .unwrap_or(self.runs[game].exchanges.len())
    }

    /// How many of a game's exchanges should have had the words that our own game has there.
    pub(super) fn shared_with_ours(&self, game: usize) -> usize {
        let own = self.observations.iter().filter(|seen| seen.game == game);
        let followed = own.map(|seen| seen.at + 1).max();
        let parting = self
            .partings
            .iter()
            .find(|(of, _)| *of == game)
            .map(|&(_, at)| at);
        let mistake = self
            .reference
            .marker
            .mistakes_carry_over()
            .then(|| self.progress(game));
        [followed, parting, mistake]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(0)
    }

    pub(super) fn first_out_of_step(&self) -> Option<&Observation> {
        (self.observations.iter()).find(|seen| seen.outcome == Outcome::OutOfStep)
    }

    /// A doubt that may be why a situation never arose. With nothing wrong, only a doubt can be.
    pub(super) fn obstacle(&self) -> Option<&Observation> {
        let mut troubles = (0..self.runs.len()).flat_map(|game| self.troubles(game));
        let first = troubles.clone().next();
        self.first_out_of_step()
            .or(first.filter(|_| !troubles.any(Observation::is_wrong)))
    }

    /// The best example is the earliest in a game that can be replayed from its answers.
    pub(super) fn rank(&self, seen: &Observation) -> (bool, bool, usize) {
        let script = self.reference.scripts.get(seen.game);
        let is_random = script.is_some_and(|script| script.strategy.is_some());
        (script.is_none(), is_random, seen.at)
    }

    pub(super) fn choices(&self, game: usize) -> Vec<String> {
        let own = self.choices.iter().filter(|(of, _)| *of == game);
        own.map(|(_, chosen)| chosen.clone()).collect()
    }

    fn is_about_display(&self, seen: &Observation) -> bool {
        let mut steps = self.reference.marker.steps().iter();
        steps.any(|step| step.is_display() && step.checks.contains(&seen.check))
    }

    fn weigh(&self, mut all: Vec<Observation>) -> Vec<Observation> {
        let right = all.iter().filter(|seen| seen.outcome == Outcome::Right);
        let held: BTreeSet<&str> = right.map(|seen| seen.check.title).collect();
        for seen in &mut all {
            if let Some(weighed) = self.reconsider(seen, held.contains(seen.check.title)) {
                (seen.outcome, seen.text) = weighed;
            }
        }
        // Once a game is out of step, what looks right in it is luck.
        let mut lost: Option<Observation> = None;
        for seen in all.iter_mut().filter(|seen| !self.is_about_display(seen)) {
            match lost.as_ref().filter(|lost| lost.game == seen.game) {
                Some(lost) if seen.outcome == Outcome::Right => {
                    (seen.outcome, seen.text) = (Outcome::Unread, lost.text.clone())
                }
                None if seen.outcome == Outcome::OutOfStep => lost = Some(seen.clone()),
                _ => {}
            }
        }
        // The games that were added for this program can settle a check, but raise no doubt.
        let cases = self.reference.scripts.len();
        all.retain(|seen| seen.game < cases || seen.is_wrong() || seen.outcome == Outcome::Right);
        all
    }

    /// The observation's final outcome and text, unless it stands as it is.
    fn reconsider(&self, seen: &Observation, holds_elsewhere: bool) -> Option<(Outcome, String)> {
        let run = &self.runs[seen.game];
        let exchange = &run.exchanges[seen.at];
        let failure = run.failure.as_ref().filter(|_| exchange.has_failed());
        let wrong = |text: &str| (Outcome::Wrong(Verdict::WrongOutput), text.to_owned());
        let failed = failure.map(|(verdict, message)| (Outcome::Wrong(*verdict), message.clone()));
        if let Some((Verdict::NeedsReview, lack)) =
            failure.filter(|_| seen.outcome != Outcome::Right)
        {
            let lack = lack
                .lines()
                .next()
                .unwrap_or_default()
                .trim_end_matches('.');
            return Some((Outcome::OutOfStep, format!("it could not run here. {lack}")));
        }
        if self.is_no_attempt {
            return failed.or(Some(wrong(
                "The program prints nothing that belongs to the game.",
            )));
        }
        // What looks right is luck if the answers that led to it may never have been taken.
        let mut answered = run.exchanges[..seen.at.max(1)].iter();
        if seen.outcome == Outcome::Right
            && !self.is_about_display(seen)
            && let Some(menu) = answered.find(|asked| self.prompts.ignores_answers_to(&asked.gist))
        {
            return Some(out_of_step_at(menu));
        }
        if matches!(
            seen.outcome,
            Outcome::Right | Outcome::Unread | Outcome::Doubted | Outcome::OutOfStep
        ) {
            return None;
        }
        // Of the lines that we do not know, the least wordy is likeliest to be a board or a score.
        let unknown = exchange
            .text
            .lines()
            .filter(|line| !self.reference.has_line(line));
        let symbols = |line: &&str| {
            line.matches(|c: char| !c.is_alphabetic() && c != ' ')
                .count()
        };
        let unread =
            || unknown.max_by_key(|line| (line.contains(char::is_alphanumeric), symbols(line)));
        if let Some(line) = (seen.outcome == Outcome::Missing && failure.is_none())
            .then(unread)
            .flatten()
        {
            return Some((Outcome::Unread, words::unreadable(line)));
        }
        let mut asked = run.exchanges[..=seen.at]
            .iter()
            .filter(|exchange| exchange.is_waiting());
        let unknown = asked.find(|exchange| !self.prompts.knows(&exchange.gist));
        if let Some(unknown) = unknown.filter(|_| !self.is_about_display(seen)) {
            return Some(out_of_step_at(unknown));
        }
        match seen.outcome {
            Outcome::Suspect(why) if !holds_elsewhere => Some((Outcome::OutOfStep, why.to_owned())),
            Outcome::Wrong(_) => failed,
            _ => failed.or(Some(wrong(&seen.text))),
        }
    }
}

fn out_of_step_at(asking: &Exchange) -> (Outcome, String) {
    let prompt = quote(asking.prompt());
    let why =
        format!("it asks \"{prompt}\", which is not in the handout, so it may be out of step");
    (Outcome::OutOfStep, why)
}

fn is_no_attempt(runs: &[Run], vocabulary: &[&str]) -> bool {
    let mut lines = BTreeSet::new();
    for exchange in runs.iter().flat_map(|run| &run.exchanges) {
        let printed = exchange.text.lines().map(str::trim);
        let printed = printed.map(|line| line.strip_suffix(&exchange.answer).unwrap_or(line));
        lines.extend(printed.filter(|line| line.contains(char::is_alphabetic)));
        if !exchange.drawing.is_empty() || lines.len() >= FEWEST_LINES {
            return false;
        }
    }
    !lines
        .iter()
        .any(|line| words::has_roughly(line, vocabulary))
}
