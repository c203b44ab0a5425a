//! Java's stack traces, which give the error first and then the innermost call.

use super::trace::{Crash, MOST_FRAMES, Place};

const HEADING: &str = "Exception in thread \"";
const CAUSE: &str = "Caused by: ";
const FRAME: &str = "\tat ";
/// The packages of Java's own library.
const LIBRARY: [&str; 5] = ["java.", "javax.", "jdk.", "sun.", "com.sun."];

/// The last stack trace in `output`. `is_own` says whether a file is the student's.
pub(super) fn read(output: &str, is_own: &dyn Fn(&str) -> bool) -> Option<Crash> {
    let start = output.rfind(HEADING)?;
    let lines = Vec::from_iter(output[start..].lines());
    let errors = Vec::from_iter(lines.chunk_by(|_, next| !next.starts_with(CAUSE)));
    let students_location = |line: &str| parse_frame(line).filter(|place| is_own(&place.file));

    // Errors can be chained by "Caused by". The first is what ended the program and the last is
    // what went wrong, so only those two are shown.
    let (first, last) = (errors[0], errors[errors.len() - 1]);
    let mut trace = Vec::new();
    for error in [first, last].into_iter().take(errors.len()) {
        let mut own = error
            .iter()
            .filter(|line| students_location(line).is_some());
        trace.push(error[0]);
        trace.extend(own.by_ref().take(MOST_FRAMES));
        trace.extend(own.next().map(|_| "\t..."));
    }
    let error = (last[0].strip_prefix(CAUSE)).or_else(|| Some(last[0].split_once("\" ")?.1))?;
    Some(Crash {
        error: error.to_owned(),
        place: (errors.iter().rev().copied().flatten()).find_map(|line| students_location(line)),
        before: output[..start].to_owned(),
        trace: trace.into_iter().map(str::to_owned).collect(),
    })
}

/// Reads a line such as `at Main.ask(Main.java:3)`. `None` if the call is in Java's library.
fn parse_frame(line: &str) -> Option<Place> {
    let (name, source) = line
        .strip_prefix(FRAME)?
        .trim_end()
        .strip_suffix(')')?
        .split_once('(')?;
    let (file, number) = source.rsplit_once(':')?;
    let (class, method) = name.rsplit_once('.')?;
    let function = match method {
        "<init>" => class.rsplit(['.', '$']).next()?,
        _ => method,
    };
    let is_library = LIBRARY.iter().any(|package| class.starts_with(package));
    (!is_library).then_some(Place::new(file, number.parse().ok()?, function))
}
