//! Writing cases from what a solution really does, for `record` and `refresh`.

use super::calls::Caller;
use super::judge::{CaseComparison, expected_turns};
use super::scenario::Scenario;
use super::{ending, pairs, wildcards};
use crate::grade::compare::pattern::Leeway;
use crate::grade::compare::screen::{self, Line};
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Played, State, Turn};
use crate::grade::submission::Program;
use crate::transcript::{Case, Dialogue, Event, Exit, Format, MatchMode};

/// A case that expects what a run did. It has `old`'s inputs, and its wildcards where they still
/// match. The error says why there is none.
pub(crate) fn from_run(old: &Case, played: &Played, mode: MatchMode) -> Result<Case, String> {
    let leeway = Leeway {
        mode,
        tolerance: old.settings.tolerance,
    };
    let mut case = Case {
        dialogue: Dialogue::default(),
        ..old.clone()
    };
    let mut inputs = old.dialogue.inputs();
    let expected = expected_turns(&old.dialogue);
    for (index, (turn, expected)) in played.turns.iter().zip(&expected).enumerate() {
        if let Some(code) = ending::chosen_code(turn, old.settings.exit) {
            if ![Exit::Any, Exit::Code(code)].contains(&old.settings.exit) {
                case.settings.format = old.settings.format.max(Format::Two);
                case.settings.exit = Exit::Code(code);
            }
        } else if let Some((_, why)) = ending::fault(turn, Exit::Any) {
            return Err(why);
        }
        let (dialogue, waiting) = (&mut case.dialogue, turn.state == State::Waiting);
        dialogue.still_waiting = waiting;
        let output = writable(&turn.output, mode, "The program printed")?;
        for line in wildcards::merge(expected, &output, waiting, leeway) {
            match line {
                Line::Text(text) => dialogue.push_output(&(text + "\n")),
                Line::Prompt(text) => dialogue.push_output(&text),
                Line::Clear => dialogue.events.push(Event::Clear),
            }
        }
        match inputs.next() {
            Some(input) if waiting => dialogue.events.push(input.clone()),
            Some(Event::EndOfInput) => {
                return Err("The program ended without waiting for the end of input.".to_owned());
            }
            Some(_) => {
                let count = old.dialogue.answers().count();
                return Err(format!(
                    "The program ended after {index} of the case's {count} answers."
                ));
            }
            None => {}
        }
    }
    if case.dialogue.ends_input() {
        case.settings.format = case.settings.format.max(Format::Two);
    }
    with_files(case, played, leeway)
}

/// The case, expecting the files that a run left.
fn with_files(mut case: Case, played: &Played, leeway: Leeway) -> Result<Case, String> {
    let mode = leeway.mode;
    for (file, written) in case.writes.iter_mut().zip(&played.written) {
        let missing = || {
            format!(
                "The program did not leave the file {}.",
                file.name.display()
            )
        };
        let subject = format!("The file {} has", file.name.display());
        let written = writable(written.as_ref().ok_or_else(missing)?, mode, &subject)?;
        file.text = wildcards::text(&wildcards::merge(&file.text, &written, false, leeway));
    }
    Ok(case)
}

/// Output in the form that a page can hold. If none can, the error is a sentence that starts with
/// `subject`.
fn writable(output: &str, mode: MatchMode, subject: &str) -> Result<String, String> {
    match (output.chars().find_map(screen::stray_byte), mode) {
        (Some(byte), _) => Err(format!(
            "{subject} the byte {byte:02X}, which is not UTF-8. A page can only hold text."
        )),
        (None, MatchMode::Exact) => Ok(output.to_owned()),
        (None, _) => Ok(screen::without_colour(output)),
    }
}

/// The case as the program plays it, or `None` if it is right as it stands.
pub(crate) fn refreshed(
    program: &Program,
    scenario: &Scenario,
    mode: MatchMode,
) -> Result<Option<Case>, String> {
    let attempt = |scenario: &Scenario| refreshed_in_one_form(program, scenario, mode);
    pairs::in_either_form(scenario, attempt, Option::is_none)
}

/// As [`refreshed`], for just one form of a pair.
fn refreshed_in_one_form(
    program: &Program,
    scenario: &Scenario,
    mode: MatchMode,
) -> Result<Option<Case>, String> {
    let case = &scenario.case;
    let played = scenario
        .play(program, false)
        .map_err(|why| why.to_string())?;
    let comparison = CaseComparison::new(case, &played, mode);
    // The line that is free before a closing pause may be the very result that the case lacks.
    let lacks_result = comparison.after_pause.is_some()
        && comparison
            .lines_of(comparison.turns.len() - 1)
            .expected
            .is_empty();
    if comparison.verdict(program.language()).0 == Verdict::Pass && !lacks_result {
        return Ok(None);
    }
    let mut turns = comparison.turns.to_vec();
    if let (Some(after), Some(last)) = (comparison.after_pause, turns.last_mut()) {
        remove_closing_pause(last, after, &comparison)?;
    }
    let new = from_run(
        case,
        &Played {
            turns,
            ..played.clone()
        },
        mode,
    )?;
    Ok(Some(new).filter(|new| new != case))
}

/// A case of calls as a solution answers them, and what its author should know before trusting it.
pub(crate) fn refreshed_calls(
    caller: &Caller,
    scenario: &Scenario,
    mode: MatchMode,
) -> Result<(Case, Option<String>), String> {
    let (case, tolerance) = (&scenario.case, scenario.case.settings.tolerance);
    let leeway = Leeway { mode, tolerance };
    let play = || scenario.call(caller).map_err(|why| why.to_string());
    let run = play()?;
    let new = Case {
        calls: caller.rewritten(case, &run, leeway)?,
        ..case.clone()
    };
    let new = with_files(new, &run.played, leeway)?;
    let doubt = caller.failure_message(&new, &play()?, leeway).map(|why| {
        format!("a second run came out differently. Write <ANY> for what varies, or in Python give the case a seed=7.\n{why}")
    });
    Ok((new, doubt))
}

/// Ends the last turn as if there had been no closing pause. A pause is optional, so its prompt
/// must not become part of the case. `after` is what followed our Enter.
fn remove_closing_pause(
    last: &mut Turn,
    after: &Turn,
    comparison: &CaseComparison,
) -> Result<(), String> {
    if comparison.spoke_after_pause()
        || ending::chosen_code(after, comparison.case.settings.exit).is_none()
    {
        let advice =
            "Add them, or end the case with <STILL WAITING> or, in format 2, <END OF INPUT>.";
        return Err(format!(
            "The program wants more answers than the case has. {advice}"
        ));
    }
    last.output
        .truncate(last.output.rfind('\n').map_or(0, |end| end + 1));
    last.state = after.state;
    Ok(())
}

/// Plays a new case a second time. Returns a warning for its author if it fails, or if it is so
/// empty that any program would pass.
pub(crate) fn warning_from_second_run(
    program: &Program,
    scenario: &Scenario,
    mode: MatchMode,
) -> Option<String> {
    let case = &scenario.case;
    let attempt = |scenario: &Scenario| {
        let judge =
            |played| CaseComparison::new(&scenario.case, &played, mode).verdict(program.language());
        scenario.play(program, false).map(judge)
    };
    let (verdict, message) =
        pairs::in_either_form(scenario, attempt, |judged| judged.0 == Verdict::Pass).ok()?;
    if verdict != Verdict::Pass {
        let cure = match program.takes_seed() && case.settings.seed.is_none() {
            true => "If that is chance, give the case a seed=7; otherwise write <ANY>",
            false => "Write <ANY>",
        };
        return Some(format!(
            "a second run came out differently. {cure} for what varies, under format=2.\n{message}"
        ));
    }
    let says_nothing = whole_output(case).trim().is_empty();
    (says_nothing && case.writes.is_empty() && case.settings.exit == Exit::default()).then(|| {
        "this case expects no output, so a program that does nothing useful can pass it".to_owned()
    })
}

/// All that a case expects to be printed, as a `.out` file has it.
pub(crate) fn whole_output(case: &Case) -> String {
    expected_turns(&case.dialogue).concat()
}

/// Whether a turn ends in a way that no case can expect.
pub(crate) fn has_crashed(turn: &Turn) -> bool {
    ending::fault(turn, Exit::Any).is_some()
}
