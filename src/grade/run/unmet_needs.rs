//! Telling from a program's error output that it failed for want of something which this machine
//! lacks, such as a module or a display. Such a program goes to review, and is not marked wrong.
//!
//! Where that cannot be told from a student's mistake, the machine gets the blame.

mod newer_python;

use std::path::Path;

use walkdir::WalkDir;

use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen;
use crate::grade::compare::spelling::is_one_slip;

const TRACEBACK: &str = "Traceback (most recent call last)";

/// What is missing, and the words with which an error shows it.
const SIGNS: &[(&str, &[&str])] = &[
    (
        "a display for its window",
        &[
            "no display name",
            "connect to display",
            "cannot open display",
            "KeyError: 'DISPLAY'",
            "DisplayConnectionError",
            "NoSuchDisplayException",
            "No available video device",
            "java.awt.HeadlessException",
            "connect to X11",
            "libawt_xawt",
        ],
    ),
    (
        "a sound device",
        &[
            "audio device",
            "pygame.error: ALSA",
            "LineUnavailableException",
            "No line matching interface",
            "MidiUnavailableException",
        ],
    ),
    ("JavaFX", &["JavaFX runtime components"]),
    ("a full-screen terminal for curses", &["_curses.error"]),
    (
        "Windows",
        &[
            "attribute 'startfile'",
            "attribute 'windll'",
            "attribute 'WinDLL'",
            "name 'windll' from",
            "attribute 'getwindowsversion'",
        ],
    ),
    (
        "a locale",
        &[
            "unsupported locale setting",
            "using the 'C' locale",
            "_S_create_c_locale",
        ],
    ),
    (
        "the network",
        &[
            "<urlopen error",
            "socket.gaierror",
            "requests.exceptions.ConnectionError",
            "java.net.UnknownHostException",
        ],
    ),
    ("a newer Java", &["UnsupportedClassVersionError"]),
];

/// What is missing, and the words that come just before its name.
const BEFORE_MISSING_NAME: [(&str, &str); 6] = [
    ("the Python module", "Error: No module named "),
    ("the Node package", "Error: Cannot find module "),
    ("the Node package", "Cannot find package "),
    ("the library", "error while loading shared libraries: "),
    ("the library", "ImportError: lib"),
    ("the command", "Cannot run program "),
];

/// The words before the name of a file that could not be opened.
const BEFORE_UNOPENED_FILE: [&str; 3] = [
    "No such file or directory: ",
    "no such file or directory, open ",
    "FileNotFoundException: ",
];

/// How each language reports a call that the system has refused. A program's own "Permission
/// denied", as in a login exercise, has none of these forms.
const DENIALS: [&str; 10] = [
    "[Errno 13]",
    "[Errno 1]",
    "(Permission denied)",
    "Exception: Permission denied",
    "Exception: Operation not permitted",
    "java.nio.file.AccessDeniedException",
    "EACCES",
    "EPERM",
    "kind: PermissionDenied",
    "(os error 13)",
];
const PERMISSION: &str = "a permission that confinement denies (see --no-confine)";

/// The modules that beginners misspell. With all of Python's modules here, a real package such as
/// `art` would pass for a misspelling of `ast`.
const EVERYDAY_MODULES: &str = "random math time sys os string datetime collections itertools \
    functools statistics decimal fractions csv json copy typing pathlib dataclasses turtle readline";

/// Whether `name` could be a mistyped `meant`: the same but for case, or one
/// [typing error](is_one_slip) away. Names of one or two letters must match, since so many of those
/// are that close.
pub(crate) fn could_be_typo_of(name: &str, meant: &str) -> bool {
    let [name, meant] = [name, meant].map(str::to_lowercase);
    name == meant || (name.len().min(meant.len()) > 2 && is_one_slip(&name, &meant))
}

/// Whether this output shows that the system refused the program something.
pub(crate) fn is_denial(output: &str) -> bool {
    DENIALS.iter().any(|sign| output.contains(sign))
}

/// What a program that has ended needed and did not find, going by the output of its last turn. It
/// completes "It needs ...", as "the Python module numpy" does.
///
/// `copy` is the folder that holds the submission.
pub(crate) fn need(output: &str, has_failed: bool, copy: Option<&Path>) -> Option<String> {
    // One thread can die while the program ends well.
    if !has_failed && !output.contains("Exception in thread ") {
        return None;
    }
    let output = screen::without_codes(output);
    // Only the last of a chain of exceptions went unhandled.
    let error = &output[output.rfind(TRACEBACK).unwrap_or(0)..];
    let own = copy.map(paths_in).unwrap_or_default();
    // Indented lines quote the source.
    let mut lines = error.lines().filter(|line| !line.starts_with([' ', '\t']));
    lines.find_map(|line| {
        let shows = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
        let plain = SIGNS.iter().find(|(_, signs)| shows(signs));
        (plain.map(|(need, _)| (*need).to_owned()))
            .or_else(|| missing_dependency(line, error, &own))
            .or_else(|| machine_cause_of_file_error(line, error, &own))
            .or_else(|| newer_python::need(line, error))
            .or_else(|| is_denial(line).then(|| PERMISSION.to_owned()))
    })
}

/// The relative paths of the first 5,000 things in a folder, at any depth.
fn paths_in(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    let name = |path: &Path| Some(path.strip_prefix(folder).ok()?.to_str()?.to_owned());
    (entries.take(5000))
        .filter_map(|entry| name(entry.path()))
        .collect()
}

/// The module, library or command that `line` of `error` says is missing. `None` if the name is a
/// likely misspelling of one of the submission's own files or of an everyday module.
fn missing_dependency(line: &str, error: &str, own: &[String]) -> Option<String> {
    let (kind, name) = BEFORE_MISSING_NAME.iter().find_map(|(kind, before)| {
        // In `ImportError: libGL.so`, the `lib` is also the start of the name.
        let start = line.find(before)? + before.trim_end_matches("lib").len();
        let mut words = line[start..].split(['\'', '"', ' ', ':', ',', ';']);
        Some((kind, words.find(|word| !word.is_empty())?))
    })?;
    // A file that appears in the traceback is the importer, and not what was meant. When
    // `pygame1.py` imports `pygame`, that is no misspelling of its own name.
    let others = (own.iter()).filter(|file| {
        !error.contains(file.rsplit('/').next().unwrap_or(file)) || !file.contains('.')
    });
    let stems = others.filter_map(|file| {
        let is_code = [".py", ".js"].iter().any(|end| file.ends_with(end)) || !file.contains('.');
        Path::new(file).file_stem().filter(|_| is_code)?.to_str()
    });
    let package = name.split('.').next()?;
    let is_own = name.starts_with(['.', '/'])
        || (stems.chain(EVERYDAY_MODULES.split(' '))).any(|meant| could_be_typo_of(package, meant));
    (!is_own).then(|| format!("{kind} {}", quote(name)))
}

/// Explains a "no such file" error that this machine caused, and not the student. Either a command is
/// not installed, or Windows would have found a submitted file, since it ignores case and accepts
/// `\`.
fn machine_cause_of_file_error(line: &str, error: &str, own: &[String]) -> Option<String> {
    let (_, rest) = BEFORE_UNOPENED_FILE
        .iter()
        .find_map(|before| line.split_once(before))?;
    let name = rest.split(" (No such").next()?.trim_matches(['\'', '"']);
    // This function is where Python's `subprocess` starts a command.
    if error.contains("in _execute_child") && !name.contains('/') {
        return Some(format!("the command {}", quote(name)));
    }
    let wanted = name.replace("\\\\", "/").replace('\\', "/");
    let wanted = wanted.trim_start_matches("./");
    let ends_with = |file: &str, end: &str| Path::new(file).ends_with(end);
    let is_meant = |file: &&String| {
        ends_with(&file.to_lowercase(), &wanted.to_lowercase())
            && (name.contains('\\') || !ends_with(file, wanted))
    };
    let meant = own.iter().find(is_meant).filter(|_| !wanted.is_empty())?;
    Some(format!(
        "Windows' way with file names, where {} is {}",
        quote(name),
        quote(meant)
    ))
}
