//! Noticing that somebody has saved their work.
//!
//! It looks at names, not at open files, so it sees an editor that saves by renaming. It looks by
//! polling, since WSL is told of no changes on a Windows drive.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

const PAUSE: Duration = Duration::from_millis(200);

/// Far more than a submission may hold.
const MOST_FILES: usize = 20_000;

/// Folders that tools fill.
const GENERATED: [&str; 4] = ["target", "node_modules", "__pycache__", "venv"];

/// Each file, with its size and when it was changed.
type Snapshot = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub(super) struct Watcher {
    roots: Vec<PathBuf>,
    /// The files that we write ourselves.
    ours: Vec<PathBuf>,
    seen: Snapshot,
}

impl Watcher {
    /// Watches some files and folders from now on, but for the `report` that is written among them.
    pub(super) fn new(roots: Vec<PathBuf>, report: Option<&Path>) -> Self {
        let ours = report.into_iter().chain([Path::new("/dev/stdout")]);
        let mut watcher = Watcher {
            roots,
            ours: (ours.filter_map(|file| crate::files::real_path(file).ok())).collect(),
            seen: Snapshot::new(),
        };
        watcher.seen = watcher.snapshot();
        watcher
    }

    /// Returns once something has changed since the last call, and the saving is over.
    pub(super) fn wait(&mut self) {
        let mut before = self.snapshot();
        loop {
            sleep(PAUSE);
            let now = self.snapshot();
            if now == before && now != self.seen && self.roots.iter().all(|root| root.exists()) {
                self.seen = now;
                return;
            }
            before = now;
        }
    }

    fn snapshot(&self) -> Snapshot {
        let roots = (self.roots.iter()).filter_map(|root| crate::files::canonical(root).ok());
        let entries = roots.flat_map(|root| {
            let walk = WalkDir::new(root).sort_by_file_name().into_iter();
            walk.filter_entry(|entry| entry.depth() == 0 || is_work(entry))
        });
        let paths = entries.flatten().map(DirEntry::into_path);
        let describe = |path: PathBuf| {
            let file = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
            Some((path, file.len(), file.modified().ok()))
        };
        (paths.take(MOST_FILES))
            .filter(|path| !self.ours.contains(path))
            .filter_map(describe)
            .collect()
    }
}

/// Editors write swap files and backups while a person is still typing.
fn is_work(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    !(name.starts_with(['.', '#']) || name.ends_with('~') || GENERATED.contains(&&*name))
}
