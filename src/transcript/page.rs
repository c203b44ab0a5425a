//! The Markdown around the blocks: headings, fences and comments.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::{Case, Dialogue, Settings, Unwritable, marks};
use crate::files;

/// The largest page that is read.
const MAX_PAGE_BYTES: u64 = 4 << 20;

/// What is wrong with a page, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct FormatError {
    pub file: String,
    pub line: Option<usize>,
    pub problem: String,
}

impl FormatError {
    pub(crate) fn new(file: &Path, line: Option<usize>, problem: impl fmt::Display) -> Self {
        FormatError {
            file: file.display().to_string(),
            line,
            problem: problem.to_string(),
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file, self.problem),
            None => write!(formatter, "{}: {}", self.file, self.problem),
        }
    }
}

/// Reads a page from disk, and returns its decoded text and its cases.
pub(crate) fn read(file: &Path) -> Result<(String, Vec<Case>), FormatError> {
    let page = files::read_text(file, MAX_PAGE_BYTES)
        .map_err(|error| FormatError::new(file, None, error))?;
    let cases = parse(file, &page)?;
    Ok((page, cases))
}

/// The cases on a page, which may be none. `file` names errors, and cases with no heading.
pub(crate) fn parse(file: &Path, page: &str) -> Result<Vec<Case>, FormatError> {
    let stem = file.file_stem().unwrap_or_default();
    let mut reader = Reader {
        file,
        page,
        line_ends: page.match_indices('\n').map(|(at, _)| at).collect(),
        heading: stem.to_string_lossy().into_owned(),
        blocks_under_heading: 0,
        settings: None,
        cases: Vec::new(),
    };
    let mut events = Parser::new(page).into_offset_iter();
    while let Some((event, span)) = events.next() {
        let mut text_until = |end: TagEnd| -> String {
            (events.by_ref())
                .take_while(|(event, _)| *event != Event::End(end))
                .map(|(event, _)| text_of(event))
                .collect()
        };
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                reader.heading = text_until(TagEnd::Heading(level));
                reader.blocks_under_heading = 0;
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if is_console(&info) => {
                reader.add_case(&text_until(TagEnd::CodeBlock), span)?;
            }
            Event::Start(Tag::HtmlBlock) => {
                reader.read_comments(&text_until(TagEnd::HtmlBlock), span.start)?;
            }
            Event::InlineHtml(html) => reader.read_comments(&html, span.start)?,
            _ => {}
        }
    }
    reader.check_settings_were_used()?;
    Ok(reader.cases)
}

/// A `console` block that reads back as this command and dialogue. It ends with a newline.
pub(crate) fn block(command: Option<&str>, dialogue: &Dialogue) -> Result<String, Unwritable> {
    let body = match command {
        Some(command) => format!("$ {command}\n{}", dialogue.to_text()?),
        None => marks::guard_first_line(dialogue.to_text()?),
    };
    let longest_run = body.split(|character| character != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
    // trycmd needs the empty line before the closing fence.
    Ok(format!("{fence}console\n{body}\n{fence}\n"))
}

fn is_console(info: &str) -> bool {
    let language = info.split([' ', ',']).next().unwrap_or_default().trim();
    language.eq_ignore_ascii_case("console")
}

/// What follows `parlour:` in a comment of ours.
fn after_label(comment: &str) -> Option<&str> {
    let (label, rest) = comment.trim_start().split_at_checked("parlour".len())?;
    let rest = label
        .eq_ignore_ascii_case("parlour")
        .then_some(rest.trim_start())?;
    // A forgotten colon must not turn a hidden case into a public one.
    let are_settings = |rest: &&str| {
        (rest.split_once("-->"))
            .is_some_and(|(text, _)| !text.is_empty() && Settings::parse(text).is_ok())
    };
    rest.strip_prefix(':').or(Some(rest).filter(are_settings))
}

fn text_of(event: Event) -> String {
    match event {
        Event::Text(text) | Event::Code(text) | Event::Html(text) => text.into_string(),
        Event::SoftBreak | Event::HardBreak => " ".to_owned(),
        _ => String::new(),
    }
}

struct Reader<'page> {
    file: &'page Path,
    page: &'page str,
    line_ends: Vec<usize>,
    heading: String,
    blocks_under_heading: usize,
    /// Settings that are waiting for their block, and their line.
    settings: Option<(Settings, usize)>,
    cases: Vec<Case>,
}

impl Reader<'_> {
    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn error(&self, line: usize, problem: impl fmt::Display) -> FormatError {
        FormatError::new(self.file, Some(line), problem)
    }

    fn read_comments(&mut self, html: &str, offset: usize) -> Result<(), FormatError> {
        let mut pieces = html.split("<!--");
        let mut next_line = self.line_at(offset);
        next_line += pieces.next().unwrap_or_default().matches('\n').count();
        for comment in pieces {
            let line = next_line;
            next_line += comment.matches('\n').count();
            if let Some(rest) = after_label(comment) {
                self.check_settings_were_used()?;
                let (text, _) = (rest.split_once("-->"))
                    .ok_or_else(|| self.error(line, "this comment is never closed with -->"))?;
                let settings = Settings::parse(text).map_err(|why| self.error(line, why))?;
                self.settings = Some((settings, line));
            }
        }
        Ok(())
    }

    fn check_settings_were_used(&self) -> Result<(), FormatError> {
        match self.settings {
            Some((_, line)) => Err(self.error(line, "these settings need a console block below")),
            None => Ok(()),
        }
    }

    fn add_case(&mut self, body: &str, span: Range<usize>) -> Result<(), FormatError> {
        let fence_line = self.line_at(span.start);
        let mut lines: Vec<&str> = body.lines().collect();
        if self.page[span.clone()].lines().count() < lines.len() + 2 {
            return Err(self.error(fence_line, "this console block is never closed with ```"));
        }
        lines.pop_if(|last| last.trim().is_empty());
        let command = lines.first().and_then(|first| marks::command(first));
        let skipped = usize::from(command.is_some());
        let line = fence_line + 1 + skipped;
        let dialogue = Dialogue::from_lines(&lines[skipped..])
            .map_err(|index| self.error(line + index, "nothing can follow <STILL WAITING>"))?;

        self.blocks_under_heading += 1;
        let name = match self.blocks_under_heading {
            1 => self.heading.clone(),
            number => format!("{} ({number})", self.heading),
        };
        let defaults = (Settings::default(), fence_line);
        let (settings, settings_line) = self.settings.take().unwrap_or(defaults);
        self.cases.push(Case {
            name,
            settings,
            command: command.map(|command| command.trim_end().to_owned()),
            dialogue,
            line,
            settings_line,
            span,
        });
        Ok(())
    }
}
