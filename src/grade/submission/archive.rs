//! Reading a zip or a tar as a [`Tree`], without trusting the names in it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::{ZipError, ZipResult};

use super::PrepareError;
use super::tree::{Item, Kind, Receiver, Tree};

/// How many entries back the target of a hard link is looked for. Without a limit, a tar of nothing
/// but links could take hours.
const MOST_SEARCHED: usize = 1_000;

/// A tar is made of blocks of this size, and closes with an empty one.
const TAR_BLOCK: u64 = 512;

const ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];

pub(crate) fn is_archive(path: &Path) -> bool {
    archive_stem(path).is_some()
}

/// An archive's path without its ending, so `a/b` for `a/b.tar.gz`. `None` if it is not named like
/// an archive.
pub(crate) fn archive_stem(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let is_its = |ending: &&&str| name.len() > ending.len() && name.ends_with(**ending);
    let dots = ENDINGS.iter().find(is_its)?.matches('.');
    Some(dots.fold(path.to_owned(), |path, _| path.with_extension("")))
}

/// Opens a zip, a tar or a gzipped tar. The top folder of an archive is the empty path.
///
/// A gzipped tar has to be decompressed into a temporary file. That may take up to `bytes_left`,
/// and what it does take is subtracted.
pub(crate) fn open_archive(
    mut file: File,
    bytes_left: &mut u64,
) -> Result<Box<dyn Tree>, PrepareError> {
    file.rewind()?;
    let mut file = BufReader::new(file);
    // Students rename archives, so the first bytes decide: gzip's mark, then tar's, or else zip.
    let opened = match file.fill_buf()? {
        [0x1F, 0x8B, ..] => {
            let mut plain = tempfile::tempfile()?;
            let copied = io::copy(&mut MultiGzDecoder::new(file).take(*bytes_left), &mut plain);
            *bytes_left -= copied.map_err(PrepareError::copying)?;
            if *bytes_left == 0 {
                return Err(PrepareError::NoProgram("the tar is too large".to_owned()));
            }
            open_tar(plain).map_err(unreadable_tar)?
        }
        head if head.get(257..262) == Some(b"ustar") => {
            open_tar(file.into_inner()).map_err(unreadable_tar)?
        }
        _ => open_zip(file).map_err(unreadable_zip)?,
    };
    let (contents, mut entries) = opened;
    entries.sort_by(|(first, _), (second, _)| first.path.cmp(&second.path));
    let contents = Mutex::new(contents);
    Ok(Box::new(Archive { contents, entries }))
}

struct Archive {
    contents: Mutex<ArchiveFile>,
    /// In order of path, so that the entries of one folder are together.
    entries: Entries,
}

/// Each item, with its index in the zip or among the tar's members.
type Entries = Vec<(Item, usize)>;

enum ArchiveFile {
    Zip(ZipArchive<BufReader<File>>),
    Tar(File, Vec<TarMember>),
}

/// Where one entry's contents are in a tar, and what its header says.
struct TarMember {
    start: u64,
    size: u64,
    is_executable: bool,
    destination: Option<PathBuf>,
}

/// Lists a zip's entries, without decompressing any.
fn open_zip(file: BufReader<File>) -> ZipResult<(ArchiveFile, Entries)> {
    let zip = ZipArchive::new(file)?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        // macOS writes UTF-8 names without saying so.
        let mut item = match str::from_utf8(entry.name_raw()) {
            Ok(name) => item_named(name),
            Err(_) => item_named(&entry.name()?),
        };
        if entry.is_symlink() && item.kind == Kind::File {
            item.kind = Kind::Link;
        }
        entries.push((item, index));
    }
    Ok((ArchiveFile::Zip(zip), entries))
}

/// Lists an uncompressed tar's entries, and checks that it has not been cut short.
fn open_tar(mut file: File) -> io::Result<(ArchiveFile, Entries)> {
    use tar::EntryType::{Continuous, Directory, Link, Regular, Symlink};
    let length = file.metadata()?.len();
    file.rewind()?;
    let (mut members, mut entries) = (Vec::new(), Entries::new());
    let mut tar = tar::Archive::new(file);
    let mut end = 0;
    for entry in tar.entries_with_seek()? {
        let entry = entry?;
        let named = |bytes: &[u8]| item_named(&String::from_utf8_lossy(bytes));
        let mut item = named(&entry.path_bytes());
        let mut number = members.len();
        let member = TarMember {
            start: entry.raw_file_position(),
            size: entry.size(),
            is_executable: entry.header().mode().is_ok_and(|mode| mode & 0o111 != 0),
            destination: entry.link_name()?.map(PathBuf::from),
        };
        end = member.start.saturating_add(member.size);
        if end > length {
            break;
        }
        match entry.header().entry_type() {
            _ if item.kind == Kind::Stray => {}
            Regular | Continuous => {}
            Directory => item.kind = Kind::Folder,
            Symlink => item.kind = Kind::Link,
            // A second name for an earlier file.
            Link => {
                let first = named(&entry.link_name_bytes().unwrap_or_default()).path;
                match entries
                    .iter()
                    .rev()
                    .take(MOST_SEARCHED)
                    .find(|(item, _)| item.path == first)
                {
                    Some((_, earlier)) => number = *earlier,
                    None => continue,
                }
            }
            _ => continue,
        }
        members.push(member);
        entries.push((item, number));
    }
    // Without its closing block, a tar that was cut off between two entries would look whole.
    if end.div_ceil(TAR_BLOCK) >= length / TAR_BLOCK {
        return Err(io::Error::other("it is incomplete"));
    }
    Ok((ArchiveFile::Tar(tar.into_inner(), members), entries))
}

impl Archive {
    /// The index of the first entry that sorts after `path`.
    fn index_after(&self, path: &Path) -> usize {
        (self.entries).partition_point(|(item, _)| item.path.as_path() <= path)
    }
}

impl Tree for Archive {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let mut items = Vec::new();
        let mut rest = &self.entries[self.index_after(folder)..];
        while let Some((next, _)) = rest.first()
            && let Ok(within) = next.path.strip_prefix(folder)
        {
            let path: PathBuf = folder.iter().chain(within.iter().take(1)).collect();
            let count = rest.partition_point(|(item, _)| item.path.starts_with(&path));
            // A zip need not list its folders.
            let kind = match &rest[count - 1] {
                (last, _) if last.path == path => last.kind,
                _ => Kind::Folder,
            };
            items.push(Item { path, kind });
            rest = &rest[count..];
        }
        Ok(items)
    }

    fn read(&self, file: &Path, receive: Receiver) -> Result<(), PrepareError> {
        let (_, index) = self.entries[self.index_after(file) - 1];
        let received = match &mut *self.contents.lock().unwrap_or_else(PoisonError::into_inner) {
            ArchiveFile::Zip(zip) => {
                let mut file = zip.by_index(index).map_err(unreadable_zip)?;
                let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
                receive(&mut file, is_executable)
            }
            ArchiveFile::Tar(file, members) => {
                let member = &members[index];
                file.seek(SeekFrom::Start(member.start))?;
                receive(&mut file.take(member.size), member.is_executable)
            }
        };
        received.map_err(PrepareError::copying)
    }

    fn destination(&self, link: &Path) -> Option<PathBuf> {
        let (_, index) = self.entries[self.index_after(link) - 1];
        if let ArchiveFile::Tar(_, members) = &*self.contents.lock().ok()? {
            return members[index].destination.clone();
        }
        let mut path = String::new();
        let read = self.read(link, &mut |contents, _| {
            contents.take(4096).read_to_string(&mut path).map(drop)
        });
        read.ok().map(|()| path.into())
    }
}

/// The item for an entry with this name.
///
/// A name such as `ann/../../x` would lead out of the archive. From its first such step, the rest
/// becomes one harmless file name, with look-alikes for `/` and `:`. So the item is a stray, and
/// still belongs to the student whose folder it starts in.
fn item_named(name: &str) -> Item {
    // Some Windows programs write backslashes.
    let name = name.replace('\\', "/");
    let steps: Vec<&str> = name.trim_end_matches('/').split('/').collect();
    let mut path = PathBuf::new();
    for (index, &step) in steps.iter().enumerate() {
        let is_drive = step.as_bytes().get(1) == Some(&b':') && (cfg!(windows) || step.len() == 2);
        if step == ".." || is_drive || (index == 0 && step.is_empty() && steps.len() > 1) {
            path.push(steps[index..].join("∕").replace(':', "∶"));
            return Item {
                path,
                kind: Kind::Stray,
            };
        }
        path.extend(Some(step).filter(|step| !matches!(*step, "" | ".")));
    }
    let kind = if name.ends_with('/') {
        Kind::Folder
    } else {
        Kind::File
    };
    Item { path, kind }
}

/// The error for a zip that cannot be read. It goes to review, since that says nothing about the
/// work inside.
fn unreadable_zip(error: ZipError) -> PrepareError {
    PrepareError::Ambiguous(match error {
        ZipError::InvalidArchive(_) | ZipError::Io(_) => format!("the zip is damaged: {error}"),
        _ => format!("unpack this zip by hand: {error}"),
    })
}

fn unreadable_tar(error: io::Error) -> PrepareError {
    PrepareError::Ambiguous(format!("the tar is damaged: {error}"))
}
