//! All that is known about one program: its runs, and the weighed observations about them.

use std::collections::BTreeSet;

use super::findings::{CheckOutcome, Findings, FinishedGame, GameNotes, Observation};
use super::prompts::KnownPrompts;
use super::weighing::Weigher;
use super::{Fault, ReferenceGames, RulesJudge, Run, Step, words};

/// A program that prints fewer different lines, none about the game, is no attempt at it.
const FEWEST_LINES: usize = 4;

pub(super) struct Evidence<'a> {
    pub reference: &'a ReferenceGames,
    /// One for each of the reference's scripts, and then any follow-up games.
    pub runs: &'a [Run],
    pub rules_judge: Box<dyn RulesJudge + 'a>,
    prompts: KnownPrompts,
    /// Whether the program prints next to nothing, and none of it about the game.
    pub is_no_attempt: bool,
    pub observations: Vec<Observation>,
    /// One for each run.
    pub notes: Vec<GameNotes>,
    pub finished_games: Vec<FinishedGame>,
}

impl<'a> Evidence<'a> {
    /// Judges a program's runs by the right rules.
    pub(super) fn of(reference: &'a ReferenceGames, runs: &'a [Run]) -> Self {
        let rules_judge = (reference.marker.read)(&reference.options, runs);
        // The first look takes every prompt on trust, and shows which of them deserve it.
        let unknown = KnownPrompts::default();
        let mut first_look = Findings::new(runs, &unknown, false);
        rules_judge.judge(&[], &mut first_look);
        let prompts = reference.prompts.learn(runs, &first_look.answered_prompts);

        let mut findings = Findings::new(runs, &prompts, true);
        rules_judge.judge(&[], &mut findings);
        let Findings {
            observations,
            notes,
            finished_games,
            ..
        } = findings;
        let mut evidence = Evidence {
            is_no_attempt: is_no_attempt(runs, reference.marker.vocabulary),
            observations: Vec::new(),
            reference,
            runs,
            rules_judge,
            prompts,
            notes,
            finished_games,
        };
        evidence.observations = evidence.weigher().weigh(observations);
        evidence
    }

    fn weigher(&self) -> Weigher<'_> {
        Weigher {
            reference: self.reference,
            runs: self.runs,
            prompts: &self.prompts,
            is_no_attempt: self.is_no_attempt,
        }
    }

    /// What would be found of one step if the rules were as these faults have them.
    pub(super) fn supposing(&self, step: &Step, faults: &[Fault]) -> Vec<Observation> {
        self.judge(step, faults, false)
    }

    /// Replaces a step's observations with those made by the rules as the other steps' faults have
    /// them, so that one mistake is not charged in two steps.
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
        self.rules_judge.judge(faults, &mut findings);
        let mut found = self.weigher().weigh(findings.observations);
        found.retain(|seen| step.checks.contains(&seen.check));
        found
    }

    /// The observations about one step's checks.
    pub(super) fn of_step(&self, step: &Step) -> impl Iterator<Item = &Observation> {
        (self.observations.iter()).filter(|seen| step.checks.contains(&seen.check))
    }

    /// Whatever is wrong, doubted or unread in one game. The window does not count.
    pub(super) fn problems_in(&self, game: usize) -> impl Iterator<Item = &Observation> {
        self.observations.iter().filter(move |seen| {
            seen.game == game
                && !seen.is_right()
                && !self.reference.marker.is_display_check(seen.check)
        })
    }

    /// The problems in every game.
    pub(super) fn problems(&self) -> impl Iterator<Item = &Observation> {
        (0..self.runs.len()).flat_map(|game| self.problems_in(game))
    }

    /// The exchanges of one game at which something seemed wrong, and was not merely unread.
    pub(super) fn suspect_exchanges(&self, game: usize) -> impl Iterator<Item = usize> {
        let problems = self.problems_in(game);
        problems
            .filter(|seen| seen.outcome != CheckOutcome::Unread)
            .map(|seen| seen.at)
    }

    /// How many of a game's exchanges came before anything seemed wrong.
    pub(super) fn progress(&self, game: usize) -> usize {
        let first = self.suspect_exchanges(game).min();
        first.unwrap_or(self.runs[game].exchanges.len())
    }

    /// How many of a game's first exchanges should have the same words as our own game has there.
    /// That ends where the judge stopped following, or where the program's game went another way.
    pub(super) fn exchanges_shared_with_ours(&self, game: usize) -> usize {
        let own = self.observations.iter().filter(|seen| seen.game == game);
        let followed = own.map(|seen| seen.at + 1).max();
        let carries_over = self.reference.marker.mistakes_carry_over();
        let first_mistake = carries_over.then(|| self.progress(game));
        let ends = [followed, self.notes[game].diverged_at, first_mistake];
        ends.into_iter().flatten().min().unwrap_or(0)
    }

    pub(super) fn first_out_of_step(&self) -> Option<&Observation> {
        (self.observations.iter()).find(|seen| seen.outcome == CheckOutcome::OutOfStep)
    }

    /// A doubt that may be why some check never arose: a game that is out of step, or else any
    /// doubt at all, provided that there is no sure mistake to blame instead.
    pub(super) fn blocking_doubt(&self) -> Option<&Observation> {
        let has_mistake = self.problems().any(Observation::is_wrong);
        let first_doubt = self.problems().next().filter(|_| !has_mistake);
        self.first_out_of_step().or(first_doubt)
    }

    /// A key that sorts the best example for a student first: one from a usual game, which can be
    /// replayed from its answers, and which comes early in it.
    pub(super) fn example_rank(&self, seen: &Observation) -> impl Ord + use<> {
        let script = self.reference.scripts.get(seen.game);
        let is_follow_up = script.is_none();
        let is_random = script.is_some_and(|script| script.strategy.is_some());
        (is_follow_up, is_random, seen.at)
    }
}

/// Whether a program draws nothing and prints only a few lines, with none of the game's words.
fn is_no_attempt(runs: &[Run], vocabulary: &[&str]) -> bool {
    let mut lines = BTreeSet::new();
    for exchange in runs.iter().flat_map(|run| &run.exchanges) {
        let printed = exchange.text.lines().map(str::trim);
        // A line that echoes the answer is the same line each time.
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
