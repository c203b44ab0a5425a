//! Naming each step's mistakes, each with a short game that shows it.

use super::evidence::Evidence;
use super::explanations::{ExplainedStep, sure_faults};
use super::findings::Observation;
use super::message::{headline, message};
use super::runner::ScriptRunner;
use super::step_score::StepScore;
use super::{Fault, Run, Script, Step};
use crate::grade::report::marksheet::Mistake;
use crate::text::shell_line;

pub(super) struct Diagnosis<'a> {
    pub evidence: &'a Evidence<'a>,
    /// With this, the program may be run once more for each mistake, to shorten its example.
    pub runner: Option<&'a ScriptRunner<'a>>,
}

impl Diagnosis<'_> {
    /// A mistake for each sure fault, and an unnamed one for each step that those do not explain.
    pub(super) fn mistakes(&self, steps: &[ExplainedStep], scores: &[StepScore]) -> Vec<Mistake> {
        let (mut mistakes, all_sure) = (Vec::new(), sure_faults(steps));
        for explained @ ExplainedStep { step, .. } in steps {
            let score = scores.iter().find(|score| score.step.id == step.id);
            let Some(&first_problem) = score.and_then(|score| score.problems.first()) else {
                continue;
            };
            for fault in explained.sure_faults() {
                let mut others = [&explained.explanations[0][..], &all_sure].concat();
                others.retain(|&other| other != fault);
                let example = self.example_despite(step, &others).unwrap_or(first_problem);
                mistakes.push(self.named_mistake(fault, step, example));
            }
            if explained.explanations.len() != 1 {
                let has_sure_fault = explained.sure_faults().next().is_some();
                let further = has_sure_fault.then(|| self.example_despite(step, &all_sure));
                let example = further.flatten().unwrap_or(first_problem);
                mistakes.push(self.unnamed_mistake(step, example));
            }
        }
        mistakes.extend(self.wording_mistake());
        mistakes
    }

    /// The best place where the step goes wrong for a reason other than these faults.
    fn example_despite(&self, step: &Step, faults: &[Fault]) -> Option<&Observation> {
        let mut remaining = self.evidence.supposing(step, faults);
        remaining.retain(Observation::is_wrong);
        let remains = |seen: &&Observation| {
            let is_here = |other: &Observation| (other.game, other.at) == (seen.game, seen.at);
            seen.is_wrong() && remaining.iter().any(is_here)
        };
        let wrong = self.evidence.of_step(step).filter(remains);
        wrong.min_by_key(|seen| self.evidence.example_rank(seen))
    }

    /// Plays a shorter game, and returns it if it fails the same check at its last answer.
    fn shorter_example(&self, seen: &Observation) -> Option<(Observation, Run)> {
        let (reference, runs) = (self.evidence.reference, self.evidence.runs);
        let run = Some(&runs[seen.game]).filter(|run| !run.met_limit())?;
        let answers = Vec::from_iter(run.answers().take(seen.at));
        let answers = reference.marker.shortened(&answers)?;
        let shorter = self.runner?.play_all(&[Script::new("", &answers)], &[], 1);
        // The other runs stay, because the program's layout is learnt from all of them.
        let mut runs = [runs, &shorter.ok()?[..]].concat();
        let wanted = (seen.check, runs.len() - 1, answers.len(), seen.outcome);
        let mut found = Evidence::of(reference, &runs).observations.into_iter();
        let again =
            found.find(|again| (again.check, again.game, again.at, again.outcome) == wanted)?;
        Some((again, runs.pop()?))
    }

    /// The report of a fault that shows at this observation, or in a shorter game like it.
    fn named_mistake(&self, fault: Fault, step: &Step, seen: &Observation) -> Mistake {
        let shorter = self.shorter_example(seen);
        let (example, run) = match &shorter {
            Some((example, run)) => (example, run),
            None => (seen, &self.evidence.runs[seen.game]),
        };
        let story = message(example, run, true);
        let answers = run.answers().take(example.at);
        self.with_replay(fault, Some(step), &story, seen.game, answers)
    }

    /// The report of a mistake that no known fault explains. Its title is the check that failed. If
    /// the program crashed there, the check and its rule may have nothing to do with it, so the
    /// crash takes their place.
    fn unnamed_mistake(&self, step: &Step, seen: &Observation) -> Mistake {
        let (id, title, rule) = ("unknown", seen.check.title, step.rule);
        let mut mistake = self.named_mistake(Fault { id, title, rule }, step, seen);
        if seen.is_crash() {
            let crash = headline(seen);
            let story = mistake.message[rule.len()..].trim_start();
            mistake.message = story.trim_start_matches(&crash).trim_start().to_owned();
            mistake.title = crash.trim_end_matches('.').to_owned();
        }
        mistake
    }

    /// A known fault in the wording of the ending, if every game that was finished has it.
    fn wording_mistake(&self) -> Option<Mistake> {
        let finished = &self.evidence.finished_games;
        let usual_games = self.evidence.reference.scripts.len();
        let first = finished.first().filter(|first| first.game < usual_games)?;
        if finished.iter().any(|game| game.wording_fault.is_none()) {
            return None;
        }
        let (fault, story) = (first.wording_fault?, "This costs only wording.");
        let answers = self.evidence.runs[first.game].answers().take(first.at);
        Some(self.with_replay(fault, None, story, first.game, answers))
    }

    /// Puts a mistake together, with the flags that show it again. The answers lead up to it, in
    /// this game or in a shortened form of it.
    fn with_replay<'r>(
        &self,
        fault: Fault,
        step: Option<&Step>,
        story: &str,
        game: usize,
        answers: impl Iterator<Item = &'r str>,
    ) -> Mistake {
        let reference = self.evidence.reference;
        let answers = reference.as_typed(&Vec::from_iter(answers.map(str::to_owned)));
        let mut message = format!("{}\n{story}\n", fault.rule);
        let step = step.map(|step| step.id.to_owned());
        let replay_flags = match reference.scripts.get(game) {
            // A follow-up game was made for this program's rules, and makes no sense by ours.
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
