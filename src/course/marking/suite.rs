//! A built-in suite, which marks rules, wording and display apart.

use std::path::Path;

use super::diagnosis::Diagnosis;
use super::evidence::Evidence;
use super::parts::{self, Parts};
use super::runner::ScriptRunner;
use super::tally::{case, tally};
use super::{Marker, MarkingFlags, Outcome, ReferenceGames};
use crate::games::{Game, Options};
use crate::grade::pages::judge::{judge, play_dialogue};
use crate::grade::report::marksheet::{CaseResult, Marksheet, Verdict};
use crate::grade::run::GUESSED_NOTE;
use crate::grade::submission::{PrepareError, Program};
use crate::grade::{Selection, Suite, parallel};
use crate::transcript::{self, Case};

const REPLAY: &str = "The replay";

/// A game's handout and generated games.
pub(crate) struct BuiltinSuite {
    reference: ReferenceGames,
    /// The handout's examples of open points, which `--all` runs for no marks.
    ungraded: Vec<Case>,
    weights: [f64; 3],
    may_mark_display: bool,
    /// Whether to run the program again to shorten a mistake's example.
    shortens: bool,
    selection: Selection,
}

impl BuiltinSuite {
    /// The error is a usage message.
    pub(crate) fn new(
        game: &'static dyn Game,
        marker: &'static dyn Marker,
        handout: &str,
        options: Options,
        flags: &MarkingFlags,
        selection: &Selection,
    ) -> Result<Self, String> {
        let name = game.name();
        let may_mark_display =
            marker.recorder().is_some() && marker.program_args(&options).is_empty();
        let mut selection = selection.clone();
        if flags.display_weight.is_some() && !may_mark_display {
            return Err(format!(
                "--display-weight does not apply: this {name} suite marks no window"
            ));
        }
        let weights = flags.weights(&selection);
        if weights[0] + weights[1] == 0.0 {
            return Err("--rules-weight and --wording-weight cannot both be 0".to_owned());
        }
        let cases =
            transcript::parse(Path::new(name), handout).map_err(|error| error.to_string())?;
        let (ungraded, graded): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|case| case.settings.ungraded);
        let script = |case: &Case| {
            marker.script(
                &case.name,
                case.dialogue.answers().map(str::to_owned).collect(),
            )
        };
        let mut reference =
            ReferenceGames::new(game, marker, options, graded.iter().map(script).collect());
        if let Some(answers) = &flags.replay {
            let replay = marker.script(REPLAY, answers.split(',').map(str::to_owned).collect());
            if !reference.is_settled(&replay.answers) {
                return Err(
                    "--replay: these answers touch a point that the handout leaves open".to_owned(),
                );
            }
            reference.add(replay);
            selection.cases.push(REPLAY.to_owned());
        }
        let suite = BuiltinSuite {
            reference,
            ungraded,
            weights,
            may_mark_display,
            shortens: !flags.no_diagnosis,
            selection,
        };
        let cases = suite.outline().cases;
        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        match suite.selection.unknown_case(&names) {
            Some(complaint) => Err(format!("{name}: {complaint}")),
            None => Ok(suite),
        }
    }

    fn parts(&self) -> Parts<'_> {
        Parts {
            reference: &self.reference,
            weights: self.weights,
        }
    }

    fn gather(&self, runner: &ScriptRunner, jobs: usize) -> Result<Evidence, PrepareError> {
        let cases: Vec<_> = self
            .reference
            .scripts
            .iter()
            .zip(&self.reference.replies)
            .collect();
        let attempts = parallel::map(&cases, jobs, |(script, ours)| runner.attempt(script, ours));
        let runs: Vec<_> = attempts.into_iter().collect::<Result<_, _>>()?;
        Ok(Evidence {
            judgement: self.reference.judge(&runs),
            runs,
        })
    }

    /// A program that fails most games may only want its answers in another form.
    fn try_dialects<'a>(
        &'a self,
        runner: &mut ScriptRunner<'a>,
        evidence: &mut Evidence,
        jobs: usize,
    ) -> Result<(), PrepareError> {
        let mut games = evidence.judgement.findings.iter().zip(&evidence.runs);
        let probe = games.position(|(finding, run)| {
            finding.outcome != Outcome::Right && finding.right_steps > 0 && !run.met_limit()
        });
        let Some(probe) = probe.filter(|_| !evidence.makes_sense()) else {
            return Ok(());
        };
        let ReferenceGames {
            scripts,
            replies,
            marker,
            ..
        } = &self.reference;
        for dialect in marker.dialects() {
            runner.dialect = Some(dialect);
            let run = runner.attempt(&scripts[probe], &replies[probe])?;
            if self.reference.compare(&[run]).findings[0].outcome == Outcome::Right {
                let again = self.gather(runner, jobs)?;
                if again.makes_sense() {
                    *evidence = again;
                    return Ok(());
                }
            }
        }
        runner.dialect = None;
        Ok(())
    }

    fn selected_examples(&self) -> Vec<&Case> {
        let selection = &self.selection;
        let is_wanted = |case: &&Case| {
            (selection.all || !selection.cases.is_empty()) && selection.selects(&case.name)
        };
        self.ungraded.iter().filter(is_wanted).collect()
    }
}

impl Suite for BuiltinSuite {
    fn outline(&self) -> Marksheet {
        let unrun = |name: &str| case(name, Verdict::NeedsReview, String::new(), 0.0);
        let lone = |names| {
            self.parts()
                .lone_part(names, (Verdict::NeedsReview, 0.0), String::new(), None)
        };
        let games = self
            .reference
            .scripts
            .iter()
            .map(|script| unrun(&script.name));
        let mut parts = vec![
            self.parts().rules_part(games.collect(), None),
            lone(parts::WORDING),
        ];
        parts.extend(self.may_mark_display.then(|| lone(parts::DISPLAY)));
        let mut sheet = tally(parts, &self.selection);
        let examples = self.selected_examples().into_iter();
        sheet
            .cases
            .extend(examples.map(|example| for_no_marks(unrun(&example.name))));
        sheet
    }

    /// Every game is played even if `--case` selects one, since a program's layout and prompts are
    /// learnt from all of them, and a case must get the same verdict alone as in company.
    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        let mut runner = ScriptRunner::new(&self.reference, program);
        let mut evidence = self.gather(&runner, jobs)?;
        self.try_dialects(&mut runner, &mut evidence, jobs)?;

        let wording = self.parts().wording(
            &evidence,
            runner.dialect,
            program.language(),
            &self.selection,
        );
        let mut parts = vec![self.parts().rules(&evidence, &self.selection), wording];
        let steps = || evidence.runs.iter().flat_map(|run| &run.steps);
        let should_draw = program.language().is_python()
            || steps().any(|step| !step.drawing.is_empty())
            || self
                .selection
                .cases
                .iter()
                .any(|name| name == parts::DISPLAY.1);
        let reading = &evidence.judgement.reading;
        parts.extend(
            reading
                .display
                .iter()
                .filter(|_| should_draw)
                .map(|display| self.parts().display(display)),
        );
        let mut sheet = tally(parts, &self.selection);
        if sheet.total.score == Some(0.0) {
            sheet.total.reason = sheet.marks.iter().find_map(|(_, mark)| mark.reason.clone());
        }
        if self.selection.cases.is_empty() {
            let (reference, runner, evidence) = (&self.reference, &runner, &evidence);
            let diagnosis = Diagnosis {
                reference,
                runner,
                evidence,
                shortens: self.shortens,
            };
            sheet.mistakes = Some(diagnosis.mistakes());
        }
        for example in self.selected_examples() {
            let played = play_dialogue(runner.start(&example.settings.args)?, &example.dialogue);
            let mode = self.selection.match_mode.unwrap_or_default();
            let (verdict, message) = judge(&example.dialogue, &played, mode, program.language());
            sheet
                .cases
                .push(for_no_marks(case(&example.name, verdict, message, 0.0)));
        }
        sheet
            .notes
            .extend(runner.has_guessed().then(|| GUESSED_NOTE.to_owned()));
        sheet.notes.extend_from_slice(&reading.notes);
        Ok(sheet)
    }

    fn supplied_files(&self) -> Vec<&'static str> {
        let recorder = self.reference.marker.recorder();
        recorder.iter().map(|recorder| recorder.file).collect()
    }
}

fn for_no_marks(case: CaseResult) -> CaseResult {
    CaseResult {
        max_score: 0.0,
        ..case
    }
}
