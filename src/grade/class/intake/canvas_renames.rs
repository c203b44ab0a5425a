//! Undoing the new names that Canvas gives to files.
//!
//! Canvas calls a second upload of `board.py` `board-1.py`, which breaks `import board`. A
//! student's own `level-1.txt` looks just the same, so a name is changed back only where the
//! program needs it.

use std::cmp::Reverse;
use std::iter::successors;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::entry::{DownloadContext, Entry};
use crate::grade::run::MIB;
use crate::grade::submission::tree::Kind;

/// Tools look for these by name.
const LOOKED_FOR: &str = "Cargo.toml Cargo.lock Makefile makefile package.json run.sh start.sh";
/// These are imported without their ending.
const MODULES: [&str; 5] = ["py", "rs", "js", "mjs", "cjs"];

/// Gives a file its earlier name if the program asks for that one, and no other file has it.
pub(super) fn undo_where_needed(
    entries: &mut [Entry],
    context: &DownloadContext,
) -> Result<(), String> {
    // Of two that could have one name, the later upload gets it.
    entries.sort_by_key(|entry| (entry.owner.clone(), Reverse(entry.upload)));
    for files in entries.chunk_by_mut(|one, other| one.owner == other.owner) {
        if files.iter().any(|file| unsuffixed(&file.file).is_some()) {
            undo_for_student(files, context);
        }
    }
    Ok(())
}

/// Renames one student's files. A name is needed if another of their files or the suite mentions
/// it, or if a tool looks for it.
fn undo_for_student(files: &mut [Entry], context: &DownloadContext) {
    let text = |file: &Entry| match file.item.kind {
        Kind::File => context.text(&file.item.path, MIB).unwrap_or_default(),
        _ => String::new(),
    };
    let running = context.running;
    let mut texts: Vec<String> = files.iter().map(text).collect();
    texts.extend(running.run.iter().chain(&running.build).cloned());
    let listed = running.build_files.iter().map(|file| &file.name);
    texts.extend(listed.map(|name| name.display().to_string()));
    for index in 0..files.len() {
        let is_mentioned = |word: &str| {
            let mut others = texts.iter().enumerate().filter(|(at, _)| *at != index);
            others.any(|(_, text)| has_word(text, word))
        };
        let is_needed = |name: &String| {
            let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
            is_mentioned(name)
                || (MODULES.contains(&ending) && is_mentioned(stem))
                || (ending == "java" && !stem.contains('-'))
                || LOOKED_FOR.split(' ').any(|known| known == name)
                || running.supplied.contains(&name.as_str())
        };
        let mut names = successors(Some(files[index].file.clone()), |name| unsuffixed(name));
        if let Some(name) = names.find(is_needed)
            && files.iter().all(|file| file.file != name)
        {
            files[index].file = name;
        }
    }
}

/// The name without one suffix that Canvas may have added: `board-1.py` gives `board.py`.
fn unsuffixed(name: &str) -> Option<String> {
    static RENAMED: LazyLock<Regex> = LazyLock::new(|| {
        let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
        Regex::new(&format!(r"^(.+)-(?:[1-9]\d?|{uuid})((?:\.\w+)*)$")).expect("a valid pattern")
    });
    let found = RENAMED.captures(name)?;
    Some([&found[1], &found[2]].concat())
}

/// Whether the text has this word, and not only as part of a longer name.
fn has_word(text: &str, word: &str) -> bool {
    let is_inside = |character: char| character.is_alphanumeric() || "_-".contains(character);
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_inside) && !text[at + word.len()..].starts_with(is_inside)
    })
}
