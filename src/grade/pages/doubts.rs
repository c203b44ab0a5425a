//! Second thoughts about a case that has failed: whether chance or our confinement may be the
//! cause, and not the student.

use super::author::whole_output;
use super::judge::Trial;
use super::scenario::Scenario;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Played, is_denial};
use crate::grade::submission::Program;
use crate::transcript::MatchMode;

const SEEDED: &str = "This case seeds Python's random module";

/// A run's verdict and message, with any reason for review or advice added.
pub(super) fn reconsider(
    program: &Program,
    scenario: &Scenario,
    played: &Played,
    mode: MatchMode,
    (verdict, message): (Verdict, String),
) -> (Verdict, String) {
    if verdict >= Verdict::NeedsReview {
        return (verdict, message);
    }
    let doubt =
        chance(program, scenario, played, mode).or_else(|| confinement(program, scenario, played));
    if let Some(doubt) = doubt {
        return (Verdict::NeedsReview, format!("{doubt}\n{message}"));
    }
    let advice = scenario
        .case
        .piped
        .as_ref()
        .and_then(|_| second_scanner(program, verdict, &message));
    (
        verdict,
        Vec::from_iter([message].into_iter().chain(advice)).join("\n"),
    )
}

/// Advice for a Java program that works at a keyboard, but not on piped input.
fn second_scanner(program: &Program, verdict: Verdict, message: &str) -> Option<String> {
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

fn chance(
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
    // Runs that are alike prove little, since a coin can fall the same way twice.
    let place = program.clues().own_chance.as_ref();
    let judged = |played| Trial::new(&scenario.case, played, mode).verdict(program.language());
    let can_repeat = scenario.case.calls.is_none() && !played.ending().is_timeout();
    let again = can_repeat.then(|| scenario.play(program, false).ok());
    let again = again.flatten();
    let differs = again
        .as_ref()
        .is_some_and(|again| judged(again) != judged(played));
    let own = place.map(|place| format!("it has its own seed or generator at {place}"));
    let reasons = Vec::from_iter(
        own.into_iter()
            .chain(differs.then(|| "its runs differ from each other".to_owned())),
    );
    (!reasons.is_empty()).then(|| {
        format!(
            "{SEEDED}, which may not decide this program's output: {}.",
            reasons.join(", and ")
        )
    })
}

/// A program may catch what confinement refuses it, and then say so or just go wrong.
fn confinement(program: &Program, scenario: &Scenario, played: &Played) -> Option<String> {
    let expected = whole_output(&scenario.case);
    let mut said = played
        .turns
        .iter()
        .flat_map(|turn| [&turn.output, &turn.errors]);
    // The second form is C's `perror`, and a shell's.
    let shows_refusal = |text: &String| is_denial(text) || text.contains(": Permission denied");
    let was_refused = !shows_refusal(&expected) && said.any(shows_refusal);
    let what = match &program.clues().shared_folder {
        _ if !program.is_confined() => return None,
        _ if was_refused => "was refused a permission".to_owned(),
        Some(place) => format!("uses a folder outside its own at {place}"),
        None => return None,
    };
    Some(format!(
        "The program {what}, so it may fail only because it is confined here (see --no-confine)."
    ))
}
