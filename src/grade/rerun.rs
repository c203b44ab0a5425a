//! Running one failed case once more, to check the warm start or to find an endless loop.

use super::report::marksheet::{CaseResult, Marksheet, Verdict};
use super::run::{Played, State};
use super::submission::{PrepareError, Program};
use super::suite::Suite;

const WITHHELD: &str =
    "This comes out differently when Python starts afresh. To see how, add --cold.";

/// Marks a program, with no mark lost to the warm start, and with the place of any endless loop.
///
/// A program with full marks is run no more than the suite runs it.
pub(super) fn examine(
    suite: &dyn Suite,
    program: &Program,
    jobs: usize,
) -> Result<Marksheet, PrepareError> {
    let mut sheet = suite.examine(program, jobs)?;
    if sheet.is_perfect() {
        return Ok(sheet);
    }
    if sheet
        .run_as
        .is_some_and(|language| language != program.language())
    {
        if let Some(other) = program.under_other_python()? {
            name_loop(suite, &other, &mut sheet)?;
        }
        return Ok(sheet);
    }
    let has_finished_cold = name_loop(suite, program, &mut sheet)?;
    match program.started_cold() {
        Some(cold) if has_finished_cold || differs_cold(suite, program, &cold, &sheet)? => {
            let mut cold_sheet = examine(suite, &cold, jobs)?;
            keep_hidden_cases_secret(&mut cold_sheet, &sheet);
            Ok(cold_sheet)
        }
        _ => Ok(sheet),
    }
}

/// Whether a case that lost marks goes otherwise from a cold start. One that met a limit would take
/// as long again, so those are left to [`name_loop`].
fn differs_cold(
    suite: &dyn Suite,
    warm: &Program,
    cold: &Program,
    sheet: &Marksheet,
) -> Result<bool, PrepareError> {
    let failed = (sheet.cases.iter()).filter(|case| case.verdict != Verdict::Pass);
    // Where only wording has lost marks, every case may have passed.
    let all_passed = failed.clone().next().is_none();
    let mut suspects = failed.chain(sheet.cases.first().filter(|_| all_passed));
    let Some(case) = suspects.find(|case| !case.verdict.is_a_limit()) else {
        return Ok(false);
    };
    let shown = |played: Played| (played.turns, played.written);
    Ok(suite.replay(&case.name, warm)?.map(shown) != suite.replay(&case.name, cold)?.map(shown))
}

/// Gives the first case that met a limit a short run from a cold start, and says in the messages
/// where that run spent its time. Returns whether it met no limit after all.
fn name_loop(
    suite: &dyn Suite,
    program: &Program,
    sheet: &mut Marksheet,
) -> Result<bool, PrepareError> {
    let stopped = sheet.cases.iter().filter(|case| case.verdict.is_a_limit());
    let Some(case) = stopped.min_by_key(|case| case.hidden).cloned() else {
        return Ok(false);
    };
    let Some(sampled) = program.sampled() else {
        return Ok(false);
    };
    let Some(played) = suite.replay(&case.name, &sampled)? else {
        return Ok(false);
    };
    let Some(last) = (played.turns.last()).filter(|turn| matches!(turn.state, State::Stopped(_)))
    else {
        return Ok(true);
    };
    if let (Some(whereabouts), Some(limit)) =
        (sampled.whereabouts(&last.log), limit_sentence(&case))
    {
        let add = |message: &mut String, subject: &str| {
            *message = message.replacen(limit, &format!("{limit} {subject} was {whereabouts}."), 1);
        };
        // Another case may have met the same limit somewhere else.
        for other in sheet
            .cases
            .iter_mut()
            .filter(|other| other.hidden == case.hidden)
        {
            add(
                &mut other.message,
                if other.name == case.name {
                    "It"
                } else {
                    "One such run"
                },
            );
        }
        let mistakes = sheet
            .mistakes
            .iter_mut()
            .flatten()
            .map(|mistake| &mut mistake.message);
        for message in mistakes.chain(sheet.steps.iter_mut().map(|step| &mut step.message)) {
            add(message, "One such run");
        }
    }
    Ok(false)
}

/// The sentence of a case's message that names the limit, as `explain::failure` wrote it.
fn limit_sentence(case: &CaseResult) -> Option<&str> {
    let line = case.message[case.message.find("The program ")?..]
        .lines()
        .next()?;
    line.split_inclusive(". ").next().map(str::trim_end)
}

/// A program can keep a note that outlives its run, and this one has now seen the hidden cases. So
/// the marks are the cold ones, but a student sees nothing that the program has printed since.
fn keep_hidden_cases_secret(cold: &mut Marksheet, warm: &Marksheet) {
    if !cold.cases.iter().any(|case| case.hidden) {
        return;
    }
    for (case, before) in cold.cases.iter_mut().zip(&warm.cases) {
        if case.verdict == before.verdict && !case.hidden {
            case.message.clone_from(&before.message);
        } else if case.verdict != Verdict::Pass && !case.hidden {
            WITHHELD.clone_into(&mut case.message);
        }
    }
    // A page's steps and notes quote its cases.
    for (step, before) in cold.steps.iter_mut().zip(&warm.steps) {
        if step.status == before.status {
            step.mark.reason.clone_from(&before.mark.reason);
            step.message.clone_from(&before.message);
        } else if step.mark.reason.is_some() {
            (step.mark.reason, step.message) = (Some(WITHHELD.to_owned()), String::new());
        }
    }
    cold.notes.clone_from(&warm.notes);
    for mistake in cold.mistakes.iter_mut().flatten() {
        mistake.message = format!("{WITHHELD}\n");
    }
    let marks = cold.marks.values_mut().chain([&mut cold.total]);
    for mark in marks.filter(|mark| mark.score.is_none() && mark.reason.is_some()) {
        mark.reason = Some(WITHHELD.to_owned());
    }
}
