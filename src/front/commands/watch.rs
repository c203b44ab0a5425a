//! `check --watch`: noticing that somebody has saved their work, and checking it again.
//!
//! It looks at names, not at open files, so it sees an editor that saves by renaming. It looks by
//! polling, since WSL is told of no changes on a Windows drive.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, sleep};
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

use crate::front::failure::{Failure, Outcome};
use crate::grade::run;

/// The time between two looks. A save is over when two in a row see the same.
const SHORTEST_PAUSE: Duration = Duration::from_millis(25);

/// In a large folder, the pause is this many times as long as a look takes.
const PAUSE_PER_LOOK: u32 = 20;

/// Far more than a submission may hold.
const MOST_FILES: usize = 20_000;

/// Folders that tools fill.
const GENERATED: [&str; 4] = ["target", "node_modules", "__pycache__", "venv"];

const CLEAR_SCREEN: &str = "\x1B[H\x1B[2J";
const CLEAR_LINE: &str = "\r\x1B[K";

/// Each file, with its size and when it was changed.
type Snapshot = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub(super) struct Watcher {
    roots: Vec<PathBuf>,
    /// The files that we write ourselves.
    ours: Vec<PathBuf>,
    /// The files as they were at the last check.
    seen: Option<Snapshot>,
    pause: Duration,
}

impl Watcher {
    /// Watches some files and folders from now on, but for the `report` that is written among them.
    pub(super) fn new(roots: Vec<PathBuf>, report: Option<&Path>) -> Self {
        let ours = report.into_iter().chain([Path::new("/dev/stdout")]);
        let mut watcher = Watcher {
            roots,
            ours: (ours.filter_map(|file| crate::files::real_path(file).ok())).collect(),
            seen: None,
            pause: SHORTEST_PAUSE,
        };
        let start = Instant::now();
        watcher.seen = Some(watcher.snapshot());
        watcher.pause = SHORTEST_PAUSE.max(start.elapsed() * PAUSE_PER_LOOK);
        watcher
    }

    /// Checks now and after every save, and shows each result. The last one stays in view meanwhile.
    pub(super) fn keep_checking<Found: Send>(
        &mut self,
        mut check: impl FnMut() -> Found + Send,
        show: impl Fn(Found) -> Outcome,
    ) -> Outcome {
        let has_screen = io::stdout().is_terminal()
            && std::env::var("TERM").map_or(cfg!(windows), |term| term != "dumb");
        let on_screen = |text: &str| {
            // On Windows this also has the console obey the codes.
            let mut screen = anstream::AutoStream::always(io::stdout());
            write!(screen, "{}", if has_screen { text } else { "" }).and(screen.flush())
        };
        loop {
            on_screen(&format!("{CLEAR_LINE}Checking... "))?;
            if let Some(found) = self.unless_saved(&mut check) {
                on_screen(CLEAR_SCREEN)?;
                match show(found) {
                    Err(Failure::OutputClosed) => return Err(Failure::OutputClosed),
                    // The next save may well put it right.
                    outcome => _ = outcome.map_err(Failure::report),
                }
                // On a screen, a last newline would scroll the first line away.
                let end = if has_screen { " " } else { "\n" };
                write!(io::stderr(), "Waiting for you to save. Ctrl-C stops.{end}")?;
            }
            self.wait();
        }
    }

    /// The result of a check, or `None` if a file changes first, which cuts the check short.
    fn unless_saved<Found: Send>(&mut self, check: impl FnOnce() -> Found + Send) -> Option<Found> {
        let (sender, receiver) = mpsc::channel();
        let found = thread::scope(|scope| {
            scope.spawn(move || sender.send(check()).is_ok());
            while Some(self.snapshot()) == self.seen {
                match receiver.recv_timeout(self.pause) {
                    Err(RecvTimeoutError::Timeout) => {}
                    ended => return ended.ok(),
                }
            }
            run::abandon_runs(true);
            None
        });
        run::abandon_runs(false);
        if found.is_none() {
            // The change may be undone, as when a file comes and goes, and a check is still owed.
            self.seen = None;
        }
        found
    }

    /// Returns once something has changed since the last call, and the saving is over.
    fn wait(&mut self) {
        let mut before = self.snapshot();
        loop {
            sleep(self.pause);
            let now = self.snapshot();
            let is_new = self.seen.as_ref() != Some(&now);
            if is_new && now == before && self.roots.iter().all(|root| root.exists()) {
                self.seen = Some(now);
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
