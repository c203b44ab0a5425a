//! Whenever a test checks or grades Python, a cold start must report the same as a warm one.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pretty_assertions::assert_eq;

use super::{PARLOUR, Run, run_once};

/// Runs a command, after trying it with `--cold` if that could make a difference.
#[track_caller]
pub(super) fn run_both_ways(command: &mut Command, input: &[u8]) -> Run {
    let here = command
        .get_current_dir()
        .unwrap_or(Path::new(""))
        .to_owned();
    let mut words = Vec::from_iter(command.get_args().map(OsString::from));
    if command.get_program() != PARLOUR || !starts_warm(&words, &here) {
        return run_once(command, input);
    }
    // The cold run writes to a copy of the reports so far.
    let copy = tempfile::tempdir().unwrap();
    let cold_out = copy.path().join("out");
    let at = words.iter().position(|word| word == "--out");
    let typed_out = at.map(|at| PathBuf::from(&words[at + 1]));
    let out = at.map(|at| here.join(std::mem::replace(&mut words[at + 1], (&cold_out).into())));
    if let Some(out) = out.as_ref().filter(|out| out.exists()) {
        run_once(Command::new("cp").arg("-a").args([out, &cold_out]), b"");
    }

    let again =
        |command: &Command, flags: &[&str]| run_once(like(command).args(&words).args(flags), input);
    let cold = again(command, &["--cold"]);
    let warm = run_once(command, input);
    match out.zip(typed_out) {
        Some((out, typed)) if warm.code == Some(0) => {
            assert_eq!(reports(&out, &typed), reports(&cold_out, &cold_out));
        }
        Some(_) => {}
        // The flag takes room, so a report of steps that is fitted to the screen may differ.
        None if said(&warm) != said(&cold) && cold.stdout.contains(" done\n") => {
            let in_full = |flags: &[&str]| said(&again(command, flags));
            assert_eq!(in_full(&["--verbose"]), in_full(&["--verbose", "--cold"]));
        }
        None => assert_eq!(said(&warm), said(&cold)),
    }
    warm
}

fn said(run: &Run) -> (Option<i32>, String) {
    (run.code, comparable(&run.stdout))
}

fn starts_warm(words: &[OsString], here: &Path) -> bool {
    let marks = words
        .first()
        .is_some_and(|word| word == "check" || word == "grade");
    let is_cold = words.iter().any(|word| word == "--cold" || word == "--");
    marks
        && !is_cold
        && words
            .iter()
            .flat_map(|word| within(&here.join(word)))
            .any(is_python)
}

/// An archive is taken at its list of names.
fn is_python(file: PathBuf) -> bool {
    match file.extension().and_then(|ending| ending.to_str()) {
        Some("zip" | "tar") => {
            fs::read(file).is_ok_and(|bytes| bytes.windows(3).any(|at| at == b".py"))
        }
        ending => ending == Some("py"),
    }
}

/// The same program, in the same folder and environment, with no arguments.
fn like(command: &Command) -> Command {
    let mut like = Command::new(command.get_program());
    like.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => like.env(name, value),
            None => like.env_remove(name),
        };
    }
    like
}

/// The gradebook and every page, by name. Their commands name the folder as it was `typed`.
fn reports(out: &Path, typed: &Path) -> BTreeMap<OsString, String> {
    let pages = within(&out.join("feedback")).into_iter();
    let files = pages.chain(["grades.csv", "index.html"].map(|name| out.join(name)));
    let copies = typed.join("submissions").display().to_string();
    let text = |file: &Path| {
        let text = fs::read_to_string(file).unwrap().replace("&#x2f;", "/");
        comparable(&text).replace(&copies, "submissions")
    };
    files
        .map(|file| (file.file_name().unwrap().into(), text(&file)))
        .collect()
}

/// A report without what may rightly differ: the flag, in the commands that repeat a failure, and
/// where a program was when it ran out of memory, which can happen before it has been sampled.
fn comparable(text: &str) -> String {
    const LIMIT: &str = " of memory.";
    let text = text.replace(" --cold", "");
    Vec::from_iter(text.split(LIMIT).map(without_leading_place)).join(LIMIT)
}

/// The text after a first sentence such as " It was at game.py:12.", if it starts with one.
fn without_leading_place(text: &str) -> &str {
    if !text.starts_with(" It was ") && !text.starts_with(" One such run was ") {
        return text;
    }
    let mut after_dots = text.match_indices('.').map(|(at, _)| &text[at + 1..]);
    after_dots
        .find(|rest| !rest.starts_with(char::is_alphanumeric))
        .unwrap_or(text)
}

/// A file, or all the files in a folder. Links within it are not followed.
fn within(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return Vec::from_iter(path.is_file().then(|| path.to_owned()));
    };
    let entries = entries.flatten().filter(|entry| !entry.path().is_symlink());
    entries.flat_map(|entry| within(&entry.path())).collect()
}
