//! Judging a run against a block of calls: which call went wrong first, and whose fault that is.
//!
//! This file deals with calls that crash, hang or do not compile. `comparison` takes the rest.

use super::comparison::{CallComparison, CallResult, with_zero_addresses};
use super::events::{NameLookup, ObservedCall, ObservedRun, ReportedPlace, RunnerEvent};
use super::python::Literals;
use super::wrong_call::{WrongCall, wrong};
use crate::grade::compare::pattern::Leeway;
use crate::grade::compare::quoting::{quote, tail};
use crate::grade::crash::{self, Place};
use crate::grade::explain::{failure, is_students};
use crate::grade::pages::judge::expected_turns;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{self, Played, State, Turn};
use crate::grade::submission::Program;
use crate::transcript::{Call, CallBlock, Outcome, Repl, spelled};

/// One run of a case's calls.
pub(in crate::grade::pages) struct CallsRun {
    pub played: Played,
    pub(super) seen: ObservedRun,
}

impl CallsRun {
    /// The run with each memory address in its output made 0, so that two runs can be compared.
    pub(in crate::grade::pages) fn without_addresses(mut self) -> Played {
        for turn in &mut self.played.turns {
            turn.output = with_zero_addresses(&turn.output);
        }
        self.played
    }
}

/// Judges one run against any block with the same calls: the case itself, or a known mistake.
pub(super) struct CallJudge<'run> {
    pub program: &'run Program,
    pub run: &'run CallsRun,
    pub literals: &'run Literals,
    pub leeway: Leeway,
}

impl CallJudge<'_> {
    /// Finds the first wrong call. If there is none, returns notes on what was forgiven: the first
    /// stray print, and any error while the program was loaded.
    pub(super) fn check_block(&self, block: &CallBlock) -> Result<Vec<String>, Box<WrongCall>> {
        let mut notes = Vec::new();
        for (index, call) in block.calls.iter().enumerate() {
            if let Some(stray) = self.check_call(block, index)?
                && notes.is_empty()
            {
                let (call, text) = (WrongCall::name(&call.source), tail(&stray, 1));
                notes.push(format!(
                    "{call} also prints \"{}\", which is ignored.",
                    text.trim()
                ));
            }
        }
        for event in &self.run.seen.loading {
            if matches!(event, RunnerEvent::Crashed { .. })
                && let Some(why) = loading_problem(event)
            {
                notes.push(format!("{why} The calls use what was defined by then."));
            }
        }
        Ok(notes)
    }

    /// Judges the call at `index`. If it fails and the program could not be loaded because this
    /// machine lacks something, such as a package, the case needs review instead.
    pub(super) fn check_call(&self, block: &CallBlock, index: usize) -> CallResult {
        let seen = &self.run.seen;
        // A call that was never reached fails for the same reason as the one that was under way.
        let observed = &seen.calls[index.min(seen.calls.len() - 1)];
        self.compare(block, index, observed).map_err(|mut wrong| {
            let machine_fault = seen.loading.iter().find_map(|event| match event {
                RunnerEvent::Crashed { trace } | RunnerEvent::Unparsed { trace } => {
                    self.machine_fault(trace)
                }
                _ => None,
            });
            if let Some(review) = machine_fault {
                wrong = review;
            } else if matches!(wrong.verdict, Verdict::WrongOutput | Verdict::EndedEarly)
                && observed.end.is_some()
            {
                // Point at the last of the student's functions that was called. In `sow(board)` and
                // then `board`, it is the earlier call that went wrong.
                let mut so_far = seen.calls.iter().take(index + 1).rev();
                wrong.place = so_far.find_map(place_of_definition);
            }
            Box::new(wrong.at_call(block, index))
        })
    }

    /// Compares what a call did with what the page shows: first that it ended, took the right
    /// number of answers and raised nothing unexpected, and then its text and its value.
    fn compare(&self, block: &CallBlock, index: usize, observed: &ObservedCall) -> CallResult {
        let call = &block.calls[index];
        let Some(end) = &observed.end else {
            return Err(self.why_unfinished(block.repl, observed));
        };
        let (mut expected, mut printed) = (expected_turns(&call.dialogue), observed.turns.clone());
        if printed.len() > expected.len() {
            // The call seemed to wait for one answer too many, and so its input was ended. If the
            // driver only guessed that it was waiting, it may just have been slow.
            let surplus = printed.split_off(expected.len() - 1);
            if !self.run.played.guessed {
                let mut asks = wrong(Verdict::ExtraInput, "asks for input when it should not.");
                asks.details = textwrap::dedent(&tail(&surplus[0], 2));
                asks.place = crash_in(end).and_then(|crash| crash.place);
                asks.place = asks.place.or_else(|| place_of_definition(observed));
                return Err(asks);
            }
            printed.push(surplus.concat());
        }
        if call.dialogue.ends_input() && printed.len() + 1 == expected.len() {
            // The page ends the input, but a call may finish without reading that far.
            expected.remove(expected.len() - 2);
        }
        self.check_for_errors(call, end)?;
        let comparison = CallComparison {
            repl: block.repl,
            call,
            literal: self.literals.below(call),
            leeway: self.leeway,
            expected: &expected,
            printed: &printed,
            end,
        };
        let stray = comparison.judge()?;
        // Limits are checked only now and then, so a program may be stopped for passing one just
        // after its last call has returned.
        match self.last_turn().state {
            State::Stopped(_) if index + 1 == block.calls.len() => {
                Err(self.why_unfinished(block.repl, observed))
            }
            _ => Ok(stray),
        }
    }

    fn last_turn(&self) -> &Turn {
        &self.run.played.turns[self.run.played.turns.len() - 1]
    }

    /// Explains a call that never ended: the runner did not start, the program does not parse, or
    /// the program was stopped or exited.
    fn why_unfinished(&self, repl: Repl, observed: &ObservedCall) -> Box<WrongCall> {
        let seen = &self.run.seen;
        if seen.loading.is_empty() {
            let language = if repl == Repl::Python {
                "Python 3"
            } else {
                "Java"
            };
            let why =
                format!("The calls need a program in {language}, and this did not run as one.");
            return wrong(Verdict::NeedsReview, why);
        }
        if let Some(RunnerEvent::Undecided { error }) = seen.loading.last() {
            return wrong(Verdict::NeedsReview, error);
        }
        if let Some(event @ RunnerEvent::Unparsed { .. }) = seen.loading.last() {
            let mut unparsed = wrong(Verdict::Crashed, "The program does not parse.");
            unparsed.show_crash(crash_in(event));
            return unparsed;
        }
        let turn = Turn {
            output: observed.turns.concat(),
            ..self.last_turn().clone()
        };
        let Some((verdict, why)) = failure(&turn) else {
            return wrong(Verdict::EndedEarly, "ends the whole program.");
        };
        // The message shows the calls below its first line, so the output must start a new one.
        let why = why.replacen(" Its output ended:", "\nIts output ended:", 1);
        let (headline, rest) = why.split_once('\n').unwrap_or((&why, ""));
        let mut stopped = wrong(verdict, headline);
        stopped.advice.extend(rest.lines().map(str::to_owned));
        if !seen.is_loaded() {
            let advice = "That was while it was being loaded, before any call.";
            stopped.advice.push(advice.to_owned());
        }
        stopped
    }

    /// A `needs-review` result, if a trace shows that this machine lacks something such as a
    /// package.
    fn machine_fault(&self, trace: &str) -> Option<Box<WrongCall>> {
        let turn = Turn {
            needs: Some(run::need(
                trace,
                true,
                self.program.source_folder().as_deref(),
            )?),
            output: trace.to_owned(),
            ..self.last_turn().clone()
        };
        failure(&turn).map(|(verdict, why)| wrong(verdict, why))
    }

    /// Fails if the call did not compile, or raised an exception that it should not have.
    fn check_for_errors(&self, call: &Call, end: &RunnerEvent) -> Result<(), Box<WrongCall>> {
        let expected = match &call.outcome {
            Outcome::Exception(name) => Some(name),
            _ => None,
        };
        let (mut error, place) = match end {
            RunnerEvent::Undecided { error } => return Err(wrong(Verdict::NeedsReview, error)),
            RunnerEvent::Uncompiled {
                error,
                place,
                names,
            } => {
                self.check_for_missing_name(names, Verdict::BuildFailed)?;
                let mut uncompiled =
                    wrong(Verdict::BuildFailed, "does not compile with this program.");
                uncompiled.details = Vec::from_iter(error.lines().take(4).map(quote)).join("\n");
                (uncompiled, place)
            }
            RunnerEvent::Raised {
                types,
                trace,
                place,
                names,
            } if expected != types.first() => {
                self.check_for_missing_name(names, Verdict::Crashed)?;
                // A subclass of the expected exception will do.
                if expected.is_some_and(|name| types.contains(name)) {
                    return Ok(());
                }
                if let Some(review) = self.machine_fault(trace) {
                    return Err(review);
                }
                let raised = types.first().map_or(String::new(), |name| quote(name));
                let problem = match expected {
                    Some(name) => format!("raises {raised}, and should raise {name}."),
                    None => format!("raises {raised}."),
                };
                let mut crashed = wrong(Verdict::Crashed, problem);
                crashed.expected = expected.cloned().or_else(|| shown_below(call));
                crashed.show_crash(crash_in(end));
                (crashed, place)
            }
            _ => return Ok(()),
        };
        error.place = error.place.or(place.as_ref().map(ReportedPlace::place));
        Err(error)
    }

    /// Fails if the call used a name that the program does not define, and suggests the nearest.
    fn check_for_missing_name(
        &self,
        names: &NameLookup,
        verdict: Verdict,
    ) -> Result<(), Box<WrongCall>> {
        let Some(missing) = &names.missing else {
            return Ok(());
        };
        let mut lacks = wrong(
            verdict,
            format!("The program does not define {}.", quote(missing)),
        );
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let likeness = |name: &&String| {
            (strsim::normalized_damerau_levenshtein(&plain(name), &plain(missing)) * 100.0) as u8
        };
        let others = names.defined.iter().filter(|name| *name != missing);
        let nearest = others.max_by_key(likeness);
        (lacks.advice).extend(
            nearest.map(|name| format!("The nearest name that it does define is {}.", quote(name))),
        );
        (lacks.advice).extend(self.run.seen.loading.iter().filter_map(loading_problem));
        Err(lacks)
    }
}

/// What a page shows a call to end with, if that is one line.
fn shown_below(call: &Call) -> Option<String> {
    let text = match &call.outcome {
        Outcome::Value(value) => value.clone(),
        _ => expected_turns(&call.dialogue).pop()?,
    };
    (text.lines().count() == 1).then(|| quote(&spelled(&text)))
}

/// Where the student's function that a call used is defined.
fn place_of_definition(observed: &ObservedCall) -> Option<Place> {
    match &observed.end {
        Some(RunnerEvent::Returned { place, .. } | RunnerEvent::Raised { place, .. }) => {
            place.as_ref().map(ReportedPlace::place)
        }
        _ => None,
    }
}

/// The error and the student's line, if the event has a trace.
fn crash_in(event: &RunnerEvent) -> Option<crash::Crash> {
    match event {
        RunnerEvent::Unparsed { trace }
        | RunnerEvent::Crashed { trace }
        | RunnerEvent::Raised { trace, .. } => {
            crash::read(&with_zero_addresses(trace), is_students)
        }
        _ => None,
    }
}

/// A sentence on why a file was not loaded to its end.
fn loading_problem(event: &RunnerEvent) -> Option<String> {
    if let RunnerEvent::Asked { place } = event {
        let place = place.place();
        return Some(format!(
            "Loading stopped at {place}, where the program asks for input."
        ));
    }
    let crash = crash_in(event)?;
    let place = crash
        .place
        .map_or(String::new(), |place| format!(" at {place}"));
    Some(format!(
        "Loading stopped{place}, with {}.",
        quote(&crash.error)
    ))
}
