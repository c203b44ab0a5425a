//! Running one step of a build, and explaining its failure.

use std::ffi::OsString;
use std::path::Path;

use super::sandbox::Sandbox;
use super::{PrepareError, unmet_needs};
use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen;
use crate::grade::run::{Conversation, State, full_disk};

/// How many lines of a compiler's errors a message shows.
const FIRST_LINES: usize = 20;

/// How the message starts when a compiler refuses a program. It starts otherwise if the build met a
/// limit.
pub(super) const FAILED: &str = "The build failed.";

/// Runs one build command in a folder of the submission, limited and confined. If it fails, the
/// error says whether the student or this machine is at fault.
pub(super) fn step(
    sandbox: &Sandbox,
    folder: &Path,
    command: Vec<OsString>,
    environment: &[(&str, OsString)],
) -> Result<(), PrepareError> {
    let home = sandbox.home();
    let mut invocation = sandbox.invocation(command, sandbox.options.build_limits());
    let folder = sandbox.source_folder().join(folder).components().collect();
    sandbox.isolate(&mut invocation, home.path(), folder);
    let extra = environment
        .iter()
        .map(|(name, value)| (name.into(), value.clone()));
    invocation.environment.extend(extra);
    let turn = Conversation::start(&invocation, home)?.run_to_end();
    let errors = first_errors(&turn.output);
    match turn.state {
        State::Exited(0) => Ok(()),
        _ if full_disk::is_reported_in(&turn.output) => Err(PrepareError::full_disk()),
        State::Exited(_) if needs_download(&turn.output) => Err(PrepareError::Machine(format!(
            "the program needs a crate that this machine has not downloaded; \
             run `cargo fetch` in its folder{errors}"
        ))),
        State::Exited(_) => Err(
            match unmet_needs::need(&turn.output, &sandbox.source_folder()) {
                Some(need) => PrepareError::Machine(format!(
                    "the program needs {need}, which this machine does not have{errors}"
                )),
                None => PrepareError::BuildFailed(format!("{FAILED}{errors}")),
            },
        ),
        state => Err(PrepareError::BuildFailed(format!(
            "The build {}.",
            state.describe()
        ))),
    }
}

/// Whether Cargo gave up, before it compiled anything, because it was offline.
fn needs_download(output: &str) -> bool {
    let compiled = ["could not compile", "failed to run custom build command"];
    output.starts_with("error")
        && (output.contains("--offline") || output.contains("offline mode"))
        && !compiled.iter().any(|words| output.contains(words))
}

/// The start of a compiler's output, indented. Each line starts with a newline, so that it can
/// follow a sentence.
fn first_errors(output: &str) -> String {
    let output = screen::without_codes(output);
    let mut lines = output.lines().filter(|line| !line.trim().is_empty());
    let shown = |line| format!("\n    {}", quote(&without_temporary_names(line)));
    let mut errors: String = lines.by_ref().take(FIRST_LINES).map(shown).collect();
    if lines.next().is_some() {
        errors += "\n    ...";
    }
    errors
}

/// Replaces the names of the compiler's temporary files, such as `ccA1b2C3.o`, in a linker's error.
/// They would make the report differ on every run.
fn without_temporary_names(line: &str) -> String {
    let is_temporary = |word: &str| word.starts_with("cc") && word.get(8..11) == Some(".o:");
    let words = line.split(' ').map(|word| {
        if is_temporary(word) {
            "program.o:"
        } else {
            word
        }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A file's name in a form that no tool mistakes for an option: `-x.c` becomes `./-x.c`.
pub(super) fn file_argument(path: &Path) -> OsString {
    match path.to_string_lossy().starts_with(['-', '@']) {
        true => Path::new(".").join(path).into(),
        false => path.into(),
    }
}
