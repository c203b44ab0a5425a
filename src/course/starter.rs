//! The files of a starter exercise.
//!
//! The `starters` folders here and in each game hold what students receive. They are not modules of
//! this crate: `tests/course` builds them, with and without the solutions that it keeps.

use pulldown_cmark::{Event, Parser, Tag};

use super::assignment::{Assignment, NOTES, Starter, starter};
use super::lesson::page;
use super::list::{ASSIGNMENTS, assignment_named};

/// What every Rust starter has. Cargo would leave a folder with a real manifest out of our package.
const RUST: Starter = starter!("rust": "src/console.rs", "tests/checks/mod.rs");
const MANIFEST: &str = include_str!("starters/rust/Cargo.toml.in");

/// The lines between which a lesson has its notes for Rust.
const RUST_NOTES: [&str; 2] = ["<!-- rust -->\n", "<!-- /rust -->\n"];

/// A project for a student to finish.
pub(crate) struct Exercise {
    pub game: &'static str,
    /// Each file's path within the project, and its contents.
    pub files: Vec<(&'static str, String)>,
    /// The command with which the student starts to check their work.
    pub first_command: String,
}

/// The project that `parlour new` writes for a game and a language. The error lists the starters
/// that there are.
pub(crate) fn exercise(game: &str, language: &str) -> Result<Exercise, String> {
    let Some(assignment) = assignment_named(game) else {
        let games: Vec<&str> = ASSIGNMENTS.iter().map(|each| each.game.name()).collect();
        return Err(format!(
            "{game:?} has no starter; choose from {}",
            games.join(", ")
        ));
    };
    let game = assignment.game.name();
    let mut starters = assignment.starters.iter();
    let Some(starter) = starters.find(|each| each.language.eq_ignore_ascii_case(language)) else {
        let offers: Vec<String> = ASSIGNMENTS.iter().map(offer).collect();
        let offers = offers.join(", ");
        return Err(format!(
            "{game} has no starter in {language:?}; there are {offers}"
        ));
    };
    let mut copied = starter.files.to_vec();
    copied.retain(|(path, _)| *path != NOTES);
    let notes = starter.notes().map(page::for_student);
    let mut files = vec![
        (
            "LESSON.md",
            lesson_with(assignment.lesson, notes.as_deref()),
        ),
        ("HANDOUT.md", without_local_links(assignment.handout)),
    ];
    let mut first_command = format!("parlour check {game} . --watch");
    if starter.language == RUST.language {
        files.push(("Cargo.toml", MANIFEST.replace("GAME", game)));
        copied.extend(RUST.files.iter().chain(&[(".gitignore", "/target\n")]));
        first_command = "cargo test step_1".to_owned();
    }
    files.extend(
        copied
            .into_iter()
            .map(|(path, text)| (path, text.to_owned())),
    );
    Ok(Exercise {
        game,
        files,
        first_command,
    })
}

/// The starters that one assignment has, as in "GAME in rust or python".
fn offer(assignment: &Assignment) -> String {
    let languages: Vec<&str> = (assignment.starters.iter().map(|each| each.language)).collect();
    format!("{} in {}", assignment.game.name(), languages.join(" or "))
}

/// The lesson with each section's notes for Rust replaced by these, if there are any.
fn lesson_with(lesson: &str, notes: Option<&str>) -> String {
    let [open, close] = RUST_NOTES;
    let (mut page, mut rest) = (String::new(), lesson);
    while let Some((shared, after)) = rest.split_once(open) {
        let (rust, after) = after.split_once(close).unwrap_or((after, ""));
        page += shared;
        let heading = page.lines().rfind(|line| line.starts_with("## "));
        let chosen = match notes {
            Some(notes) => heading.and_then(|heading| section(notes, heading)),
            None => Some(rust),
        };
        page = match chosen {
            Some(text) => page + text.trim() + "\n",
            None => page.trim_end().to_owned() + "\n",
        };
        rest = after;
    }
    page + rest
}

/// The text under a heading, up to the next one.
fn section<'a>(page: &'a str, heading: &str) -> Option<&'a str> {
    let (_, after) = page.split_once(&format!("{heading}\n"))?;
    after.split("\n## ").next()
}

/// A page from `docs/`, saying in words where its links lead: its neighbours do not travel with it.
pub(crate) fn without_local_links(page: &str) -> String {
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
