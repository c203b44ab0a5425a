//! Whether a case failed through chance or through our confinement, and not through the student's
//! fault. If it may have, a person must review it.

use super::author::whole_output;
use super::judge::CaseComparison;
use super::scenario::Scenario;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Played, is_denial};
use crate::grade::submission::Program;
use crate::transcript::MatchMode;

const SEEDED: &str = "This case seeds Python's random module";

/// Turns a failure into `needs-review` if it may have an outside cause. A failure that stands may
/// gain some advice.
pub(super) fn reconsider(
    program: &Program,
    scenario: &Scenario,
    played: &Played,
    mode: MatchMode,
    (verdict, message): (Verdict, String),
) -> (Verdict, String) {
    if !verdict.is_failure() {
        return (verdict, message);
    }
    let doubt = doubt_from_chance(program, scenario, played, mode)
        .or_else(|| doubt_from_confinement(program, scenario, played));
    if let Some(doubt) = doubt {
        return (Verdict::NeedsReview, format!("{doubt}\n{message}"));
    }
    if scenario.case.piped.is_some()
        && let Some(advice) = second_scanner_advice(program, verdict, &message)
    {
        return (verdict, format!("{message}\n{advice}"));
    }
    (verdict, message)
}

/// Advice for a Java program that works at a keyboard, but not on piped input.
fn second_scanner_advice(program: &Program, verdict: Verdict, message: &str) -> Option<String> {
    let clues = program.clues();
    // A `Scanner` that finds nothing throws, and a `BufferedReader` gives `null`.
    let ran_dry = ["NoSuchElementException", "null"]
        .iter()
        .any(|sign| message.contains(sign));
    let place = match verdict {
        Verdict::Crashed if !ran_dry => None,
        Verdict::Crashed => clues
            .second_reader
            .as_ref()
            .or(clues.repeated_reader.as_ref()),
        _ => clues.second_reader.as_ref(),
    }?;
    Some(format!(
        "A second Scanner or reader of System.in can be made at {place}. From a pipe or a file, \
         the first one takes all of the input. Make one, and use it everywhere."
    ))
}

/// Why the output may be down to chance, if the case has a seed that may not control this program.
/// To find out, the case is played a second time.
fn doubt_from_chance(
    program: &Program,
    scenario: &Scenario,
    played: &Played,
    mode: MatchMode,
) -> Option<String> {
    scenario.case.settings.seed?;
    if !program.takes_seed() {
        return Some(format!(
            "{SEEDED}, which this program does not use, so its output may differ by chance."
        ));
    }
    // The source is checked as well as a second run, since a coin can fall the same way twice.
    let mut reasons = Vec::new();
    if let Some(place) = &program.clues().own_chance {
        reasons.push(format!("it has its own seed or generator at {place}"));
    }
    let judged = |played: &Played| {
        CaseComparison::new(&scenario.case, played, mode).verdict(program.language())
    };
    let can_repeat = scenario.case.calls.is_none() && !played.ending().is_timeout();
    if can_repeat
        && let Ok(again) = scenario.play(program, false)
        && judged(&again) != judged(played)
    {
        reasons.push("its runs differ from each other".to_owned());
    }
    (!reasons.is_empty()).then(|| {
        format!(
            "{SEEDED}, which may not decide this program's output: {}.",
            reasons.join(", and ")
        )
    })
}

/// Why confinement may be the cause, if there is a sign of that. A program may catch the error when
/// it is refused a file, and then either say so or just go wrong.
fn doubt_from_confinement(
    program: &Program,
    scenario: &Scenario,
    played: &Played,
) -> Option<String> {
    if !program.is_confined() {
        return None;
    }
    let expected = whole_output(&scenario.case);
    let mut said = played
        .turns
        .iter()
        .flat_map(|turn| [&turn.output, &turn.errors]);
    // The second form is C's `perror`, and a shell's.
    let shows_refusal = |text: &String| is_denial(text) || text.contains(": Permission denied");
    let was_refused = !shows_refusal(&expected) && said.any(shows_refusal);
    let what = match &program.clues().shared_folder {
        _ if was_refused => "was refused a permission".to_owned(),
        Some(place) => format!("uses a folder outside its own at {place}"),
        None => return None,
    };
    Some(format!(
        "The program {what}, so it may fail only because it is confined here (see --no-confine)."
    ))
}
