//! Telling from a compiler's errors that a program needs something which this machine lacks.

use std::path::Path;

use super::source;
use crate::grade::compare::quoting::quote;
use crate::grade::compare::screen;
use crate::grade::run::could_be_typo_of;

/// The headers that beginners misspell.
const EVERYDAY_HEADERS: &str = "stdio.h stdlib.h string.h math.h time.h ctype.h stdbool.h \
    limits.h unistd.h assert.h iostream iomanip fstream sstream string vector algorithm cmath \
    cstdlib cstdio cstring ctime";

/// Headers that come with another system or with a library. Any other header that is included in
/// quotes is taken to be the student's own.
const FOREIGN_HEADERS: &str = "conio.h windows.h dos.h graphics.h process.h io.h direct.h tchar.h \
    stdafx.h pch.h cs50.h curses.h ncurses.h raylib.h";

/// Functions that the C libraries of Windows or macOS declare in the standard headers.
const FOREIGN_FUNCTIONS: &str = "scanf_s printf_s sscanf_s sprintf_s fscanf_s fprintf_s gets_s \
    fopen_s strcpy_s strncpy_s strcat_s strtok_s localtime_s ctime_s getch getche kbhit clrscr \
    itoa ltoa strrev strupr strlwr stricmp strcmpi strnicmp flushall fpurge strlcpy strlcat";

const NEWER_JAVA: [&str; 2] = ["preview feature", "class file has wrong version"];

/// What a failed build needed and did not find, going by its `errors`. It completes "It needs ...",
/// as "the header conio.h" does. `root` is the folder that holds the submission.
pub(super) fn need(errors: &str, root: &Path) -> Option<String> {
    let errors = screen::without_codes(errors);
    let lines: Vec<&str> = errors.lines().chain([""]).collect();
    // A compiler quotes the source on the line after its complaint.
    lines.windows(2).find_map(|pair| {
        let (complaint, source) = (pair[0], pair[1]);
        let is_newer = NEWER_JAVA.iter().any(|words| complaint.contains(words));
        (is_newer.then(|| "a newer Java".to_owned()))
            .or_else(|| missing_header(complaint, source, root))
            .or_else(|| missing_function(complaint))
            .or_else(|| missing_tool_or_library(complaint))
            .or_else(|| missing_package(complaint, source, root))
    })
}

fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

/// The header that `complaint` says is missing, unless the student misspelt it or left it out.
/// `source` is the line of code that the compiler quoted.
fn missing_header(complaint: &str, source: &str, root: &Path) -> Option<String> {
    let (_, rest) = complaint.split_once("fatal error: ")?;
    let name = (rest.strip_suffix(": No such file or directory"))
        .or_else(|| rest.strip_suffix("' file not found")?.strip_prefix('\''))?;
    let is_misspelt = name == "studio.h"
        || (EVERYDAY_HEADERS.split(' '))
            .any(|meant| could_be_typo_of(name, meant) || meant.strip_suffix(".h") == Some(name));
    let spelt_otherwise = |file: &Path| {
        let lower = file.to_string_lossy().to_lowercase();
        Path::new(&lower).ends_with(name.to_lowercase().replace('\\', "/")) && !file.ends_with(name)
    };
    let mut files = walkdir::WalkDir::new(root)
        .follow_root_links(false)
        .into_iter()
        .flatten();
    // Windows and macOS ignore the case of a file's name.
    if files.any(|file| spelt_otherwise(file.path()))
        || (is_among(&name.to_lowercase(), EVERYDAY_HEADERS))
    {
        return Some(format!(
            "Windows' way with file names to find {}",
            quote(name)
        ));
    }
    let is_foreign = is_among(&name.to_lowercase(), FOREIGN_HEADERS)
        || (source.contains(&format!("<{name}>")) && !is_misspelt);
    is_foreign.then(|| format!("the header {}", quote(name)))
}

/// The function that `complaint` says is unknown, if another system's C library has it.
fn missing_function(complaint: &str) -> Option<String> {
    let signs = [
        "undefined reference to",
        "was not declared",
        "undeclared",
        "implicit declaration",
    ];
    signs.iter().find(|sign| complaint.contains(*sign))?;
    let name = complaint.split(['`', '\'', '‘', '’']).nth(1)?;
    is_among(name.trim_start_matches('_'), FOREIGN_FUNCTIONS)
        .then(|| format!("the function {name} from another system's C library"))
}

/// The library or command that a Makefile calls on, if `complaint` says that it is missing. A
/// command with a path is the submission's own, and does not count.
fn missing_tool_or_library(complaint: &str) -> Option<String> {
    if let Some((_, rest)) = complaint.split_once("cannot find -l") {
        return Some(format!("the library {}", quote(rest.split(':').next()?)));
    }
    let [shell, .., name, why] = Vec::from_iter(complaint.split(": "))[..] else {
        return None;
    };
    let is_missing = (shell.starts_with("make") || shell == "/bin/sh")
        && (why.ends_with("not found") || why == "No such file or directory");
    (is_missing && !name.contains('/')).then(|| format!("the command {}", quote(name)))
}

/// The Java package that `complaint` says does not exist, unless it is the student's own or a
/// misspelling of a standard one. `source` is the line of code that the compiler quoted.
fn missing_package(complaint: &str, source: &str, root: &Path) -> Option<String> {
    let (_, rest) = complaint.split_once("error: package ")?;
    let name = rest.strip_suffix(" does not exist")?;
    // `system.out.println` gets the same complaint.
    source.trim_start().strip_prefix("import ")?;
    let parts: Vec<&str> = name.split('.').collect();
    // Libraries are named after a domain, and a student's packages after each other.
    let is_own = |source: &source::SourceFile| match source.tokens()[..] {
        ["package", top, ";", ..] => parts.len() == 1 || top == parts[0],
        ["package", top, ".", next, ..] => parts.starts_with(&[top, next]),
        _ => false,
    };
    let is_standard = (could_be_typo_of(parts[0], "java") && parts[0] != "javax")
        || parts
            .get(1)
            .is_some_and(|next| could_be_typo_of(next, "swing"));
    let is_students = is_standard || source::read_all(root).ok()?.iter().any(is_own);
    (!is_students).then(|| format!("the Java package {}", quote(name)))
}
