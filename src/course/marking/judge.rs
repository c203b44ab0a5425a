//! Deciding, for each run, whether the rules were right, wrong, or beyond our reading.

use std::collections::BTreeSet;

use super::facts::Seen;
use super::judgement::difference;
use super::prompts::KnownPrompts;
use super::{Expected, Facts, Finding, Judgement, Mismatch, Outcome, ReferenceGames, Run, words};

/// A program that prints fewer different lines, none about the game, is no attempt at it.
const FEWEST_LINES: usize = 4;

impl ReferenceGames {
    pub(crate) fn judge(&self, runs: &[Run]) -> Judgement {
        let mut judgement = self.compare(runs);
        if (judgement.findings.iter()).all(|finding| finding.outcome == Outcome::Right) {
            return judgement;
        }
        let has_obstacle = judgement.reading.obstacle.is_some();
        if !has_obstacle && self.is_no_attempt(runs) {
            judgement.fail_as_no_attempt();
            return judgement;
        }
        if !has_obstacle {
            judgement.faults = self.blame(runs, &judgement);
        }
        let accepted = accepted_questions(&judgement.findings);
        for (run, finding) in runs.iter().zip(&mut judgement.findings) {
            // Faults that explain everything leave no room for doubt.
            let (Outcome::Wrong(difference), []) = (finding.outcome, &judgement.faults[..]) else {
                continue;
            };
            let doubt = match has_obstacle {
                true => Some("it could not be run as it was meant to be"),
                false => self.doubt(run, finding, difference, &judgement.prompts, &accepted),
            };
            finding.outcome = doubt.map_or(finding.outcome, Outcome::Unclear);
        }
        judgement
    }

    /// Finds each run's first difference, without asking how far it can be trusted.
    pub(crate) fn compare(&self, runs: &[Run]) -> Judgement {
        let mut reading = self.marker.read(&self.options, runs);
        self.drop_labels_read_as_turns(runs, &mut reading.facts);
        let facts = std::mem::take(&mut reading.facts);
        let seen: Vec<_> = (runs.iter().zip(facts))
            .map(|(run, facts)| observe(run, facts))
            .collect();
        let expected: Vec<Vec<_>> = (runs.iter().zip(&seen))
            .map(|(run, seen)| self.follow(run, seen, &[]).collect())
            .collect();
        let prompts = self.prompts.learn(&seen, &expected);
        let findings = seen.into_iter().zip(expected).map(|(seen, expected)| {
            let mut steps = expected.iter().zip(&seen).enumerate();
            let first = steps.find_map(|(step, (ours, seen))| {
                Some((step, Outcome::Wrong(difference(ours, seen, &prompts)?)))
            });
            let (right_steps, outcome) = first.unwrap_or((expected.len(), Outcome::Right));
            Finding {
                outcome,
                right_steps,
                expected,
                seen,
            }
        });
        Judgement {
            findings: findings.collect(),
            faults: Vec::new(),
            is_no_attempt: false,
            reading,
            prompts,
        }
    }

    /// A name that never changes, in text of the program's own, is a caption and not a turn.
    fn drop_labels_read_as_turns(&self, runs: &[Run], facts: &mut [Vec<Facts>]) {
        let turns: BTreeSet<_> = (facts.iter().flatten().flat_map(|facts| &facts.turn)).collect();
        if turns.len() == 1 {
            let steps = runs.iter().flat_map(|run| &run.steps);
            for (step, facts) in steps.zip(facts.iter_mut().flatten()) {
                facts.turn.take_if(|_| !self.is_familiar(&step.text));
            }
        }
    }

    fn is_no_attempt(&self, runs: &[Run]) -> bool {
        let mut lines = BTreeSet::new();
        for step in runs.iter().flat_map(|run| &run.steps) {
            if !step.drawing.is_empty() {
                return false;
            }
            let printed = step.text.lines().map(str::trim);
            let printed = printed.map(|line| line.strip_suffix(&step.answer).unwrap_or(line));
            lines.extend(printed.filter(|line| line.contains(char::is_alphabetic)));
        }
        let is_about_game = |line: &&str| words::has_roughly(line, self.marker.vocabulary());
        lines.len() < FEWEST_LINES && !lines.iter().any(is_about_game)
    }

    /// Why this difference may not be the program's fault.
    fn doubt(
        &self,
        run: &Run,
        finding: &Finding,
        difference: Mismatch,
        prompts: &KnownPrompts,
        accepted: &BTreeSet<Asked>,
    ) -> Option<&'static str> {
        let step = finding.right_steps;
        let (seen, ours) = (&finding.seen[step], &finding.expected[step]);
        let is_waiting = !seen.is_over && !seen.has_failed;
        let prompted = &finding.seen[..step + usize::from(is_waiting)];
        let is_refusal = step > 0 && !ours.was_refused && repeats(&finding.seen[step - 1], seen);
        let is_familiar = self.is_familiar(&run.steps[step].text);
        // The second player's holes may have other numbers, even behind the handout's own prompt.
        let wants_other_answers = |before: &Expected| {
            let mut earlier = finding.expected[..step].iter();
            let suits_other_player =
                earlier.any(|other| other.next == before.next && other.turn != before.turn);
            !accepted.contains(&asked(before)) && (suits_other_player || !is_familiar)
        };
        match difference {
            Mismatch::NoBoard | Mismatch::NoResult | Mismatch::Report if !is_familiar => {
                Some("what it prints could not be read")
            }
            _ if !prompted.iter().all(|seen| prompts.knows(&seen.prompt)) => {
                Some("it asks a question that is not in the handout, so it may be out of step")
            }
            _ if is_refusal && wants_other_answers(&finding.expected[step - 1]) => {
                Some("there is a question to which it accepts none of the handout's answers")
            }
            Mismatch::Question if !is_refusal && !ours.was_refused => {
                Some("it asks its questions in another order")
            }
            Mismatch::Board if seen.facts.is_doubtful => Some("its layout may have been misread"),
            _ => None,
        }
    }
}

fn observe(run: &Run, facts: Vec<Facts>) -> Vec<Seen> {
    let mut steps: Vec<Seen> = Vec::new();
    for (step, facts) in run.steps.iter().zip(facts) {
        let prompt = match steps.last() {
            // `scanf` and `Scanner.next` wait through an empty line in silence.
            Some(before) if step.answer.is_empty() && step.text.is_empty() => before.prompt.clone(),
            _ => words::gist(step.prompt()),
        };
        let is_new = || steps.iter().all(|earlier| earlier.prompt != prompt);
        let has_result = facts.result.is_some() && !steps.is_empty();
        steps.push(Seen {
            has_failed: step.has_failed(),
            is_over: !step.is_waiting() || (has_result && is_new()),
            facts,
            prompt,
        });
    }
    steps
}

/// Whether the program asked again as if nothing had been typed.
fn repeats(before: &Seen, after: &Seen) -> bool {
    let same_board = after.facts.board.is_none() || after.facts.board == before.facts.board;
    let same_turn = after.facts.turn.is_none() || after.facts.turn == before.facts.turn;
    !after.is_over && after.prompt == before.prompt && same_board && same_turn
}

/// A question, and who is asked.
type Asked = (Option<&'static str>, Option<String>);

fn asked(expected: &Expected) -> Asked {
    (expected.question(), expected.turn.clone())
}

fn accepted_questions(findings: &[Finding]) -> BTreeSet<Asked> {
    let pairs = (findings.iter()).flat_map(|found| found.expected[..found.right_steps].windows(2));
    let accepted = pairs.filter(|pair| !pair[1].was_refused);
    accepted.map(|pair| asked(&pair[0])).collect()
}
