//! Holding a run to a block of calls: which call went wrong first, and whose fault that is.

use super::comparison::{Comparison, Judged, scrubbed};
use super::events::{Event, Location, Names, Observations, Observed};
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
    pub(super) seen: Observations,
}

impl CallsRun {
    /// The run, in a form that is the same each time that a program does the same.
    pub(in crate::grade::pages) fn without_addresses(mut self) -> Played {
        for turn in &mut self.played.turns {
            turn.output = scrubbed(&turn.output);
        }
        self.played
    }
}

/// A run, beside what is needed to judge it against any block with the same calls.
pub(super) struct Judge<'run> {
    pub program: &'run Program,
    pub run: &'run CallsRun,
    pub literals: &'run Literals,
    pub leeway: Leeway,
}

impl Judge<'_> {
    /// Returns the notes on a run in which every call is right.
    pub(super) fn block(&self, block: &CallBlock) -> Result<Vec<String>, Box<WrongCall>> {
        let mut notes = Vec::new();
        for (index, call) in block.calls.iter().enumerate() {
            let stray = self.call(block, index)?.filter(|_| notes.is_empty());
            notes.extend(stray.map(|text| {
                let (call, text) = (WrongCall::name(&call.source), tail(&text, 1));
                format!("{call} also prints \"{}\", which is ignored.", text.trim())
            }));
        }
        let crashes = self
            .run
            .seen
            .loading
            .iter()
            .filter_map(|event| match event {
                Event::Crashed { .. } => loading_problem(event),
                _ => None,
            });
        notes.extend(crashes.map(|why| format!("{why} The calls use what was defined by then.")));
        Ok(notes)
    }

    pub(super) fn call(&self, block: &CallBlock, index: usize) -> Judged {
        let seen = &self.run.seen;
        let observed = &seen.calls[index.min(seen.calls.len() - 1)];
        self.compare(block, index, observed).map_err(|mut wrong| {
            let machine_fault = seen.loading.iter().find_map(|event| match event {
                Event::Crashed { trace } | Event::Unparsed { trace } => self.need(trace),
                _ => None,
            });
            if let Some(review) = machine_fault {
                wrong = review;
            } else if matches!(wrong.verdict, Verdict::WrongOutput | Verdict::EndedEarly)
                && observed.end.is_some()
            {
                // In `sow(board)` and then `board`, it is the earlier call that went wrong.
                let mut so_far = seen.calls.iter().take(index + 1).rev();
                wrong.place = so_far.find_map(definition);
            }
            Box::new(wrong.at(block, index))
        })
    }

    fn compare(&self, block: &CallBlock, index: usize, observed: &Observed) -> Judged {
        let call = &block.calls[index];
        let Some(end) = &observed.end else {
            return Err(self.unfinished(block.repl, observed));
        };
        let (mut expected, mut printed) = (expected_turns(&call.dialogue), observed.turns.clone());
        if printed.len() > expected.len() {
            // The input was ended when it seemed to wait. Where that was a guess, it may not have.
            let surplus = printed.split_off(expected.len() - 1);
            if !self.run.played.guessed {
                let mut asks = wrong(Verdict::ExtraInput, "asks for input when it should not.");
                asks.details = textwrap::dedent(&tail(&surplus[0], 2));
                asks.place = crash_in(end).and_then(|crash| crash.place);
                asks.place = asks.place.or_else(|| definition(observed));
                return Err(asks);
            }
            printed.push(surplus.concat());
        }
        if call.dialogue.ends_input() && printed.len() + 1 == expected.len() {
            // It need not wait to be told that the input has ended.
            expected.remove(expected.len() - 2);
        }
        self.refuse_errors(call, end)?;
        let comparison = Comparison {
            repl: block.repl,
            call,
            literal: self.literals.below(call),
            leeway: self.leeway,
            expected: &expected,
            printed: &printed,
            end,
        };
        let stray = comparison.judge()?;
        // A limit may be passed between two looks at the program.
        match self.last_turn().state {
            State::Stopped(_) if index + 1 == block.calls.len() => {
                Err(self.unfinished(block.repl, observed))
            }
            _ => Ok(stray),
        }
    }

    fn last_turn(&self) -> &Turn {
        &self.run.played.turns[self.run.played.turns.len() - 1]
    }

    /// Why a call has no result.
    fn unfinished(&self, repl: Repl, observed: &Observed) -> Box<WrongCall> {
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
        if let Some(Event::Undecided { error }) = seen.loading.last() {
            return wrong(Verdict::NeedsReview, error);
        }
        if let Some(event @ Event::Unparsed { .. }) = seen.loading.last() {
            let mut unparsed = wrong(Verdict::Crashed, "The program does not parse.");
            unparsed.explain(crash_in(event));
            return unparsed;
        }
        let turn = Turn {
            output: observed.turns.concat(),
            ..self.last_turn().clone()
        };
        let Some((verdict, why)) = failure(&turn) else {
            return wrong(Verdict::EndedEarly, "ends the whole program.");
        };
        // The calls go between the first line and any output.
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

    /// A review, if an error shows that this machine lacks something.
    fn need(&self, trace: &str) -> Option<Box<WrongCall>> {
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
    fn refuse_errors(&self, call: &Call, end: &Event) -> Result<(), Box<WrongCall>> {
        let expected = match &call.outcome {
            Outcome::Exception(name) => Some(name),
            _ => None,
        };
        let (mut error, place) = match end {
            Event::Undecided { error } => return Err(wrong(Verdict::NeedsReview, error)),
            Event::Uncompiled {
                error,
                place,
                names,
            } => {
                self.refuse_missing(names, Verdict::BuildFailed)?;
                let mut unfit = wrong(Verdict::BuildFailed, "does not compile with this program.");
                unfit.details = Vec::from_iter(error.lines().take(4).map(quote)).join("\n");
                (unfit, place)
            }
            Event::Raised {
                types,
                trace,
                place,
                names,
            } if expected != types.first() => {
                self.refuse_missing(names, Verdict::Crashed)?;
                if expected.is_some_and(|name| types.contains(name)) {
                    return Ok(());
                }
                self.need(trace).map_or(Ok(()), Err)?;
                let raised = types.first().map_or(String::new(), |name| quote(name));
                let problem = match expected {
                    Some(name) => format!("raises {raised}, and should raise {name}."),
                    None => format!("raises {raised}."),
                };
                let mut crashed = wrong(Verdict::Crashed, problem);
                crashed.expected = expected.cloned().or_else(|| shown_below(call));
                crashed.explain(crash_in(end));
                (crashed, place)
            }
            _ => return Ok(()),
        };
        error.place = error.place.or(place.as_ref().map(Location::place));
        Err(error)
    }

    fn refuse_missing(&self, names: &Names, verdict: Verdict) -> Result<(), Box<WrongCall>> {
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

fn definition(observed: &Observed) -> Option<Place> {
    match &observed.end {
        Some(Event::Returned { place, .. } | Event::Raised { place, .. }) => {
            place.as_ref().map(Location::place)
        }
        _ => None,
    }
}

fn crash_in(event: &Event) -> Option<crash::Crash> {
    match event {
        Event::Unparsed { trace } | Event::Crashed { trace } | Event::Raised { trace, .. } => {
            crash::read(&scrubbed(trace), is_students)
        }
        _ => None,
    }
}

/// A sentence on why a file was not loaded to its end.
fn loading_problem(event: &Event) -> Option<String> {
    if let Event::Asked { place } = event {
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
