//! Cases that call a student's functions: `pycon` and `jshell` blocks. `docs/calls.md` defines them.
//!
//! Nothing here needs a suite on disk. Given the cases of any page, [`Calls::read`] has Python or
//! Java parse them, once. [`Calls::caller`] then takes a program, and [`Caller::check`] runs one
//! case in a process of its own and finds its first [`WrongCall`].
//!
//! A runner in that process is given the calls and reports what each did. All comparing is done
//! here, so that a program never has the expected values.

mod author;
mod comparison;
mod events;
mod java;
mod judge;
mod python;
mod tool;
mod value;
mod wrong_call;

use std::iter::repeat_n;
use std::sync::{Arc, OnceLock};

use events::Observations;
pub(super) use judge::CallsRun;
use judge::Judge;
use python::Literals;
pub(crate) use tool::PageCase;
pub(crate) use wrong_call::WrongCall;

use super::judge::{Trial, expected_turns};
use crate::grade::compare::pattern::Leeway;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Answer, Conversation, Input, Played, play};
use crate::grade::submission::{Language, Launch, PrepareError, Program, Runner, SuppliedFile};
use crate::transcript::{ANY, ANY_LINES, Call, CallBlock, Case, FormatError, MatchMode, Repl};

/// The calls of some cases, which their languages have read. It serves any number of programs.
pub(crate) struct Calls {
    literals: Literals,
    java: java::Compiler,
    libraries: Vec<SuppliedFile>,
}

/// Makes those calls to one program. Any number of threads may use it at once.
pub(crate) struct Caller<'suite> {
    calls: &'suite Calls,
    program: &'suite Program,
    compilation: Compilation,
}

/// Java's calls, once they have been compiled against a program. Its clones share that work.
#[derive(Clone, Default)]
pub(crate) struct Compilation(Arc<OnceLock<Result<java::Compiled, PrepareError>>>);

impl Compilation {
    pub(crate) fn is_done(&self) -> bool {
        self.0.get().is_some()
    }
}

/// What one case of calls found.
pub(crate) struct Checked<'case> {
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
    /// Dialogues among the cases are passed over. The error is a call that does not parse, or that
    /// this machine lacks the language.
    pub(crate) fn read(cases: &[PageCase]) -> Result<Self, FormatError> {
        Ok(Calls {
            literals: Literals::read(cases)?,
            java: java::Compiler::prepare(cases)?,
            libraries: Vec::new(),
        })
    }

    /// Adds the `.jar` files that the cases supply, against which their calls are compiled.
    pub(super) fn with_libraries(self, libraries: Vec<SuppliedFile>) -> Self {
        Calls { libraries, ..self }
    }

    pub(crate) fn caller<'suite>(&'suite self, program: &'suite Program) -> Caller<'suite> {
        self.caller_reusing(program, &Compilation::default())
    }

    /// A compilation for an earlier version of the program serves while its declarations are the
    /// same, though it has the lines on which its methods then were.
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
    /// Runs one of the cases that were read. `launch` is as for a dialogue: see [`Launch::of`].
    pub(crate) fn check<'case>(
        &self,
        case: &'case Case,
        launch: &Launch,
        mode: MatchMode,
    ) -> Result<Checked<'case>, PrepareError> {
        let run = self.play(case, launch)?;
        let tolerance = case.settings.tolerance;
        let judge = self.judge(&run, &self.calls.literals, Leeway { mode, tolerance });
        let judged = |case: &Case| {
            let notes = (case.calls.as_ref()).map_or(Ok(Vec::new()), |block| judge.block(block))?;
            match Trial::new(case, &run.played, mode).wrong_file() {
                Some((verdict, why)) => Err(wrong_call::wrong(verdict, why)),
                None => Ok(notes),
            }
        };
        let (notes, wrong) = match judged(case) {
            Ok(notes) => (notes, None),
            Err(wrong) => (Vec::new(), Some(wrong)),
        };
        let mut mistakes = case.mistakes.iter().filter(|_| wrong.is_some());
        let mistake = mistakes.find(|mistake| judged(mistake).is_ok());
        Ok(Checked {
            mistake,
            wrong,
            notes,
            played: run.played,
        })
    }

    /// Runs some cases of one language in a single process, which is far quicker than one for each.
    /// Returns the index and the verdict of the first that fails there.
    ///
    /// An earlier case may have spoilt that one, so only [`Caller::check`] can say that it is wrong.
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
        let owners = cases.iter().enumerate();
        let owners = owners.flat_map(|owner| repeat_n(owner, owner.1.each_call().len()));
        Ok(owners.enumerate().find_map(|(call, (index, case))| {
            let leeway = Leeway {
                mode: case.settings.match_mode.unwrap_or_default(),
                tolerance: case.settings.tolerance,
            };
            let judge = self.judge(&run, &self.calls.literals, leeway);
            Some((index, judge.call(&all, call).err()?.verdict))
        }))
    }

    fn judge<'run>(
        &'run self,
        run: &'run CallsRun,
        literals: &'run Literals,
        leeway: Leeway,
    ) -> Judge<'run> {
        Judge {
            program: self.program,
            run,
            literals,
            leeway,
        }
    }

    pub(super) fn play(&self, case: &Case, launch: &Launch) -> Result<CallsRun, PrepareError> {
        self.play_together(&[case], launch)
    }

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
        let compiled = self
            .compilation
            .0
            .get_or_init(compile)
            .as_ref()
            .map_err(Clone::clone)?;
        let own = &compiled.joined(cases);
        let words = own.words();
        let mut run = start(Some(java::runner(&words)), &compiled.files(own))?;
        own.complete(&mut run.seen);
        Ok(run)
    }
}

fn calls_of(cases: &[&Case]) -> Vec<Call> {
    let calls = cases.iter().flat_map(|case| case.each_call());
    calls.cloned().collect()
}

/// Gives each call its own answers. One that asks for more finds that the input has ended.
fn converse(conversation: Conversation, calls: &[Call]) -> CallsRun {
    let prompts = calls.iter().flat_map(|call| {
        let turns = expected_turns(&call.dialogue).into_iter();
        let turns = turns.take(call.dialogue.inputs().count());
        turns.map(|turn| {
            turn.rsplit([ANY, ANY_LINES])
                .next()
                .unwrap_or_default()
                .to_owned()
        })
    });
    let prompts = Vec::from_iter(prompts);
    let played = play(conversation, prompts.first().map(String::as_str), |turns| {
        let seen = Observations::of(turns);
        let index = seen.calls.len() - 1;
        let call = calls.get(index).filter(|_| seen.is_loaded());
        let answered = seen.calls[index].turns.len() - 1;
        Some(
            match call.and_then(|call| call.dialogue.answers().nth(answered)) {
                Some(answer) => Input::Line(Answer {
                    text: answer.to_owned(),
                    then: prompts.get(turns.len()).cloned(),
                }),
                None => Input::End,
            },
        )
    });
    let seen = Observations::of(&played.turns);
    CallsRun { played, seen }
}

/// The stems of the files that some cases of calls may be about, likeliest first.
pub(super) fn files_named<'case>(cases: impl Iterator<Item = &'case Case>) -> Vec<String> {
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
