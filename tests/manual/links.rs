//! Every link in the docs leads somewhere, and the README leads to every page.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;
use pulldown_cmark::{Event, Parser, Tag};

use crate::support::project;
use crate::{files, pages};

fn local_links(page: &str) -> Vec<String> {
    let destination = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(String::from(dest_url))
        }
        _ => None,
    };
    let links = Parser::new(page).filter_map(destination);
    links.filter(|link| !link.starts_with("https://")).collect()
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let kept = |character: &char| character.is_alphanumeric() || matches!(character, '-' | '_');
    let words = heading.trim_start_matches('#').trim().replace(' ', "-");
    words.to_lowercase().chars().filter(kept).collect()
}

fn leads_somewhere(from: &Path, link: &str) -> bool {
    let (file, section) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() {
        from.to_owned()
    } else {
        from.with_file_name(file)
    };
    let has_section = |page: String| {
        page.lines()
            .any(|line| line.starts_with('#') && anchor(line) == section)
    };
    target.exists() && (section.is_empty() || fs::read_to_string(target).is_ok_and(has_section))
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = local_links(&page)
            .into_iter()
            .filter(|link| !leads_somewhere(&path, link));
        broken.extend(links.map(|link| format!("{}: {link}", path.display())));
    }
    assert_eq!(broken, [""; 0]);
    for link in ["docs/nothing.md", "docs/commands.md#nothing", "#nothing"] {
        assert!(!leads_somewhere(&project("README.md"), link));
    }
}

#[test]
fn the_readme_lists_every_page() {
    let listed = local_links(include_str!("../../README.md"));
    for (path, _) in files("docs", "md") {
        assert!(
            listed.iter().any(|link| project(link) == path),
            "{}",
            path.display()
        );
    }
}
