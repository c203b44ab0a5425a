//! Marking a program against an instructor's own suite.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indexmap::IndexSet;

use super::builds::Builds;
use super::calls::{Caller, Calls};
use super::judge::Trial;
use super::reading::Material;
use super::scenario::Scenario;
use super::steps::{self, Marked};
use super::wording::{self, Sifted, Vocabulary};
use super::{doubts, pairs};
use crate::grade::report::marksheet::{CaseResult, Mark, Marksheet, StepStatus, Verdict, rounded};
use crate::grade::run::{GUESSED_NOTE, Played, State};
use crate::grade::schedule::{Terms, run_cases};
use crate::grade::submission::{PrepareError, Program, RunOptions};
use crate::grade::{Selection, Suite};
use crate::transcript::{Case, FormatError};

const WORDING_NOTE: &str = "A case has the right results, and fails only on the wording around them, \
    such as a prompt. To mark the two apart, add --wording-weight 20.";

/// A flood of output is not worth reading a second time, only to suggest a flag.
const MOST_SIFTED_FOR_ADVICE: usize = 64 << 10;

/// More notes on what was forgiven would push the next thing to fix off the screen.
const MOST_NOTES: usize = 2;

/// A Markdown file, or a folder of them or of pairs.
pub(crate) struct PageSuite {
    material: Material,
    selected: Vec<Scenario>,
    calls: Calls,
    files: Vec<PathBuf>,
    selection: Selection,
    /// The wording's share of 100, if it is marked apart from the results.
    wording: Option<f64>,
    vocabulary: OnceLock<Vocabulary>,
}

/// What one case found.
struct Finding {
    result: CaseResult,
    sifted: Option<Sifted>,
    /// Whether any wait was guessed.
    guessed: bool,
    /// The known mistake that the run matched.
    mistake: Option<String>,
    notes: Vec<String>,
}

impl Finding {
    fn unrun(scenario: &Scenario) -> Self {
        Finding::new(&scenario.case, Verdict::NeedsReview, String::new())
    }

    fn new(case: &Case, verdict: Verdict, message: String) -> Self {
        Finding {
            result: case_result(case, verdict, message),
            sifted: None,
            guessed: false,
            mistake: None,
            notes: Vec::new(),
        }
    }
}

impl PageSuite {
    /// The error is a usage message.
    pub(crate) fn open(path: &Path, selection: &Selection) -> Result<Self, String> {
        let mut material = Material::read(path).map_err(|error| error.to_string())?;
        let wording = selection.wording_weight.or(material.settings.wording);
        if wording.is_some_and(|weight| weight > 100.0) {
            return Err("--wording-weight is a share of 100 here, so it can be no more".to_owned());
        }
        let selected = material.selected(selection)?;
        let calls = material.calls(&selected).map_err(|why| why.to_string())?;
        let selected = Vec::from_iter(selected.into_iter().cloned());
        // Calls have no wording to mark apart.
        let wording = wording.filter(|_| dialogues(&selected).next().is_some());
        if wording.is_some() && dialogues(&material.scenarios).count() == 1 {
            let problem =
                "with one case, only its prompts and labels can be told to be wording; add another";
            material
                .warnings
                .push(FormatError::new(path, None, problem));
        }
        Ok(PageSuite {
            selected,
            calls,
            files: material.files(),
            material,
            selection: selection.clone(),
            wording,
            vocabulary: OnceLock::new(),
        })
    }

    pub(crate) fn warnings(&self) -> &[FormatError] {
        &self.material.warnings
    }

    /// It comes from the whole suite, so that `--case` repeats a verdict.
    fn vocabulary(&self) -> &Vocabulary {
        let cases = dialogues(&self.material.scenarios);
        (self.vocabulary)
            .get_or_init(|| Vocabulary::of(cases.filter(|case| !case.settings.ungraded)))
    }

    fn judge(&self, program: &Program, scenario: &Scenario, played: &Played) -> Finding {
        let case = &scenario.case;
        let mode = self.selection.mode_for(case);
        let mut trial = Trial::new(case, played, mode);
        trial.shows_context = self.selection.shows_context;
        let sift = || wording::sift(&trial, self.vocabulary());
        let (judged, sifted) = if self.wording.is_some() {
            let sifted = sift();
            (
                sifted
                    .failure
                    .clone()
                    .unwrap_or((Verdict::Pass, String::new())),
                Some(sifted),
            )
        } else {
            let judged = trial.verdict(program.language());
            let printed: usize = played.turns.iter().map(|turn| turn.output.len()).sum();
            let may_be_wording = matches!(judged.0, Verdict::WrongOutput | Verdict::NoPrompt);
            (
                judged,
                (may_be_wording && printed <= MOST_SIFTED_FOR_ADVICE).then(sift),
            )
        };
        let (verdict, message) = doubts::reconsider(program, scenario, played, mode, judged);
        let is_made = |mistake: &&Case| {
            let (as_mistaken, _) = Trial::new(mistake, played, mode).verdict(program.language());
            verdict < Verdict::NeedsReview && as_mistaken == Verdict::Pass
        };
        Finding {
            sifted: sifted.filter(|_| verdict != Verdict::NeedsReview),
            guessed: played.guessed,
            mistake: (case.mistakes.iter().find(is_made)).map(|made| made.name.clone()),
            ..Finding::new(case, verdict, message)
        }
    }

    /// Also returns how the run ended.
    fn judge_calls(
        &self,
        program: &Program,
        caller: &Caller,
        scenario: &Scenario,
        is_shortened: bool,
    ) -> Result<(Finding, State), PrepareError> {
        let (case, mode) = (&scenario.case, self.selection.mode_for(&scenario.case));
        let checked = scenario.launch(is_shortened, |launch| caller.check(case, launch, mode))?;
        let failure = checked
            .wrong
            .map(|wrong| (wrong.verdict, wrong.to_string()));
        let judged = failure.unwrap_or((Verdict::Pass, String::new()));
        let (verdict, message) =
            doubts::reconsider(program, scenario, &checked.played, mode, judged);
        let mistake = checked.mistake.filter(|_| verdict < Verdict::NeedsReview);
        let finding = Finding {
            guessed: checked.played.guessed,
            mistake: mistake.map(|mistake| mistake.name.clone()),
            notes: checked.notes,
            ..Finding::new(case, verdict, message)
        };
        Ok((finding, checked.played.ending()))
    }

    fn marksheet(&self, findings: &[Finding]) -> Marksheet {
        let mut sheet = tally(findings.iter().map(|found| found.result.clone()).collect());
        let guessed = findings.iter().any(|found| found.guessed);
        sheet.notes.extend(guessed.then(|| GUESSED_NOTE.to_owned()));
        let runs: Vec<(&Case, &Sifted)> = (self.selected.iter().zip(findings))
            .filter_map(|(scenario, found)| Some((&scenario.case, found.sifted.as_ref()?)))
            .collect();
        match self.wording {
            Some(weight) => add_wording(&mut sheet, &runs, weight),
            None => {
                let has_many = dialogues(&self.material.scenarios).count() > 1;
                let would_help = |(case, sifted): &(&Case, &Sifted)| {
                    !case.settings.hidden && sifted.differs_only_in_wording(has_many)
                };
                sheet
                    .notes
                    .extend(runs.iter().any(would_help).then(|| WORDING_NOTE.to_owned()));
            }
        }
        let visible = findings.iter().filter(|found| !found.result.hidden);
        let notes: IndexSet<&String> = visible.flat_map(|found| &found.notes).collect();
        sheet
            .notes
            .extend(notes.into_iter().take(MOST_NOTES).cloned());
        self.add_steps_and_mistakes(&mut sheet, findings);
        sheet
    }

    /// Leaves out the cases after one that failed, even any that had started by then.
    fn marksheet_as_far_as(&self, failure: usize, mut findings: Vec<Finding>) -> Marksheet {
        let later = self.selected[failure + 1..].iter().map(Finding::unrun);
        findings.splice(failure + 1.., later);
        let mut sheet = self.marksheet(&findings);
        sheet.cases.truncate(failure + 1);
        for step in &mut sheet.steps {
            if step.status == StepStatus::NeedsReview && step.mark.reason.is_none() {
                step.status = StepStatus::NotReached;
            }
        }
        sheet.is_partial = true;
        sheet
    }

    fn add_steps_and_mistakes(&self, sheet: &mut Marksheet, findings: &[Finding]) {
        let marked = self
            .selected
            .iter()
            .zip(findings)
            .map(|(scenario, found)| Marked {
                case: &scenario.case,
                result: &found.result,
                mistake: found.mistake.as_deref(),
            });
        let marked = Vec::from_iter(marked);
        // Some of a step's cases cannot say whether it is done.
        if self.selection.cases.is_empty() {
            sheet.steps = steps::steps(&marked, |cases| tally(cases).total);
        }
        if marked.iter().any(|it| !it.case.mistakes.is_empty()) {
            let known = steps::mistakes(&marked);
            sheet.mistakes.get_or_insert_default().splice(..0, known);
        }
    }
}

impl Suite for PageSuite {
    fn outline(&self) -> Marksheet {
        self.marksheet(&Vec::from_iter(self.selected.iter().map(Finding::unrun)))
    }

    fn examine(&self, program: &Program, jobs: usize) -> Result<Marksheet, PrepareError> {
        let terms = |(_, scenario): &(usize, &Scenario)| Terms {
            is_hidden: scenario.case.settings.hidden,
        };
        let builds = Builds::new(program, &self.material, &self.selected, jobs);
        let caller = self.calls.caller(builds.usual());
        let attempt = |scenario: &Scenario, is_shortened| match builds.of(scenario) {
            Err(problem) => Ok((unbuilt(&scenario.case, problem), State::Exited(1))),
            Ok(program) if scenario.case.calls.is_some() => {
                self.judge_calls(program, &caller, scenario, is_shortened)
            }
            Ok(program) => {
                let attempt = |scenario: &Scenario| {
                    let played = scenario.play(program, is_shortened)?;
                    Ok((self.judge(program, scenario, &played), played.ending()))
                };
                pairs::in_either_form(scenario, attempt, |(found, _)| {
                    found.result.verdict == Verdict::Pass
                })
            }
        };
        let first_failure = AtomicUsize::new(usize::MAX);
        let numbered = Vec::from_iter(self.selected.iter().enumerate());
        let findings = run_cases(
            &numbered,
            jobs,
            terms,
            |&(index, scenario), is_shortened| {
                if index > first_failure.load(Relaxed) {
                    return Ok((Finding::unrun(scenario), State::Exited(0)));
                }
                let (found, ending) = attempt(scenario, is_shortened)?;
                // A hidden case says too little to be the one thing that is shown.
                let is_shown = found.result.verdict < Verdict::NeedsReview && !found.result.hidden;
                if is_shown && program.stops_at_failure() {
                    first_failure.fetch_min(index, Relaxed);
                }
                Ok((found, ending))
            },
        )?;
        Ok(match first_failure.into_inner() {
            usize::MAX => self.marksheet(&findings),
            failure => self.marksheet_as_far_as(failure, findings),
        })
    }

    fn title(&self) -> Option<String> {
        let mut pages = self.material.pages.iter();
        pages.find_map(|page| page.title())
    }

    fn replay(&self, case: &str, program: &Program) -> Result<Option<Played>, PrepareError> {
        let Some(scenario) = self.selected.iter().find(|known| known.case.name == case) else {
            return Ok(None);
        };
        let builds = Builds::new(program, &self.material, [scenario], 1);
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
        self.material.equip(running);
    }
}

fn dialogues(scenarios: &[Scenario]) -> impl Iterator<Item = &Case> + Clone {
    let cases = scenarios.iter().map(|scenario| &scenario.case);
    cases.filter(|case| case.calls.is_none())
}

/// A case whose own build has failed.
fn unbuilt(case: &Case, problem: &PrepareError) -> Finding {
    let verdict = match problem.is_students_fault() {
        true => Verdict::BuildFailed,
        false => Verdict::NeedsReview,
    };
    Finding::new(case, verdict, problem.to_string())
}

fn case_result(case: &Case, verdict: Verdict, mut message: String) -> CaseResult {
    if let Some(hint) = case
        .settings
        .hint
        .as_ref()
        .filter(|_| verdict < Verdict::NeedsReview)
    {
        message += &format!("\nHint: {hint}");
    }
    let points = case.settings.points.unwrap_or(1.0);
    CaseResult {
        name: case.name.clone(),
        verdict,
        message,
        score: match verdict {
            Verdict::Pass => Some(points),
            Verdict::NeedsReview => None,
            _ => Some(0.0),
        },
        max_score: points,
        hidden: case.settings.hidden,
        repeat: String::new(),
    }
}

fn tally(cases: Vec<CaseResult>) -> Marksheet {
    let sum = |points: fn(&CaseResult) -> f64| rounded(cases.iter().map(points).sum());
    let least = sum(|case| case.score.unwrap_or(0.0));
    let most = sum(|case| case.score.unwrap_or(case.max_score));
    // A student may see the reason, so a hidden case does not give it.
    let unjudged = cases.iter().filter(|case| case.score.is_none());
    let reason = unjudged
        .min_by_key(|case| case.hidden)
        .map(|case| match case.hidden {
            true => "A hidden case needs review.",
            false => case.message.lines().next().unwrap_or_default(),
        });
    let total = Mark {
        score: reason.is_none().then_some(least),
        max_score: sum(|case| case.max_score),
        score_range: reason.is_some().then_some([least, most]),
        reason: reason.map(str::to_owned),
    };
    Marksheet {
        total,
        cases,
        ..Marksheet::default()
    }
}

/// Makes the total 100, of which the cases' points share what the wording leaves.
fn add_wording(sheet: &mut Marksheet, runs: &[(&Case, &Sifted)], weight: f64) {
    let (mut wording, mistake) = wording::mark(runs, weight);
    if runs.is_empty() {
        (wording.score, wording.score_range) = (None, Some([0.0, weight]));
    }
    let most = sheet.total.max_score;
    let share = |points: f64| match most > 0.0 {
        true => ((100.0 - weight) * points / most * 100.0).round() / 100.0,
        false => 0.0,
    };
    let results = Mark {
        score: sheet.total.score.map(share),
        max_score: share(most),
        score_range: sheet.total.score_range.map(|ends| ends.map(share)),
        reason: sheet.total.reason.clone(),
    };
    let ends = |mark: &Mark| mark.score_range.unwrap_or([mark.score.unwrap_or(0.0); 2]);
    let sum = [0, 1].map(|end| rounded(ends(&results)[end] + ends(&wording)[end]));
    sheet.total.max_score = rounded(results.max_score + weight);
    sheet.total.score = results.score.map(|_| sum[0]);
    sheet.total.score_range = results.score_range.map(|_| sum);
    sheet.marks.insert("results".to_owned(), results);
    sheet.marks.insert("wording".to_owned(), wording);
    sheet.mistakes = Some(Vec::from_iter(mistake));
}
