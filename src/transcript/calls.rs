//! `pycon` and `jshell` blocks: the calls after the prompts, and what is shown below each.
//!
//! Only the layout of a session is read here. Its code is left to the language's own tools.

use std::ops::Range;

use super::marks::{self, LITERAL, WAITING};
use super::{Dialogue, Format};

pub(crate) const TRACEBACK: &str = "Traceback (most recent call last):";
pub(crate) const JAVA_EXCEPTION: &str = "|  Exception ";
const BLANK_LINE: &str = "<BLANKLINE>";

/// What jshell says about a declaration, which is not the program's output.
const JAVA_FEEDBACK: [&str; 4] = [
    "|  created ",
    "|  modified ",
    "|  replaced ",
    "|    update ",
];

/// The interactive prompt that a block shows a session at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repl {
    Python,
    Java,
}

impl Repl {
    pub(super) fn labelled(word: &str) -> Option<Self> {
        let mut both = [Repl::Python, Repl::Java].into_iter();
        both.find(|repl| word.eq_ignore_ascii_case(repl.label()))
    }

    /// The word after the opening fence.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Repl::Python => "pycon",
            Repl::Java => "jshell",
        }
    }

    /// The prompt for a call's first line, and the one for its other lines.
    pub(super) fn prompts(self) -> [&'static str; 2] {
        match self {
            Repl::Python => [">>>", "..."],
            Repl::Java => ["jshell>", "...>"],
        }
    }
}

/// The contents of one `pycon` or `jshell` block.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CallBlock {
    pub repl: Repl,
    /// There is at least one.
    pub calls: Vec<Call>,
    /// As they are written.
    pub lines: Vec<String>,
}

/// An expression or a statement, and what it is expected to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Call {
    /// Without its prompts.
    pub source: String,
    /// The line of the page, counted from 1.
    pub line: usize,
    /// What is shown below it, apart from its `outcome`.
    pub dialogue: Dialogue,
    pub outcome: Outcome,
    /// Whether it has doctest's `+ELLIPSIS`.
    pub has_ellipsis: bool,
    /// Whether it has doctest's `+NORMALIZE_WHITESPACE`.
    pub ignores_spacing: bool,
    /// Which of the block's lines are shown below it, and the spaces that its prompt has before it.
    pub shown: Range<usize>,
    indent: usize,
}

/// What the notation says about how a call ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Outcome {
    /// Python shows a value just as it shows printed text, so the dialogue may end with either.
    #[default]
    Unstated,
    /// The dialogue's last line is marked `<LITERAL>`.
    Printed,
    /// What follows jshell's `==>`.
    Value(String),
    /// The exception's type, without its module or package.
    Exception(String),
}

/// The index of one of a block's lines, and what is wrong with it.
type Problem = (usize, String);

impl CallBlock {
    /// `first_line` is the number that the block's first line has on its page.
    pub(crate) fn parse(repl: Repl, lines: &[&str], first_line: usize) -> Result<Self, Problem> {
        let [prompt, _] = repl.prompts();
        let starts = (0..lines.len()).filter(|&index| after(prompt, lines[index]).is_some());
        let starts = Vec::from_iter(starts.chain([lines.len()]));
        // `>>>f(1)` would otherwise be taken for the output of the call above.
        let is_cramped = |line: &&str| {
            let rest = line.trim_start().strip_prefix(prompt);
            rest.is_some_and(|rest| rest.starts_with(|next: char| next != ' ' && next != '>'))
        };
        if let Some(index) = lines.iter().position(is_cramped) {
            return Err((index, format!("write a plain space after {prompt}")));
        }
        let mut calls = Vec::new();
        for range in starts.windows(2) {
            let call = Call::parse(repl, &lines[..range[1]], range[0], first_line)?;
            calls.extend(Some(call).filter(|call| !call.is_skipped(repl)));
        }
        if calls.is_empty() {
            let label = repl.label();
            let problem = format!("this {label} block has no call; start each with {prompt}");
            return Err((0, problem));
        }
        let lines = lines.iter().map(|&line| line.to_owned()).collect();
        Ok(CallBlock { repl, calls, lines })
    }

    /// The index of the first line of text that belongs to no call, and so is never compared.
    pub(super) fn first_remark(&self) -> Option<usize> {
        let [prompt, _] = self.repl.prompts();
        let is_remark = |&index: &usize| {
            let text = self.lines[index].trim();
            let follows_gap = index == 0 || self.lines[index - 1].trim().is_empty();
            follows_gap
                && !text.is_empty()
                && after(prompt, text).is_none()
                && !self.calls.iter().any(|call| call.shown.contains(&index))
        };
        (0..self.lines.len()).find(is_remark)
    }

    /// Each line of a call, after the prompt that it is typed at.
    pub(crate) fn typed<'call>(
        &self,
        call: &'call Call,
    ) -> impl Iterator<Item = (String, &'call str)> {
        let [first, others] = self.repl.prompts();
        let others = format!("{others:>width$}", width = first.len());
        let prompts = [first.to_owned()]
            .into_iter()
            .chain(std::iter::repeat(others));
        prompts.zip(call.source.lines())
    }

    /// The block with other text below one of its calls.
    pub(crate) fn showing(&self, index: usize, text: &str) -> Result<Self, String> {
        let call = &self.calls[index];
        let indented = |line| format!("{}{line}", " ".repeat(call.indent));
        let mut lines = self.lines.clone();
        lines.splice(call.shown.clone(), text.lines().map(indented));
        let lines = Vec::from_iter(lines.iter().map(String::as_str));
        let source_lines = call.source.split('\n').count();
        let first_line = call.line + source_lines - call.shown.start;
        CallBlock::parse(self.repl, &lines, first_line).map_err(|(_, why)| why)
    }
}

impl Call {
    /// Reads the call whose prompt is on line `start`. The last of `lines` is its last.
    fn parse(repl: Repl, lines: &[&str], start: usize, first_line: usize) -> Result<Self, Problem> {
        let [prompt, continuation] = repl.prompts();
        let more = (lines[start + 1..].iter()).map_while(|line| after(continuation, line));
        let source = Vec::from_iter(after(prompt, lines[start]).into_iter().chain(more));
        let below = start + source.len();
        let is_filled = |line: &&str| !line.trim().is_empty();
        let count = match repl {
            // As in doctest, an empty line ends the output.
            Repl::Python => lines[below..].iter().copied().take_while(is_filled).count(),
            Repl::Java => (lines[below..].iter().rposition(is_filled)).map_or(0, |last| last + 1),
        };
        let indent = margin(lines[start]);
        let shown =
            (lines[below..below + count].iter()).map(|line| &line[margin(line).min(indent)..]);
        let shown = Vec::from_iter(shown);
        let (mut printed, outcome) = match repl {
            Repl::Python => python_outcome(&shown),
            Repl::Java => java_outcome(&shown),
        }
        .map_err(|(index, why)| (below + index, why))?;
        for line in printed.iter_mut().filter(|line| line.trim() == BLANK_LINE) {
            *line = "";
        }
        let dialogue = Dialogue::from_lines(&printed, Format::Three)
            .map_err(|(index, why)| (below + index, why))?;
        if dialogue.still_waiting {
            let problem = format!("a call must end, so it cannot have {WAITING}");
            return Err((below + count - 1, problem));
        }
        let source = source.join("\n");
        Ok(Call {
            has_ellipsis: has_directive(&source, "+ELLIPSIS"),
            ignores_spacing: has_directive(&source, "+NORMALIZE_WHITESPACE"),
            source,
            line: first_line + start,
            dialogue,
            outcome,
            shown: below..below + count,
            indent,
        })
    }

    /// Whether it is only a prompt or a comment, or doctest would leave it out.
    fn is_skipped(&self, repl: Repl) -> bool {
        let comment = if repl == Repl::Python { "#" } else { "//" };
        let is_empty = |line: &str| line.trim().is_empty() || line.trim().starts_with(comment);
        self.source.lines().all(is_empty) || has_directive(&self.source, "+SKIP")
    }
}

fn margin(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The code on a line that starts with this prompt.
fn after<'line>(prompt: &str, line: &'line str) -> Option<&'line str> {
    let rest = line.trim_start_matches(' ').strip_prefix(prompt)?;
    rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
}

fn has_directive(source: &str, option: &str) -> bool {
    let mut comments = source.lines().filter_map(|line| line.rsplit_once('#'));
    comments.any(|(_, text)| text.trim_start().starts_with("doctest:") && text.contains(option))
}

/// The lines that are printed or typed, and what the rest say.
type Parted<'text> = Result<(Vec<&'text str>, Outcome), Problem>;

fn python_outcome<'text>(shown: &[&'text str]) -> Parted<'text> {
    let Some(start) = shown.iter().position(|line| line.trim_end() == TRACEBACK) else {
        let outcome = match shown.last() {
            Some(last) if last.starts_with(LITERAL) => Outcome::Printed,
            _ => Outcome::Unstated,
        };
        return Ok((shown.to_vec(), outcome));
    };
    let mut below = shown[start + 1..].iter();
    let error =
        below.find(|line| line.starts_with(|first: char| first.is_alphabetic() || first == '_'));
    let problem = "a traceback must end with its exception, such as ValueError: too young";
    let error = error.ok_or((start, problem.to_owned()))?;
    Ok((shown[..start].to_vec(), exception(error)))
}

fn java_outcome<'text>(shown: &[&'text str]) -> Parted<'text> {
    let is_output = |line: &&str| !JAVA_FEEDBACK.iter().any(|words| line.starts_with(words));
    let printed = |end: usize| Vec::from_iter(shown[..end].iter().copied().filter(is_output));
    for (index, line) in shown.iter().enumerate() {
        if let Some(error) = line.strip_prefix(JAVA_EXCEPTION) {
            return Ok((printed(index), exception(error)));
        } else if line.trim_end() == "|  Error:" {
            return Err((
                index,
                "a call that does not compile cannot be expected".into(),
            ));
        } else if let Some(value) = java_value(line) {
            let lines = [&[value], &shown[index + 1..]].concat();
            let text = marks::file_text(&lines).map_err(|(at, why)| (index + at, why))?;
            return Ok((printed(index), Outcome::Value(text)));
        }
    }
    Ok((printed(shown.len()), Outcome::Unstated))
}

/// What follows `NAME ==>`.
fn java_value(line: &str) -> Option<&str> {
    let (name, value) = line.split_once("==>")?;
    let is_part = |character: char| character.is_alphanumeric() || "$_".contains(character);
    (name.trim_end().chars().all(is_part)).then(|| value.strip_prefix(' ').unwrap_or(value))
}

fn exception(line: &str) -> Outcome {
    let name = line.split([':', ' ']).next().unwrap_or_default();
    Outcome::Exception(name.rsplit(['.', '$']).next().unwrap_or(name).to_owned())
}

/// A line of a dialogue, written so that below a call it still reads back as that line.
pub(crate) fn below_a_call(repl: Repl, line: &str) -> String {
    let start = line.trim_start();
    let is_notation = repl
        .prompts()
        .iter()
        .any(|prompt| start.starts_with(prompt))
        || [TRACEBACK, BLANK_LINE].contains(&line.trim())
        || (repl == Repl::Java && java_outcome(&[line]) != Ok((vec![line], Outcome::Unstated)));
    match line.trim() {
        "" => BLANK_LINE.to_owned(),
        _ if is_notation && marks::answer_mark(line).is_none() => format!("{LITERAL}{line}"),
        _ => line.to_owned(),
    }
}
