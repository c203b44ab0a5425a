//! Cases that call a student's functions: `pycon` and `jshell` blocks. `docs/calls.md` defines
//! them.
//!
//! Nothing here needs a suite on disk. Given the cases of any page, [`Calls::read`] has Python or
//! Java parse them, once. [`Calls::caller`] then takes a program, and [`Caller::check`] runs one
//! case in a process of its own and finds its first [`WrongCall`].
//!
//! A runner in that process is given the calls and reports what each did. All comparing is done
//! here, so that a program never has the expected values.
//!
//! A call's way through this folder: `python` or `java` prepares it and starts the runner, `events`
//! reads the runner's reports, `judge` and `comparison` decide whether it was right, and
//! `wrong_call` words the message.

mod author;
mod comparison;
mod events;
mod java;
mod judge;
mod python;
mod tool;
mod value;
mod wrong_call;

use std::sync::{Arc, OnceLock};

use events::ObservedRun;
use judge::CallJudge;
pub(super) use judge::CallsRun;
use python::Literals;
pub(crate) use tool::PageCase;
pub(crate) use wrong_call::WrongCall;
use wrong_call::wrong;

use super::judge::{CaseComparison, expected_turns};
use crate::grade::compare::pattern::Leeway;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Answer, Conversation, Input, Played, play};
use crate::grade::submission::{Language, Launch, PrepareError, Program, Runner, SuppliedFile};
use crate::transcript::{ANY, ANY_LINES, Call, CallBlock, Case, FormatError, MatchMode, Repl};

/// The calls of some cases, already parsed by Python or Java. They can be made to any number of
/// programs.
pub(crate) struct Calls {
    literals: Literals,
    java: java::CallCompiler,
    /// The `.jar` files that the cases supply.
    libraries: Vec<SuppliedFile>,
}

/// Makes a suite's [`Calls`] to one program. Any number of threads may use it at once.
pub(crate) struct Caller<'suite> {
    calls: &'suite Calls,
    program: &'suite Program,
    compilation: Compilation,
}

/// Holds the Java calls once they have been compiled against a program, which happens when the
/// first of them is made. Its clones share the result.
#[derive(Clone, Default)]
pub(crate) struct Compilation(Arc<OnceLock<Result<java::CompiledSuite, PrepareError>>>);

impl Compilation {
    pub(crate) fn is_done(&self) -> bool {
        self.0.get().is_some()
    }
}

/// What one case of calls found.
pub(crate) struct CheckedCalls<'case> {
    /// `None` if the case passes.
    pub wrong: Option<Box<WrongCall>>,
    /// The known mistake that the run matches, if it fails. Its `name` says what the mistake is.
    pub mistake: Option<&'case Case>,
    /// What was forgiven in a case that passes, such as a stray `print`.
    pub notes: Vec<String>,
    /// The run itself, with the runner's reports among its output.
    pub played: Played,
}

impl Calls {
    /// Has Python and Java parse the calls in these cases, and ignores the cases that are
    /// dialogues. It fails if a call does not parse, or if its language is not installed.
    pub(crate) fn read(cases: &[PageCase]) -> Result<Self, FormatError> {
        Ok(Calls {
            literals: Literals::read(cases)?,
            java: java::CallCompiler::prepare(cases)?,
            libraries: Vec::new(),
        })
    }

    /// Adds the `.jar` files that the cases supply, against which their calls are compiled.
    pub(super) fn with_libraries(self, libraries: Vec<SuppliedFile>) -> Self {
        Calls { libraries, ..self }
    }

    /// A caller for a program that has not been seen before.
    pub(crate) fn caller<'suite>(&'suite self, program: &'suite Program) -> Caller<'suite> {
        self.caller_reusing(program, &Compilation::default())
    }

    /// A caller that saves time by using the Java calls as they were compiled for an earlier
    /// version of the program. That is right as long as the program declares the same things,
    /// though the line numbers of its methods may be out of date.
    pub(crate) fn caller_reusing<'suite>(
        &'suite self,
        program: &'suite Program,
        compilation: &Compilation,
    ) -> Caller<'suite> {
        Caller {
            calls: self,
            program,
            compilation: compilation.clone(),
        }
    }
}

impl Caller<'_> {
    /// Runs and judges one of the cases that were read. If it fails, the same run is compared with
    /// each of its known mistakes. `launch` is as for a dialogue: see [`Launch::of`].
    pub(crate) fn check<'case>(
        &self,
        case: &'case Case,
        launch: &Launch,
        mode: MatchMode,
    ) -> Result<CheckedCalls<'case>, PrepareError> {
        let run = self.play(case, launch)?;
        let tolerance = case.settings.tolerance;
        let judge = self.judge_for(&run, &self.calls.literals, Leeway { mode, tolerance });
        let notes_or_error = |case: &Case| {
            let notes = match &case.calls {
                Some(block) => judge.check_block(block)?,
                None => Vec::new(),
            };
            match CaseComparison::new(case, &run.played, mode).wrong_file() {
                Some((verdict, why)) => Err(wrong(verdict, why)),
                None => Ok(notes),
            }
        };
        let (notes, wrong) = match notes_or_error(case) {
            Ok(notes) => (notes, None),
            Err(wrong) => (Vec::new(), Some(wrong)),
        };
        let mut mistakes = case.mistakes.iter().filter(|_| wrong.is_some());
        let mistake = mistakes.find(|mistake| notes_or_error(mistake).is_ok());
        Ok(CheckedCalls {
            mistake,
            wrong,
            notes,
            played: run.played,
        })
    }

    /// Runs some cases of one language in a single process, which is far quicker than one for each.
    /// Returns the index and the verdict of the first that fails there.
    ///
    /// That case is only a suspect, since an earlier one may have changed the program's variables.
    /// [`Caller::check`] runs it alone, to be sure.
    pub(crate) fn first_suspect(
        &self,
        cases: &[&Case],
        launch: &Launch,
    ) -> Result<Option<(usize, Verdict)>, PrepareError> {
        let Some(first) = cases.first().and_then(|case| case.calls.as_ref()) else {
            return Ok(None);
        };
        let run = self.play_together(cases, launch)?;
        let all = CallBlock {
            calls: calls_of(cases),
            ..first.clone()
        };
        let mut calls_before = 0;
        for (index, case) in cases.iter().enumerate() {
            let leeway = Leeway {
                mode: case.settings.match_mode.unwrap_or_default(),
                tolerance: case.settings.tolerance,
            };
            let judge = self.judge_for(&run, &self.calls.literals, leeway);
            let own_calls = calls_before..calls_before + case.each_call().len();
            calls_before = own_calls.end;
            for call in own_calls {
                if let Err(wrong) = judge.check_call(&all, call) {
                    return Ok(Some((index, wrong.verdict)));
                }
            }
        }
        Ok(None)
    }

    /// What compares the calls in this run with those on the page.
    fn judge_for<'run>(
        &'run self,
        run: &'run CallsRun,
        literals: &'run Literals,
        leeway: Leeway,
    ) -> CallJudge<'run> {
        CallJudge {
            program: self.program,
            run,
            literals,
            leeway,
        }
    }

    /// Makes a case's calls, and judges nothing.
    pub(super) fn play(&self, case: &Case, launch: &Launch) -> Result<CallsRun, PrepareError> {
        self.play_together(&[case], launch)
    }

    /// Makes the calls of some cases in one process. There is at least one, and all have one
    /// language.
    fn play_together(&self, cases: &[&Case], launch: &Launch) -> Result<CallsRun, PrepareError> {
        let calls = &calls_of(cases);
        let start = |runner, files: &[SuppliedFile]| {
            let started = self.program.start(&Launch {
                runner,
                files: &[launch.files, files].concat(),
                ..*launch
            });
            started.map(|conversation| converse(conversation, calls))
        };
        if (cases[0].calls.as_ref()).is_some_and(|block| block.repl == Repl::Python) {
            let request = python::request(calls, launch.files, self.program.entry_file());
            return start(Some(Runner::Python(python::RUNNER)), &[request]);
        }
        if self.program.language() != Language::Java {
            let why = "the suite calls Java methods, and the submission has no Java source";
            return Err(PrepareError::Ambiguous(why.to_owned()));
        }
        let compile = || self.calls.java.compile(self.program, &self.calls.libraries);
        let compiled = self.compilation.0.get_or_init(compile);
        let compiled = compiled.as_ref().map_err(Clone::clone)?;
        let joined = compiled.joined(cases);
        let words = joined.runner_arguments();
        let mut run = start(Some(java::runner(&words)), &compiled.files(&joined))?;
        joined.add_what_the_compiler_knows(&mut run.seen);
        Ok(run)
    }
}

fn calls_of(cases: &[&Case]) -> Vec<Call> {
    let calls = cases.iter().flat_map(|case| case.each_call());
    calls.cloned().collect()
}

/// The prompt that the page shows before each of the calls' inputs. A wildcard cannot be waited
/// for, so this is only the text after the last one.
fn prompts_of(calls: &[Call]) -> Vec<String> {
    let mut prompts = Vec::new();
    for call in calls {
        let turns = expected_turns(&call.dialogue);
        for turn in turns.iter().take(call.dialogue.inputs().count()) {
            let certain = turn.rsplit([ANY, ANY_LINES]).next().unwrap_or_default();
            prompts.push(certain.to_owned());
        }
    }
    prompts
}

/// Runs the program to its end, and types each call's own answers when it waits for input. A call
/// that asks for more than it has finds that the input has ended.
fn converse(conversation: Conversation, calls: &[Call]) -> CallsRun {
    let prompts = prompts_of(calls);
    let played = play(conversation, prompts.first().map(String::as_str), |turns| {
        let seen = ObservedRun::of(turns);
        let current = seen.calls.len() - 1;
        let call = calls.get(current).filter(|_| seen.is_loaded());
        let answered = seen.calls[current].turns.len() - 1;
        let Some(answer) = call.and_then(|call| call.dialogue.answers().nth(answered)) else {
            return Some(Input::End);
        };
        Some(Input::Line(Answer {
            text: answer.to_owned(),
            then: prompts.get(turns.len()).cloned(),
        }))
    });
    let seen = ObservedRun::of(&played.turns);
    CallsRun { played, seen }
}

/// The names, without extensions, of the source files that some calls may refer to, in order of
/// first mention. In Python these are the imported modules. In Java any word may name a class.
pub(super) fn candidate_file_stems<'case>(cases: impl Iterator<Item = &'case Case>) -> Vec<String> {
    let mut names = indexmap::IndexSet::new();
    for block in cases.flat_map(|case| &case.calls) {
        for call in &block.calls {
            let is_break = |character: char| !character.is_alphanumeric() && character != '_';
            let words = Vec::from_iter(call.source.split(is_break));
            match (block.repl, &words[..]) {
                (Repl::Python, ["import" | "from", module, ..]) => _ = names.insert(*module),
                (Repl::Python, _) => {}
                (Repl::Java, _) => names.extend(words),
            }
        }
    }
    names.into_iter().map(str::to_owned).collect()
}
