//! Running one step of a build, and explaining its failure.

use std::ffi::OsString;
use std::path::Path;

use super::sandbox::Sandbox;
use super::{PrepareError, missing};
use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen;
use crate::grade::run::{Conversation, State, room};

const FIRST_LINES: usize = 20;

/// How the message starts when a compiler refuses a program, as against meeting a limit.
pub(super) const FAILED: &str = "The build failed.";

/// Runs a command in a folder of the submission, limited and confined.
pub(super) fn step(
    sandbox: &Sandbox,
    folder: &Path,
    command: Vec<OsString>,
    environment: &[(&str, OsString)],
) -> Result<(), PrepareError> {
    let home = sandbox.home();
    let mut invocation = sandbox.invocation(command, sandbox.options.build_limits());
    let folder = sandbox.source().join(folder).components().collect();
    sandbox.enclose(&mut invocation, home.path(), folder);
    let extra = environment
        .iter()
        .map(|(name, value)| (name.into(), value.clone()));
    invocation.environment.extend(extra);
    let heard = Conversation::start(&invocation, home)?.run_to_end();
    let errors = first_errors(&heard.output);
    match heard.state {
        State::Exited(0) => Ok(()),
        _ if room::is_complaint(&heard.output) => Err(PrepareError::no_room()),
        State::Exited(_) if needs_download(&heard.output) => Err(PrepareError::Machine(format!(
            "the program needs a crate that this machine has not downloaded; \
             run `cargo fetch` in its folder{errors}"
        ))),
        State::Exited(_) => Err(match missing::need(&heard.output, &sandbox.source()) {
            Some(need) => PrepareError::Machine(format!(
                "the program needs {need}, which this machine does not have{errors}"
            )),
            None => PrepareError::BuildFailed(format!("{FAILED}{errors}")),
        }),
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

/// Each line starts with a newline.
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

/// A linker names the compiler's temporary files, such as `ccA1b2C3.o`, which differ every time.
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

/// A file's name in a form that no tool mistakes for an option.
pub(super) fn argument(path: &Path) -> OsString {
    match path.to_string_lossy().starts_with(['-', '@']) {
        true => Path::new(".").join(path).into(),
        false => path.into(),
    }
}
