//! The students' copy of a suite: its pages without the hidden cases, the files that those pages
//! need, and one printable page of it all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use super::reading::{Attachment, SuiteContents};
use super::supplied_files::folder_of;
use super::{hidden_cases, printable};
use crate::files;
use crate::grade::run::MIB;
use crate::transcript::{Case, FormatError, Page};

pub(crate) const PRINTABLE: &str = "handout.html";

const MAX_FILE_BYTES: u64 = 64 * MIB;

/// Each file of the copy, by its path within it.
pub(crate) type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The students' copy, and a warning for each file that is in it though a hidden case uses it.
pub(crate) fn of(suite: &SuiteContents) -> Result<(Files, Vec<FormatError>), FormatError> {
    let path = &suite.path;
    let folder = if path.is_dir() { path } else { folder_of(path) };
    let folder = files::real_path(folder).map_err(|why| FormatError::new(path, None, why))?;
    let name_in_copy = |file: &Path| {
        let real = (files::real_path(folder_of(file)).ok()?).join(file.file_name()?);
        Some(real.strip_prefix(&folder).ok()?.to_owned())
    };
    let is_in_suite = |file: &PathBuf| {
        file.is_file() && files::real_path(file).is_ok_and(|real| real.starts_with(&folder))
    };
    // A Markdown file that a case supplies is data, and not a page to hand out.
    let is_attached = |page: &Page| {
        (suite.attachments.iter()).any(|it| name_in_copy(&it.file) == name_in_copy(&page.file))
    };
    let is_visible = |case: &Case| !case.settings.hidden;
    let has_visible_case = |page: &Page| page.cases.iter().any(is_visible);
    let has_visible_pages = suite.pages.iter().any(has_visible_case);
    let (for_hidden, for_visible): (Vec<&Attachment>, Vec<&Attachment>) =
        suite.attachments.iter().partition(|it| it.is_hidden);

    let (mut copy, mut pages) = (Files::new(), Vec::new());
    let mut needed = Vec::from_iter(for_visible.iter().map(|it| it.file.clone()));
    needed.extend(suite.starters()?);
    for page in suite.pages.iter().filter(|page| !is_attached(page)) {
        // If every case of the suite is hidden, its prose is the assignment, and must be kept.
        let is_secret = !page.cases.is_empty() && !has_visible_case(page) && has_visible_pages;
        let text = match is_secret {
            true => hidden_cases::only_suite_settings(page),
            false => hidden_cases::cut_out(page)?,
        };
        if let Some(name) = name_in_copy(&page.file).filter(|_| !text.is_empty()) {
            let pictures = pictures(&text).map(|picture| folder_of(&page.file).join(picture));
            needed.extend(pictures.filter(is_in_suite));
            pages.push(Page::parse_in(page.format, &name, &text)?);
            copy.insert(name, text.into_bytes());
        }
    }
    for file in needed {
        let bytes = files::read_bytes(&file, MAX_FILE_BYTES)
            .map_err(|why| FormatError::new(&file, None, why))?;
        copy.extend(name_in_copy(&file).map(|name| (name, bytes)));
    }
    let cases = suite.scenarios.iter().map(|scenario| &scenario.case);
    let pairs = Vec::from_iter(cases.filter(|case| case.piped.is_some() && is_visible(case)));
    let html = printable::html(&pages, &pairs);
    copy.insert(PRINTABLE.into(), html.into_bytes());

    let problem = "this file is given out, and a hidden case uses it too";
    let warnings = (for_hidden.iter())
        .filter(|it| name_in_copy(&it.file).is_some_and(|name| copy.contains_key(&name)))
        .map(|it| FormatError::new(&it.file, None, problem))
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

/// Whether a folder holds a students' copy that we made earlier.
pub(crate) fn holds_earlier_copy(folder: &Path) -> bool {
    files::read_text(&folder.join(PRINTABLE), MAX_FILE_BYTES)
        .is_ok_and(|page| page.contains(printable::SIGNATURE))
}

/// The address of each image on a page.
fn pictures(page: &str) -> impl Iterator<Item = String> {
    Parser::new(page).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    })
}
