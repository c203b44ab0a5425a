//! A submission's text, as a report shows it to the instructor.

use serde::{Deserialize, Serialize};

use super::copy;
use super::fingerprint::Fingerprint;
use super::sandbox::Sandbox;
use super::{PrepareError, RunOptions, Submission, source, unrunnable};
use crate::files;

/// The most text that is listed for one submission.
const MOST_CHARACTERS: usize = 60_000;
const MOST_FILES: usize = 40;

/// A submission's source code, or if it has none, its other text.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Listing {
    /// Names and contents.
    pub files: Vec<(String, String)>,
    /// Whether any files, or the end of any file, had to be left out.
    pub is_cut_short: bool,
    /// A hash that is the same for submissions with the same text, whatever their files are called.
    pub likeness: Option<String>,
}

impl Listing {
    pub(crate) fn of(work: &Submission, options: &RunOptions) -> Result<Self, PrepareError> {
        let sandbox = Sandbox::new(options, Some(work.origin))?;
        copy::submission(work, &sandbox)?;
        let root = sandbox.source_folder();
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
        let mut characters_left = MOST_CHARACTERS;
        for (path, text) in texts.iter().take(MOST_FILES) {
            let shown: String = text.chars().take(characters_left).collect();
            characters_left -= shown.chars().count();
            listing.is_cut_short |= shown.len() < text.len();
            listing.files.push((path.display().to_string(), shown));
        }
        Ok(listing)
    }
}
