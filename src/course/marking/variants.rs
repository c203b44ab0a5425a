//! Giving a second chance to a program that does badly. It may only want the other version of
//! Python, or its answers in another style.

use std::ops::Range;

use super::evidence::Evidence;
use super::runner::ScriptRunner;
use super::{AnswerStyle, ReferenceGames, Run};
use crate::grade::report::marksheet::Verdict;
use crate::grade::submission::{Language, PrepareError, Program};

/// One way to run a program, and how its games went.
pub(super) struct Variant {
    /// The program under the other version of Python, if it does better there.
    pub program: Option<Program>,
    pub style: Option<&'static AnswerStyle>,
    pub games: TriedGames,
}

/// Some games, and how far the program got in each.
pub(super) struct TriedGames {
    pub runs: Vec<Run>,
    /// For each run, how many exchanges came before anything seemed wrong.
    progress: Vec<usize>,
}

/// If most games have gone wrong, plays them in whichever way takes the program furthest.
pub(super) fn best_variant(
    first: &Evidence,
    program: &Program,
    jobs: usize,
) -> Result<Option<Variant>, PrepareError> {
    let (reference, progress) = (first.reference, progress(first));
    if game_to_retry(first.runs, &progress).is_none() {
        return Ok(None);
    }
    let runs = first.runs.to_vec();
    let mut best = Variant {
        program: None,
        style: None,
        games: TriedGames { runs, progress },
    };
    match program.under_other_python() {
        Ok(Some(other)) => {
            if let Some(better) = best.games.improved(reference, &other, None, jobs)? {
                (best.games, best.program) = (better, Some(other));
            }
        }
        Err(_) if reference.marker.quirks.is_set_in_python_2 => {
            blame_missing_python_2(&mut best.games.runs, program)
        }
        _ => {}
    }
    for style in reference.marker.answer_styles {
        let current = best.program.as_ref().unwrap_or(program);
        if let Some(better) = best.games.improved(reference, current, Some(style), jobs)? {
            (best.games, best.style) = (better, Some(style));
        }
    }
    Ok(Some(best))
}

impl Variant {
    /// What the report says if the version of Python was changed.
    pub(super) fn note(&self) -> Option<String> {
        let is_python_2 = self.program.as_ref()?.language() == Language::Python2;
        let version = if is_python_2 { 2 } else { 3 };
        Some(format!(
            "It was run with Python {version}, where it does better."
        ))
    }
}

impl TriedGames {
    /// Tries one game in another way, and if that helps, all of them. Returns the new games if the
    /// program gets further in them than in these.
    fn improved(
        &self,
        reference: &ReferenceGames,
        program: &Program,
        style: Option<&AnswerStyle>,
        jobs: usize,
    ) -> Result<Option<TriedGames>, PrepareError> {
        let Some(game) = game_to_retry(&self.runs, &self.progress) else {
            return Ok(None);
        };
        let play = |games: Range<usize>| {
            let (scripts, ours) = (&reference.scripts[games.clone()], &reference.runs()[games]);
            let runs =
                ScriptRunner::new(reference, program, style).play_all(scripts, ours, jobs)?;
            let progress = progress(&Evidence::of(reference, &runs));
            Ok::<_, PrepareError>(TriedGames { runs, progress })
        };
        let retried = play(game..game + 1)?;
        let needed = match style {
            None => self.progress[game] + 1,
            // Refused answers can hide a mistake for a move or two, so a style must get a game right.
            Some(_) => exchanges_survived(&retried.runs[0]),
        };
        if retried.progress[0] < needed {
            return Ok(None);
        }
        let all = play(0..self.runs.len())?;
        Ok(Some(all).filter(|all| all.total_progress() > self.total_progress()))
    }

    fn total_progress(&self) -> usize {
        self.progress.iter().sum()
    }
}

/// On a machine with no Python 2, leaves a program to a person if its crashes look like Python 2
/// code under Python 3. There `input` gives a number, so code that relies on it meets a `TypeError`.
fn blame_missing_python_2(runs: &mut [Run], program: &Program) {
    // Code that names `raw_input`, and yet was not taken for Python 2, is written for both.
    let signs = ["raw_input", "(f\"", "(f'", " f\"", " f'"];
    let source = program.entry_text().unwrap_or_default();
    // Python 2's `input` crashes on an empty line, such as the one at a pause.
    let took_empty_line = |run: &Run| run.lines_typed().iter().any(|line| line.is_empty());
    let is_for_python_3 =
        signs.iter().any(|sign| source.contains(sign)) || runs.iter().any(took_empty_line);
    let met_type_error =
        |run: &Run| run.last().has_failed() && run.last().text.contains("\nTypeError");
    if !is_for_python_3 && runs.iter().all(met_type_error) {
        let lack = "The program may need Python 2, which this machine lacks.";
        for run in runs {
            run.failure = Some((Verdict::NeedsReview, lack.to_owned()));
        }
    }
}

/// If most games go wrong, one of them that is quick to try again.
fn game_to_retry(runs: &[Run], progress: &[usize]) -> Option<usize> {
    let mut wrong = (0..runs.len()).filter(|&game| progress[game] < runs[game].exchanges.len());
    let is_doing_badly = wrong.clone().count() * 2 > runs.len();
    wrong.find(|&game| is_doing_badly && !runs[game].met_limit())
}

/// For each run, how many exchanges came before anything seemed wrong. An exchange that ends in a
/// crash never counts, even where it passes for the end of the game.
fn progress(evidence: &Evidence) -> Vec<usize> {
    let runs = evidence.runs.iter().enumerate();
    Vec::from_iter(runs.map(|(game, run)| evidence.progress(game).min(exchanges_survived(run))))
}

/// How many of a run's exchanges came before a crash or a limit.
fn exchanges_survived(run: &Run) -> usize {
    run.exchanges.len() - usize::from(run.last().has_failed())
}
