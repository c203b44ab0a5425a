//! The output folder, whose reports are replaced as one set.
//!
//! A new set is drafted in `.parlour/draft`. Renaming that to `ready` commits it: its files are then
//! moved into place, and if the run is killed meanwhile, the next one finishes the move.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::grade::submission::Fingerprint;

pub(super) const GRADES: &str = "grades.csv";
pub(super) const INDEX: &str = "index.html";
pub(super) const UPLOAD: &str = "upload.csv";
pub(super) const FEEDBACK_ZIP: &str = "feedback.zip";
pub(super) const OVERRIDES: &str = "overrides.csv";
pub(super) const FEEDBACK: &str = "feedback";

/// Someone may have changed these, so we note how we left them.
const EDITABLE: [&str; 3] = [GRADES, UPLOAD, FEEDBACK_ZIP];

/// In the head of every page of ours.
const SIGNATURE: &str = r#"<meta name="generator" content="parlour">"#;

pub(super) struct Folder {
    pub path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Makes the folder and tries it now, so that a problem shows before the marking.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        for within in ["", FEEDBACK, ".parlour"].map(|name| path.join(name)) {
            fs::create_dir_all(&within)?;
            io::Write::write_all(&mut tempfile::tempfile_in(within)?, b"room")?;
        }
        let is_in_the_way = |name: &&&str| path.join(name).is_dir();
        if let Some(name) = EDITABLE.iter().chain([&INDEX]).find(is_in_the_way) {
            return Err(io::Error::other(format!("{name} is a folder")));
        }
        let folder = Folder {
            path: path.to_owned(),
            _lock: lock(&path.join(".parlour/lock"))?,
        };
        folder.move_in()?;
        for name in ["draft", "pieces"] {
            _ = fs::remove_dir_all(folder.own(name));
        }
        for name in ["draft/feedback", "pieces", "written"] {
            fs::create_dir_all(folder.own(name))?;
        }
        Ok(folder)
    }

    /// A place for our own use.
    pub(super) fn own(&self, name: &str) -> PathBuf {
        self.path.join(".parlour").join(name)
    }

    /// Where to write one of the new reports.
    pub(super) fn draft(&self, name: &str) -> PathBuf {
        self.own("draft").join(name)
    }

    /// Where to write a part of one.
    pub(super) fn piece(&self, name: &str) -> PathBuf {
        self.own("pieces").join(name)
    }

    /// Replaces the reports with the drafts, and says what became of any old ones that matter.
    pub(super) fn publish(&self, loses_rows: bool) -> io::Result<Vec<String>> {
        let mut notices = Vec::new();
        for name in EDITABLE {
            let print = |path: PathBuf| Some(Fingerprint::of([fs::read(path).ok()?]));
            let (old, new) = (print(self.path.join(name)), print(self.draft(name)));
            let note = self.own("written").join(name);
            let ours = fs::read_to_string(&note).ok();
            if old.is_some() && old != new && (new.is_some() || ours.is_some()) {
                let why = match old == ours {
                    true => (loses_rows && name == GRADES).then_some("had other students"),
                    false => Some("was edited"),
                };
                if let Some(why) = why {
                    let kept = self.keep(name, if old == ours { "earlier" } else { "edited" })?;
                    notices.push(format!("{name} {why}, so it is kept as {kept}."));
                }
                if new.is_none() {
                    fs::remove_file(self.path.join(name))?;
                    notices.push(format!("{name} is out of date, and was removed."));
                }
            }
            match new {
                Some(print) => fs::write(note, print)?,
                None => _ = fs::remove_file(note),
            }
        }
        // An earlier run's page for someone who is no longer in the class must not be handed out.
        for entry in fs::read_dir(self.path.join(FEEDBACK))? {
            let entry = entry?;
            if !self.draft(FEEDBACK).join(entry.file_name()).exists() && is_ours(&entry.path()) {
                fs::remove_file(entry.path())?;
            }
        }
        fs::rename(self.own("draft"), self.own("ready"))?;
        self.move_in()?;
        fs::remove_dir_all(self.own("pieces"))?;
        Ok(notices)
    }

    /// Copies a file to a name that is free.
    fn keep(&self, name: &str, label: &str) -> io::Result<String> {
        let mut kept = name.replace('.', &format!("-{label}."));
        for number in 2.. {
            if !self.path.join(&kept).exists() {
                break;
            }
            kept = name.replace('.', &format!("-{label}-{number}."));
        }
        fs::copy(self.path.join(name), self.path.join(&kept))?;
        Ok(kept)
    }

    fn move_in(&self) -> io::Result<()> {
        let ready = self.own("ready");
        for within in [FEEDBACK, ""] {
            let Ok(entries) = fs::read_dir(ready.join(within)) else {
                continue;
            };
            for entry in entries {
                let entry = entry?;
                let place = self.path.join(within).join(entry.file_name());
                if let Ok(old) = fs::metadata(&place) {
                    fs::set_permissions(entry.path(), old.permissions())?;
                }
                fs::rename(entry.path(), place)?;
            }
            fs::remove_dir(ready.join(within))?;
        }
        Ok(())
    }
}

/// A run that has just been killed can take a moment to let go.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::create(path)?;
    for _ in 0..40 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
            // Some network folders have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another run is writing there"))
}

fn is_ours(page: &Path) -> bool {
    let mut head = Vec::new();
    page.extension().is_some_and(|ending| ending == "html")
        && page.is_file()
        && File::open(page)
            .and_then(|file| file.take(256).read_to_end(&mut head))
            .is_ok()
        && String::from_utf8_lossy(&head).contains(SIGNATURE)
}
