//! The output folder, whose reports are replaced as one set.
//!
//! A new set is drafted in `.parlour/draft`, which is laid out like the folder itself. Renaming that
//! to `ready` commits it, and nothing is replaced or removed before then. Its files are then moved
//! into place in steps that can be repeated, so if the run is killed, the next one finishes them.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::files::real_path;
use crate::grade::submission::Fingerprint;

pub(super) const GRADES: &str = "grades.csv";
pub(super) const INDEX: &str = "index.html";
pub(super) const UPLOAD: &str = "upload.csv";
pub(super) const FEEDBACK_ZIP: &str = "feedback.zip";
pub(super) const OVERRIDES: &str = "overrides.csv";
pub(super) const FEEDBACK: &str = "feedback";
const COPIES: &str = "submissions";

/// The folder for our own use, and what is in it.
const OWN: &str = ".parlour";
pub(super) const LEDGER: &str = "ledger.json";
pub(super) const GRADEBOOK: &str = "gradebook.csv";
pub(super) const RESULTS: &str = "results";
/// A folder with a note for each editable file: its fingerprint as we left it, or nothing if we
/// left no such file.
const WRITTEN: &str = "written";
/// In a draft: the paths to remove before the draft moves in.
const OBSOLETE: &str = "obsolete.json";

/// Someone may have changed these, so we note how we left them.
const EDITABLE: [&str; 3] = [GRADES, UPLOAD, FEEDBACK_ZIP];

/// In the head of every page of ours.
const SIGNATURE: &str = r#"<meta name="generator" content="parlour">"#;

/// This file tells our folder of copies from an instructor's own. Nothing takes it for a student.
const COPIES_SIGNATURE: (&str, &str) = (".gitignore", "# Students' work, copied by parlour.\n*\n");

/// The folder that `--out` names. It is locked against other runs while this is alive.
pub(super) struct ReportFolder {
    path: PathBuf,
    /// The name of the folder for the copies of students' work.
    copies: String,
    /// Whether the last run committed its reports, but was stopped before it could say so.
    pub was_left_unfinished: bool,
    /// What became of old files while that run's work was finished.
    notices: Vec<String>,
    _lock: File,
}

impl ReportFolder {
    /// Refuses a folder in which writing the reports would change the class.
    pub(super) fn check_apart_from_class(path: &Path, class: &Path) -> io::Result<()> {
        let (path, class) = (real_path(path)?, real_path(class)?);
        let ours = [FEEDBACK, FEEDBACK_ZIP, OWN, &copies_name(&path)].map(|it| path.join(it));
        match path.starts_with(&class) || ours.iter().any(|ours| class.starts_with(ours)) {
            true => Err(io::Error::other(
                "that would change the class; choose a folder outside it",
            )),
            false => Ok(()),
        }
    }

    /// Makes and locks the folder, finishes any run that was killed, and starts an empty draft. It
    /// tries a write at once, so that a problem shows before the marking.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        for within in ["", FEEDBACK, OWN].map(|name| path.join(name)) {
            fs::create_dir_all(&within)?;
            io::Write::write_all(&mut tempfile::tempfile_in(within)?, b"room")?;
        }
        let is_in_the_way = |name: &&&str| path.join(name).is_dir();
        if let Some(name) = EDITABLE.iter().chain([&INDEX]).find(is_in_the_way) {
            return Err(io::Error::other(format!("{name} is a folder")));
        }
        let mut folder = ReportFolder {
            path: path.to_owned(),
            _lock: lock(&path.join(OWN).join("lock"))?,
            copies: copies_name(path),
            was_left_unfinished: path.join(OWN).join("ready").exists(),
            notices: Vec::new(),
        };
        fs::create_dir_all(folder.own(WRITTEN))?;
        if folder.was_left_unfinished {
            folder.notices = folder.move_in()?;
        }
        for name in ["draft", "pieces"] {
            _ = fs::remove_dir_all(folder.own(name));
        }
        let copies = folder.draft(&folder.copies);
        let drafts = [
            folder.draft(FEEDBACK),
            folder.draft_own(WRITTEN),
            folder.own("pieces"),
        ];
        drafts
            .iter()
            .chain([&copies])
            .try_for_each(fs::create_dir_all)?;
        fs::write(copies.join(COPIES_SIGNATURE.0), COPIES_SIGNATURE.1)?;
        Ok(folder)
    }

    /// The path of a file in `.parlour`, which only we use.
    pub(super) fn own(&self, name: &str) -> PathBuf {
        self.path.join(OWN).join(name)
    }

    /// Where to write one of the new reports.
    pub(super) fn draft(&self, name: &str) -> PathBuf {
        self.own("draft").join(name)
    }

    /// Where to write a file of our own that must change together with the reports.
    pub(super) fn draft_own(&self, name: &str) -> PathBuf {
        self.draft(OWN).join(name)
    }

    /// Where to write a temporary part of a report, such as one student's section of the index.
    pub(super) fn piece(&self, name: &str) -> PathBuf {
        self.own("pieces").join(name)
    }

    /// Where a student's work is once it is published, starting from `--out` as it was typed.
    pub(super) fn copy(&self, name: &str) -> PathBuf {
        self.path.join(&self.copies).join(name)
    }

    /// Where to make a new copy of a student's work.
    pub(super) fn draft_copy(&self, name: &str) -> PathBuf {
        self.draft(&self.copies).join(name)
    }

    /// Replaces the reports with the drafts, and says what became of any old ones that matter.
    ///
    /// The `obsolete` paths are removed. With `loses_rows`, the old `grades.csv` has students that
    /// the new one lacks, so a copy is kept. With `keeps_uploads`, a file for upload that has no
    /// draft stays as it is.
    pub(super) fn publish(
        &self,
        mut obsolete: Vec<PathBuf>,
        loses_rows: bool,
        keeps_uploads: bool,
    ) -> io::Result<Vec<String>> {
        let mut notices = self.notices.clone();
        if self.copies != COPIES {
            let copies = &self.copies;
            notices.push(format!(
                "{COPIES} is your own, so the copies are in {copies}."
            ));
        }
        let grades = fingerprint(&self.path.join(GRADES));
        if loses_rows && grades.is_some() && grades == self.fingerprint_as_written(GRADES) {
            let kept = self.back_up(GRADES, "earlier")?;
            notices.push(format!(
                "{GRADES} had other students, so it is kept as {kept}."
            ));
        }
        for name in EDITABLE {
            let print = fingerprint(&self.draft(name));
            if print.is_some() || !keeps_uploads {
                fs::write(
                    self.draft_own(WRITTEN).join(name),
                    print.unwrap_or_default(),
                )?;
            }
        }
        // An earlier run's page for someone who is no longer in the class must not be handed out.
        for entry in fs::read_dir(self.path.join(FEEDBACK))? {
            let entry = entry?;
            if !self.draft(FEEDBACK).join(entry.file_name()).exists() && is_our_page(&entry.path())
            {
                obsolete.push(entry.path());
            }
        }
        // A new copy of someone's work replaces the old one whole.
        for entry in fs::read_dir(self.draft(&self.copies))? {
            let entry = entry?;
            let old = self.path.join(&self.copies).join(entry.file_name());
            obsolete.extend(old.is_dir().then_some(old));
        }
        let within =
            |path: &PathBuf| Some(path.strip_prefix(&self.path).ok()?.to_str()?.to_owned());
        let obsolete = Vec::from_iter(obsolete.iter().filter_map(within));
        fs::write(self.draft(OBSOLETE), serde_json::to_vec(&obsolete)?)?;

        fs::rename(self.own("draft"), self.own("ready"))?;
        notices.extend(self.move_in()?);
        fs::remove_dir_all(self.own("pieces"))?;
        Ok(notices)
    }

    /// An editable file's fingerprint as we last wrote it, if we did.
    fn fingerprint_as_written(&self, name: &str) -> Option<String> {
        let print = fs::read_to_string(self.own(WRITTEN).join(name));
        print.ok().filter(|print| !print.is_empty())
    }

    /// Copies a file to a free name with a label in it, such as `grades-edited.csv`, and returns
    /// that.
    fn back_up(&self, name: &str, label: &str) -> io::Result<String> {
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

    /// Moves a committed draft into place, first backing up any report that someone has edited.
    /// Returns a notice for each report that was backed up or removed.
    fn move_in(&self) -> io::Result<Vec<String>> {
        let ready = self.own("ready");
        let mut notices = Vec::new();
        for name in EDITABLE {
            let Ok(new) = fs::read_to_string(ready.join(OWN).join(WRITTEN).join(name)) else {
                continue;
            };
            let (old, ours) = (
                fingerprint(&self.path.join(name)),
                self.fingerprint_as_written(name),
            );
            // A file that we never wrote, and have nothing to replace with, is not our concern.
            if old.as_ref().is_none_or(|old| *old == new) || (new.is_empty() && ours.is_none()) {
                continue;
            }
            if old != ours {
                let kept = self.back_up(name, "edited")?;
                notices.push(format!("{name} was edited, so it is kept as {kept}."));
            }
            if new.is_empty() {
                fs::remove_file(self.path.join(name))?;
                notices.push(format!("{name} is out of date, and was removed."));
            }
        }
        if let Ok(list) = fs::read(ready.join(OBSOLETE)) {
            for path in serde_json::from_slice::<Vec<PathBuf>>(&list).unwrap_or_default() {
                remove(&self.path.join(path))?;
            }
            fs::remove_file(ready.join(OBSOLETE))?;
        }
        merge(&ready, &self.path)?;
        Ok(notices)
    }
}

/// `submissions`, unless the instructor has a folder of that name, which may even be the class.
fn copies_name(out: &Path) -> String {
    let is_free = |name: &String| {
        let signature = fs::read_to_string(out.join(name).join(COPIES_SIGNATURE.0));
        !out.join(name).exists() || signature.is_ok_and(|text| text == COPIES_SIGNATURE.1)
    };
    let others = (2..).map(|number: u64| format!("{COPIES}-{number}"));
    let mut names = [COPIES.to_owned()].into_iter().chain(others);
    names.find(is_free).unwrap_or_default()
}

fn fingerprint(file: &Path) -> Option<String> {
    Some(Fingerprint::of([fs::read(file).ok()?]))
}

/// Removes a file or a whole folder, if it is there.
fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Moves all that is in one folder into another, in place of files with the same names.
fn merge(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()? {
        let (new, place) = (entry.path(), to.join(entry.file_name()));
        match fs::metadata(&place) {
            Ok(old) if old.is_dir() && new.is_dir() => merge(&new, &place)?,
            old => {
                if let Some(old) = old.ok().filter(|_| new.is_file()) {
                    fs::set_permissions(&new, old.permissions())?;
                }
                fs::rename(new, place)?;
            }
        }
    }
    fs::remove_dir(from)
}

/// Takes the folder's lock. It waits up to two seconds, since a run that has just been killed can
/// take a moment to let go.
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

/// Whether a file is an HTML page that we wrote.
fn is_our_page(page: &Path) -> bool {
    let mut head = Vec::new();
    page.extension().is_some_and(|ending| ending == "html")
        && page.is_file()
        && File::open(page)
            .and_then(|file| file.take(256).read_to_end(&mut head))
            .is_ok()
        && String::from_utf8_lossy(&head).contains(SIGNATURE)
}
