//! The students' copy of a suite.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use super::printable;
use super::reading::Material;
use super::supplies::folder_of;
use crate::files;
use crate::grade::run::MIB;
use crate::transcript::{Case, FormatError, Page, Settings, SuiteSettings};

pub(crate) const PRINTABLE: &str = "handout.html";

const MAX_FILE_BYTES: u64 = 64 * MIB;

/// Each file of the copy, by its path within it.
pub(crate) type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Also returns a warning for each file that is given out though a hidden case uses it.
pub(crate) fn of(suite: &Material) -> Result<(Files, Vec<FormatError>), FormatError> {
    let path = &suite.path;
    let folder = if path.is_dir() { path } else { folder_of(path) };
    let folder = files::real_path(folder).map_err(|why| FormatError::new(path, None, why))?;
    let name = |file: &Path| {
        let real = files::real_path(folder_of(file))
            .ok()?
            .join(file.file_name()?);
        Some(real.strip_prefix(&folder).ok()?.to_owned())
    };
    let is_visible = |case: &Case| !case.settings.hidden;
    let is_secret = |page: &Page| !page.cases.is_empty() && !page.cases.iter().any(is_visible);
    let has_open_pages = suite
        .pages
        .iter()
        .flat_map(|page| &page.cases)
        .any(is_visible);
    let is_attached = |page: &Page| {
        suite
            .attachments
            .iter()
            .any(|(file, _)| name(file) == name(&page.file))
    };

    let (mut copy, mut pages) = (Files::new(), Vec::new());
    let mut needed: Vec<PathBuf> = (suite.attachments.iter().filter(|(_, is_hidden)| !is_hidden))
        .map(|(file, _)| file.clone())
        .collect();
    needed.extend(suite.starters()?);
    for page in suite.pages.iter().filter(|page| !is_attached(page)) {
        let text = match is_secret(page) && has_open_pages {
            true => suite_settings(page),
            false => without_hidden_cases(page)?,
        };
        if let Some(name) = name(&page.file).filter(|_| !text.is_empty()) {
            needed.extend(
                pictures(&text)
                    .map(|picture| folder_of(&page.file).join(picture))
                    .filter(|file| {
                        file.is_file()
                            && files::real_path(file).is_ok_and(|real| real.starts_with(&folder))
                    }),
            );
            pages.push(Page::parse_in(page.format, &name, &text)?);
            copy.insert(name, text.into_bytes());
        }
    }
    for file in needed {
        let bytes = files::read_bytes(&file, MAX_FILE_BYTES)
            .map_err(|why| FormatError::new(&file, None, why))?;
        copy.extend(name(&file).map(|name| (name, bytes)));
    }
    let cases = suite.scenarios.iter().map(|scenario| &scenario.case);
    let pairs: Vec<&Case> = cases
        .filter(|case| case.piped.is_some() && is_visible(case))
        .collect();
    copy.insert(
        PRINTABLE.into(),
        printable::html(&pages, &pairs).into_bytes(),
    );
    let problem = "this file is given out, and a hidden case uses it too";
    let warnings = (suite.attachments.iter())
        .filter(|(file, is_hidden)| {
            *is_hidden && name(file).is_some_and(|it| copy.contains_key(&it))
        })
        .map(|(file, _)| FormatError::new(file, None, problem))
        .collect();
    Ok((copy, warnings))
}

/// The copy of a page that has no hidden case and needs no file.
pub(crate) fn of_page(page: Page) -> Files {
    let text = (page.file.clone(), page.text.clone().into_bytes());
    Files::from([
        text,
        (PRINTABLE.into(), printable::html(&[page], &[]).into_bytes()),
    ])
}

/// Whether a folder holds an earlier copy.
pub(crate) fn is_one(folder: &Path) -> bool {
    files::read_text(&folder.join(PRINTABLE), MAX_FILE_BYTES)
        .is_ok_and(|page| page.contains(printable::SIGNATURE))
}

fn pictures(page: &str) -> impl Iterator<Item = String> {
    Parser::new(page).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    })
}

/// Of a page of hidden cases, students need only what it says about the whole suite.
fn suite_settings(page: &Page) -> String {
    let needed =
        (page.defaults.iter()).filter(|defaults| defaults.suite != SuiteSettings::default());
    needed
        .map(|defaults| format!("{}\n", &page.text[defaults.span.clone()]))
        .collect()
}

fn without_hidden_cases(page: &Page) -> Result<String, FormatError> {
    let visible: Vec<&Case> = page
        .cases
        .iter()
        .filter(|case| !case.settings.hidden)
        .collect();
    let hidden = page.cases.iter().filter(|case| case.settings.hidden);
    let (mut text, mut done) = (String::new(), 0);
    let mut cuts: Vec<Range<usize>> = hidden.map(|case| cut(page, case, &visible)).collect();
    cuts.sort_by_key(|cut| cut.start);
    for cut in cuts {
        let cut = cut.start.max(done)..cut.end.max(done);
        text += &page.text[done..cut.start];
        // Defaults reach beyond the section that they are in.
        for defaults in page
            .defaults
            .iter()
            .filter(|defaults| cut.contains(&defaults.span.start))
        {
            let is_used = visible
                .last()
                .is_some_and(|case| case.span.start > defaults.span.start);
            if is_used || defaults.suite != SuiteSettings::default() {
                text += &format!("{}\n\n", &page.text[defaults.span.clone()]);
            }
        }
        done = cut.end;
    }
    text += &page.text[done..];
    if done > 0 {
        text = text.trim_end().to_owned() + "\n";
    }

    let meaning = |case: &Case| {
        (
            case.dialogue.clone(),
            case.calls.as_ref().map(|block| block.lines.clone()),
            case.mistakes.len(),
            Settings {
                files_line: 0,
                ..case.settings.clone()
            },
            case.writes.len(),
        )
    };
    let kept = Page::parse_in(page.format, &page.file, &text)?.cases;
    if !kept
        .iter()
        .map(meaning)
        .eq(visible.into_iter().map(meaning))
    {
        let problem = "its hidden cases cannot be cut out cleanly; give each a heading of its own";
        return Err(FormatError::new(&page.file, None, problem));
    }
    Ok(text)
}

/// The whole lines to leave out with a hidden case: its section, up to any visible case in it.
fn cut(page: &Page, case: &Case, visible: &[&Case]) -> Range<usize> {
    let line_start = |at: usize| page.text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line_end = |at: usize| {
        let filled = page.text[..at].trim_end().len();
        filled + page.text[filled..].find('\n').map_or(0, |end| end + 1)
    };
    let first = |case: &Case| case.comment.as_ref().unwrap_or(&case.span).start;

    let below = page
        .headings
        .partition_point(|(_, span)| span.start < case.span.start);
    let own = below.checked_sub(1).map(|index| &page.headings[index]);
    let later = &page.headings[below..];
    let next_peer = later
        .iter()
        .find(|(level, _)| own.is_none_or(|(own, _)| level <= own));
    let start = own.map_or(0, |(_, span)| line_start(span.start));
    let end = next_peer.map_or(page.text.len(), |(_, span)| line_start(span.start));

    let after = visible.partition_point(|other| other.span.start < case.span.start);
    let before = visible[..after]
        .last()
        .filter(|other| other.span.start >= start);
    let next = visible.get(after).filter(|other| other.span.start < end);
    let start = match (before, next, own) {
        (Some(other), ..) => line_end(other.end()),
        (None, Some(_), Some((_, heading))) => line_end(heading.end),
        _ => start,
    };
    let end = next.map_or(end, |other| {
        let its_heading = later
            .iter()
            .rfind(|(_, span)| span.start < other.span.start);
        line_start(its_heading.map_or(first(other), |(_, span)| span.start.min(first(other))))
    });
    // A comment may stand above its case's heading.
    let next_comment = visible
        .get(after)
        .map_or(end, |other| line_start(first(other)));
    start.min(line_start(first(case)))..end.min(next_comment).max(case.end())
}
