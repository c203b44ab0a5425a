//! Rewriting the cases on a page in place, and leaving the rest of its text as it is.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use crate::files;
use crate::transcript::{self, Case, Exit};

/// Rewrites what differs between a case on a page and its new form. Do a page's cases from last to
/// first, since an edit moves all the text after it.
pub(crate) fn replace(page: &mut String, old: &Case, new: &Case) -> Result<(), String> {
    for (was, file) in old.writes.iter().zip(&new.writes).rev() {
        if was != file {
            replace_block(
                page,
                &was.span,
                &transcript::fenced("", &transcript::file_lines(&file.text)),
            );
        }
    }
    if let Some(block) = new.calls.as_ref().filter(|_| new.calls != old.calls) {
        let body = block.lines.join("\n") + "\n";
        replace_block(page, &old.span, &transcript::fenced("", &body));
    } else if (&old.dialogue, old.settings.format) != (&new.dialogue, new.settings.format) {
        let block =
            transcript::block_in(new.settings.format, old.command.as_deref(), &new.dialogue);
        replace_block(page, &old.span, &block.map_err(|error| error.to_string())?);
    }
    if let Exit::Code(code) = new.settings.exit
        && new.settings.exit != old.settings.exit
    {
        let comment = transcript::with_exit(
            old.comment.clone().map(|span| &page[span]),
            old.settings.format,
            code,
        )?;
        match old.comment.clone() {
            Some(span) => page.replace_range(span, &comment),
            None => {
                let margin = margin(page, old.span.start);
                page.insert_str(
                    old.span.start,
                    &format!("{comment}\n{}\n{margin}", margin.trim_end()),
                );
            }
        }
    }
    Ok(())
}

/// Puts a block in place of another, keeping the old one's label and indentation.
fn replace_block(page: &mut String, span: &Range<usize>, block: &str) {
    let old = page[span.clone()].trim_end();
    let label = old
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches(['`', '~']);
    let margin = margin(page, span.start);
    let mut lines = block.lines();
    let mut new = lines.next().unwrap_or_default().replace("console", "") + label;
    for line in lines {
        let margin = if line.is_empty() {
            margin.trim_end()
        } else {
            &margin
        };
        new += &format!("\n{margin}{line}");
    }
    page.replace_range(span.start..span.start + old.len(), &new);
}

/// The indentation and `>` marks that start each line of the block at `start`, if it is within a
/// list or a quotation.
fn margin(page: &str, start: usize) -> String {
    let before = page[..start].rsplit('\n').next().unwrap_or_default();
    before.replace(|character| !matches!(character, '>' | '\t'), " ")
}

/// Replaces a page in one step, keeping its line endings, byte-order mark and UTF-16.
pub(crate) fn save(file: &Path, page: &str) -> io::Result<()> {
    let old = fs::read(file).unwrap_or_default();
    let has_crlf = old.windows(2).any(|pair| pair == b"\r\n")
        || old.windows(3).any(|three| three == b"\r\0\n");
    let page = if has_crlf {
        &page.replace('\n', "\r\n")
    } else {
        page
    };
    let marked = || format!("\u{FEFF}{page}");
    let bytes = match old[..] {
        [0xFF, 0xFE, ..] => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => marked().into_bytes(),
        _ => page.as_bytes().to_vec(),
    };
    files::write_atomically(file, &bytes)
}
