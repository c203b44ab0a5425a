//! A page of Markdown: what is found in one, and how a block is written for one.

use std::ops::Range;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};

use super::marks;
use super::{Case, Dialogue, Format, FormatError, Repl, Settings, SuiteSettings, Unwritable};
use crate::files;

/// The largest page that is read.
const MAX_PAGE_BYTES: u64 = 4 << 20;

/// One Markdown file, with the places in its text of all that matters.
#[derive(Debug, Default)]
pub(crate) struct Page {
    pub file: PathBuf,
    pub text: String,
    /// The format of a case for which no comment gives one.
    pub format: Format,
    /// There may be none.
    pub cases: Vec<Case>,
    pub headings: Vec<(HeadingLevel, Range<usize>)>,
    pub defaults: Vec<Defaults>,
    /// The settings that a case added at its end would start from.
    pub last_defaults: Settings,
    /// What was read in a way that its author probably did not mean.
    pub warnings: Vec<FormatError>,
}

/// A comment with the word `all`.
#[derive(Debug)]
pub(crate) struct Defaults {
    pub suite: SuiteSettings,
    pub line: usize,
    pub span: Range<usize>,
}

impl Page {
    pub(crate) fn read(file: &Path) -> Result<Self, FormatError> {
        Page::read_in(Format::One, file)
    }

    pub(crate) fn read_in(format: Format, file: &Path) -> Result<Self, FormatError> {
        let bytes = files::read_bytes(file, MAX_PAGE_BYTES)
            .map_err(|error| FormatError::new(file, None, error))?;
        let mut page = Page::parse_in(format, file, &files::decode(&bytes))?;
        if let Some(line) = files::first_foreign_line(&bytes) {
            let problem = "this line is not UTF-8, so accents may be misread anywhere on the \
                           page (it is taken as Windows-1252); save it as UTF-8";
            (page.warnings).insert(0, FormatError::new(file, Some(line), problem));
        }
        Ok(page)
    }

    /// `file` names errors, and cases with no heading.
    pub(crate) fn parse(file: &Path, text: &str) -> Result<Self, FormatError> {
        Page::parse_in(Format::One, file, text)
    }
}

/// Whether some pages have blocks of calls and no `console` block. Before format 3 they were no
/// suite, so they need not say that they are in it.
pub(crate) fn has_only_calls(pages: &[PathBuf]) -> bool {
    let mut has_calls = false;
    for page in pages {
        let text = files::read_text(page, MAX_PAGE_BYTES).unwrap_or_default();
        for event in Parser::new(&text) {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
                if label(&info).eq_ignore_ascii_case("console") {
                    return false;
                }
                has_calls |= Repl::labelled(label(&info)).is_some();
            }
        }
    }
    has_calls
}

/// The first word after an opening fence.
pub(super) fn label(info: &str) -> &str {
    let ends_word = |character: char| character == ',' || character.is_whitespace();
    (info.trim_start().split(ends_word).next()).unwrap_or_default()
}

/// The cases on a page.
pub(crate) fn parse(file: &Path, text: &str) -> Result<Vec<Case>, FormatError> {
    Ok(Page::parse(file, text)?.cases)
}

/// A `console` block that reads back in format 1 as this command and dialogue.
pub(crate) fn block(command: Option<&str>, dialogue: &Dialogue) -> Result<String, Unwritable> {
    block_in(Format::One, command, dialogue)
}

pub(crate) fn block_in(
    format: Format,
    command: Option<&str>,
    dialogue: &Dialogue,
) -> Result<String, Unwritable> {
    let body = match (command, dialogue.to_text_in(format)?) {
        (Some(command), body) => format!("$ {command}\n{body}"),
        (None, body) => marks::guard_first_line(body, format),
    };
    // trycmd needs the empty line before the closing fence.
    Ok(fenced("console", &(body + "\n")))
}

/// Whole lines between fences that they cannot close. It ends with a newline.
pub(crate) fn fenced(label: &str, body: &str) -> String {
    let longest_run = body.split(|character| character != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
    format!("{fence}{label}\n{body}{fence}\n")
}
