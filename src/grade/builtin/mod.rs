//! The built-in suites, which mark rules, wording and display apart.
//!
//! What a game's output means is decided in `games::marking`. This runs the program for it, and
//! turns its judgement into a marksheet.

mod account;
mod diagnosis;
mod flags;
mod likeness;
mod parts;
mod sitting;
mod tally;
mod wording;

use std::path::Path;

pub(crate) use flags::BuiltinFlags;

use super::judge::judge;
use super::marksheet::{CaseResult, Marksheet, Verdict};
use super::options::Options;
use super::parallel;
use super::program::{Program, Unready};
use super::suite::GUESSED_NOTE;
use crate::games::assignment::Assignment;
use crate::games::marking::{Judgement, Outcome, Run, Syllabus};
use crate::transcript::{self, Case};
use account::Account;
use diagnosis::Diagnosis;
use sitting::Sitting;
use tally::{case, tally};

const REPLAY: &str = "The replay";

/// A game's handout and generated games.
pub(crate) struct BuiltinSuite {
    syllabus: Syllabus,
    /// The handout's examples of open points, which `--all` runs for no marks.
    ungraded: Vec<Case>,
    weights: [f64; 3],
    may_mark_display: bool,
}

/// One program's runs, one for each script, and what was made of them.
struct Evidence {
    runs: Vec<Run>,
    failures: Vec<Option<(Verdict, String)>>,
    judgement: Judgement,
}

impl BuiltinSuite {
    /// The error is a usage message.
    pub(crate) fn new(
        assignment: &'static Assignment,
        flags: &BuiltinFlags,
    ) -> Result<Self, String> {
        let Assignment { game, marker, .. } = *assignment;
        let name = game.name();
        let options = crate::games::Options::parse(game, &flags.game_words())
            .map_err(|error| error.to_string())?;
        let may_mark_display = marker.recorder().is_some() && flags.program_args().is_empty();
        if flags.display_weight.is_some() && !may_mark_display {
            return Err(format!(
                "--display-weight does not apply: this {name} suite marks no window"
            ));
        }
        let weights = flags.weights();
        if weights[0] + weights[1] == 0.0 {
            return Err("--rules-weight and --wording-weight cannot both be 0".to_owned());
        }
        let cases = transcript::parse(Path::new(name), assignment.handout)
            .map_err(|error| error.to_string())?;
        let (ungraded, graded): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|case| case.settings.ungraded);
        let script = |case: &Case| {
            marker.script(
                &case.name,
                case.dialogue.answers().map(str::to_owned).collect(),
            )
        };
        let mut syllabus = Syllabus::new(assignment, options, graded.iter().map(script).collect());
        if let Some(answers) = &flags.replay {
            let replay = marker.script(REPLAY, answers.split(',').map(str::to_owned).collect());
            if !syllabus.is_settled(&replay.answers) {
                return Err(
                    "--replay: these answers touch a point that the handout leaves open".to_owned(),
                );
            }
            syllabus.add(replay);
        }
        Ok(BuiltinSuite {
            syllabus,
            ungraded,
            weights,
            may_mark_display,
        })
    }

    /// The names of the files that the marker puts in a submission's copy.
    pub(crate) fn supplied_files(&self) -> Vec<&'static str> {
        let recorder = self.syllabus.marker.recorder();
        recorder.iter().map(|recorder| recorder.file).collect()
    }

    /// The selected cases and the marks, with their names and maximum scores but no results.
    pub(crate) fn outline(&self, options: &Options) -> Marksheet {
        let unrun = |name: &str| case(name, Verdict::NeedsReview, String::new(), 0.0);
        let lone = |names| self.lone_part(names, (Verdict::NeedsReview, 0.0), String::new(), None);
        let games = self
            .syllabus
            .scripts
            .iter()
            .map(|script| unrun(&script.name));
        let mut parts = vec![self.rules_part(games.collect(), None), lone(parts::WORDING)];
        parts.extend(self.may_mark_display.then(|| lone(parts::DISPLAY)));
        let mut sheet = tally(parts, &narrowed(options));
        let examples = self.selected_examples(options).into_iter();
        sheet
            .cases
            .extend(examples.map(|example| for_no_marks(unrun(&example.name))));
        sheet
    }

    /// The error is the machine's fault.
    ///
    /// Every game is played even if `--case` selects one, since a program's layout and prompts are
    /// learnt from all of them, and a case must get the same verdict alone as in company.
    pub(crate) fn examine(
        &self,
        program: &Program,
        options: &Options,
        jobs: usize,
    ) -> Result<Marksheet, Unready> {
        let mut sitting = Sitting::new(&self.syllabus, program, options);
        let mut evidence = self.gather(&sitting, jobs)?;
        self.try_dialects(&mut sitting, &mut evidence, jobs)?;

        let wording = self.wording(&evidence, sitting.dialect, program.language(), options);
        let mut parts = vec![self.rules(&evidence, options), wording];
        let steps = || evidence.runs.iter().flat_map(|run| &run.steps);
        let should_draw = sitting::is_python(program)
            || steps().any(|step| !step.reply.drawing.is_empty())
            || options.cases.iter().any(|name| name == parts::DISPLAY.1);
        let reading = &evidence.judgement.reading;
        parts.extend(
            reading
                .display
                .iter()
                .filter(|_| should_draw)
                .map(|display| self.display(display)),
        );
        let mut sheet = tally(parts, &narrowed(options));
        if sheet.total.score == Some(0.0) {
            sheet.total.reason = sheet.marks.iter().find_map(|(_, mark)| mark.reason.clone());
        }
        if narrowed(options).cases.is_empty() {
            let (syllabus, sitting, evidence) = (&self.syllabus, &sitting, &evidence);
            sheet.mistakes = Diagnosis {
                syllabus,
                sitting,
                evidence,
                options,
            }
            .mistakes();
        }
        for example in self.selected_examples(options) {
            let played = sitting.transcript(example)?;
            let mode = options.match_mode.unwrap_or_default();
            let (verdict, message) = judge(&example.dialogue, &played, mode, program.language());
            sheet
                .cases
                .push(for_no_marks(case(&example.name, verdict, message, 0.0)));
        }
        sheet
            .notes
            .extend(sitting.has_guessed().then(|| GUESSED_NOTE.to_owned()));
        sheet.notes.extend_from_slice(&reading.notes);
        Ok(sheet)
    }

    fn gather(&self, sitting: &Sitting, jobs: usize) -> Result<Evidence, Unready> {
        let cases: Vec<_> = self
            .syllabus
            .scripts
            .iter()
            .zip(&self.syllabus.replies)
            .collect();
        let attempts = parallel::map(&cases, jobs, |(script, ours)| sitting.attempt(script, ours));
        let (runs, failures): (Vec<_>, _) = attempts.into_iter().collect::<Result<_, _>>()?;
        Ok(Evidence {
            judgement: self.syllabus.judge(&runs),
            runs,
            failures,
        })
    }

    /// A program that fails most games may only want its answers in another form.
    fn try_dialects<'a>(
        &'a self,
        sitting: &mut Sitting<'a>,
        evidence: &mut Evidence,
        jobs: usize,
    ) -> Result<(), Unready> {
        let mut games = evidence.judgement.findings.iter().zip(&evidence.runs);
        let probe = games.position(|(finding, run)| {
            finding.outcome != Outcome::Right && finding.right_steps > 0 && !run.met_limit()
        });
        let Some(probe) = probe.filter(|_| !evidence.makes_sense()) else {
            return Ok(());
        };
        let Syllabus {
            scripts,
            replies,
            marker,
            ..
        } = &self.syllabus;
        for dialect in marker.dialects() {
            sitting.dialect = Some(dialect);
            let (run, _) = sitting.attempt(&scripts[probe], &replies[probe])?;
            if self.syllabus.compare(&[run]).findings[0].outcome == Outcome::Right {
                let again = self.gather(sitting, jobs)?;
                if again.makes_sense() {
                    *evidence = again;
                    return Ok(());
                }
            }
        }
        sitting.dialect = None;
        Ok(())
    }

    fn selected_examples(&self, options: &Options) -> Vec<&Case> {
        let is_wanted = |case: &&Case| {
            (options.all || !options.cases.is_empty()) && options.selects(&case.name)
        };
        self.ungraded.iter().filter(is_wanted).collect()
    }
}

impl Evidence {
    fn account(&self, index: usize) -> Account<'_> {
        Account {
            run: &self.runs[index],
            finding: &self.judgement.findings[index],
            judgement: &self.judgement,
            failure: self.failures[index].as_ref(),
        }
    }

    /// Whether half of the games are right, or known mistakes explain the rest.
    fn makes_sense(&self) -> bool {
        let findings = self.judgement.findings.iter();
        let right = findings.filter(|finding| finding.outcome == Outcome::Right);
        right.count() * 2 >= self.runs.len() || !self.judgement.faults.is_empty()
    }
}

/// The options, with `--replay` selecting its own case.
fn narrowed(options: &Options) -> Options {
    let mut options = options.clone();
    options
        .cases
        .extend(options.builtin.replay.as_ref().map(|_| REPLAY.to_owned()));
    options
}

fn for_no_marks(case: CaseResult) -> CaseResult {
    CaseResult {
        max_score: 0.0,
        ..case
    }
}
