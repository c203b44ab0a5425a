//! What a submission holds, for a person to read and for telling when it has changed.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use super::copy::{self, MOST_PACKED};
use super::fingerprint::Fingerprint;
use super::sandbox::Sandbox;
use super::tree::Kind;
use super::{PrepareError, RunOptions, Submission, clutter, source, unrunnable};
use crate::files;

/// The most text that is listed for one submission.
const MOST_CHARACTERS: usize = 60_000;
const MOST_FILES: usize = 40;
/// With more items than this, a submission has no fingerprint.
const MOST_ITEMS: usize = 20_000;

/// A submission's source code, or if it has none, its other text.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Listing {
    /// Names and contents.
    pub files: Vec<(String, String)>,
    pub is_cut_short: bool,
    /// The same for submissions with the same text, whatever their files are called.
    pub likeness: Option<String>,
}

impl Listing {
    pub(crate) fn of(work: &Submission, options: &RunOptions) -> Result<Self, PrepareError> {
        let sandbox = Sandbox::new(options, Some(work.origin))?;
        copy::submission(work, &sandbox)?;
        let root = sandbox.source();
        let sources = source::read_all(&root)?.into_iter();
        let mut texts: Vec<_> = sources
            .filter(|source| !options.supplied.contains(&source.name()))
            .map(|source| (source.path, source.text))
            .collect();
        if texts.is_empty() {
            let read = |path| Some((files::read_text(&root.join(&path), 1 << 20).ok()?, path));
            let others = unrunnable::files_in(&root, options).into_iter();
            texts.extend(others.filter_map(read).map(|(text, path)| (path, text)));
        }
        texts.retain(|(_, text)| !text.trim().is_empty() && !text.contains('\0'));

        let mut contents: Vec<&String> = texts.iter().map(|(_, text)| text).collect();
        contents.sort();
        let mut listing = Listing {
            likeness: (!texts.is_empty()).then(|| Fingerprint::of(contents)),
            is_cut_short: texts.len() > MOST_FILES,
            files: Vec::new(),
        };
        let mut room = MOST_CHARACTERS;
        for (path, text) in texts.iter().take(MOST_FILES) {
            let shown: String = text.chars().take(room).collect();
            room -= shown.chars().count();
            listing.is_cut_short |= shown.len() < text.len();
            listing.files.push((path.display().to_string(), shown));
        }
        Ok(listing)
    }
}

/// Changes with anything that could be copied. `None` if there is too much, or it cannot be read.
pub(crate) fn fingerprint_of(work: &Submission) -> Option<String> {
    let mut print = Fingerprint::default();
    let (mut parts, mut room) = (work.parts.clone(), MOST_PACKED);
    for _ in 0..MOST_ITEMS {
        let Some((item, name)) = parts.pop() else {
            return Some(print.finish());
        };
        print.add(format!("{:?} {name:?}", item.kind));
        match item.kind {
            Kind::File => {
                let read = work.tree.read(&item.path, &mut |contents, is_executable| {
                    print.add([u8::from(is_executable)]);
                    room -= print.add_stream(contents.take(room))?;
                    match room {
                        0 => Err(io::ErrorKind::FileTooLarge.into()),
                        _ => Ok(()),
                    }
                });
                read.ok()?;
            }
            Kind::Folder => {
                let mut items = work.tree.list(&item.path).ok()?;
                clutter::remove(&name, &mut items);
                for item in items {
                    let name = name.join(item.path.file_name()?);
                    parts.push((item, name));
                }
            }
            Kind::Link => print.add(format!("{:?}", work.tree.destination(&item.path))),
            Kind::Stray => {}
        }
    }
    None
}
