//! A suite of cases, and examining a program with it.

use std::path::{Path, PathBuf};

use super::builtin::BuiltinSuite;
use super::judge::judge;
use super::marksheet::{CaseResult, Mark, Marksheet, Verdict, rounded};
use super::options::Options;
use super::play::play_case;
use super::program::{Program, Unready};
use super::{pages, parallel, run};
use crate::games::assignment::Assignment;
use crate::text::shell_line;
use crate::transcript::Case;

/// The note for a report in which any wait was guessed.
pub(crate) const GUESSED_NOTE: &str = "The program could not be seen waiting for input, so \
    answers were sent once its prompt had arrived or it had gone quiet.";

/// A Markdown file, a folder of them, or a game's built-in suite.
pub(crate) struct Suite {
    /// As it was typed.
    name: PathBuf,
    /// What a submission must not read.
    files: Vec<PathBuf>,
    kind: Kind,
}

enum Kind {
    Transcripts(Vec<Case>),
    Builtin(Box<BuiltinSuite>),
}

impl Suite {
    /// A game's name wins over a file of that name, which can be written `./mancala`.
    /// The error is a usage message.
    pub(crate) fn open(name: &Path, options: &Options) -> Result<Self, String> {
        if !run::SUPPORTED {
            return Err(Unready::unsupported().to_string());
        }
        let mut files = Vec::new();
        let kind = if let Some(assignment) = name.to_str().and_then(Assignment::named) {
            let builtin = BuiltinSuite::new(assignment, &options.builtin)?;
            let cases = builtin.outline(options).cases;
            let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
            if let Some(complaint) = options.unknown_case(&names) {
                return Err(format!("{}: {complaint}", name.display()));
            }
            Kind::Builtin(Box::new(builtin))
        } else if name.exists() {
            let pages = pages::read_selected(name, options)?;
            // A page may be a link to somewhere outside the suite's folder.
            files.extend(
                pages
                    .iter()
                    .map(|page| page.file.clone())
                    .chain([name.to_owned()]),
            );
            Kind::Transcripts(pages.into_iter().flat_map(|page| page.cases).collect())
        } else {
            return Err(format!(
                "{}: no file, folder or game has this name",
                name.display()
            ));
        };
        let name = name.to_owned();
        Ok(Suite { name, files, kind })
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Builds and checks one submission, with up to `jobs` cases at once. Whatever goes wrong is
    /// in the marksheet. Any number of threads may call this together.
    pub(crate) fn examine(&self, submission: &Path, options: &Options, jobs: usize) -> Marksheet {
        (self.prepare(submission, options))
            .and_then(|program| self.examine_program(&program, options, jobs))
            .unwrap_or_else(|problem| self.unexamined(&problem, options))
    }

    /// Finds and builds a submission's program, keeping the suite from it.
    pub(crate) fn prepare(&self, submission: &Path, options: &Options) -> Result<Program, Unready> {
        let mut running = options.running.clone();
        running.private.extend_from_slice(&self.files);
        if let Kind::Builtin(builtin) = &self.kind {
            running.supplied.extend(builtin.supplied_files());
        }
        Program::prepare(submission, &running)
    }

    pub(crate) fn examine_program(
        &self,
        program: &Program,
        options: &Options,
        jobs: usize,
    ) -> Result<Marksheet, Unready> {
        let mut sheet = match &self.kind {
            Kind::Builtin(builtin) => builtin.examine(program, options, jobs)?,
            Kind::Transcripts(cases) => {
                let results = parallel::map(cases, jobs, |case| run_case(program, case, options));
                let results: Vec<_> = results.into_iter().collect::<Result<_, _>>()?;
                let guessed = results.iter().any(|(_, guessed)| *guessed);
                let mut sheet = tally(results.into_iter().map(|(result, _)| result).collect());
                sheet.notes.extend(guessed.then(|| GUESSED_NOTE.to_owned()));
                sheet
            }
        };
        sheet.notes.insert(0, program.confinement_note().to_owned());
        Ok(sheet)
    }

    /// The marksheet of a program that could not be run: zero if that is the student's fault, and
    /// otherwise no mark. The total's reason is the first line of each case's message.
    pub(crate) fn unexamined(&self, problem: &Unready, options: &Options) -> Marksheet {
        let (score, verdict) = match problem.is_students_fault() {
            true => (Some(0.0), Verdict::BuildFailed),
            false => (None, Verdict::NeedsReview),
        };
        let message = problem.to_string();
        let mut sheet = self.outline(options);
        for case in &mut sheet.cases {
            (case.verdict, case.score, case.message) = (verdict, 0.0, message.clone());
        }
        for (_, mark) in &mut sheet.marks {
            mark.score = score;
        }
        sheet.total.score = score;
        sheet.total.reason = message.lines().next().map(str::to_owned);
        sheet
    }

    fn outline(&self, options: &Options) -> Marksheet {
        match &self.kind {
            Kind::Builtin(builtin) => builtin.outline(options),
            Kind::Transcripts(cases) => {
                let unrun = |case| case_result(case, Verdict::NeedsReview, String::new());
                tally(cases.iter().map(unrun).collect())
            }
        }
    }

    /// The command that runs one case again. `program` is a submission's name, or `--` and a
    /// command.
    pub(crate) fn repeat_command(
        &self,
        case: &CaseResult,
        program: &[String],
        options: &Options,
    ) -> String {
        let suite = self.name.display().to_string();
        let start = ["parlour", "check", &suite, "--case", &case.name].map(str::to_owned);
        let reveal = case.hidden.then(|| "--show-hidden".to_owned());
        shell_line(
            start
                .iter()
                .chain(&reveal)
                .chain(&options.words())
                .chain(program),
        )
    }
}

/// Also says whether any wait was guessed.
fn run_case(
    program: &Program,
    case: &Case,
    options: &Options,
) -> Result<(CaseResult, bool), Unready> {
    let played = play_case(program, case)?;
    let mode = options.mode_for(case);
    let (verdict, message) = judge(&case.dialogue, &played, mode, program.language());
    Ok((case_result(case, verdict, message), played.guessed))
}

fn case_result(case: &Case, verdict: Verdict, message: String) -> CaseResult {
    let points = case.settings.points.unwrap_or(1.0);
    CaseResult {
        name: case.name.clone(),
        verdict,
        message,
        score: if verdict == Verdict::Pass {
            points
        } else {
            0.0
        },
        max_score: points,
        hidden: case.settings.hidden,
    }
}

fn tally(cases: Vec<CaseResult>) -> Marksheet {
    let total = Mark {
        score: Some(rounded(cases.iter().map(|case| case.score).sum())),
        max_score: rounded(cases.iter().map(|case| case.max_score).sum()),
        reason: None,
    };
    Marksheet {
        total,
        cases,
        ..Marksheet::default()
    }
}
