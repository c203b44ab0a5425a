//! Fitting a text report to a terminal, which by itself would break a long line within a word.

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use crate::text::shell_line;

/// What a line starts with if the rest of it is a command to paste into a shell.
const COMMAND_LABELS: [&str; 2] = ["To repeat: ", "To replay: "];

/// The text with its long lines broken between words.
pub(crate) fn wrapped(text: &str, columns: usize) -> String {
    let wrap = |line: &str| match display_width(line) <= columns {
        true => line.to_owned(),
        false => command(line, columns).unwrap_or_else(|| prose(line, columns)),
    };
    Vec::from_iter(text.split('\n').map(wrap)).join("\n")
}

/// Wraps a line of text. What spills over is indented to the column after the line's last wide gap.
fn prose(line: &str, columns: usize) -> String {
    let starts = line
        .match_indices("  ")
        .map(|(at, _)| line.len() - line[at..].trim_start().len());
    let margins = starts.map(|start| display_width(&line[..start]));
    let margin = " ".repeat(
        margins
            .filter(|margin| *margin <= columns / 2)
            .last()
            .unwrap_or(0),
    );
    let options = Options::new(columns)
        .subsequent_indent(&margin)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(line, options)
}

/// Wraps a line that holds a command, and gives `None` for any other.
///
/// A command must still run when it is pasted, so its lines end with `\`. The shells of Windows
/// have no such mark in common, so there it stays on one line.
fn command(line: &str, columns: usize) -> Option<String> {
    let typed = (COMMAND_LABELS.iter()).find_map(|label| line.trim_start().strip_prefix(label))?;
    if cfg!(windows) {
        return Some(line.to_owned());
    }
    let mut rows = vec![line[..line.len() - typed.len()].trim_end().to_owned()];
    for word in shlex::split(typed)? {
        let (word, last) = (shell_line([word]), rows.len() - 1);
        match display_width(&format!("{} {word} \\", rows[last])) <= columns {
            true => rows[last] += &format!(" {word}"),
            false => rows.push(format!("    {word}")),
        }
    }
    Some(rows.join(" \\\n"))
}

#[test]
fn a_long_line_is_broken_between_words_and_keeps_its_column() {
    assert_eq!(
        wrapped("Short\n  next  A well-known word is never broken\n", 24),
        "Short\n  next  A well-known\n        word is never\n        broken\n"
    );
}

#[cfg(not(windows))]
#[test]
fn a_long_command_can_still_be_pasted() {
    assert_eq!(
        wrapped("To repeat: parlour check x --case 'A long name' .", 40),
        "To repeat: parlour check x --case \\\n    'A long name' ."
    );
}
