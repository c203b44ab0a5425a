//! Python's tracebacks, which give the outermost call first and the error last.

use super::trace::{Crash, MOST_FRAMES, Place};

const HEADING: &str = "Traceback (most recent call last):";
const FRAME: &str = "  File \"";

/// How many lines of one call are shown. A call usually has three: its file and line number, its
/// source, and a row of carets. Only a long statement has more.
const FRAME_LINES: usize = 4;
const ERROR_LINES: usize = 4;

/// The last traceback in `output`. `is_own` says whether a file is the student's.
pub(super) fn read(output: &str, is_own: &dyn Fn(&str) -> bool) -> Option<Crash> {
    // A syntax error in the first file has no heading.
    let start = output.rfind(HEADING).or_else(|| output.rfind(FRAME))?;
    let lines = Vec::from_iter(
        output[start..]
            .lines()
            .filter(|line| !line.trim().is_empty()),
    );
    let (heading, rest) = lines.split_at(usize::from(lines[0] == HEADING));
    let (calls, error) = rest.split_at(rest.iter().position(|line| !line.starts_with(' '))?);

    let frames = Vec::from_iter(calls.chunk_by(|_, next| !next.starts_with(FRAME)));
    let students_location =
        |frame: &[&str]| parse_frame(frame[0]).filter(|place| is_own(&place.file));
    let own = Vec::from_iter(
        frames
            .iter()
            .filter(|frame| students_location(frame).is_some()),
    );
    let shown = &own[own.len().saturating_sub(MOST_FRAMES)..];

    let mut trace = heading.to_vec();
    if shown.len() < own.len() {
        trace.push("  ...");
    }
    for frame in shown {
        trace.extend(frame.iter().take(FRAME_LINES));
    }
    if frames.last() != own.last().copied() {
        trace.push("  ... (in a library)");
    }
    trace.extend(error.iter().take(ERROR_LINES));
    Some(Crash {
        error: error[0].to_owned(),
        place: own.last().and_then(|frame| students_location(frame)),
        before: output[..start].to_owned(),
        trace: trace.into_iter().map(str::to_owned).collect(),
    })
}

/// Reads `  File "a.py", line 3, in f`, unless that is in Python's library or a package.
fn parse_frame(line: &str) -> Option<Place> {
    let (path, rest) = line.strip_prefix(FRAME)?.rsplit_once("\", line ")?;
    let (number, function) = rest.split_once(", in ").unwrap_or((rest, ""));
    // The student's paths have already been made relative, so a folder of theirs called `lib` is
    // not mistaken for Python's.
    let plain = path.to_lowercase().replace('\\', "/");
    let is_absolute = plain.starts_with('/') || plain.contains(":/");
    let is_installed = ["/lib/", "/lib64/", "-packages/"]
        .iter()
        .any(|part| plain.contains(part));
    let is_library = path.starts_with('<') || (is_absolute && is_installed);
    (!is_library).then_some(Place::new(path, number.parse().ok()?, function))
}
