//! A program that does badly may only want the other Python, or its answers in another form.

use super::evidence::Evidence;
use super::runner::ScriptRunner;
use super::{Dialect, ReferenceGames, Run};
use crate::grade::report::marksheet::Verdict;
use crate::grade::submission::{Language, PrepareError, Program};

/// One way to run a program, and how its games went.
pub(super) struct Variant<'a> {
    /// What ran in place of the program as it was found.
    pub program: Option<Program>,
    pub note: Option<String>,
    pub dialect: Option<&'a Dialect>,
    /// One for each script.
    pub runs: Vec<Run>,
    /// For each run, how many exchanges came before anything seemed wrong.
    progress: Vec<usize>,
}

/// If most games have gone wrong, plays them in whichever way takes the program furthest.
pub(super) fn best_variant<'a>(
    reference: &'a ReferenceGames,
    first: &Evidence,
    program: &Program,
    jobs: usize,
) -> Result<Option<Variant<'a>>, PrepareError> {
    let progress = Vec::from_iter((0..first.runs.len()).map(|game| first.progress(game)));
    if probe(first.runs, &progress).is_none() {
        return Ok(None);
    }
    let mut best = Variant {
        program: None,
        note: None,
        dialect: None,
        runs: first.runs.to_vec(),
        progress,
    };
    match program.under_other_python() {
        Ok(Some(other)) => {
            if let Some(better) = best.improved(reference, &other, None, jobs)? {
                let version = if other.language() == Language::Python2 {
                    2
                } else {
                    3
                };
                let note = format!("It was run with Python {version}, where it does better.");
                best = Variant {
                    program: Some(other),
                    note: Some(note),
                    ..better
                };
            }
        }
        Err(_) if reference.marker.is_set_in_python_2() => best.blame_missing_python_2(),
        _ => {}
    }
    for dialect in reference.marker.dialects() {
        let current = best.program.as_ref().unwrap_or(program);
        if let Some(better) = best.improved(reference, current, Some(dialect), jobs)? {
            best = Variant {
                program: best.program,
                note: best.note,
                ..better
            };
        }
    }
    Ok(Some(best))
}

impl<'a> Variant<'a> {
    fn play(
        reference: &'a ReferenceGames,
        program: &Program,
        dialect: Option<&'a Dialect>,
        jobs: usize,
    ) -> Result<Self, PrepareError> {
        let mut runner = ScriptRunner::new(reference, program);
        runner.dialect = dialect;
        let runs = runner.attempt_all(jobs)?;
        Ok(Variant {
            program: None,
            note: None,
            dialect,
            progress: progress(reference, &runs),
            runs,
        })
    }

    /// Python 2's `input` gives a number, so code that is right there meets a `TypeError` here.
    fn blame_missing_python_2(&mut self) {
        let is_mistyped =
            |run: &Run| run.last().has_failed() && run.last().text.contains("\nTypeError");
        if self.runs.iter().all(is_mistyped) {
            let lack = "The program may need Python 2, which this machine lacks.";
            for run in &mut self.runs {
                run.failure = Some((Verdict::NeedsReview, lack.to_owned()));
            }
        }
    }

    /// Tries one game in another way, and then all of them if that helps.
    fn improved(
        &self,
        reference: &'a ReferenceGames,
        program: &Program,
        dialect: Option<&'a Dialect>,
        jobs: usize,
    ) -> Result<Option<Self>, PrepareError> {
        let Some(probe) = probe(&self.runs, &self.progress) else {
            return Ok(None);
        };
        let mut runner = ScriptRunner::new(reference, program);
        runner.dialect = dialect;
        let run = runner.attempt(&reference.scripts[probe], &reference.runs[probe])?;
        // Refused answers can hide a mistake for a move or two, so a dialect must get a game right.
        let enough = dialect.map_or(self.progress[probe] + 1, |_| run.exchanges.len());
        if progress(reference, &[run])[0] < enough {
            return Ok(None);
        }
        let other = Variant::play(reference, program, dialect, jobs)?;
        let total = |variant: &Variant| variant.progress.iter().sum::<usize>();
        Ok(Some(other).filter(|other| total(other) > total(self)))
    }
}

/// If most games go wrong, one of them that is quick to try again.
fn probe(runs: &[Run], progress: &[usize]) -> Option<usize> {
    let mut wrong = (0..runs.len()).filter(|&game| progress[game] < runs[game].exchanges.len());
    let is_doing_badly = wrong.clone().count() * 2 > runs.len();
    wrong.find(|&game| is_doing_badly && !runs[game].met_limit())
}

fn progress(reference: &ReferenceGames, runs: &[Run]) -> Vec<usize> {
    let evidence = Evidence::of(reference, runs);
    (0..runs.len())
        .map(|game| evidence.progress(game))
        .collect()
}
