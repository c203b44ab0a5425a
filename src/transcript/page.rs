//! The Markdown around the blocks: headings, fences and comments.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

use super::settings::{Comment, after_label};
use super::{
    Case, Dialogue, Format, FormatError, Settings, SuiteSettings, Unwritable, WrittenFile,
};
use super::{marks, slips};
use crate::files;

/// The largest page that is read.
const MAX_PAGE_BYTES: u64 = 4 << 20;

/// One Markdown file, with the places in its text of all that matters.
#[derive(Debug, Default)]
pub(crate) struct Page {
    pub file: PathBuf,
    pub text: String,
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
        let bytes = files::read_bytes(file, MAX_PAGE_BYTES)
            .map_err(|error| FormatError::new(file, None, error))?;
        let mut page = Page::parse(file, &files::decode(&bytes))?;
        if let Some(line) = files::first_foreign_line(&bytes) {
            let problem = "this line is not UTF-8, so accents may be misread anywhere on the \
                           page (it is taken as Windows-1252); save it as UTF-8";
            (page.warnings).insert(0, FormatError::new(file, Some(line), problem));
        }
        Ok(page)
    }

    /// `file` names errors, and cases with no heading.
    pub(crate) fn parse(file: &Path, text: &str) -> Result<Self, FormatError> {
        let mut reader = Reader {
            page: Page {
                file: file.to_owned(),
                text: text.to_owned(),
                ..Page::default()
            },
            line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            heading: (file.file_stem().unwrap_or_default().to_string_lossy()).into_owned(),
            ..Reader::default()
        };
        let mut events = Parser::new(text).into_offset_iter();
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
                    reader.page.headings.push((level, span));
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    reader.read_block(&info, &text_until(TagEnd::CodeBlock), span)?;
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                    reader.check_not_a_case("", &text_until(TagEnd::CodeBlock), span.start);
                }
                Event::Start(Tag::HtmlBlock) => {
                    reader.read_html(&text_until(TagEnd::HtmlBlock), span)?;
                }
                Event::InlineHtml(html) => reader.read_html(&html, span)?,
                _ => {}
            }
        }
        reader.check_settings_were_used()?;
        reader.look_for_lost_comments(text);
        Ok(reader.page)
    }

    /// The text of the first heading, unless it is the name of a hidden case.
    pub(crate) fn title(&self) -> Option<String> {
        let (_, span) = self.headings.first()?;
        let title: String = Parser::new(&self.text[span.clone()]).map(text_of).collect();
        let is_secret = |case: &Case| case.settings.hidden && case.name.starts_with(&title);
        (!title.is_empty() && !self.cases.iter().any(is_secret)).then_some(title)
    }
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

fn text_of(event: Event) -> String {
    match event {
        Event::Text(text) | Event::Code(text) | Event::Html(text) => text.into_string(),
        Event::SoftBreak | Event::HardBreak => " ".to_owned(),
        _ => String::new(),
    }
}

#[derive(Default)]
struct Reader {
    page: Page,
    line_ends: Vec<usize>,
    heading: String,
    blocks_under_heading: usize,
    /// A comment that is waiting for its block, and its place.
    pending: Option<(Comment, Range<usize>)>,
    /// The fenced blocks and the settings comments, in order.
    understood: Vec<Range<usize>>,
}

impl Reader {
    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn error(&self, line: usize, problem: impl fmt::Display) -> FormatError {
        FormatError::new(&self.page.file, Some(line), problem)
    }

    fn warn(&mut self, offset: usize, problem: &str) {
        let warning = self.error(self.line_at(offset), problem);
        self.page.warnings.push(warning);
    }

    /// `html` is the text at `span`, less the margin of any list or quotation.
    fn read_html(&mut self, html: &str, span: Range<usize>) -> Result<(), FormatError> {
        let source = self.page.text[span.clone()].to_owned();
        let mut pieces = html.split("<!--");
        if let Some(at) = source.find("```console")
            && source[..at].rfind("<!--") <= source[..at].rfind("-->")
        {
            let problem =
                "this block is not a case, as it is inside HTML; put an empty line above it";
            self.warn(span.start + at, problem);
        }
        pieces.next();
        for (piece, (at, _)) in pieces.zip(source.match_indices("<!--")) {
            if let Some(rest) = after_label(piece) {
                let length = source[at..].find("-->").map_or(0, |end| end + "-->".len());
                self.read_comment(rest, span.start + at..span.start + at + length)?;
            }
        }
        Ok(())
    }

    /// `rest` follows the word `parlour`.
    fn read_comment(&mut self, rest: &str, span: Range<usize>) -> Result<(), FormatError> {
        let line = self.line_at(span.start);
        let text = rest.strip_prefix(':').unwrap_or(rest).split_once("-->");
        let comment = match text {
            Some((text, _)) => Comment::parse(text, line, &self.page.last_defaults),
            None => Err("this comment is never closed with -->".to_owned()),
        };
        // A forgotten colon must not turn a hidden case into a public one.
        let is_plainly_ours = comment.as_ref().is_ok_and(|comment| {
            !rest.starts_with("-->")
                && (!comment.is_newer || comment.settings.format == Format::Two)
        });
        if !rest.starts_with(':') && !is_plainly_ours {
            return Ok(());
        }
        self.check_settings_were_used()?;
        let comment = comment.map_err(|why| self.error(line, why))?;
        self.understood.push(span.clone());
        if comment.is_for_all {
            self.page.last_defaults = comment.settings;
            let suite = comment.suite;
            self.page.defaults.push(Defaults { suite, line, span });
        } else {
            self.pending = Some((comment, span));
        }
        Ok(())
    }

    fn check_settings_were_used(&self) -> Result<(), FormatError> {
        let Some((comment, span)) = &self.pending else {
            return Ok(());
        };
        let problem = match comment.writes {
            Some(_) => "writes needs a fenced block below, with the file's contents",
            None => "these settings need a console block below, or the word all",
        };
        Err(self.error(self.line_at(span.start), problem))
    }

    fn read_block(
        &mut self,
        info: &str,
        body: &str,
        span: Range<usize>,
    ) -> Result<(), FormatError> {
        self.understood.push(span.clone());
        let ends_word = |character: char| character == ',' || character.is_whitespace();
        let word = info
            .trim_start()
            .split(ends_word)
            .next()
            .unwrap_or_default();
        let is_console = word.eq_ignore_ascii_case("console");
        let file = self
            .pending
            .take_if(|(comment, _)| comment.writes.is_some());
        if !is_console && file.is_none() {
            self.check_not_a_case(word, body, span.start);
            return Ok(());
        }
        let fence_line = self.line_at(span.start);
        let lines: Vec<&str> = body.lines().collect();
        if self.page.text[span.clone()].lines().count() < lines.len() + 2 {
            let problem = format!("this {word} block is never closed with ```");
            return Err(self.error(fence_line, problem));
        }
        match file {
            Some((_, place)) if is_console || self.page.cases.is_empty() => {
                let problem =
                    "writes goes after its case, above a text block with the file's contents";
                Err(self.error(self.line_at(place.start), problem))
            }
            Some((comment, _)) => self.add_file(comment, &lines, span),
            None => self.add_case(lines, span),
        }
    }

    fn check_not_a_case(&mut self, fence_word: &str, body: &str, offset: usize) {
        if slips::is_lost_case(fence_word, body) {
            self.warn(
                offset,
                "this block is not a case, as it does not open with ```console",
            );
        }
    }

    fn add_case(&mut self, mut lines: Vec<&str>, span: Range<usize>) -> Result<(), FormatError> {
        let (settings, comment) = match self.pending.take() {
            Some((comment, place)) => (comment.settings, Some(place)),
            None => (self.page.last_defaults.clone(), None),
        };
        lines.pop_if(|last| last.trim().is_empty());
        let command = (lines.first()).and_then(|first| marks::command(first, settings.format));
        let skipped = usize::from(command.is_some());
        let line = self.line_at(span.start) + 1 + skipped;
        let dialogue = Dialogue::from_lines(&lines[skipped..], settings.format)
            .map_err(|(index, why)| self.error(line + index, why))?;

        self.blocks_under_heading += 1;
        let name = match self.blocks_under_heading {
            1 => self.heading.clone(),
            number => format!("{} ({number})", self.heading),
        };
        self.page.cases.push(Case {
            name,
            settings,
            command: command.map(|command| command.trim_end().to_owned()),
            dialogue,
            line,
            settings_line: self.line_at(comment.as_ref().unwrap_or(&span).start),
            span,
            comment,
            ..Case::default()
        });
        Ok(())
    }

    /// `writes` came with format 2, so the wildcards count in its block whatever the case's format.
    fn add_file(
        &mut self,
        comment: Comment,
        lines: &[&str],
        span: Range<usize>,
    ) -> Result<(), FormatError> {
        let line = self.line_at(span.start) + 1;
        let text = marks::file_text(lines).map_err(|(index, why)| self.error(line + index, why))?;
        if let (Some(case), Some(name)) = (self.page.cases.last_mut(), comment.writes) {
            case.writes.push(WrittenFile { name, text, span });
        }
        Ok(())
    }

    fn look_for_lost_comments(&mut self, text: &str) {
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let next = self.understood.partition_point(|span| span.end <= start);
            let end = start + line.len();
            let is_understood = self
                .understood
                .get(next)
                .is_some_and(|span| span.start < end);
            if !is_understood && slips::is_lost_comment(line) {
                let problem = "these settings are ignored; write them as <!-- parlour: ... --> \
                               on a line of their own";
                self.warn(start, problem);
            }
            start = end;
        }
        self.page.warnings.sort_by_key(|warning| warning.line);
    }
}
