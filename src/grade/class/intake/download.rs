//! A class as it was downloaded: a folder or an archive, which is only ever read.

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::entry::DownloadContext;
use super::layout::{DownloadLayout, NAMING_SCHEMES};
use super::roster::{self, Roster};
use super::student::Student;
use super::usernames::{self, UsernameClues};
use crate::grade::run::MIB;
use crate::grade::submission::tree::{Disk, Item, Kind, Tree};
use crate::grade::submission::{RunOptions, Submission, is_archive, is_litter, open_archive};

/// The most that a compressed tar of a class may hold.
const MOST_BYTES: u64 = 8192 * MIB;

/// The most folders that are looked through to find the class.
const MOST_WRAPPERS: usize = 8;

/// A download, and the students who were found in it.
pub(crate) struct Class {
    path: PathBuf,
    tree: Box<dyn Tree>,
    /// In order of name.
    pub students: Vec<Student>,
    /// The layout, and anything that did not fit it, for the instructor.
    pub layout_notice: String,
}

impl Class {
    /// Finds the students. If `layout` is `None`, it is worked out from the names of the files.
    /// The error is a usage message.
    pub(crate) fn open(
        path: &Path,
        layout: Option<DownloadLayout>,
        running: &RunOptions,
    ) -> Result<Self, String> {
        Self::read(path, layout, running).map_err(|why| format!("{}: {why}", path.display()))
    }

    /// Does the work of `open`, which adds the download's path to any error.
    fn read(
        path: &Path,
        layout: Option<DownloadLayout>,
        running: &RunOptions,
    ) -> Result<Self, Box<dyn Error>> {
        let path = crate::files::canonical(path)?;
        let expected = "a class must be a folder or a zip, or a tar";
        let (tree, top): (Box<dyn Tree>, &Path) = if path.is_dir() {
            (Box::new(Disk), &path)
        } else if path.is_file() {
            let mut bytes_left = MOST_BYTES;
            let archive = open_archive(File::open(&path)?, &mut bytes_left);
            let archive = archive.map_err(|error| match is_archive(&path) {
                true => error.to_string(),
                false => format!("{expected} ({error})"),
            })?;
            (archive, Path::new(""))
        } else {
            return Err(expected.into());
        };
        // Zipping a folder puts that folder at the top of the zip.
        let (folder, items) = find_class_folder(&*tree, top, path.is_file(), &running.supplied)?;
        if items.is_empty() {
            return Err("there are no submissions in it".into());
        }
        let context = DownloadContext {
            tree: &*tree,
            folder: &folder,
            running,
        };
        let Roster {
            students,
            layout_notice,
        } = roster::find(items, layout, &context)?;
        Ok(Class {
            path,
            tree,
            students,
            layout_notice,
        })
    }

    /// Blackboard gives each username in a text file, the receipt, beside the student's work. Where
    /// that is missing, this works the username out from the file's name and the `clues`.
    pub(crate) fn infer_missing_usernames(&mut self, clues: &UsernameClues) {
        usernames::infer(&mut self.students, clues);
    }

    /// The download's full path, which tells it from another.
    pub(crate) fn origin(&self) -> String {
        self.path.display().to_string()
    }

    /// The course system whose way of naming files the download follows, or else `Plain`.
    pub(crate) fn layout(&self) -> DownloadLayout {
        let mut layouts = self.students.iter().map(|student| student.who.layout);
        (layouts.find(|layout| *layout != DownloadLayout::Plain)).unwrap_or(DownloadLayout::Plain)
    }

    /// The files that a student handed in.
    pub(crate) fn work_of(&self, student: &Student) -> Submission<'_> {
        Submission {
            origin: &self.path,
            tree: &*self.tree,
            parts: student.parts.clone(),
        }
    }
}

/// What a folder holds, without litter such as `__MACOSX`.
fn list(tree: &dyn Tree, folder: &Path) -> io::Result<Vec<Item>> {
    let mut items = tree.list(folder)?;
    items.retain(|item| !is_litter(item));
    Ok(items)
}

/// Goes down through any folders that only wrap the class, and returns the folder that holds the
/// submissions, with its entries. `expect_wrapper` says that `top` is the top of an archive.
/// `supplied` names the files that the suite gives to each program.
fn find_class_folder(
    tree: &dyn Tree,
    top: &Path,
    mut expect_wrapper: bool,
    supplied: &[&str],
) -> io::Result<(PathBuf, Vec<Item>)> {
    let (mut folder, mut items) = (top.to_owned(), list(tree, top)?);
    let mut strays = Vec::new();
    for levels_left in (1..=MOST_WRAPPERS).rev() {
        strays.extend(items.extract_if(.., |item| item.kind == Kind::Stray));
        match items.as_slice() {
            [only] if is_wrapper(tree, only, expect_wrapper, supplied, levels_left)? => {
                folder = only.path.clone();
                items = list(tree, &folder)?;
            }
            _ => break,
        }
        expect_wrapper = false;
    }
    Ok((folder, [items, strays].concat()))
}

/// Whether a lone folder has a class inside it, at most `levels_left` down. If not, it is a single
/// student's submission. `is_expected` says that it is at the top of an archive, where a wrapper
/// is usual.
fn is_wrapper(
    tree: &dyn Tree,
    item: &Item,
    is_expected: bool,
    supplied: &[&str],
    levels_left: usize,
) -> io::Result<bool> {
    let is_from_system = |item: &Item| NAMING_SCHEMES.iter().any(|system| system.fits(item));
    if item.kind != Kind::Folder || levels_left == 0 || is_from_system(item) {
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
        _ if inside.iter().any(is_from_system) => true,
        _ if is_one_project => false,
        [only] if is_expected => only.kind == Kind::Folder,
        [only] => is_wrapper(tree, only, false, supplied, levels_left - 1)?,
        _ => is_expected || inside.len() > 4 || inside.iter().filter(is_bundle).count() > 1,
    })
}
