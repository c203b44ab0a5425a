//! Filling in what is shown below each call from what a solution does, for `refresh`.

use std::path::Path;

use super::comparison::with_zero_addresses;
use super::events::{ObservedCall, RunnerEvent};
use super::python::Literals;
use super::{Caller, CallsRun};
use crate::grade::compare::pattern::Leeway;
use crate::grade::pages::judge::expected_turns;
use crate::grade::pages::wildcards;
use crate::grade::report::marksheet::Verdict;
use crate::grade::{compare::screen, crash};
use crate::transcript::{
    self, Call, CallBlock, Case, Dialogue, Format, JAVA_EXCEPTION, LITERAL, Repl, TRACEBACK,
};

impl Caller<'_> {
    /// The case's block of calls, rewritten to expect what a solution's run did. The text below a
    /// call that already passes is kept. `None` if the case is a dialogue.
    pub(in crate::grade::pages) fn rewritten(
        &self,
        case: &Case,
        run: &CallsRun,
        leeway: Leeway,
    ) -> Result<Option<CallBlock>, String> {
        let Some(old) = &case.calls else {
            return Ok(None);
        };
        let mut new = old.clone();
        let mut replaced = Vec::new();
        for index in 0..old.calls.len() {
            let Err(wrong) = self
                .judge_for(run, &self.calls.literals, leeway)
                .check_call(old, index)
            else {
                continue;
            };
            // Any other verdict, such as a timeout, is a fault in the solution.
            let can_be_expected = matches!(wrong.verdict, Verdict::WrongOutput | Verdict::Crashed);
            let observed = run.seen.calls.get(index).filter(|_| can_be_expected);
            let text = observed.and_then(|observed| expectation_for(old, index, observed, leeway));
            let text = text.ok_or_else(|| wrong.to_string())??;
            new = new.showing(index, &text)?;
            replaced.push((index, text));
        }
        // A printed line such as `[1, 2]` reads back as a value that must be returned. Only Python
        // can tell which lines do, so each new text is judged, and marked as printed if it fails.
        let literals = literals_of(case, &new)?;
        for (index, text) in replaced {
            if self
                .judge_for(run, &literals, leeway)
                .check_call(&new, index)
                .is_err()
            {
                let last = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
                new = new.showing(
                    index,
                    &format!("{}{LITERAL}{}", &text[..last], &text[last..]),
                )?;
            }
        }
        Ok(Some(new))
    }

    /// The message with which a run fails a case, or `None` if it passes. The case is parsed
    /// afresh, since it may have been rewritten after the suite was read.
    pub(in crate::grade::pages) fn failure_message(
        &self,
        case: &Case,
        run: &CallsRun,
        leeway: Leeway,
    ) -> Option<String> {
        let block = case.calls.as_ref()?;
        let literals = literals_of(case, block).ok()?;
        let wrong = self
            .judge_for(run, &literals, leeway)
            .check_block(block)
            .err()?;
        Some(wrong.to_string())
    }
}

/// Has Python read the literals in a new version of a case's block.
fn literals_of(case: &Case, block: &CallBlock) -> Result<Literals, String> {
    let case = Case {
        calls: Some(block.clone()),
        ..case.clone()
    };
    Literals::read(&[(Path::new(""), &case)]).map_err(|error| error.problem)
}

/// The lines to write below a call so that the page expects what it did. `None` if no page should
/// expect that, as when the function is missing or the call took too few answers. `Some(Err)` if
/// the format has no way to write it.
fn expectation_for(
    block: &CallBlock,
    index: usize,
    observed: &ObservedCall,
    leeway: Leeway,
) -> Option<Result<String, String>> {
    let (call, mut turns) = (&block.calls[index], observed.turns.clone());
    let ending = match (observed.end.as_ref()?, block.repl) {
        (RunnerEvent::Returned { shown, .. }, Repl::Python) => {
            // Python's prompt shows a value as if it had been printed.
            turns
                .last_mut()?
                .push_str(shown.as_deref().unwrap_or_default());
            String::new()
        }
        (RunnerEvent::Returned { shown, .. }, Repl::Java) => match shown {
            Some(shown) => jshell_value_line(block, index, shown),
            None => String::new(),
        },
        (RunnerEvent::Raised { names, .. }, _) if names.missing.is_some() => return None,
        (RunnerEvent::Raised { trace, .. }, repl) => {
            let error = with_zero_addresses(&crash::read(trace, |_| true)?.error);
            match repl {
                Repl::Python => format!("{TRACEBACK}\n  ...\n{error}\n"),
                Repl::Java => format!("{JAVA_EXCEPTION}{error}\n"),
            }
        }
        _ => return None,
    };
    if turns.len() != expected_turns(&call.dialogue).len() {
        return None;
    }
    Some(dialogue_lines(block.repl, call, &turns, leeway).map(|printed| printed + &ending))
}

/// A value as jshell shows it, such as `$2 ==> 14`, under the name that the page already gives it.
fn jshell_value_line(block: &CallBlock, index: usize, shown: &str) -> String {
    let mut old = block.lines[block.calls[index].shown.clone()].iter();
    let name = old.find_map(|line| Some(line.split_once(" ==>")?.0.trim().to_owned()));
    let name = name.unwrap_or_else(|| format!("${}", index + 1));
    format!(
        "{name} ==> {}",
        transcript::file_lines(&with_zero_addresses(shown))
    )
}

/// The lines for what was printed and typed, with the call's wildcards where they still match.
fn dialogue_lines(
    repl: Repl,
    call: &Call,
    turns: &[String],
    leeway: Leeway,
) -> Result<String, String> {
    let mut dialogue = Dialogue::default();
    let mut inputs = call.dialogue.inputs();
    for (old, new) in expected_turns(&call.dialogue).iter().zip(turns) {
        let input = inputs.next();
        let new = screen::without_codes(&with_zero_addresses(new));
        dialogue.push_output(&wildcards::text(&wildcards::merge(
            old,
            &new,
            input.is_some(),
            leeway,
        )));
        dialogue.events.extend(input.cloned());
    }
    let text = dialogue.to_text_in(Format::Three);
    let lines = text.map_err(|error| error.to_string())?;
    let line = |line| transcript::below_a_call(repl, line) + "\n";
    Ok(lines.lines().map(line).collect())
}
