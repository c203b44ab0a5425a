//! The files of a starter exercise.
//!
//! The `template` folders here and in each game hold what students receive. They are not modules of
//! this crate: `tests/course` builds them, with and without the solutions that it keeps.

use pulldown_cmark::{Event, Parser, Tag};

use super::assignment::Assignment;

const MANIFEST: &str = include_str!("template/Cargo.toml.in");

const COMMON_FILES: &[(&str, &str)] = &[
    (".gitignore", "/target\n"),
    ("src/console.rs", include_str!("template/console.rs")),
    ("tests/checks/mod.rs", include_str!("template/checks.rs")),
];

/// Every file of an assignment's starter: its path within the project, and its contents.
pub(crate) fn files(assignment: &Assignment) -> Vec<(&'static str, String)> {
    let manifest = MANIFEST.replace("GAME", assignment.game.name());
    let mut files = vec![
        ("Cargo.toml", manifest),
        ("LESSON.md", assignment.lesson.to_owned()),
        ("HANDOUT.md", without_local_links(assignment.handout)),
    ];
    let copied = COMMON_FILES.iter().chain(assignment.starter);
    files.extend(copied.map(|&(path, contents)| (path, contents.to_owned())));
    files
}

/// A page from `docs/`, saying in words where its links lead: its neighbours do not travel with it.
fn without_local_links(page: &str) -> String {
    let mut copy = page.to_owned();
    for (event, range) in Parser::new(page).into_offset_iter() {
        if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            && !dest_url.contains(':')
            && !dest_url.starts_with('#')
        {
            let link = &page[range];
            let label = link.split(['[', ']']).nth(1).unwrap_or_default();
            copy = copy.replace(link, &format!("{label} (Parlour's `docs/{dest_url}`)"));
        }
    }
    copy
}
