//! Taking the code blocks and tables out of a page of the manual.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::project;

/// The text of `docs/NAME.md`.
pub(crate) fn page(name: &str) -> String {
    std::fs::read_to_string(project(&format!("docs/{name}.md"))).unwrap()
}

/// The contents of each fenced block in this language, such as `sh`.
pub(crate) fn blocks(page: &str, language: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut is_inside = false;
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) if &*name == language => {
                is_inside = true;
                blocks.push(String::new());
            }
            Event::End(TagEnd::CodeBlock) => is_inside = false,
            Event::Text(text) if is_inside => blocks.last_mut().unwrap().push_str(&text),
            _ => {}
        }
    }
    blocks
}

/// The rows of every table between this heading and the next, as cells of plain text.
///
/// The row of column titles is left out.
#[track_caller]
pub(crate) fn rows_under(page: &str, heading: &str) -> Vec<Vec<String>> {
    let (_, below) = page
        .split_once(&format!("# {heading}\n"))
        .unwrap_or_else(|| panic!("there is no heading {heading:?}"));
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut is_in_row = false;
    for event in Parser::new_ext(below, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => break,
            Event::Start(Tag::TableRow) => {
                is_in_row = true;
                rows.push(Vec::new());
            }
            Event::End(TagEnd::TableRow) => is_in_row = false,
            Event::Start(Tag::TableCell) if is_in_row => {
                rows.last_mut().unwrap().push(String::new());
            }
            Event::Text(text) | Event::Code(text) if is_in_row => {
                let cell = rows.last_mut().unwrap().last_mut().unwrap();
                cell.push_str(&text);
            }
            _ => {}
        }
    }
    assert!(!rows.is_empty(), "there is no table under {heading:?}");
    rows
}

/// One column of [`rows_under`], counted from 0.
#[track_caller]
pub(crate) fn column_under(page: &str, heading: &str, column: usize) -> Vec<String> {
    let rows = rows_under(page, heading);
    rows.iter().map(|row| row[column].clone()).collect()
}
