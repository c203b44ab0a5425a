//! The variables that make a program behave on Windows as it does elsewhere.

use std::env;
use std::ffi::OsString;

use crate::grade::run::invocation::Invocation;

/// Python would otherwise hold back output that goes to a pipe, and use the local code page both
/// there and in files.
const PYTHON: [(&str, &str); 3] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    ("PYTHONUTF8", "1"),
];

/// Interpreters and compilers need these to find the system, and their own installed packages.
const INHERITED: [&str; 11] = [
    "APPDATA",
    "ComSpec",
    "LOCALAPPDATA",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "SystemDrive",
    "SystemRoot",
    "windir",
];

/// Windows' own name for a variable, and the name under which an invocation has its value.
const RENAMED: [(&str, &str); 3] = [
    ("TEMP", "TMPDIR"),
    ("TMP", "TMPDIR"),
    ("USERPROFILE", "HOME"),
];

/// What to set besides the invocation's own environment.
pub(super) fn additions(invocation: &Invocation) -> Vec<(&'static str, OsString)> {
    let mut added = Vec::from(PYTHON.map(|(name, value)| (name, value.into())));
    if invocation.folder.is_some() {
        let inherited = |name| Some((name, env::var_os(name)?));
        added.extend(INHERITED.into_iter().filter_map(inherited));
        let renamed = |(name, given)| Some((name, invocation.variable(given)?));
        added.extend(RENAMED.into_iter().filter_map(renamed));
        // Libraries are found on the `PATH` too, wherever their tool happened to install them.
        let paths = [invocation.variable("PATH"), env::var_os("PATH")];
        let paths = paths.map(Option::unwrap_or_default);
        added.push(("PATH", paths.join(";".as_ref())));
    }
    added
}
