//! Filling in what is shown below each call from what a solution does, for `refresh`.

use std::path::Path;

use super::comparison::scrubbed;
use super::events::{Event, Observed};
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
    /// The case's calls, with what a run did below each that it does not pass.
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
        let mut texts = Vec::new();
        for index in 0..old.calls.len() {
            let Err(wrong) = self
                .judge(run, &self.calls.literals, leeway)
                .call(old, index)
            else {
                continue;
            };
            let is_writable = matches!(wrong.verdict, Verdict::WrongOutput | Verdict::Crashed);
            let observed = run.seen.calls.get(index).filter(|_| is_writable);
            let text = observed.and_then(|observed| below(old, index, observed, leeway));
            let text = text.ok_or_else(|| wrong.to_string())??;
            new = new.showing(index, &text)?;
            texts.push((index, text));
        }
        // Only Python can say which printed lines would be taken for values that must be returned.
        let literals = literals_of(case, &new)?;
        for (index, text) in texts {
            if self
                .judge(run, &literals, leeway)
                .call(&new, index)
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

    /// What is wrong with a run, by a case that may have been rewritten since the suite was read.
    pub(in crate::grade::pages) fn objection(
        &self,
        case: &Case,
        run: &CallsRun,
        leeway: Leeway,
    ) -> Option<String> {
        let block = case.calls.as_ref()?;
        let literals = literals_of(case, block).ok()?;
        let wrong = self.judge(run, &literals, leeway).block(block).err()?;
        Some(wrong.to_string())
    }
}

fn literals_of(case: &Case, block: &CallBlock) -> Result<Literals, String> {
    let case = Case {
        calls: Some(block.clone()),
        ..case.clone()
    };
    Literals::read(&[(Path::new(""), &case)]).map_err(|error| error.problem)
}

/// The lines that expect what a call did. `None` if no page should expect that.
fn below(
    block: &CallBlock,
    index: usize,
    observed: &Observed,
    leeway: Leeway,
) -> Option<Result<String, String>> {
    let (call, mut turns) = (&block.calls[index], observed.turns.clone());
    let ending = match (observed.end.as_ref()?, block.repl) {
        (Event::Returned { shown: None, .. }, _) => String::new(),
        (
            Event::Returned {
                shown: Some(shown), ..
            },
            Repl::Python,
        ) => {
            turns.last_mut()?.push_str(shown);
            String::new()
        }
        (
            Event::Returned {
                shown: Some(shown), ..
            },
            Repl::Java,
        ) => {
            let mut old = block.lines[call.shown.clone()].iter();
            let name = old.find_map(|line| Some(line.split_once(" ==>")?.0.trim().to_owned()));
            let name = name.unwrap_or_else(|| format!("${}", index + 1));
            format!("{name} ==> {}", transcript::file_lines(&scrubbed(shown)))
        }
        (Event::Raised { names, .. }, _) if names.missing.is_some() => return None,
        (Event::Raised { trace, .. }, repl) => {
            let error = scrubbed(&crash::read(trace, |_| true)?.error);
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
    Some(printed(block.repl, call, &turns, leeway).map(|printed| printed + &ending))
}

/// The lines for what was printed and typed, with the call's wildcards where they still match.
fn printed(repl: Repl, call: &Call, turns: &[String], leeway: Leeway) -> Result<String, String> {
    let mut dialogue = Dialogue::default();
    let mut inputs = call.dialogue.inputs();
    for (old, new) in expected_turns(&call.dialogue).iter().zip(turns) {
        let input = inputs.next();
        let new = screen::without_codes(&scrubbed(new));
        dialogue.push_output(&wildcards::text(&wildcards::keep(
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
