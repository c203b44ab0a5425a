//! A game's built-in suite, which leads a program through each stage of marking.

use std::path::Path;

use super::diagnosis::Diagnosis;
use super::evidence::Evidence;
use super::explanations::{explain_steps, sure_faults};
use super::narrowing::narrowed;
use super::reference::in_earlier_words;
use super::results::ProgramResults;
use super::runner::ScriptRunner;
use super::sheet::{DISPLAY, Points, SheetBuilder, unscored_case};
use super::step_score::StepScore;
use super::variants::best_variant;
use super::{GameMarker, MarkingFlags, ReferenceGames, Run, Step, wording};
use crate::games::{Game, Options};
use crate::grade::explain::answers_so_far;
use crate::grade::pages::judge::{judge, play_dialogue};
use crate::grade::report::marksheet::{Marksheet, Verdict};
use crate::grade::run::{GUESSED_NOTE, Played};
use crate::grade::submission::{PrepareError, Program};
use crate::grade::{Selection, Suite};
use crate::transcript::{self, Case};

/// The name of the case that `--replay` adds.
const REPLAY: &str = "The replay";
const EARLIER_WORDS_NOTE: &str =
    "Its wording was marked against the earlier handout, which it is closer to.";

/// A game's handout and generated games.
pub(crate) struct BuiltinSuite {
    reference: ReferenceGames,
    /// The handout's examples of open points, which `--all` runs for no marks.
    ungraded: Vec<Case>,
    lesson: &'static str,
    /// For the rules, the wording and the display.
    weights: [f64; 3],
    /// The one step to judge, if `--step` names one.
    step: Option<&'static Step>,
    /// Whether the game has a window, and no text board has been asked for in its place.
    may_mark_display: bool,
    /// Whether to run the program again to shorten a mistake's example.
    shortens_examples: bool,
    selection: Selection,
}

impl BuiltinSuite {
    /// The error is a usage message.
    pub(crate) fn new(
        game: &'static dyn Game,
        marker: &'static GameMarker,
        [handout, lesson]: [&'static str; 2],
        options: Options,
        flags: &MarkingFlags,
        selection: &Selection,
    ) -> Result<Self, String> {
        let name = game.name();
        let may_mark_display =
            marker.quirks.window_recorder.is_some() && marker.program_args(&options).is_empty();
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
        let step = match &selection.step {
            Some(id) => Some(step_named(
                id,
                &marked_steps(marker, may_mark_display),
                name,
            )?),
            None => None,
        };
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
            if !reference.add(replay) {
                return Err(
                    "--replay: these answers touch a point that the handout leaves open".to_owned(),
                );
            }
            selection.cases.push(REPLAY.to_owned());
        }
        let suite = BuiltinSuite {
            reference,
            ungraded,
            lesson,
            step,
            weights,
            may_mark_display,
            shortens_examples: !flags.no_diagnosis,
            selection,
        };
        let cases = suite.outline().cases;
        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        match suite.selection.unknown_case(&names) {
            Some(complaint) => Err(format!("{name}: {complaint}")),
            None => Ok(suite),
        }
    }

    fn sheet_builder(&self, marks_display: bool) -> SheetBuilder<'static> {
        let [rules, wording, display] = self.weights;
        let display = if marks_display { display } else { 0.0 };
        SheetBuilder::new(Points::from_weights(rules, wording, display), self.lesson)
    }

    fn narrowed(&self, sheet: Marksheet) -> Marksheet {
        narrowed(sheet, &self.selection, self.step, &self.reference.scripts)
    }

    /// Whether this program's window is marked. It is an error if `--step` asks for a window that
    /// cannot be.
    fn marks_display(&self, program: &Program, runs: &[Run]) -> Result<bool, PrepareError> {
        let mut exchanges = runs.iter().flat_map(|run| &run.exchanges);
        let should_draw = program.language().is_python()
            || exchanges.any(|exchange| !exchange.drawing.is_empty())
            || self.selection.cases.iter().any(|name| name == DISPLAY.case);
        if !should_draw && self.step.is_some_and(Step::is_display) {
            let why = "only a Python program's window can be marked";
            return Err(PrepareError::Machine(why.to_owned()));
        }
        Ok(self.may_mark_display && should_draw)
    }

    /// The handout's ungraded examples that `--all` or `--case` asks for.
    fn selected_examples(&self) -> Vec<&Case> {
        let selection = &self.selection;
        let is_wanted = |case: &&Case| {
            (selection.all || !selection.cases.is_empty()) && selection.selects(&case.name)
        };
        self.ungraded.iter().filter(is_wanted).collect()
    }
}

fn marked_steps(marker: &GameMarker, marks_display: bool) -> Vec<&'static Step> {
    let steps = marker.steps.iter();
    steps
        .filter(|step| marks_display || !step.is_display())
        .collect()
}

/// The step that `--step` names. The error is a usage message.
fn step_named(id: &str, steps: &[&'static Step], game: &str) -> Result<&'static Step, String> {
    steps
        .iter()
        .copied()
        .find(|step| step.id == id)
        .ok_or_else(|| {
            let ids = Vec::from_iter(steps.iter().map(|step| step.id)).join(", ");
            format!("--step: this {game} suite has no step {id:?}; its steps are {ids}")
        })
}

/// The marksheet of a check that went no further than one game, in which the program met a limit.
fn unfinished_game(name: &str, run: &Run) -> Marksheet {
    let (verdict, why) = run.failure.clone().expect("a limit is a failure");
    let answers = answers_so_far(&run.lines_typed());
    Marksheet {
        cases: vec![unscored_case(name, verdict, format!("{why}\n{answers}"))],
        is_partial: true,
        ..Marksheet::default()
    }
}

impl Suite for BuiltinSuite {
    fn outline(&self) -> Marksheet {
        let games = Vec::from_iter(self.reference.scripts.iter().map(|script| &*script.name));
        let steps = marked_steps(self.reference.marker, self.may_mark_display);
        let whole = self
            .sheet_builder(self.may_mark_display)
            .outline(&games, &steps);
        let mut sheet = self.narrowed(whole);
        for example in self.selected_examples() {
            let unplayed = unscored_case(&example.name, Verdict::NeedsReview, String::new());
            sheet.cases.push(unplayed);
        }
        sheet
    }

    /// Every game is played even if `--case` selects one, since a program's layout and prompts are
    /// learnt from all of them, and a case must get the same verdict alone as in company.
    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        let reference = &self.reference;
        let first = ScriptRunner::new(reference, program, None);
        // Every other game would most likely take as long to meet the same limit.
        let is_stuck = |run: &Run| program.stops_at_failure() && run.met_limit();
        let runs = first.play_until(&reference.scripts, reference.runs(), jobs, is_stuck)?;
        for (script, run) in reference.scripts.iter().zip(&runs) {
            if let Some(run) = run.as_ref().filter(|run| is_stuck(run)) {
                return Ok(unfinished_game(&script.name, run));
            }
        }
        let runs = Vec::from_iter(runs.into_iter().flatten());
        let first_evidence = Evidence::of(reference, &runs);

        // From here on, the program is run and answered in whichever way suits it best.
        let variant = best_variant(&first_evidence, program, jobs)?;
        let with_follow_ups;
        let mut evidence = first_evidence;
        let (mut program, mut style) = (program, None);
        if let Some(best) = &variant {
            evidence = Evidence::of(reference, &best.games.runs);
            (program, style) = (best.program.as_ref().unwrap_or(program), best.style);
        }
        let runner = ScriptRunner::new(reference, program, style);
        let mode = self.selection.match_mode.unwrap_or_default();
        let wording = wording::mark(&evidence, mode, style, program.language());
        let is_in_earlier_words = wording.is_in_earlier_words;

        let mut explained = explain_steps(&mut evidence);
        let seed = reference.options.seed();
        let follow_ups = evidence
            .rules_judge
            .more_games(&sure_faults(&explained), seed);
        // A program that hangs would take as long again.
        if !follow_ups.is_empty() && !evidence.runs.iter().any(Run::met_limit) {
            with_follow_ups = [evidence.runs, &runner.play_all(&follow_ups, &[], jobs)?].concat();
            evidence = Evidence::of(reference, &with_follow_ups);
            explained = explain_steps(&mut evidence);
        }

        let marks_display = self.marks_display(program, evidence.runs)?;
        let steps = marked_steps(reference.marker, marks_display);
        let scores = Vec::from_iter(steps.iter().map(|step| StepScore::of(step, &evidence)));
        let selects_cases = !self.selection.cases.is_empty();
        let diagnosis = Diagnosis {
            evidence: &evidence,
            runner: (self.shortens_examples && !selects_cases).then_some(&runner),
        };
        let results = ProgramResults {
            evidence: &evidence,
            scores: &scores,
            mistakes: diagnosis.mistakes(&explained, &scores),
            only_step: self.step,
            games_show_boards: selects_cases,
        };
        let mut sheet =
            self.narrowed(results.into_sheet(self.sheet_builder(marks_display), wording));

        for example in self.selected_examples() {
            let earlier = in_earlier_words(reference.game, example).filter(|_| is_in_earlier_words);
            let dialogue = earlier.as_ref().unwrap_or(&example.dialogue);
            let played = play_dialogue(runner.start(&example.settings.args, false)?, dialogue);
            let (verdict, message) = judge(dialogue, &played, mode, program.language());
            sheet
                .cases
                .push(unscored_case(&example.name, verdict, message));
        }
        let notes = [
            first.has_guessed().then(|| GUESSED_NOTE.to_owned()),
            variant.as_ref().and_then(|best| best.note()),
            is_in_earlier_words.then(|| EARLIER_WORDS_NOTE.to_owned()),
            evidence.rules_judge.note().map(str::to_owned),
        ];
        sheet.notes.extend(notes.into_iter().flatten());
        sheet.run_as = Some(program.language());
        Ok(sheet)
    }

    /// The cases that are not games are judged from all of them, so the first stands for those.
    fn replay(&self, case: &str, program: &Program) -> Result<Option<Played>, PrepareError> {
        let scripts = &self.reference.scripts;
        let script = scripts.iter().find(|script| script.name == case);
        let runner = ScriptRunner::new(&self.reference, program, None);
        let (played, _) = runner.converse(script.unwrap_or(&scripts[0]), &[], false)?;
        Ok(Some(played))
    }

    fn supplied_files(&self) -> Vec<&'static str> {
        let recorder = self.reference.marker.quirks.window_recorder;
        recorder.iter().map(|recorder| recorder.file).collect()
    }
}
