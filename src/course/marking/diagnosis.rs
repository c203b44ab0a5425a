//! Naming each step's mistakes, each with a short game that shows it.

use super::evidence::Evidence;
use super::findings::{Observation, Outcome};
use super::message::message;
use super::runner::ScriptRunner;
use super::standing::Standing;
use super::{Fault, Run, Script, Step, fewest_faults};
use crate::grade::report::marksheet::Mistake;
use crate::text::shell_line;

pub(super) struct Diagnosis<'a> {
    pub evidence: &'a Evidence<'a>,
    /// With this, the program may be run once more for each mistake, to shorten its example.
    pub runner: Option<&'a ScriptRunner<'a>>,
}

fn is_wrong(seen: &Observation, step: &Step) -> bool {
    matches!(seen.outcome, Outcome::Wrong(_)) && step.checks.contains(&seen.check)
}

impl Diagnosis<'_> {
    pub(super) fn mistakes(&self, standings: &[Standing]) -> Vec<Mistake> {
        let evidence = self.evidence;
        let never_starts = evidence.runs.iter().all(|run| run.exchanges.len() == 1);
        if evidence.is_no_attempt || never_starts {
            return Vec::new();
        }
        let (mut mistakes, mut named) = (Vec::new(), Vec::new());
        for Standing { step, problems, .. } in standings {
            let Some(&first) = problems
                .first()
                .filter(|seen| is_wrong(seen, step) && !step.is_display())
            else {
                continue;
            };
            let explanations = self.explanations(step, &named);
            // Where several are equally good, only what they all share is sure.
            let mut sure = explanations.first().cloned().unwrap_or_default();
            sure.retain(|fault| explanations.iter().all(|other| other.contains(fault)));
            named.extend(&sure);
            for &fault in &sure {
                let others: Vec<Fault> = explanations[0]
                    .iter()
                    .chain(&named)
                    .copied()
                    .filter(|&other| other != fault)
                    .collect();
                mistakes.push(self.mistake(
                    fault,
                    step,
                    self.example(step, &others).unwrap_or(first),
                ));
            }
            if explanations.len() != 1 {
                let seen = self
                    .example(step, &named)
                    .filter(|_| !sure.is_empty())
                    .unwrap_or(first);
                let (id, title, rule) = ("unknown", seen.check.title, step.rule);
                mistakes.push(self.mistake(Fault { id, title, rule }, step, seen));
            }
        }
        mistakes.extend(self.slip());
        mistakes
    }

    /// The fewest faults that, with those already named, predict all that a step was seen to do.
    fn explanations(&self, step: &Step, named: &[Fault]) -> Vec<Vec<Fault>> {
        fewest_faults(step.faults, |faults| {
            let supposed = self.evidence.supposing(&[named, faults].concat());
            let mut own = supposed
                .iter()
                .filter(|seen| step.checks.contains(&seen.check));
            !own.any(|seen| matches!(seen.outcome, Outcome::Wrong(_) | Outcome::Doubted))
        })
    }

    /// The earliest place where the step goes wrong for a reason other than these faults.
    fn example(&self, step: &Step, others: &[Fault]) -> Option<&Observation> {
        let mut remaining = self.evidence.supposing(others);
        remaining.retain(|seen| is_wrong(seen, step));
        let remains = |seen: &&Observation| {
            is_wrong(seen, step)
                && remaining
                    .iter()
                    .any(|other| (other.game, other.at) == (seen.game, seen.at))
        };
        let wrong = self.evidence.observations.iter().filter(remains);
        wrong.min_by_key(|seen| (!self.evidence.choices(seen.game).is_empty(), seen.at))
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
        let run = self
            .runner?
            .attempt(&Script::new("", &answers), &Run::default())
            .ok()?;
        // The other runs stay, because the program's layout is learnt from all of them.
        let mut runs = [runs, &[run][..]].concat();
        let place = (seen.check, runs.len() - 1, answers.len(), seen.outcome);
        let mut again = Evidence::of(reference, &runs).observations.into_iter();
        let again =
            again.find(|again| (again.check, again.game, again.at, again.outcome) == place)?;
        Some((again, runs.pop()?))
    }

    fn mistake(&self, fault: Fault, step: &Step, seen: &Observation) -> Mistake {
        let shorter = self.shorter(seen);
        let own = (seen, &self.evidence.runs[seen.game]);
        let (seen, run) = shorter.as_ref().map_or(own, |(seen, run)| (seen, run));
        Mistake {
            step: Some(step.id.to_owned()),
            ..self.with_commands(fault, message(seen, run, true), (seen.game, seen.at), run)
        }
    }

    /// A known slip of wording, if every game that was played rightly to its end has it.
    fn slip(&self) -> Option<Mistake> {
        let slips = &self.evidence.slips;
        let &(game, at, fault) = slips
            .first()
            .filter(|_| slips.iter().all(|slip| slip.2.is_some()))?;
        let story = "This costs only wording.".to_owned();
        Some(self.with_commands(fault?, story, (game, at), &self.evidence.runs[game]))
    }

    fn with_commands(
        &self,
        fault: Fault,
        story: String,
        (game, at): (usize, usize),
        run: &Run,
    ) -> Mistake {
        let reference = self.evidence.reference;
        let answers =
            reference.as_typed(&Vec::from_iter(run.answers().take(at).map(str::to_owned)));
        let mut message = format!("{}\n{story}\n", fault.rule);
        let script = reference.scripts.get(game);
        // An AI would choose otherwise next time, so its games are repeated by name.
        let replay_flags = match script
            .filter(|script| script.strategy.is_some() || answers.concat().is_empty())
        {
            Some(script) => ["--case".to_owned(), script.name.clone()],
            None => {
                let start = ["parlour", "transcript", reference.game.name()].map(str::to_owned);
                let words = [&start[..], &reference.options.words(), &answers].concat();
                message += &format!("The right game: {}\n", shell_line(words));
                ["--replay".to_owned(), answers.join(",")]
            }
        };
        Mistake {
            id: fault.id.to_owned(),
            step: None,
            title: fault.title.to_owned(),
            message,
            answers,
            replay_flags: replay_flags.to_vec(),
        }
    }
}
