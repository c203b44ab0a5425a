//! Finding a short list of answers that shows a mistake.

use super::{AllowedDeviation, Expected, Fault, Judgement, Outcome, ReferenceGames, Run, Script};

/// How many more times a program is run for one mistake.
const MOST_RUNS: usize = 40;

/// The longest stretch of answers that is cut out at once.
const LONGEST_CUT: usize = 12;

impl ReferenceGames {
    /// The run that goes wrong soonest because of this fault, or for any reason if there is none.
    pub(crate) fn example(
        &self,
        fault: Option<Fault>,
        runs: &[Run],
        judgement: &Judgement,
    ) -> Option<usize> {
        let shows = |&index: &usize| self.shows(fault, &runs[index], judgement, index);
        // A random AI would not play the same game again.
        let rank = |&index: &usize| {
            let finding = &judgement.findings[index];
            (finding.choices().next().is_some(), finding.right_steps)
        };
        (0..runs.len()).filter(shows).min_by_key(rank)
    }

    fn shows(&self, fault: Option<Fault>, run: &Run, judgement: &Judgement, index: usize) -> bool {
        let finding = &judgement.findings[index];
        matches!(finding.outcome, Outcome::Wrong(_))
            && fault.is_none_or(|fault| self.is_cause(fault, run, finding, &judgement.prompts))
    }

    /// Cuts answers out of run `index` for as long as it goes wrong in the same way.
    ///
    /// Returns the shortest run, and a judgement whose last finding is about it. `play` runs the
    /// program, or returns `None` if that would take too long.
    pub(crate) fn shrink(
        &self,
        fault: Option<Fault>,
        runs: &[Run],
        (judgement, index): (&Judgement, usize),
        play: &mut dyn FnMut(&Script) -> Option<Run>,
    ) -> Option<(Run, Judgement)> {
        let original = &judgement.findings[index];
        let sees_boards = original.facts(0).board.is_some();
        let mut answers = first_answers(&runs[index], original.right_steps);
        // The other runs stay, because the program's layout is learnt from all of them.
        let mut runs = runs.to_vec();
        let mut best = None;
        let mut tried = Vec::new();
        while tried.len() < MOST_RUNS {
            let Some(shorter) = cuts(&answers).find(|shorter| {
                !tried.contains(shorter)
                    && self.is_as_sensible(shorter, &answers)
                    && fault.is_none_or(|fault| self.would_show(fault, shorter, sees_boards))
            }) else {
                break;
            };
            let Some(run) = play(&Script::new("", &shorter)) else {
                break;
            };
            tried.push(shorter);
            runs.push(run);
            let judgement = self.compare(&runs);
            let run = runs.pop()?;
            let finding = judgement.findings.last()?;
            if finding.outcome == original.outcome
                && self.shows(fault, &run, &judgement, runs.len())
            {
                answers = first_answers(&run, finding.right_steps);
                best = Some((run, judgement));
            }
        }
        best
    }

    /// Whether cutting has kept off the open points, and made no further answer invalid.
    fn is_as_sensible(&self, shorter: &[String], longer: &[String]) -> bool {
        let refusals = |steps: &[Expected]| steps.iter().filter(|step| step.was_refused).count();
        let steps = self.predict(shorter, &[]);
        steps
            .iter()
            .all(|step| !step.is_open && step.choice.is_none())
            && refusals(&steps) <= refusals(&self.predict(longer, &[]))
    }

    /// Whether the model says that it is worth running the program on these answers.
    fn would_show(&self, fault: Fault, answers: &[String], sees_boards: bool) -> bool {
        let (right, wrong) = (self.predict(answers, &[]), self.predict(answers, &[fault]));
        right.iter().zip(&wrong).any(|(right, wrong)| {
            wrong.deviation != AllowedDeviation::Nothing
                || (&right.next, &right.turn) != (&wrong.next, &wrong.turn)
                || (sees_boards && right.board != wrong.board)
        })
    }
}

fn first_answers(run: &Run, count: usize) -> Vec<String> {
    run.answers().take(count).map(str::to_owned).collect()
}

/// The answers without one stretch, longest stretches first. The last answer always stays.
fn cuts(answers: &[String]) -> impl Iterator<Item = Vec<String>> {
    let lengths = (1..answers.len().min(LONGEST_CUT + 1)).rev();
    lengths.flat_map(move |length| {
        let cut = move |start: usize| [&answers[..start], &answers[start + length..]].concat();
        (0..answers.len() - length).map(cut)
    })
}
