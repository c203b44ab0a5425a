//! Marking a program against an instructor's own suite: playing each case, judging it, and
//! gathering what was found into a marksheet.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indexmap::IndexSet;

use super::builds::Builds;
use super::calls::{Caller, Calls};
use super::judge::CaseComparison;
use super::reading::SuiteContents;
use super::scenario::Scenario;
use super::steps::{self, JudgedCase};
use super::wording::{self, Vocabulary, WordingReport};
use super::{outside_causes, pairs, scoring};
use crate::grade::report::marksheet::{CaseResult, Marksheet, StepStatus, Verdict};
use crate::grade::run::{GUESSED_NOTE, Played, State};
use crate::grade::schedule::{Terms, run_cases};
use crate::grade::submission::{PrepareError, Program, RunOptions};
use crate::grade::{Selection, Suite};
use crate::transcript::{Case, FormatError};

const WORDING_NOTE: &str = "A case has the right results, and fails only on the wording around them, \
    such as a prompt. To mark the two apart, add --wording-weight 20.";

/// A flood of output is not worth reading a second time, only to suggest a flag.
const MOST_BYTES_FOR_ADVICE: usize = 64 << 10;

/// More notes on what was forgiven would push the next thing to fix off the screen.
const MOST_NOTES: usize = 2;

/// A suite that an instructor wrote: a Markdown page, or a folder of pages or of `.in` and `.out`
/// pairs.
pub(crate) struct PageSuite {
    contents: SuiteContents,
    /// The cases that the flags ask for.
    selected: Vec<Scenario>,
    calls: Calls,
    /// What it was read from, which a submission must not read.
    files: Vec<PathBuf>,
    selection: Selection,
    /// The wording's share of 100, if it is marked apart from the results.
    wording_weight: Option<f64>,
    vocabulary: OnceLock<Vocabulary>,
}

/// All that was learnt from running one case.
struct CaseOutcome {
    result: CaseResult,
    /// How it did with results and wording apart, if that was worked out.
    wording_report: Option<WordingReport>,
    /// Whether the driver ever had to guess that the program was waiting for an answer.
    guessed: bool,
    /// The known mistake that the run matched.
    mistake: Option<String>,
    /// Remarks on what was forgiven in a case of calls.
    notes: Vec<String>,
}

impl CaseOutcome {
    /// The outcome of a case that has not been run.
    fn unrun(scenario: &Scenario) -> Self {
        CaseOutcome::new(&scenario.case, Verdict::NeedsReview, String::new())
    }

    fn new(case: &Case, verdict: Verdict, message: String) -> Self {
        CaseOutcome {
            result: scoring::case_result(case, verdict, message),
            wording_report: None,
            guessed: false,
            mistake: None,
            notes: Vec::new(),
        }
    }
}

impl PageSuite {
    /// Reads the suite at `path`, and selects its cases. The error is a usage message.
    pub(crate) fn open(path: &Path, selection: &Selection) -> Result<Self, String> {
        let mut contents = SuiteContents::read(path).map_err(|error| error.to_string())?;
        let wording = selection.wording_weight.or(contents.settings.wording);
        if wording.is_some_and(|weight| weight > 100.0) {
            return Err("--wording-weight is a share of 100 here, so it can be no more".to_owned());
        }
        let selected = contents.selected(selection)?;
        let calls = contents.calls(&selected).map_err(|why| why.to_string())?;
        let selected = Vec::from_iter(selected.into_iter().cloned());
        // Calls have no wording to mark apart.
        let wording = wording.filter(|_| dialogues(&selected).next().is_some());
        if wording.is_some() && dialogues(&contents.scenarios).count() == 1 {
            let problem =
                "with one case, only its prompts and labels can be told to be wording; add another";
            contents
                .warnings
                .push(FormatError::new(path, None, problem));
        }
        Ok(PageSuite {
            selected,
            calls,
            files: contents.files(),
            contents,
            selection: selection.clone(),
            wording_weight: wording,
            vocabulary: OnceLock::new(),
        })
    }

    pub(crate) fn warnings(&self) -> &[FormatError] {
        &self.contents.warnings
    }

    /// What tells results from wording. It is learnt from the whole suite, not just the selected
    /// cases, so that `--case` repeats a verdict.
    fn vocabulary(&self) -> &Vocabulary {
        let cases = dialogues(&self.contents.scenarios);
        (self.vocabulary)
            .get_or_init(|| Vocabulary::of(cases.filter(|case| !case.settings.ungraded)))
    }

    /// Runs one case and judges it. Also returns how the run ended, which the schedule needs.
    fn run_case(
        &self,
        program: &Program,
        caller: &Caller,
        scenario: &Scenario,
        is_shortened: bool,
    ) -> Result<(CaseOutcome, State), PrepareError> {
        if scenario.case.calls.is_some() {
            return self.judge_calls(program, caller, scenario, is_shortened);
        }
        let attempt = |scenario: &Scenario| {
            let played = scenario.play(program, is_shortened)?;
            let outcome = self.judge_dialogue(program, scenario, &played);
            Ok((outcome, played.ending()))
        };
        pairs::in_either_form(scenario, attempt, |(found, _)| {
            found.result.verdict == Verdict::Pass
        })
    }

    /// Judges a finished run of a transcript or a pair.
    fn judge_dialogue(
        &self,
        program: &Program,
        scenario: &Scenario,
        played: &Played,
    ) -> CaseOutcome {
        let case = &scenario.case;
        let mode = self.selection.mode_for(case);
        let mut comparison = CaseComparison::new(case, played, mode);
        comparison.shows_context = self.selection.shows_context;
        let judge_results_and_wording =
            || wording::judge_results_and_wording(&comparison, self.vocabulary());
        let (judged, report) = if self.wording_weight.is_some() {
            let report = judge_results_and_wording();
            let failure = report.failure.clone();
            (
                failure.unwrap_or((Verdict::Pass, String::new())),
                Some(report),
            )
        } else {
            // Here the report only decides whether to suggest `--wording-weight`.
            let judged = comparison.verdict(program.language());
            let printed: usize = played.turns.iter().map(|turn| turn.output.len()).sum();
            let may_be_wording = matches!(judged.0, Verdict::WrongOutput | Verdict::NoPrompt);
            let is_worth_it = may_be_wording && printed <= MOST_BYTES_FOR_ADVICE;
            (judged, is_worth_it.then(judge_results_and_wording))
        };
        let (verdict, message) =
            outside_causes::reconsider(program, scenario, played, mode, judged);
        let is_made = |mistake: &&Case| {
            let (as_mistaken, _) =
                CaseComparison::new(mistake, played, mode).verdict(program.language());
            verdict.is_failure() && as_mistaken == Verdict::Pass
        };
        CaseOutcome {
            wording_report: report.filter(|_| verdict != Verdict::NeedsReview),
            guessed: played.guessed,
            mistake: (case.mistakes.iter().find(is_made)).map(|made| made.name.clone()),
            ..CaseOutcome::new(case, verdict, message)
        }
    }

    /// Runs a case of calls and judges it. Also returns how the run ended.
    fn judge_calls(
        &self,
        program: &Program,
        caller: &Caller,
        scenario: &Scenario,
        is_shortened: bool,
    ) -> Result<(CaseOutcome, State), PrepareError> {
        let (case, mode) = (&scenario.case, self.selection.mode_for(&scenario.case));
        let checked = scenario.launch(is_shortened, |launch| caller.check(case, launch, mode))?;
        let failure = checked
            .wrong
            .map(|wrong| (wrong.verdict, wrong.to_string()));
        let judged = failure.unwrap_or((Verdict::Pass, String::new()));
        let (verdict, message) =
            outside_causes::reconsider(program, scenario, &checked.played, mode, judged);
        let mistake = checked.mistake.filter(|_| verdict.is_failure());
        let outcome = CaseOutcome {
            guessed: checked.played.guessed,
            mistake: mistake.map(|mistake| mistake.name.clone()),
            notes: checked.notes,
            ..CaseOutcome::new(case, verdict, message)
        };
        Ok((outcome, checked.played.ending()))
    }

    /// The marksheet, from one outcome for each selected case.
    fn marksheet(&self, outcomes: &[CaseOutcome]) -> Marksheet {
        let cases = Vec::from_iter(outcomes.iter().map(|found| found.result.clone()));
        let mut sheet = Marksheet {
            total: scoring::total(&cases),
            cases,
            ..Marksheet::default()
        };
        if outcomes.iter().any(|found| found.guessed) {
            sheet.notes.push(GUESSED_NOTE.to_owned());
        }
        let runs: Vec<(&Case, &WordingReport)> = (self.selected.iter().zip(outcomes))
            .filter_map(|(scenario, found)| Some((&scenario.case, found.wording_report.as_ref()?)))
            .collect();
        let has_many_cases = dialogues(&self.contents.scenarios).count() > 1;
        let fails_only_on_wording = |(case, report): &(&Case, &WordingReport)| {
            !case.settings.hidden && report.differs_only_in_wording(has_many_cases)
        };
        if let Some(weight) = self.wording_weight {
            scoring::add_wording(&mut sheet, &runs, weight);
        } else if runs.iter().any(fails_only_on_wording) {
            sheet.notes.push(WORDING_NOTE.to_owned());
        }
        let visible = outcomes.iter().filter(|found| !found.result.hidden);
        let notes: IndexSet<&String> = visible.flat_map(|found| &found.notes).collect();
        let notes = notes.into_iter().take(MOST_NOTES);
        sheet.notes.extend(notes.cloned());
        self.add_steps_and_mistakes(&mut sheet, outcomes);
        sheet
    }

    /// The marksheet of a check that stops at its first failure, which is the case at index
    /// `failure`. Later cases are left out, even any that had started by then.
    fn marksheet_as_far_as(&self, failure: usize, mut outcomes: Vec<CaseOutcome>) -> Marksheet {
        let later = self.selected[failure + 1..].iter().map(CaseOutcome::unrun);
        outcomes.splice(failure + 1.., later);
        let mut sheet = self.marksheet(&outcomes);
        sheet.cases.truncate(failure + 1);
        for step in &mut sheet.steps {
            if step.status == StepStatus::NeedsReview && step.mark.reason.is_none() {
                step.status = StepStatus::NotReached;
            }
        }
        sheet.is_partial = true;
        sheet
    }

    fn add_steps_and_mistakes(&self, sheet: &mut Marksheet, outcomes: &[CaseOutcome]) {
        let judged = self
            .selected
            .iter()
            .zip(outcomes)
            .map(|(scenario, found)| JudgedCase {
                case: &scenario.case,
                result: &found.result,
                mistake: found.mistake.as_deref(),
            });
        let judged = Vec::from_iter(judged);
        // `--case` may pick only some of a step's cases, and those cannot show that it is done.
        if self.selection.cases.is_empty() {
            sheet.steps = steps::steps(&judged);
        }
        if judged.iter().any(|it| !it.case.mistakes.is_empty()) {
            let known = steps::mistakes(&judged);
            sheet.mistakes.get_or_insert_default().splice(..0, known);
        }
    }
}

impl Suite for PageSuite {
    fn outline(&self) -> Marksheet {
        self.marksheet(&Vec::from_iter(
            self.selected.iter().map(CaseOutcome::unrun),
        ))
    }

    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        let terms = |(_, scenario): &(usize, &Scenario)| Terms {
            is_hidden: scenario.case.settings.hidden,
        };
        let builds = Builds::new(program, &self.contents, &self.selected, jobs);
        let caller = self.calls.caller(builds.usual());
        // The index of the first case that failed, if the check stops there. Until one does, it is
        // past every case.
        let first_failure = AtomicUsize::new(usize::MAX);
        let numbered = Vec::from_iter(self.selected.iter().enumerate());
        let outcomes = run_cases(
            &numbered,
            jobs,
            terms,
            |&(index, scenario), is_shortened| {
                if index > first_failure.load(Relaxed) {
                    return Ok((CaseOutcome::unrun(scenario), State::Exited(0)));
                }
                let (found, ending) = match builds.of(scenario) {
                    Ok(program) => self.run_case(program, &caller, scenario, is_shortened)?,
                    Err(problem) => (unbuilt(&scenario.case, problem), State::Exited(1)),
                };
                // A hidden case says too little to be the one thing that is shown.
                let is_shown = found.result.verdict.is_failure() && !found.result.hidden;
                if is_shown && program.stops_at_failure() {
                    first_failure.fetch_min(index, Relaxed);
                }
                Ok((found, ending))
            },
        )?;
        Ok(match first_failure.into_inner() {
            usize::MAX => self.marksheet(&outcomes),
            failure => self.marksheet_as_far_as(failure, outcomes),
        })
    }

    fn title(&self) -> Option<String> {
        let mut pages = self.contents.pages.iter();
        pages.find_map(|page| page.title())
    }

    fn replay(&self, case: &str, program: &Program) -> Result<Option<Played>, PrepareError> {
        let Some(scenario) = self.selected.iter().find(|known| known.case.name == case) else {
            return Ok(None);
        };
        let builds = Builds::new(program, &self.contents, [scenario], 1);
        let Ok(program) = builds.of(scenario) else {
            return Ok(None);
        };
        if scenario.case.calls.is_some() {
            let run = scenario.call(&self.calls.caller(program))?;
            return Ok(Some(run.without_addresses()));
        }
        let plain = pairs::as_plain_text(scenario);
        (plain.as_ref().unwrap_or(scenario).play(program, false)).map(Some)
    }

    fn private_files(&self) -> &[PathBuf] {
        &self.files
    }

    fn equip(&self, running: &mut RunOptions) {
        self.contents.equip(running);
    }
}

/// The cases that are transcripts or pairs, and not calls.
fn dialogues(scenarios: &[Scenario]) -> impl Iterator<Item = &Case> + Clone {
    let cases = scenarios.iter().map(|scenario| &scenario.case);
    cases.filter(|case| case.calls.is_none())
}

/// The outcome of a case whose own build has failed.
fn unbuilt(case: &Case, problem: &PrepareError) -> CaseOutcome {
    let verdict = match problem.is_students_fault() {
        true => Verdict::BuildFailed,
        false => Verdict::NeedsReview,
    };
    CaseOutcome::new(case, verdict, problem.to_string())
}
