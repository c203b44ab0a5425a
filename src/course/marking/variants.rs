//! A program that does badly may only want the other Python, or its answers in another form.

use std::ops::Range;

use super::evidence::Evidence;
use super::runner::ScriptRunner;
use super::{Dialect, ReferenceGames, Run};
use crate::grade::report::marksheet::Verdict;
use crate::grade::submission::{Language, PrepareError, Program};

/// A run of each script, and for each how many exchanges came before anything seemed wrong.
type Played = (Vec<Run>, Vec<usize>);

/// One way to run a program, and how its games went.
pub(super) struct Variant<'a> {
    /// What ran in place of the program as it was found.
    pub program: Option<Program>,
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
    let progress = progress(first);
    if probe(first.runs, &progress).is_none() {
        return Ok(None);
    }
    let mut best = Variant {
        program: None,
        dialect: None,
        runs: first.runs.to_vec(),
        progress,
    };
    match program.under_other_python() {
        Ok(Some(other)) => {
            if let Some(better) = best.improved(reference, &other, None, jobs)? {
                ((best.runs, best.progress), best.program) = (better, Some(other));
            }
        }
        Err(_) if reference.marker.is_set_in_python_2() => best.blame_missing_python_2(program),
        _ => {}
    }
    for dialect in reference.marker.dialects().iter().map(Some) {
        let current = best.program.as_ref().unwrap_or(program);
        if let Some(better) = best.improved(reference, current, dialect, jobs)? {
            ((best.runs, best.progress), best.dialect) = (better, dialect);
        }
    }
    Ok(Some(best))
}

impl Variant<'_> {
    pub(super) fn note(&self) -> Option<String> {
        let is_python_2 = self.program.as_ref()?.language() == Language::Python2;
        let version = if is_python_2 { 2 } else { 3 };
        Some(format!(
            "It was run with Python {version}, where it does better."
        ))
    }

    /// Python 2's `input` gives a number, so code that is right there meets a `TypeError` here.
    fn blame_missing_python_2(&mut self, program: &Program) {
        // Code that names `raw_input`, and yet was not taken for Python 2, is written for both.
        let signs = ["raw_input", "(f\"", "(f'", " f\"", " f'"];
        let source = program.entry_text().unwrap_or_default();
        // Python 2's `input` crashes on an empty line, such as the one at a pause.
        let mut typed = (self.runs.iter().flat_map(|run| &run.exchanges)).flat_map(|at| &at.typed);
        let is_for_python_3 = signs.iter().any(|sign| source.contains(sign))
            || typed.any(|(line, _)| line.is_empty());
        let is_mistyped =
            |run: &Run| run.last().has_failed() && run.last().text.contains("\nTypeError");
        if !is_for_python_3 && self.runs.iter().all(is_mistyped) {
            let lack = "The program may need Python 2, which this machine lacks.";
            for run in &mut self.runs {
                run.failure = Some((Verdict::NeedsReview, lack.to_owned()));
            }
        }
    }

    /// Tries one game in another way, and then all of them. Gives those if it helps.
    fn improved(
        &self,
        reference: &ReferenceGames,
        program: &Program,
        dialect: Option<&Dialect>,
        jobs: usize,
    ) -> Result<Option<Played>, PrepareError> {
        let Some(probe) = probe(&self.runs, &self.progress) else {
            return Ok(None);
        };
        let play = |games: Range<usize>| {
            let (scripts, ours) = (&reference.scripts[games.clone()], &reference.runs()[games]);
            let runs =
                ScriptRunner::new(reference, program, dialect).attempt(scripts, ours, jobs)?;
            let progress = progress(&Evidence::of(reference, &runs));
            Ok::<_, PrepareError>((runs, progress))
        };
        let (runs, progress) = play(probe..probe + 1)?;
        // Refused answers can hide a mistake for a move or two, so a dialect must get a game right.
        if progress[0] < dialect.map_or(self.progress[probe] + 1, |_| survived(&runs[0])) {
            return Ok(None);
        }
        let total = |progress: &[usize]| progress.iter().sum::<usize>();
        let all = play(0..self.runs.len())?;
        Ok(Some(all).filter(|(_, progress)| total(progress) > total(&self.progress)))
    }
}

/// If most games go wrong, one of them that is quick to try again.
fn probe(runs: &[Run], progress: &[usize]) -> Option<usize> {
    let mut wrong = (0..runs.len()).filter(|&game| progress[game] < runs[game].exchanges.len());
    let is_doing_badly = wrong.clone().count() * 2 > runs.len();
    wrong.find(|&game| is_doing_badly && !runs[game].met_limit())
}

/// An exchange that ends in a crash never counts, even where it passes for the end of the game.
fn progress(evidence: &Evidence) -> Vec<usize> {
    let runs = evidence.runs.iter().enumerate();
    Vec::from_iter(runs.map(|(game, run)| evidence.progress(game).min(survived(run))))
}

/// How many of a run's exchanges came before a crash or a limit.
fn survived(run: &Run) -> usize {
    run.exchanges.len() - usize::from(run.last().has_failed())
}
