//! Trying a student's functions in the lesson's order, as far as the first that is wrong.

use std::path::Path;

use super::page::{LessonStep, function_of};
use crate::grade::crash::Place;
use crate::grade::pages::calls::{Calls, Compilation, WrongCall};
use crate::grade::report::marksheet::Verdict;
use crate::grade::submission::{Launch, Program};
use crate::transcript::{Case, Outcome};

/// Processor seconds for all the calls together. That run only finds a suspect, which is then tried
/// alone, so a slow machine loses time by this limit and is told nothing untrue.
const SECONDS_TOGETHER: f64 = 0.6;

/// The first function that does not do what the lesson shows.
pub(crate) struct WrongFunction {
    /// The index of its step.
    pub(super) step: usize,
    /// Whether the student has yet to begin that step.
    pub(super) is_untouched: bool,
    /// A few words for the step's row, and then the call in full.
    pub(super) reason: String,
    pub(super) message: String,
}

/// The lesson's calls could not be tried on this program, for instance because it is Python 2.
pub(crate) struct Untried;

/// Tries the functions, and keeps what is slow to make from one save to the next.
#[derive(Default)]
pub(super) struct FunctionChecker {
    calls: Option<Calls>,
    compilation: Compilation,
}

/// A case that failed.
struct Failure<'case> {
    case: &'case Case,
    call: Box<WrongCall>,
    /// The known mistake that gives just what the program gave.
    mistake: Option<&'case Case>,
    /// Where the program was looping, if it was stopped at a limit.
    whereabouts: Option<String>,
}

impl FunctionChecker {
    /// The first function, in the lesson's order, that fails one of its calls.
    pub(super) fn first_wrong(
        &mut self,
        steps: &[LessonStep],
        program: &Program,
    ) -> Result<Option<WrongFunction>, Untried> {
        let cases = Vec::from_iter(steps.iter().flat_map(|step| &step.cases));
        let reuses_compiled_calls = self.compilation.is_done();
        let mut found = self.first_failure(&cases, program);
        let may_be_stale = |found: &Option<Failure>| {
            (found.as_ref()).is_some_and(|failure| suggests_changed_declarations(&failure.call))
        };
        if reuses_compiled_calls && found.as_ref().map_or(true, may_be_stale) {
            self.compilation = Compilation::default();
            found = self.first_failure(&cases, program);
        }
        Ok(found?.map(|failure| failure.explained(steps, program)))
    }

    /// Runs all the cases in one process to find one that fails, and then runs that one alone to
    /// confirm it. If it passes alone, the search goes on from the next case.
    fn first_failure<'case>(
        &mut self,
        cases: &[&'case Case],
        program: &Program,
    ) -> Result<Option<Failure<'case>>, Untried> {
        if self.calls.is_none() {
            let pages = cases.iter().map(|case| (Path::new("LESSON.md"), *case));
            self.calls = Calls::read(&Vec::from_iter(pages)).ok();
        }
        let calls = self.calls.as_ref().ok_or(Untried)?;
        let caller = |program| calls.caller_reusing(program, &self.compilation);
        let alone = Launch {
            module: crate::course::list::windowless_graphics()
                .filter(|_| program.language().is_python()),
            ..Launch::default()
        };
        let together = Launch {
            time: Some(SECONDS_TOGETHER),
            ..alone
        };
        let mut rest = cases;
        while !rest.is_empty() {
            let suspect = caller(program).first_suspect(rest, &together);
            let Some((index, verdict)) = suspect.map_err(|_| Untried)? else {
                break;
            };
            let case = rest[index];
            let sampled = verdict.is_a_limit().then(|| program.sampled()).flatten();
            let tried = sampled.as_ref().unwrap_or(program);
            let mode = case.settings.match_mode.unwrap_or_default();
            let checked =
                (calls.caller_reusing(tried, &self.compilation)).check(case, &alone, mode);
            let checked = checked.map_err(|_| Untried)?;
            match checked.wrong {
                Some(call) if call.verdict == Verdict::NeedsReview => return Err(Untried),
                Some(call) => {
                    let last = checked.played.turns.last();
                    let last = last.filter(|_| call.verdict.is_a_limit());
                    return Ok(Some(Failure {
                        case,
                        whereabouts: last.and_then(|turn| tried.whereabouts(&turn.log)),
                        call,
                        mistake: checked.mistake,
                    }));
                }
                None => rest = &rest[index + 1..],
            }
        }
        Ok(None)
    }
}

/// Whether a failure may only mean that the calls need compiling again.
///
/// Java's calls stay compiled against the methods of an earlier save. If those have changed, a call
/// still does not compile, or the virtual machine refuses it with an error such as `NoSuchMethodError`.
fn suggests_changed_declarations(call: &WrongCall) -> bool {
    call.verdict == Verdict::BuildFailed || call.to_string().contains("Error")
}

impl Failure<'_> {
    /// Puts the failure into words for the student, ending with the line to look at.
    fn explained(mut self, steps: &[LessonStep], program: &Program) -> WrongFunction {
        let function = function_of(self.case);
        let is_this = |case: &Case| std::ptr::eq(case, self.case);
        let step = steps.iter().position(|step| step.cases.iter().any(is_this));
        let step = step.expect("the case is one of theirs");

        // Only the line of an error is kept. The page says better than the run which function the
        // case is about, and where Java's methods are defined is known only for an earlier save.
        let has_raised = matches!(self.call.verdict, Verdict::Crashed | Verdict::ExtraInput);
        let raised_at = self.call.place.take().filter(|_| has_raised);
        let raised_in = raised_at.as_ref().and_then(|at| at.function.as_deref());
        let is_unwritten = self.call.actual.as_deref().is_some_and(is_stub_error);
        let is_outside_functions = raised_at.is_some() && raised_in.is_none();
        let reason = match raised_in {
            Some(stub) if is_unwritten => format!("{stub} is still to write"),
            _ if is_outside_functions => "The program cannot be run".to_owned(),
            _ => format!("{function} is wrong"),
        };

        keep_only_preparation(&mut self.call, self.case);
        let mut lines = Vec::from_iter(self.mistake.map(|mistake| mistake.name.clone()));
        lines.push(self.call.to_string());
        let is_mistaken = !is_unwritten && !is_outside_functions && self.mistake.is_none();
        let hint = self.case.settings.hint.as_ref().filter(|_| is_mistaken);
        lines.extend(hint.map(|hint| format!("Hint: {hint}")));
        lines.push(
            match (&raised_at, &self.whereabouts, place_of(function, program)) {
                (_, Some(whereabouts), _) => format!("It was {whereabouts}."),
                (Some(raised), _, Some(defined))
                    if !is_unwritten && raised_in.is_some_and(|name| name != function) =>
                {
                    format!("Look at {defined}, which led to an error at {raised}.")
                }
                (Some(raised), _, _) => format!("Look at {raised}."),
                (None, _, Some(defined)) => format!("Look at {defined}."),
                (None, _, None) => String::new(),
            },
        );
        WrongFunction {
            step,
            is_untouched: is_unwritten && is_this(&steps[step].cases[0]),
            reason,
            message: lines.join("\n"),
        }
    }
}

/// Whether some text has the error with which a starter's unwritten function stops.
pub(super) fn is_stub_error(text: &str) -> bool {
    text.contains("NotImplementedError: step ") || text.contains("OperationException: step ")
}

/// Cuts the calls that are shown before a wrong one down to those that set it up. That leaves out
/// earlier calls that were checks themselves, and the helpers that a hidden case defines.
fn keep_only_preparation(wrong: &mut WrongCall, case: &Case) {
    let prepares = |line: &str| {
        case.each_call().iter().any(|call| {
            let is_checked = !call.dialogue.events.is_empty() || call.outcome != Outcome::Unstated;
            !is_checked && line.ends_with(&call.source)
        })
    };
    let own = wrong.context.pop();
    wrong.context.retain(|line| prepares(line));
    wrong.context.extend(own);
}

/// Where the program defines a function.
pub(super) fn place_of(function: &str, program: &Program) -> Option<Place> {
    let line = definition(function, program.entry_text()?)?;
    let file = program.entry_file()?.to_string_lossy();
    Some(Place::new(&file, line, function))
}

/// The number of the line on which Python or Java source defines a function.
pub(super) fn definition(function: &str, source: &str) -> Option<usize> {
    let defines = |line: &str| {
        let head = line.split_once('(').unwrap_or_default().0;
        let words = Vec::from_iter(head.split_whitespace());
        matches!(words[..], ["def" | "static" | "public" | "private", .., name] if name == function)
    };
    Some(source.lines().position(defines)? + 1)
}
