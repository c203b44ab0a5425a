//! Copying a submission, within limits and without following its links.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::PrepareError::{self, Ambiguous, BuildFailed, Machine, NoProgram};
use super::archive::{archive_stem, is_archive, open_archive};
use super::sandbox::Sandbox;
use super::source::{self, SourceFile, SourceKind::Code, SourceKind::Manifest};
use super::tree::{Disk, Item, Kind, Tree};
use super::{RunOptions, clutter};
use crate::files::canonical;
use crate::files::real_path;
use crate::grade::run::{MIB, disk};

/// The most that one copy may hold.
#[derive(Clone, Copy)]
struct CopyLimits {
    /// What a message calls the copy when it is too large.
    subject: &'static str,
    /// This many files, and as many folders besides.
    count: usize,
    bytes: u64,
}

const SUBMITTED: CopyLimits = CopyLimits {
    subject: "the submission",
    count: 5_000,
    bytes: 64 * MIB,
};
const BUILT: CopyLimits = CopyLimits {
    subject: "what the build made",
    count: 20_000,
    bytes: 512 * MIB,
};

/// The most bytes of archives that are opened for one submission. It is more than is kept of them,
/// since they hold clutter too.
pub(super) const MOST_PACKED: u64 = 512 * MIB;
/// How deep archives within archives are opened.
const MOST_NESTED: usize = 3;

/// A file or folder, and its name in the copy.
type NamedItem = (Item, PathBuf);

/// One student's work, where it was handed in.
pub(crate) struct Submission<'a> {
    /// The file or folder that holds it, which the program must not read.
    pub origin: &'a Path,
    /// The disk or the archive that it is read from.
    pub tree: &'a dyn Tree,
    /// The files and folders in `tree` that are this student's.
    pub parts: Vec<NamedItem>,
}

impl<'a> Submission<'a> {
    /// The submission in a file or folder that the user has named. That path may be a link.
    pub(crate) fn at(origin: &'a Path) -> Result<Self, PrepareError> {
        let item = (canonical(origin).and_then(Item::on_disk))
            .map_err(|error| NoProgram(format!("{}: {error}", origin.display())))?;
        let name = origin.file_name().filter(|_| !origin.is_dir());
        let parts = Vec::from_iter(item.map(|item| (item, name.unwrap_or_default().into())));
        Ok(Submission {
            origin,
            tree: &Disk,
            parts,
        })
    }

    /// Copies the work as it would be copied for marking, replacing the folder `to`. That path must
    /// have no links in it.
    pub(crate) fn unpack(&self, to: &Path, options: &RunOptions) -> Result<(), PrepareError> {
        let private = options.private.iter().map(|path| real_path(path));
        let private = private.collect::<io::Result<Vec<_>>>()?;
        copy_work(self, to, &options.supplied, &private)
    }
}

/// Copies a submission into its sandbox, leaving out clutter and what is private.
pub(super) fn submission(work: &Submission, sandbox: &Sandbox) -> Result<(), PrepareError> {
    let supplied = &sandbox.options.supplied;
    copy_work(work, &sandbox.source_folder(), supplied, sandbox.private())
}

/// Replaces the folder `to` with a copy of the work, without the `private` paths. `supplied` names
/// the course's own files, which do not count as the student's code.
fn copy_work(
    work: &Submission,
    to: &Path,
    supplied: &[&str],
    private: &[PathBuf],
) -> Result<(), PrepareError> {
    if let [(item, name)] = &work.parts[..]
        && item.kind == Kind::Link
    {
        // It could lead to the student's work, or to anyone's.
        return Err(Machine(format!("{} is a link", name.display())));
    }
    let attempt = |skips_optional: bool| {
        let filter = |folder: &Path, items: &mut Vec<Item>| {
            clutter::remove(folder, items);
            items.retain(|item| !private.contains(&item.path));
            items.retain(|item| !(skips_optional && clutter::is_optional(item)));
        };
        disk::remove(to);
        fs::create_dir(to)?;
        let mut copier = Copier::new(to, SUBMITTED, &filter);
        copier.unpack(work.tree, work.parts.clone(), to, supplied, 0)?;
        copier.make_links();
        match copier.links.first() {
            _ if copier.files > copier.links.len() => Ok(()),
            Some((link, _)) => Err(NoProgram(format!("{} is a link", link.display()))),
            None => Err(NoProgram("the submission is empty".to_owned())),
        }
    };
    // If it is too large, try again without folders such as `node_modules`.
    attempt(false).or_else(|error| match error {
        NoProgram(_) => attempt(true),
        error => Err(error),
    })
}

/// Copies a built submission into an empty folder.
pub(super) fn built(from: &Path, to: &Path) -> Result<(), PrepareError> {
    // A build could have swapped its whole folder for a link to something private.
    let folder = Item::on_disk(from.to_owned())?.filter(|item| item.kind == Kind::Folder);
    let parts = Vec::from_iter(folder.map(|folder| (folder, PathBuf::new())));
    let mut copier = Copier::new(to, BUILT, &|_, _| {});
    match copier.copy(&Disk, parts, |_| false) {
        Err(NoProgram(why)) => return Err(BuildFailed(why)),
        copied => copied?,
    };
    copier.make_links();
    Ok(())
}

/// Drops what is not wanted from the contents of a folder.
type FolderFilter<'a> = &'a dyn Fn(&Path, &mut Vec<Item>);

/// One copy in progress, with a count of what it holds so far.
struct Copier<'a> {
    to: &'a Path,
    limits: CopyLimits,
    filter: FolderFilter<'a>,
    /// A link counts as a file.
    files: usize,
    folders: usize,
    bytes: u64,
    /// The bytes of the archives that have been opened.
    packed: u64,
    /// Each link's name and destination. They are made last, so nothing is written through one.
    links: Vec<(PathBuf, Option<PathBuf>)>,
}

impl<'a> Copier<'a> {
    fn new(to: &'a Path, limits: CopyLimits, filter: FolderFilter<'a>) -> Self {
        Copier {
            to,
            limits,
            filter,
            files: 0,
            folders: 0,
            bytes: 0,
            packed: 0,
            links: Vec::new(),
        }
    }

    /// Copies parts that belong in `folder`, and unpacks any archives among them that may hold the
    /// work. `depth` is how many archives these parts are already inside.
    fn unpack(
        &mut self,
        tree: &dyn Tree,
        parts: Vec<NamedItem>,
        folder: &Path,
        supplied: &[&str],
        depth: usize,
    ) -> Result<(), PrepareError> {
        let files_before = self.files;
        let archives = self.copy(tree, parts, |name| depth < MOST_NESTED && is_archive(name))?;
        if archives.is_empty() {
            return Ok(());
        }
        let is_alone = archives.len() == 1 && self.files == files_before;
        let mut beside = source::read_all(folder)?;
        beside.retain(|source| !supplied.contains(&source.name()));
        if !beside.is_empty() {
            self.copy(tree, archives.clone(), |_| false)?;
        }
        // Beside code, an archive is a backup or data, and stays packed. Beside only a script, it
        // may yet hold the work.
        let is_code = |source: &SourceFile| matches!(source.kind, Code(_) | Manifest);
        if beside.iter().any(is_code) {
            return Ok(());
        }
        let opened = archives.into_iter().try_for_each(|(item, name)| {
            // An archive that came alone is unpacked in its place. Others get a folder each.
            let name = match name.parent() {
                Some(parent) if is_alone => parent.to_owned(),
                _ => archive_stem(&name).unwrap_or(name),
            };
            let (archive, folder) = (self.open(tree, &item)?, self.to.join(&name));
            let top = Item {
                path: PathBuf::new(),
                kind: Kind::Folder,
            };
            self.unpack(&*archive, vec![(top, name)], &folder, supplied, depth + 1)
        });
        match opened {
            Err(NoProgram(_) | Ambiguous(_)) if !beside.is_empty() => Ok(()),
            opened => opened,
        }
    }

    /// Opens an archive that is in `tree`, by way of a temporary file.
    fn open(&mut self, tree: &dyn Tree, archive: &Item) -> Result<Box<dyn Tree>, PrepareError> {
        let mut file = tempfile::tempfile()?;
        tree.read(&archive.path, &mut |contents, _| {
            self.packed += io::copy(&mut contents.take(MOST_PACKED + 1 - self.packed), &mut file)?;
            Ok(())
        })?;
        self.check_limits()?;
        let mut bytes_left = MOST_PACKED + 1 - self.packed;
        let archive = open_archive(file, &mut bytes_left);
        self.packed = MOST_PACKED + 1 - bytes_left;
        self.check_limits()?;
        archive
    }

    /// Copies parts with everything in them, but for the files that it returns as `set_aside`.
    fn copy(
        &mut self,
        tree: &dyn Tree,
        mut parts: Vec<NamedItem>,
        set_aside: impl Fn(&Path) -> bool,
    ) -> Result<Vec<NamedItem>, PrepareError> {
        let mut aside = Vec::new();
        while let Some((item, name)) = parts.pop() {
            let target = self.to.join(&name);
            match item.kind {
                Kind::File if set_aside(&name) => aside.push((item, name)),
                Kind::File => tree.read(&item.path, &mut |contents, is_executable| {
                    // The bytes are counted as they come, since an archive can lie about sizes.
                    let bytes_left = self.limits.bytes + 1 - self.bytes;
                    let mut contents = contents.take(bytes_left);
                    disk::write(&target, &mut contents, is_executable)?;
                    self.bytes += bytes_left - contents.limit();
                    self.files += 1;
                    Ok(())
                })?,
                Kind::Link => {
                    self.links.push((name, tree.destination(&item.path)));
                    self.files += 1;
                }
                Kind::Folder => {
                    self.folders += usize::from(target != self.to);
                    fs::create_dir_all(target).map_err(PrepareError::copying)?;
                    let mut items = tree.list(&item.path).map_err(PrepareError::copying)?;
                    (self.filter)(&name, &mut items);
                    for item in items {
                        let name = name.join(item.path.file_name().unwrap_or_default());
                        parts.push((item, name));
                    }
                }
                Kind::Stray => {
                    let name = name.display();
                    return Err(NoProgram(format!("{name} points outside the submission")));
                }
            }
            self.check_limits()?;
        }
        Ok(aside)
    }

    fn check_limits(&self) -> Result<(), PrepareError> {
        let CopyLimits {
            subject,
            count,
            bytes,
        } = self.limits;
        let why = if self.files > count {
            format!("has over {count} files")
        } else if self.folders > count {
            format!("has over {count} folders")
        } else if self.bytes > bytes {
            format!("is over {} MiB", bytes / MIB)
        } else if self.packed > MOST_PACKED {
            format!("has over {} MiB of archives", MOST_PACKED / MIB)
        } else {
            return Ok(());
        };
        Err(NoProgram(format!("{subject} {why}")))
    }

    /// Makes the links, and keeps only those that lead to something within the copy.
    fn make_links(&self) {
        let mut made = Vec::new();
        for (name, destination) in &self.links {
            let link = self.to.join(name);
            let destination = destination.as_ref().filter(|path| path.is_relative());
            if destination.is_some_and(|path| disk::link(path, &link).is_ok()) {
                made.push(link);
            }
        }
        made.retain(|link| !canonical(link).is_ok_and(|real| real.starts_with(self.to)));
        made.iter().for_each(|link| _ = fs::remove_file(link));
    }
}
