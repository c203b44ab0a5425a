//! Java's side of calls: having the JDK parse them, compile them against a program, and run them.
//!
//! Starting jshell for each case would take a second or more. Here one process compiles the calls
//! of every case, and each case is then a plain run of its own classes.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::events::{ObservedRun, ReportedPlace, RunnerEvent};
use super::tool::{self, PageCase, supplied_file};
use crate::grade::compare::quoting::tail;
use crate::grade::run::scratch::Scratch;
use crate::grade::run::{Input, play};
use crate::grade::submission::{Launch, PrepareError, Program, Runner, SuppliedFile};
use crate::transcript::{Call, Case, FormatError, Outcome, Repl};

/// `java` runs only one file of source, so ours are joined. Only the first has imports.
const SOURCE: &str = concat!(
    include_str!("ParlourCompiler.java"),
    include_str!("ParlourSnippet.java"),
    include_str!("ParlourSources.java"),
    include_str!("ParlourCase.java"),
    include_str!("ParlourRunner.java"),
);

/// Where our classes go, in a run's working folder.
const FOLDER: &str = ".parlour-classes";
/// The files through which the compiler is given the cases, and hands back their classes.
const REQUEST: &str = "parlour-calls.txt";
const REPLY: &str = "parlour-classes.json";

/// Class files by their paths. JSON has no bytes, so each byte is sent as the character with its
/// number.
type Classes = BTreeMap<String, String>;

/// The classes as files for a run's working folder.
fn class_files(classes: &Classes) -> Vec<SuppliedFile> {
    let file = |(name, bytes): (&String, &String)| {
        let bytes = bytes.chars().map(|byte| byte as u8);
        supplied_file(&format!("{FOLDER}/{name}"), bytes.collect())
    };
    classes.iter().map(file).collect()
}

/// The control characters that go between calls and between cases, since no source code has them.
const CALL_SEPARATOR: &str = "\u{1F}";
const CASE_SEPARATOR: &str = "\u{1E}";

/// A case as `ParlourCompiler` reads it. Each call's source comes after `+` if the page shows a
/// value for it, and after `-` if not.
fn encoded<'call>(calls: impl IntoIterator<Item = &'call Call>) -> String {
    let encoded = |call: &Call| match call.outcome {
        Outcome::Value(_) => format!("+{}", call.source),
        _ => format!("-{}", call.source),
    };
    Vec::from_iter(calls.into_iter().map(encoded)).join(CALL_SEPARATOR)
}

/// Compiles the `jshell` cases of a suite against any program.
#[derive(Default)]
pub(super) struct CallCompiler {
    /// The compiled `Parlour*.java` files.
    classes: Vec<SuppliedFile>,
    /// Each case, [`encoded`].
    cases: Vec<String>,
}

/// What `ParlourCompiler` prints when it is asked only to parse the calls.
#[derive(Deserialize)]
struct ParsingReply {
    /// Its own class files, so that it need not be compiled again for each student.
    classes: Classes,
    /// For each call that does not parse: a line of it, counted from 1, and what is wrong there.
    errors: Vec<Option<(usize, String)>>,
}

/// The cases of a suite, compiled against one program.
pub(super) struct CompiledSuite {
    runner: Vec<SuppliedFile>,
    /// The key is the case, [`encoded`].
    cases: HashMap<String, CompiledCase>,
}

/// The classes that make one case's calls, and what the compiler learnt about those calls.
#[derive(Default, Deserialize)]
pub(super) struct CompiledCase {
    classes: Classes,
    /// The class of each call, up to the first that does not compile.
    names: Vec<String>,
    /// Where the method that each call uses is defined.
    places: Vec<Option<ReportedPlace>>,
    /// Whether each call is a declaration or an assignment.
    assigns: Vec<bool>,
    /// Why the call after the last of `names` does not compile, if there is such a call.
    refusal: Option<RunnerEvent>,
}

impl CallCompiler {
    /// Compiles our own classes, and has them parse every `jshell` call.
    pub(super) fn prepare(cases: &[PageCase]) -> Result<Self, FormatError> {
        let calls = tool::calls_in(cases, Repl::Java);
        let Some(&(first_page, first)) = calls.first() else {
            return Ok(CallCompiler::default());
        };
        let ask = || -> Result<ParsingReply, String> {
            let folder = Scratch::new().map_err(|why| why.to_string())?;
            let source = folder.path().join("ParlourCompiler.java");
            fs::write(&source, SOURCE).map_err(|why| why.to_string())?;
            let quick_start = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx256m"];
            let source = source.to_string_lossy();
            // Java prints its own warnings to standard output, where they would spoil the reply.
            let command = [
                &["java", "-XX:-PrintWarnings"][..],
                &quick_start,
                &[&source],
            ]
            .concat();
            tool::run_for_json(&command, &encoded(calls.iter().map(|(_, call)| *call)))
        };
        let needs = |why| format!("they need a JDK, of version 11 or later ({why})");
        let prepared = ask().map_err(|why| tool::language_error(first_page, first, &needs(why)))?;
        for ((page, call), error) in calls.iter().zip(prepared.errors) {
            if let Some((line, why)) = error {
                return Err(tool::syntax_error(page, call, line, &why));
            }
        }
        let blocks = cases.iter().flat_map(|(_, case)| &case.calls);
        let blocks = blocks.filter(|block| block.repl == Repl::Java);
        Ok(CallCompiler {
            classes: class_files(&prepared.classes),
            cases: blocks.map(|block| encoded(&block.calls)).collect(),
        })
    }

    /// Compiles every case against a program, in one process. `libraries` are the `.jar` files that
    /// the cases supply. A call that does not compile is no error here: it fails its own case
    /// later.
    pub(super) fn compile(
        &self,
        program: &Program,
        libraries: &[SuppliedFile],
    ) -> Result<CompiledSuite, PrepareError> {
        let request = supplied_file(REQUEST, self.cases.join(CASE_SEPARATOR).into_bytes());
        let sources = program.source_folder().unwrap_or_default();
        let entry = program
            .entry_file()
            .and_then(Path::file_name)
            .unwrap_or_default();
        let (sources, entry) = (sources.to_string_lossy(), entry.to_string_lossy());
        let words = ["ParlourCompiler", &sources, &entry, REQUEST, REPLY];
        let running = program.start(&Launch {
            runner: Some(Runner::Java(FOLDER, &words)),
            is_build: true,
            files: &[libraries, &self.classes, &[request]].concat(),
            writes: &[REPLY.into()],
            ..Launch::default()
        })?;
        let played = play(running, None, |_| Some(Input::End));
        let reply = played.written.first().and_then(Option::as_deref);
        let cases: Vec<CompiledCase> =
            serde_json::from_str(reply.unwrap_or_default()).map_err(|_| {
                let said: String = played.turns.iter().map(|turn| &*turn.output).collect();
                PrepareError::Machine(format!(
                    "the calls could not be compiled here: java {}\n{}",
                    played.ending().describe(),
                    tail(&said, 6)
                ))
            })?;
        let is_runner = |file: &&SuppliedFile| file.name.ends_with("ParlourRunner.class");
        Ok(CompiledSuite {
            runner: self.classes.iter().filter(is_runner).cloned().collect(),
            cases: self.cases.iter().cloned().zip(cases).collect(),
        })
    }
}

impl CompiledSuite {
    /// Some of the cases that the compiler was prepared with, as one. It ends at the first call
    /// that does not compile.
    pub(super) fn joined(&self, cases: &[&Case]) -> CompiledCase {
        let mut joined = CompiledCase::default();
        for case in cases {
            let own = &self.cases[&encoded(case.each_call())];
            joined.classes.extend(own.classes.clone());
            joined.names.extend_from_slice(&own.names);
            joined.places.extend_from_slice(&own.places);
            joined.assigns.extend_from_slice(&own.assigns);
            joined.refusal.clone_from(&own.refusal);
            if joined.refusal.is_some() {
                break;
            }
        }
        joined
    }

    /// What a run needs in its folder. It is given no other case's calls.
    pub(super) fn files(&self, case: &CompiledCase) -> Vec<SuppliedFile> {
        [self.runner.clone(), class_files(&case.classes)].concat()
    }
}

impl CompiledCase {
    /// Fills in what the runner cannot report: where each method is defined, which calls are
    /// assignments, and why the calls stop early.
    pub(super) fn add_what_the_compiler_knows(&self, seen: &mut ObservedRun) {
        let has_started = seen.is_loaded();
        for (index, observed) in seen.calls.iter_mut().enumerate() {
            let known = self.places.get(index).cloned().flatten();
            match &mut observed.end {
                Some(RunnerEvent::Returned { place, assigns, .. }) => {
                    (*place, *assigns) = (known, self.assigns.get(index) == Some(&true));
                }
                Some(RunnerEvent::Raised { place, .. }) => *place = known,
                end if has_started && index == self.names.len() => end.clone_from(&self.refusal),
                _ => {}
            }
        }
    }

    /// What follows `java` to run this case: the runner's class, and then the class of each call.
    pub(super) fn runner_arguments(&self) -> Vec<&str> {
        let names = self.names.iter().map(String::as_str);
        ["ParlourRunner"].into_iter().chain(names).collect()
    }
}

/// Starts Java with these arguments, and with our classes on its class path.
pub(super) fn runner<'run>(words: &'run [&'run str]) -> Runner<'run> {
    Runner::Java(FOLDER, words)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A stray print in an assignment is forgiven only if the call is known to be one.
    #[test]
    fn joining_cases_keeps_which_calls_are_assignments() {
        let case = Case::default();
        let own = CompiledCase {
            assigns: vec![true, false],
            ..CompiledCase::default()
        };
        let compiled = CompiledSuite {
            runner: Vec::new(),
            cases: HashMap::from([(encoded(case.each_call()), own)]),
        };
        let joined = compiled.joined(&[&case, &case]);
        assert_eq!(joined.assigns, [true, false, true, false]);
    }
}
