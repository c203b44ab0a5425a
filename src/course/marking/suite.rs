//! A built-in suite, which marks rules, wording and display apart.

use std::path::Path;

use super::causes::{explain, named};
use super::diagnosis::Diagnosis;
use super::evidence::Evidence;
use super::marks::{self, DISPLAY, Marks, WORDING, case, mark};
use super::reference::in_earlier_words;
use super::runner::ScriptRunner;
use super::standing::Standing;
use super::variants::best_variant;
use super::{Marker, MarkingFlags, ReferenceGames, Run, Step, wording};
use crate::games::{Game, Options};
use crate::grade::explain::answers_so_far;
use crate::grade::pages::judge::{judge, play_dialogue};
use crate::grade::report::marksheet::{Marksheet, StepResult, StepStatus, Verdict};
use crate::grade::run::{GUESSED_NOTE, Played};
use crate::grade::submission::{PrepareError, Program};
use crate::grade::{Selection, Suite};
use crate::transcript::{self, Case};

const REPLAY: &str = "The replay";
const EARLIER_WORDS_NOTE: &str =
    "Its wording was marked against the earlier handout, which it is closer to.";

/// A game's handout and generated games.
pub(crate) struct BuiltinSuite {
    reference: ReferenceGames,
    /// The handout's examples of open points, which `--all` runs for no marks.
    ungraded: Vec<Case>,
    lesson: &'static str,
    weights: [f64; 3],
    /// The one step to judge, if `--step` names one.
    step: Option<&'static Step>,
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
        [handout, lesson]: [&'static str; 2],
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
        let steps = marker
            .steps()
            .iter()
            .filter(|step| may_mark_display || !step.is_display());
        let find = |id: &String| {
            let ids = Vec::from_iter(steps.clone().map(|step| step.id)).join(", ");
            let unknown =
                format!("--step: this {name} suite has no step {id:?}; its steps are {ids}");
            steps.clone().find(|step| step.id == id).ok_or(unknown)
        };
        let step = selection.step.as_ref().map(find).transpose()?;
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

    /// The steps that are marked, and the points for rules, wording and display.
    fn scheme(&self, marks_display: bool) -> (Vec<&'static Step>, [f64; 3]) {
        let [rules, wording, display] = self.weights;
        let steps = self.reference.marker.steps().iter();
        (
            steps
                .filter(|step| marks_display || !step.is_display())
                .collect(),
            marks::share_out([rules, wording, if marks_display { display } else { 0.0 }]),
        )
    }

    /// Keeps what `--step` and `--case` select, and adds it up.
    fn narrowed(&self, mut sheet: Marksheet) -> Marksheet {
        let mistakes = sheet.mistakes.get_or_insert_default();
        if !self.selection.cases.is_empty() {
            mistakes.clear();
            sheet.steps.clear();
            sheet
                .cases
                .retain(|case| self.selection.selects(&case.name));
            let is_game = |name: &str| {
                self.reference
                    .scripts
                    .iter()
                    .any(|script| script.name == name)
            };
            // Alone, a game is all or nothing.
            let mut games = Vec::new();
            for game in sheet.cases.iter_mut().filter(|case| is_game(&case.name)) {
                let shares = [
                    game.verdict == Verdict::Pass,
                    game.verdict >= Verdict::NeedsReview,
                ];
                let earned = mark(
                    shares.map(f64::from),
                    game.max_score,
                    game.message.lines().next().map(str::to_owned),
                );
                game.score = earned.score;
                games.push(earned);
            }
            sheet
                .marks
                .insert("rules".to_owned(), marks::sum(games.iter()));
            sheet.marks.retain(|name, _| {
                match [WORDING, DISPLAY].iter().find(|lone| lone.0 == name) {
                    Some((_, case)) => self.selection.selects(case),
                    None => !games.is_empty(),
                }
            });
        } else if let Some(step) = self.step {
            mistakes.retain(|mistake| mistake.step.as_deref() == Some(step.id));
            sheet.steps.retain(|result| result.id == step.id);
            let name = if step.is_display() {
                DISPLAY.0
            } else {
                "rules"
            };
            sheet.marks = sheet
                .steps
                .iter()
                .map(|result| (name.to_owned(), result.mark.clone()))
                .collect();
            sheet.cases.retain(|case| {
                (case.name == DISPLAY.1) == step.is_display() && case.name != WORDING.1
            });
        }
        sheet.total = marks::sum(sheet.marks.values());
        if sheet.total.score == Some(0.0) {
            sheet.total.reason = sheet.marks.values().find_map(|mark| mark.reason.clone());
        }
        sheet
    }

    fn selected_examples(&self) -> Vec<&Case> {
        let selection = &self.selection;
        let is_wanted = |case: &&Case| {
            (selection.all || !selection.cases.is_empty()) && selection.selects(&case.name)
        };
        self.ungraded.iter().filter(is_wanted).collect()
    }
}

/// The marksheet of a check that went no further than one game, in which the program met a limit.
fn unfinished_game(name: &str, run: &Run) -> Marksheet {
    let (verdict, why) = run.failure.clone().expect("a limit is a failure");
    let typed = run.exchanges.iter().flat_map(|exchange| &exchange.typed);
    let answers = answers_so_far(&Vec::from_iter(typed.map(|(line, _)| line)));
    let unmarked = mark([0.0; 2], 0.0, None);
    Marksheet {
        cases: vec![case(name, verdict, format!("{why}\n{answers}"), &unmarked)],
        is_partial: true,
        ..Marksheet::default()
    }
}

impl Suite for BuiltinSuite {
    fn outline(&self) -> Marksheet {
        let (steps, points) = self.scheme(self.may_mark_display);
        let unmarked = |most| mark([0.0, 1.0], most, None);
        let unrun =
            |name: &str, most| case(name, Verdict::NeedsReview, String::new(), &unmarked(most));
        let scripts = &self.reference.scripts;
        let mut sheet = Marksheet::default();
        sheet.marks.insert("rules".to_owned(), unmarked(points[0]));
        sheet.cases.extend(
            scripts
                .iter()
                .map(|script| unrun(&script.name, points[0] / scripts.len() as f64)),
        );
        let lone = [(WORDING, points[1]), (DISPLAY, points[2])];
        for ((name, case), most) in &lone[..1 + usize::from(self.may_mark_display)] {
            sheet.marks.insert(name.to_string(), unmarked(*most));
            sheet.cases.push(unrun(case, *most));
        }
        sheet.steps.extend(steps.iter().map(|step| StepResult {
            id: step.id.to_owned(),
            status: StepStatus::NotReached,
            mark: unmarked(marks::most(step, points)),
            message: String::new(),
            lesson: marks::section(self.lesson, step),
        }));
        let mut sheet = self.narrowed(sheet);
        sheet.cases.extend(
            self.selected_examples()
                .iter()
                .map(|example| unrun(&example.name, 0.0)),
        );
        sheet
    }

    /// Every game is played even if `--case` selects one, since a program's layout and prompts are
    /// learnt from all of them, and a case must get the same verdict alone as in company.
    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        let reference = &self.reference;
        let first = ScriptRunner::new(reference, program, None);
        // Every other game would most likely take as long to meet the same limit.
        let is_stuck = |run: &Run| program.stops_at_failure() && run.met_limit();
        let runs = first.attempt_until(&reference.scripts, reference.runs(), jobs, is_stuck)?;
        for (script, run) in reference.scripts.iter().zip(&runs) {
            if let Some(run) = run.as_ref().filter(|run| is_stuck(run)) {
                return Ok(unfinished_game(&script.name, run));
            }
        }
        let runs = Vec::from_iter(runs.into_iter().flatten());
        let evidence = Evidence::of(reference, &runs);
        let variant = best_variant(reference, &evidence, program, jobs)?;
        let variant = variant.as_ref();
        let all_runs;
        let mut evidence = variant.map_or(evidence, |best| Evidence::of(reference, &best.runs));
        let program = variant
            .and_then(|best| best.program.as_ref())
            .unwrap_or(program);
        let dialect = variant.and_then(|best| best.dialect);
        let runner = ScriptRunner::new(reference, program, dialect);
        let mode = self.selection.match_mode.unwrap_or_default();
        let wording = wording::mark(&evidence, mode, dialect, program.language());

        let mut causes = explain(&mut evidence);
        let more = (evidence.reading).more_games(&named(&causes), reference.options.seed());
        // A program that hangs would take as long again.
        if !more.is_empty() && !evidence.runs.iter().any(Run::met_limit) {
            all_runs = [evidence.runs, &runner.attempt(&more, &[], jobs)?].concat();
            evidence = Evidence::of(reference, &all_runs);
            causes = explain(&mut evidence);
        }

        let mut exchanges = evidence.runs.iter().flat_map(|run| &run.exchanges);
        let should_draw = program.language().is_python()
            || exchanges.any(|exchange| !exchange.drawing.is_empty())
            || self.selection.cases.iter().any(|name| name == DISPLAY.1);
        if !should_draw && self.step.is_some_and(Step::is_display) {
            let why = "only a Python program's window can be marked";
            return Err(PrepareError::Machine(why.to_owned()));
        }
        let (steps, points) = self.scheme(self.may_mark_display && should_draw);
        let standings = Vec::from_iter(steps.iter().map(|step| Standing::of(step, &evidence)));
        let is_close_up = !self.selection.cases.is_empty();
        let diagnosis = Diagnosis {
            evidence: &evidence,
            runner: (self.shortens && !is_close_up).then_some(&runner),
        };
        let mistakes = diagnosis.mistakes(&causes, &standings);
        let marks = Marks {
            evidence: &evidence,
            standings: &standings,
            mistakes: &mistakes,
            points,
        };
        let is_in_earlier_words = wording.is_in_earlier_words;
        let sheet = marks.sheet(wording, self.step, is_close_up);
        let steps = marks.steps(self.lesson);
        let mut sheet = self.narrowed(Marksheet {
            steps,
            mistakes: Some(mistakes),
            ..sheet
        });

        for example in self.selected_examples() {
            let earlier = in_earlier_words(reference.game, example).filter(|_| is_in_earlier_words);
            let dialogue = earlier.as_ref().unwrap_or(&example.dialogue);
            let played = play_dialogue(runner.start(&example.settings.args, false)?, dialogue);
            let (verdict, message) = judge(dialogue, &played, mode, program.language());
            sheet.cases.push(case(
                &example.name,
                verdict,
                message,
                &mark([0.0; 2], 0.0, None),
            ));
        }
        sheet
            .notes
            .extend(first.has_guessed().then(|| GUESSED_NOTE.to_owned()));
        sheet.notes.extend(variant.and_then(|best| best.note()));
        (sheet.notes).extend(is_in_earlier_words.then(|| EARLIER_WORDS_NOTE.to_owned()));
        sheet.run_as = Some(program.language());
        sheet
            .notes
            .extend(evidence.reading.note().map(str::to_owned));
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
        let recorder = self.reference.marker.recorder();
        recorder.iter().map(|recorder| recorder.file).collect()
    }
}
