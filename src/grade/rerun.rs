//! Running one failed case once more, to check the warm start or to find an endless loop.
//!
//! A warm start forks each case from a Python that is already running, and a cold start launches
//! Python afresh. They should behave alike. In case they do not, a program that loses marks has one
//! case repeated cold, and if that behaves differently, the whole suite is run again cold, and those
//! marks count.

use super::report::marksheet::{CaseResult, Marksheet, Verdict};
use super::run::{Played, State};
use super::submission::{PrepareError, Program};
use super::suite::Suite;

/// Shown in place of a message that could give away a hidden case.
const WITHHELD: &str =
    "This comes out differently when Python starts afresh. To see how, add --cold.";

/// Marks a program. If it loses marks, this makes sure that the warm start is not the cause, and
/// adds the location of any endless loop to the messages.
///
/// A program with full marks is not run again.
pub(super) fn examine(
    suite: &dyn Suite,
    program: &Program,
    jobs: usize,
) -> Result<Marksheet, PrepareError> {
    let mut sheet = suite.examine(program, jobs)?;
    if sheet.is_perfect() {
        return Ok(sheet);
    }
    // The suite may have marked it under the other version of Python, which always starts cold.
    if sheet
        .run_as
        .is_some_and(|language| language != program.language())
    {
        if let Some(other) = program.under_other_python()? {
            locate_endless_loop(suite, &other, &mut sheet)?;
        }
        return Ok(sheet);
    }
    let cold_run_hit_no_limit = locate_endless_loop(suite, program, &mut sheet)?;
    match program.started_cold() {
        Some(cold) if cold_run_hit_no_limit || differs_cold(suite, program, &cold, &sheet)? => {
            let mut cold_sheet = examine(suite, &cold, jobs)?;
            keep_hidden_cases_secret(&mut cold_sheet, &sheet);
            Ok(cold_sheet)
        }
        _ => Ok(sheet),
    }
}

/// Whether the first case that lost marks behaves differently warm and cold. A case that hit a
/// limit would take as long again, so those are left to [`locate_endless_loop`].
fn differs_cold(
    suite: &dyn Suite,
    warm: &Program,
    cold: &Program,
    sheet: &Marksheet,
) -> Result<bool, PrepareError> {
    let mut suspects = Vec::from_iter(
        sheet
            .cases
            .iter()
            .filter(|case| case.verdict != Verdict::Pass),
    );
    // Where only wording has lost marks, every case may have passed.
    if suspects.is_empty() {
        suspects.extend(sheet.cases.first());
    }
    let Some(case) = suspects.iter().find(|case| !case.verdict.is_a_limit()) else {
        return Ok(false);
    };
    let observed = |played: Played| (played.turns, played.written);
    Ok(suite.replay(&case.name, warm)?.map(observed)
        != suite.replay(&case.name, cold)?.map(observed))
}

/// Repeats one case that hit a limit, briefly and from a cold start, while sampling the program's
/// stack. The messages then say where that run spent its time.
///
/// Returns `true` if the repeat hit no limit after all, which casts doubt on the warm start.
fn locate_endless_loop(
    suite: &dyn Suite,
    program: &Program,
    sheet: &mut Marksheet,
) -> Result<bool, PrepareError> {
    let stopped = sheet.cases.iter().filter(|case| case.verdict.is_a_limit());
    // A case that the student can see is preferred to a hidden one.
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
    if let Some(location) = sampled.whereabouts(&last.log) {
        add_location_to_messages(sheet, &case, &location);
    }
    Ok(false)
}

/// Follows each mention of the limit that `sampled_case` hit with a sentence such as "It was in the
/// loop at game.py:12."
fn add_location_to_messages(sheet: &mut Marksheet, sampled_case: &CaseResult, location: &str) {
    let Some(limit) = limit_sentence(sampled_case) else {
        return;
    };
    let add = |message: &mut String, subject: &str| {
        *message = message.replacen(limit, &format!("{limit} {subject} was {location}."), 1);
    };
    for case in &mut sheet.cases {
        if case.hidden == sampled_case.hidden {
            // Another case may have hit the same limit somewhere else.
            let is_sampled = case.name == sampled_case.name;
            add(
                &mut case.message,
                if is_sampled { "It" } else { "One such run" },
            );
        }
    }
    for mistake in sheet.mistakes.iter_mut().flatten() {
        add(&mut mistake.message, "One such run");
    }
    for step in &mut sheet.steps {
        add(&mut step.message, "One such run");
    }
}

/// The sentence of a case's message that names the limit, as `explain::failure` wrote it.
fn limit_sentence(case: &CaseResult) -> Option<&str> {
    let line = case.message[case.message.find("The program ")?..]
        .lines()
        .next()?;
    line.split_inclusive(". ").next().map(str::trim_end)
}

/// Keeps the cold run's messages from giving away a hidden case, whose input the program could have
/// saved during its warm runs and printed in the cold ones.
///
/// The cold marks stay. A case with the same verdict both times shows its warm message, and any
/// other failure shows `WITHHELD`.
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
