//! Naming each step's mistakes, each with a short game that shows it.

use super::causes::{Cause, named};
use super::evidence::Evidence;
use super::findings::Observation;
use super::message::{headline, message};
use super::runner::ScriptRunner;
use super::standing::Standing;
use super::{Fault, Run, Script, Step};
use crate::grade::report::marksheet::Mistake;
use crate::text::shell_line;

pub(super) struct Diagnosis<'a> {
    pub evidence: &'a Evidence<'a>,
    /// With this, the program may be run once more for each mistake, to shorten its example.
    pub runner: Option<&'a ScriptRunner<'a>>,
}

impl Diagnosis<'_> {
    pub(super) fn mistakes(&self, causes: &[Cause], standings: &[Standing]) -> Vec<Mistake> {
        let (mut mistakes, named) = (Vec::new(), named(causes));
        for cause @ Cause { step, .. } in causes {
            let standing = standings.iter().find(|one| one.step.id == step.id);
            let Some(&first) = standing.and_then(|standing| standing.problems.first()) else {
                continue;
            };
            for fault in cause.sure() {
                let mut others = [&cause.explanations[0][..], &named].concat();
                others.retain(|&other| other != fault);
                let seen = self.example(step, &others).unwrap_or(first);
                mistakes.push(self.mistake(fault, step, seen));
            }
            if cause.explanations.len() != 1 {
                let beyond_the_named = cause.sure().next().and_then(|_| self.example(step, &named));
                let seen = beyond_the_named.unwrap_or(first);
                mistakes.push(self.unnamed_mistake(step, seen));
            }
        }
        mistakes.extend(self.slip());
        mistakes
    }

    /// The earliest place where the step goes wrong for a reason other than these faults.
    fn example(&self, step: &Step, others: &[Fault]) -> Option<&Observation> {
        let mut remaining = self.evidence.supposing(step, others);
        remaining.retain(Observation::is_wrong);
        let remains = |seen: &&Observation| {
            let is_here = |other: &Observation| (other.game, other.at) == (seen.game, seen.at);
            seen.is_wrong() && remaining.iter().any(is_here)
        };
        let wrong = self.evidence.of_step(step).filter(remains);
        wrong.min_by_key(|seen| self.evidence.rank(seen))
    }

    /// A shorter game that fails the same check at its last answer.
    fn shorter(&self, seen: &Observation) -> Option<(Observation, Run)> {
        let Evidence {
            reference, runs, ..
        } = self.evidence;
        let run = Some(&runs[seen.game]).filter(|run| !run.met_limit())?;
        let answers = reference
            .marker
            .shorter(&Vec::from_iter(run.answers().take(seen.at)))?;
        let shorter = self.runner?.attempt(&[Script::new("", &answers)], &[], 1);
        // The other runs stay, because the program's layout is learnt from all of them.
        let mut runs = [runs, &shorter.ok()?[..]].concat();
        let place = (seen.check, runs.len() - 1, answers.len(), seen.outcome);
        let mut again = Evidence::of(reference, &runs).observations.into_iter();
        let again =
            again.find(|again| (again.check, again.game, again.at, again.outcome) == place)?;
        Some((again, runs.pop()?))
    }

    fn mistake(&self, fault: Fault, step: &Step, seen: &Observation) -> Mistake {
        let shorter = self.shorter(seen);
        let own = (seen, &self.evidence.runs[seen.game]);
        let game = seen.game;
        let (seen, run) = shorter.as_ref().map_or(own, |(seen, run)| (seen, run));
        let story = message(seen, run, true);
        self.with_commands(fault, Some(step), story, (game, seen.at), run)
    }

    /// Its title is the check that failed. If the program crashed there, the check and its rule may
    /// have nothing to do with it, so the crash takes their place.
    fn unnamed_mistake(&self, step: &Step, seen: &Observation) -> Mistake {
        let (id, title, rule) = ("unknown", seen.check.title, step.rule);
        let mut mistake = self.mistake(Fault { id, title, rule }, step, seen);
        if seen.is_crash() {
            let crash = headline(seen);
            let story = mistake.message[rule.len()..].trim_start();
            mistake.message = story.trim_start_matches(&crash).trim_start().to_owned();
            mistake.title = crash.trim_end_matches('.').to_owned();
        }
        mistake
    }

    /// A known slip of wording, if every game that was played rightly to its end has it.
    fn slip(&self) -> Option<Mistake> {
        let slips = &self.evidence.slips;
        let &(game, at, fault) = slips
            .first()
            .filter(|slip| slip.0 < self.evidence.reference.scripts.len())
            .filter(|_| slips.iter().all(|slip| slip.2.is_some()))?;
        let story = "This costs only wording.".to_owned();
        Some(self.with_commands(fault?, None, story, (game, at), &self.evidence.runs[game]))
    }

    fn with_commands(
        &self,
        fault: Fault,
        step: Option<&Step>,
        story: String,
        (game, at): (usize, usize),
        run: &Run,
    ) -> Mistake {
        let reference = self.evidence.reference;
        let answers =
            reference.as_typed(&Vec::from_iter(run.answers().take(at).map(str::to_owned)));
        let mut message = format!("{}\n{story}\n", fault.rule);
        let step = step.map(|step| step.id.to_owned());
        let replay_flags = match reference.scripts.get(game) {
            // The game was made for this program's rules, and is no game by ours.
            None => ["--step".to_owned(), step.clone().unwrap_or_default()],
            // An AI would choose otherwise next time, so its games are repeated by name.
            Some(script) if script.strategy.is_some() || answers.concat().is_empty() => {
                ["--case".to_owned(), script.name.clone()]
            }
            Some(_) => {
                let start = ["parlour", "transcript", reference.game.name()].map(str::to_owned);
                let words = [&start[..], &reference.options.words(), &answers].concat();
                message += &format!("The right game: {}\n", shell_line(words));
                ["--replay".to_owned(), answers.join(",")]
            }
        };
        Mistake {
            id: fault.id.to_owned(),
            step,
            title: fault.title.to_owned(),
            message,
            answers,
            hidden: false,
            replay_flags: replay_flags.to_vec(),
        }
    }
}
