//! Reading the Markdown around the blocks: headings, fences and comments.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

use super::page::{Defaults, Page, label};
use super::settings::{Comment, after_label};
use super::{CallBlock, Case, Dialogue, Format, FormatError, Repl, Settings, WrittenFile};
use super::{marks, slips};

impl Page {
    /// `format` is that of a case for which no comment gives one.
    pub(crate) fn parse_in(format: Format, file: &Path, text: &str) -> Result<Self, FormatError> {
        let mut reader = Reader {
            page: Page {
                file: file.to_owned(),
                text: text.to_owned(),
                format,
                last_defaults: Settings {
                    format,
                    ..Settings::default()
                },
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
                    reader.read_heading(text_until(TagEnd::Heading(level)), level, span);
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
    /// Where the last block of calls is that was read as prose.
    passed_over_calls: usize,
    /// The heading under which each step was first named.
    step_headings: HashMap<String, String>,
    /// A step that was first named in the last comment, and where that ends.
    new_step: Option<(String, usize)>,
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

    fn read_heading(&mut self, heading: String, level: HeadingLevel, span: Range<usize>) {
        // A step's comment may stand just above its heading.
        if let Some((step, end)) = self.new_step.take()
            && self.is_blank(end..span.start)
        {
            self.step_headings.insert(step, heading.clone());
        }
        (self.heading, self.blocks_under_heading) = (heading, 0);
        self.page.headings.push((level, span));
    }

    fn is_blank(&self, span: Range<usize>) -> bool {
        (self.page.text.get(span)).is_some_and(|text| text.trim().is_empty())
    }

    fn begin_step(&mut self, step: &str, comment: &Range<usize>) {
        let above = self.page.headings.last().map(|(_, span)| span.end);
        if above.is_some() {
            (self.step_headings).insert(step.to_owned(), self.heading.clone());
        }
        let opens_section = above.is_some_and(|end| self.is_blank(end..comment.start));
        self.new_step = (!opens_section).then(|| (step.to_owned(), comment.end));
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
            !rest.starts_with("-->") && comment.needs <= comment.settings.format
        });
        if !rest.starts_with(':') && !is_plainly_ours {
            return Ok(());
        }
        self.check_settings_were_used()?;
        let comment = comment.map_err(|why| self.error(line, why))?;
        self.understood.push(span.clone());
        if let Some(step) = &comment.settings.step
            && !self.step_headings.contains_key(step)
        {
            self.begin_step(step, &span);
        }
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
            None if comment.mistake.is_some() => "a mistake needs a block below, like its case's",
            None if comment.settings.format == Format::Three => {
                "these settings need a console, pycon or jshell block below, or the word all"
            }
            None if self.passed_over_calls > span.start => {
                "these settings need a console block below; for calls to be a case, put \
                 <!-- parlour: format=3 all --> at the top of the page"
            }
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
        let word = label(info);
        let repl = Repl::labelled(word).filter(|_| self.format() == Format::Three);
        let is_case = word.eq_ignore_ascii_case("console") || repl.is_some();
        let file = self
            .pending
            .take_if(|(comment, _)| comment.writes.is_some());
        if !is_case && file.is_none() {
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
            Some((_, place)) if is_case || self.page.cases.is_empty() => {
                let problem =
                    "writes goes after its case, above a text block with the file's contents";
                Err(self.error(self.line_at(place.start), problem))
            }
            Some((comment, _)) => self.add_file(comment, &lines, span),
            None => self.add_case(repl, lines, span),
        }
    }

    /// The format of the next block.
    fn format(&self) -> Format {
        let own = self.pending.as_ref().map(|(comment, _)| &comment.settings);
        own.unwrap_or(&self.page.last_defaults).format
    }

    fn check_not_a_case(&mut self, fence_word: &str, body: &str, offset: usize) {
        let problem = if Repl::labelled(fence_word).is_some() {
            self.passed_over_calls = offset;
            "this block is not a case before format 3; to make it count, put \
             <!-- parlour: format=3 all --> at the top of the page"
                .to_owned()
        } else if let Some(repl) = slips::lost_calls(fence_word, body)
            && self.format() == Format::Three
        {
            let label = repl.label();
            format!("this block is not a case, as it does not open with ```{label}")
        } else if slips::is_lost_case(fence_word, body) {
            "this block is not a case, as it does not open with ```console".to_owned()
        } else {
            return;
        };
        self.warn(offset, &problem);
    }

    fn add_case(
        &mut self,
        repl: Option<Repl>,
        lines: Vec<&str>,
        span: Range<usize>,
    ) -> Result<(), FormatError> {
        let (comment, place) = self.pending.take().unzip();
        let own = comment.as_ref().map(|comment| &comment.settings);
        let settings = own.unwrap_or(&self.page.last_defaults).clone();
        let mut case = Case {
            step_heading: (settings.step.as_ref())
                .and_then(|step| self.step_headings.get(step).cloned()),
            settings,
            line: self.line_at(span.start) + 1,
            settings_line: self.line_at(place.as_ref().unwrap_or(&span).start),
            span,
            comment: place,
            ..Case::default()
        };
        let mistake = comment.as_ref().and_then(|comment| comment.mistake.clone());
        if let (Some(_), Some(above)) = (&mistake, self.page.cases.last()) {
            let has_exit = comment.is_some_and(|comment| comment.gives("exit"));
            case.settings = Settings {
                format: case.settings.format.max(above.settings.format),
                exit: if has_exit { &case } else { above }.settings.exit,
                ..above.settings.clone()
            };
        }
        match repl {
            Some(repl) => self.read_calls(&mut case, repl, &lines)?,
            None => self.read_dialogue(&mut case, lines)?,
        }
        if let Some(name) = mistake {
            return self.add_mistake(Case { name, ..case });
        }
        self.blocks_under_heading += 1;
        case.name = match self.blocks_under_heading {
            1 => self.heading.clone(),
            number => format!("{} ({number})", self.heading),
        };
        self.page.cases.push(case);
        Ok(())
    }

    fn read_dialogue(&self, case: &mut Case, mut lines: Vec<&str>) -> Result<(), FormatError> {
        let format = case.settings.format;
        lines.pop_if(|last| last.trim().is_empty());
        let command = (lines.first()).and_then(|first| marks::command(first, format));
        let skipped = usize::from(command.is_some());
        case.command = command.map(|command| command.trim_end().to_owned());
        case.line += skipped;
        case.dialogue = Dialogue::from_lines(&lines[skipped..], format)
            .map_err(|(index, why)| self.error(case.line + index, why))?;
        Ok(())
    }

    fn read_calls(
        &mut self,
        case: &mut Case,
        repl: Repl,
        lines: &[&str],
    ) -> Result<(), FormatError> {
        if case.settings.build.is_some() || case.settings.run.is_some() {
            let problem = "build and run are for a console block, and not for calls";
            return Err(self.error(case.settings_line, problem));
        }
        let block = CallBlock::parse(repl, lines, case.line)
            .map_err(|(index, why)| self.error(case.line + index, why))?;
        if let Some(index) = block.first_remark() {
            let problem = "this line is not compared, as it does not follow a call; \
                           write an empty line of output as <BLANKLINE>";
            let warning = self.error(case.line + index, problem);
            self.page.warnings.push(warning);
        }
        case.calls = Some(block);
        Ok(())
    }

    fn add_mistake(&mut self, mistake: Case) -> Result<(), FormatError> {
        let error = |line, problem| FormatError::new(&self.page.file, Some(line), problem);
        let Some(case) = self.page.cases.last_mut() else {
            let problem = "a mistake goes below the case that shows it, and there is none above";
            return Err(error(mistake.settings_line, problem.to_owned()));
        };
        let (ours, theirs) = (mistake.each_call(), case.each_call());
        let same = (ours.iter().zip(theirs)).take_while(|(one, other)| one.source == other.source);
        let same = same.count();
        let (line, inputs) = if same < ours.len().max(theirs.len()) {
            (
                ours.get(same).map_or(mistake.line, |call| call.line),
                "calls",
            )
        } else if !mistake.takes_first_inputs_of(case) {
            (mistake.line, "answers")
        } else {
            case.mistakes.push(mistake);
            return Ok(());
        };
        let above = case.line;
        Err(error(
            line,
            format!("a mistake must have the same {inputs} as its case, at line {above}"),
        ))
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
            let file = WrittenFile { name, text, span };
            if !case.mistakes.is_empty() {
                let problem = "writes goes straight after its case, above any mistake";
                return Err(self.error(line - 1, problem));
            }
            case.writes.push(file);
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
