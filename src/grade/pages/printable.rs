//! A handout as one HTML page, in which what is typed stands out.

use pulldown_cmark::{CowStr, Event as Markdown, Options, Parser, Tag, TagEnd};

use super::supplied_files::folder_of;
use crate::grade::compare::screen;
use crate::text::{printable, shell_line};
use crate::transcript::{ANY, ANY_LINES, Call, Case, Dialogue, Event, Exit, Outcome, Page};

const HEAD: &str = include_str!("printable.html");
/// This is in the head of every such page, so that we can recognise our own.
pub(super) const SIGNATURE: &str = r#"content="parlour handout""#;

/// Of a `.in` or `.out` file, this many lines are printed.
const MOST_LINES: usize = 40;

/// The whole document: each page in turn, and then the start of each pair's input and output.
pub(super) fn html(pages: &[Page], pairs: &[&Case]) -> String {
    let title = pages
        .iter()
        .find_map(|page| Some(&page.text[page.headings.first()?.1.clone()]));
    let title = title
        .and_then(|heading| heading.lines().next())
        .unwrap_or("Handout");
    let mut html = format!(
        "{HEAD}<title>{}</title>\n",
        escaped(title.trim_matches(['#', ' ']))
    );
    for page in pages {
        pulldown_cmark::html::push_html(&mut html, events(page).into_iter());
    }
    for case in pairs {
        let input = screen::decode(case.piped.as_deref().unwrap_or_default());
        let (name, input, output) = (
            escaped(&case.name),
            first_lines_html(&input),
            first_lines_html(&super::author::whole_output(case)),
        );
        html += &format!("<h2>{name}</h2>\n<pre><kbd>{input}</kbd></pre>\n<pre>{output}</pre>\n");
    }
    html + "<footer>In the examples, <kbd>this</kbd> is typed, and the program prints the rest.</footer>\n"
}

/// The page with its cases drawn, its comments left out, and any other HTML shown as text.
fn events(page: &Page) -> Vec<Markdown<'_>> {
    let mut source = Parser::new_ext(&page.text, Options::ENABLE_TABLES).into_offset_iter();
    let mut events = Vec::new();
    while let Some((event, span)) = source.next() {
        // Skips to the end of the block that has just started, and returns the raw HTML in it.
        let mut skip_block = |end: TagEnd| -> String {
            let inside = (source.by_ref()).take_while(|(event, _)| *event != Markdown::End(end));
            let html = inside.filter_map(|(event, _)| match event {
                Markdown::Html(html) => Some(html.into_string()),
                _ => None,
            });
            html.collect()
        };
        events.push(match event {
            Markdown::Start(Tag::CodeBlock(_))
                if let Some(block) = block_html(page, span.start) =>
            {
                skip_block(TagEnd::CodeBlock);
                Markdown::Html(block.into())
            }
            Markdown::Start(Tag::HtmlBlock) => {
                Markdown::Text(without_comments(&skip_block(TagEnd::HtmlBlock)))
            }
            Markdown::InlineHtml(html) => Markdown::Text(without_comments(&html)),
            // The page may be in a folder, and this file is at the top.
            Markdown::Start(Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            }) if !dest_url.contains(':') => {
                let dest_url = folder_of(&page.file)
                    .join(&*dest_url)
                    .display()
                    .to_string()
                    .into();
                Markdown::Start(Tag::Image {
                    link_type,
                    dest_url,
                    title,
                    id,
                })
            }
            event => event,
        });
    }
    events
}

fn without_comments(html: &str) -> CowStr<'static> {
    let mut pieces = html.split("<!--");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once("-->").map_or("", |(_, after)| after));
    [first].into_iter().chain(rest).collect::<String>().into()
}

/// The HTML for the code block at this byte of a page, if it is a case, or one of a case's known
/// mistakes or files.
fn block_html(page: &Page, start: usize) -> Option<String> {
    let count = page.cases.partition_point(|case| case.span.start <= start);
    let case = page.cases[..count].last()?;
    let block = |caption: &str, case| {
        format!(
            "{}<pre>\n{}</pre>\n",
            caption_html(caption),
            case_html(case)
        )
    };
    if case.span.start == start {
        return Some(block(&conditions(case), case));
    }
    if let Some(mistake) = case.mistakes.iter().find(|it| it.span.start == start) {
        return Some(block(&format!("This is wrong: {}", mistake.name), mistake));
    }
    let file = case.writes.iter().find(|file| file.span.start == start)?;
    let caption = caption_html(&format!("It leaves the file {}:", file.name.display()));
    Some(format!(
        "{caption}<pre>\n{}</pre>\n",
        output_html(&file.text)
    ))
}

/// The settings that a student needs in order to repeat a case.
fn conditions(case: &Case) -> String {
    let settings = &case.settings;
    let listed = |label: &str, words: &[String]| {
        (!words.is_empty()).then(|| format!("{label}: {}", shell_line(words)))
    };
    let conditions = [
        listed("Arguments", &settings.args),
        listed("Files", &settings.files),
        settings.seed.map(|seed| format!("Random seed: {seed}")),
        settings
            .tolerance
            .map(|most| format!("Numbers may be off by {most}")),
        match settings.exit {
            Exit::Code(code @ 1..) => Some(format!("Exit code: {code}")),
            _ => None,
        },
    ];
    conditions
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ")
}

/// A caption in small print, or nothing if there is no text.
fn caption_html(text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("<p class=\"aside\">{}</p>\n", escaped(text)),
    }
}

/// A case's calls or its dialogue, as they would look at a keyboard.
fn case_html(case: &Case) -> String {
    let Some(block) = &case.calls else {
        return dialogue_html(&case.dialogue);
    };
    let drawn = |call: &Call| {
        let lines = block
            .typed(call)
            .map(|(prompt, line)| format!("{} <kbd>{}</kbd>\n", escaped(&prompt), escaped(line)));
        let outcome = match &call.outcome {
            Outcome::Value(value) => format!("==&gt; {}", output_html(value)),
            Outcome::Exception(name) => format!("<i>(raises {})</i>\n", escaped(name)),
            Outcome::Printed => "<i>(that is printed, and not returned)</i>\n".to_owned(),
            Outcome::Unstated => String::new(),
        };
        lines
            .chain([dialogue_html(&call.dialogue), outcome])
            .collect::<String>()
    };
    block.calls.iter().map(drawn).collect()
}

fn dialogue_html(dialogue: &Dialogue) -> String {
    let drawn = |event: &Event| match event {
        Event::Output(text) => output_html(text),
        Event::Answer(answer) if answer.is_empty() => "<i>(just Enter)</i>\n".to_owned(),
        Event::Answer(answer) => format!("<kbd>{}</kbd>\n", escaped(answer)),
        Event::EndOfInput => "<i>(the input ends: Ctrl-D)</i>\n".to_owned(),
        Event::Clear => "<i>(the screen clears)</i>\n".to_owned(),
    };
    let waiting = dialogue
        .still_waiting
        .then(|| "<i>(waits for an answer)</i>".to_owned());
    dialogue.events.iter().map(drawn).chain(waiting).collect()
}

/// Expected output, with its wildcards in words.
fn output_html(text: &str) -> String {
    (escaped(text).replace(ANY, "<i>(any text)</i>")).replace(ANY_LINES, "<i>(any lines)</i>")
}

/// The first lines of a pair's file, and how many more there are.
fn first_lines_html(text: &str) -> String {
    let mut lines = text.lines();
    let shown = escaped(
        &lines
            .by_ref()
            .take(MOST_LINES)
            .collect::<Vec<_>>()
            .join("\n"),
    );
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n<i>({more} more lines are in the file)</i>"),
    }
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(
        &mut html,
        [Markdown::Text(printable(text).into())].into_iter(),
    );
    html
}
