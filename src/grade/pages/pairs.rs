//! Cases that are a `NAME.in` beside a `NAME.out`. The first is piped to the program, and the
//! second is what it should print.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::scenario::Scenario;
use crate::files;
use crate::grade::compare::screen;
use crate::grade::compare::tokens::{TokenKind, tokens};
use crate::grade::run::MIB;
use crate::transcript::{Case, Dialogue, Event, Exit, Format, FormatError};

const MAX_BYTES: u64 = 64 * MIB;

/// The pairs among a suite's files, input first, with `2` before `10`. A lone half gets a warning.
pub(super) fn find(files: &[PathBuf], warnings: &mut Vec<FormatError>) -> Vec<[PathBuf; 2]> {
    let mut halves: BTreeMap<_, [Option<&PathBuf>; 2]> = BTreeMap::new();
    for file in files {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        if let Some(side) = ["in", "out"].iter().position(|half| extension == *half) {
            let stem = file.with_extension("");
            halves.entry((in_counting_order(&stem), stem)).or_default()[side] = Some(file);
        }
    }
    let mut pairs = Vec::new();
    for both in halves.into_values() {
        let (file, missing) = match both {
            [Some(input), Some(output)] => {
                pairs.push([input.clone(), output.clone()]);
                continue;
            }
            [Some(input), None] => (input, "out"),
            [None, Some(output)] => (output, "in"),
            [None, None] => continue,
        };
        let problem = format!("this is not a case, as it has no .{missing} file beside it");
        warnings.push(FormatError::new(file, None, problem));
    }
    pairs
}

/// A sort key that puts `test2` before `test10`, by padding each number with zeros.
fn in_counting_order(path: &Path) -> String {
    let padded = |(kind, token): (TokenKind, &str)| match kind {
        TokenKind::Number => format!("{token:0>20}"),
        _ => token.to_owned(),
    };
    tokens(&path.to_string_lossy()).map(padded).collect()
}

/// A case for each pair. One is hidden if it is within a folder called `hidden`.
pub(super) fn read(suite: &Path, pairs: &[[PathBuf; 2]]) -> Result<Vec<Scenario>, FormatError> {
    let sizes = pairs.iter().flatten().flat_map(std::fs::metadata);
    if sizes.map(|file| file.len()).sum::<u64>() > MAX_BYTES {
        let problem = format!(
            "a suite's .in and .out files can be at most {} MiB",
            MAX_BYTES / MIB
        );
        return Err(FormatError::new(suite, None, problem));
    }
    let bytes = |file: &Path| {
        files::read_bytes(file, MAX_BYTES).map_err(|why| FormatError::new(file, None, why))
    };
    let scenario = |[input, output]: &[PathBuf; 2]| {
        let name = input
            .strip_prefix(suite)
            .unwrap_or(input)
            .with_extension("");
        let mut case = Case {
            name: name.to_string_lossy().into_owned(),
            piped: Some(bytes(input)?),
            line: 1,
            ..Case::default()
        };
        // A pair does not say how its program ends.
        (case.settings.format, case.settings.exit) = (Format::Two, Exit::Any);
        case.settings.hidden = name
            .parent()
            .is_some_and(|folder| folder.iter().any(|step| step == "hidden"));
        case.dialogue.push_output(&expected_output(&bytes(output)?));
        Ok(Scenario {
            case,
            source: output.clone(),
            files: Vec::new(),
        })
    };
    pairs.iter().map(scenario).collect()
}

/// Tries a case with `attempt`, in two forms if it is a pair that was saved on Windows.
///
/// Such a pair is first tried as plain UTF-8 text with `\n`, which is what a program there would
/// have read. If that fails, it may yet pass byte for byte. If both fail, the first is reported.
pub(super) fn in_either_form<Outcome, Problem>(
    scenario: &Scenario,
    attempt: impl Fn(&Scenario) -> Result<Outcome, Problem>,
    passes: impl Fn(&Outcome) -> bool,
) -> Result<Outcome, Problem> {
    let Some(plain) = as_plain_text(scenario) else {
        return attempt(scenario);
    };
    let outcome = attempt(&plain);
    if outcome.as_ref().is_ok_and(&passes) {
        return outcome;
    }
    attempt(scenario).ok().filter(passes).map_or(outcome, Ok)
}

/// A pair with its files decoded to UTF-8 with `\n`. `None` if this is not a pair, is plain
/// already, or has input that is not text.
pub(super) fn as_plain_text(scenario: &Scenario) -> Option<Scenario> {
    let saved = scenario.case.piped.as_ref()?;
    let input = files::decode(saved);
    let has_stray_byte = |event: &Event| match event {
        Event::Output(text) => text.chars().any(|next| screen::stray_byte(next).is_some()),
        _ => false,
    };
    let is_output_foreign = scenario.case.dialogue.events.iter().any(has_stray_byte);
    let is_text = input
        .chars()
        .all(|next| !next.is_control() || next.is_whitespace());
    if !is_text || (input.as_bytes() == saved && !is_output_foreign) {
        return None;
    }
    let mut plain = scenario.clone();
    plain.case.piped = Some(input.into());
    if is_output_foreign {
        plain.case.dialogue = Dialogue::default();
        (plain.case.dialogue).push_output(&files::read_text(&scenario.source, MAX_BYTES).ok()?);
    }
    Some(plain)
}

/// The text of a `.out` file. A program printed it, so bytes that are not UTF-8 are expected as
/// they are.
fn expected_output(bytes: &[u8]) -> String {
    match files::first_foreign_line(bytes) {
        Some(_) => screen::decode(bytes),
        None => files::decode(bytes),
    }
}
