//! A class as it was downloaded: a folder or a zip, which is only ever read.

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::roster::{self, CanvasFile, Student};
use crate::grade::submission::tree::{Disk, Item, Kind, Tree};
use crate::grade::submission::{Submission, is_archive, is_litter, open_archive};

/// The most folders that are looked through to find the class.
const MOST_WRAPPERS: usize = 8;

pub(crate) struct Class {
    path: PathBuf,
    tree: Box<dyn Tree>,
    /// In order of name.
    pub students: Vec<Student>,
}

impl Class {
    /// Finds the students. `supplied` names the suite's own files. The error is a usage message.
    pub(crate) fn open(path: &Path, supplied: &[&str]) -> Result<Self, String> {
        Self::read(path, supplied).map_err(|why| format!("{}: {why}", path.display()))
    }

    fn read(path: &Path, supplied: &[&str]) -> Result<Self, Box<dyn Error>> {
        let path = fs::canonicalize(path)?;
        let expected = "a class must be a folder or a zip";
        let (tree, top): (Box<dyn Tree>, &Path) = if path.is_dir() {
            (Box::new(Disk), &path)
        } else if path.is_file() {
            let archive = open_archive(File::open(&path)?, &mut (8 << 30));
            let archive = archive.map_err(|error| format!("{expected} ({error})"))?;
            (archive, Path::new(""))
        } else {
            return Err(expected.into());
        };
        // Zipping a folder puts that folder at the top of the zip.
        let students = roster::find(submissions(&*tree, top, path.is_file(), supplied)?);
        if students.is_empty() {
            return Err("there are no submissions in it".into());
        }
        Ok(Class {
            path,
            tree,
            students,
        })
    }

    pub(crate) fn work_of(&self, student: &Student) -> Submission<'_> {
        Submission {
            origin: &self.path,
            tree: &*self.tree,
            parts: student.parts.clone(),
        }
    }
}

fn list(tree: &dyn Tree, folder: &Path) -> io::Result<Vec<Item>> {
    let mut items = tree.list(folder)?;
    items.retain(|item| !is_litter(item));
    Ok(items)
}

/// The items that are students' work, looking through any folders wrapped round the whole class.
fn submissions(
    tree: &dyn Tree,
    top: &Path,
    mut expect_wrapper: bool,
    supplied: &[&str],
) -> io::Result<Vec<Item>> {
    let mut items = list(tree, top)?;
    let mut strays = Vec::new();
    for room in (1..=MOST_WRAPPERS).rev() {
        strays.extend(items.extract_if(.., |item| item.kind == Kind::Stray));
        match items.as_slice() {
            [only] if is_wrapper(tree, only, expect_wrapper, supplied, room)? => {
                items = list(tree, &only.path)?
            }
            _ => break,
        }
        expect_wrapper = false;
    }
    Ok([items, strays].concat())
}

/// Whether a lone folder holds a class within `room` levels, rather than a class of one's work.
fn is_wrapper(
    tree: &dyn Tree,
    item: &Item,
    is_expected: bool,
    supplied: &[&str],
    room: usize,
) -> io::Result<bool> {
    if item.kind != Kind::Folder || room == 0 {
        return Ok(false);
    }
    let inside = list(tree, &item.path)?;
    let is_one_project = inside.iter().any(|item| {
        let stem = item.path.file_stem().unwrap_or_default();
        let mut names = ["cargo", "src", "main"].iter().chain(supplied);
        names.any(|name| stem.eq_ignore_ascii_case(Path::new(name).with_extension("")))
    });
    let is_bundle = |item: &&Item| item.kind == Kind::Folder || is_archive(&item.path);
    Ok(match inside.as_slice() {
        _ if inside.iter().any(|item| CanvasFile::of(item).is_some()) => true,
        _ if is_one_project => false,
        [only] if is_expected => only.kind == Kind::Folder,
        [only] => is_wrapper(tree, only, false, supplied, room - 1)?,
        _ => is_expected || inside.len() > 4 || inside.iter().filter(is_bundle).count() > 1,
    })
}
