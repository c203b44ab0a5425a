//! Each student's result, stored as soon as it is finished. One that cannot be read is simply made
//! again.
//!
//! A new result is pending until the reports are published. So an interrupted run can resume, and
//! yet changes no result that the reports show.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::folder::{RESULTS, ReportFolder};
use super::intake::Identity;
use crate::files;
use crate::grade::Grader;
use crate::grade::report::marksheet::Marksheet;
use crate::grade::run::disk;
use crate::grade::submission::{Fingerprint, Listing};

/// Raise this when an older record would be misread.
pub(super) const FORMAT: u32 = 1;

/// One student's result, and what it is a result of. It is stored as JSON, so its fields' names
/// must not change.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredResult {
    pub format: u32,
    /// The fingerprint of all that the result depends on, if the submission has one.
    pub key: Option<String>,
    /// The fingerprint of the suite alone.
    pub suite: String,
    /// The download that the work was in.
    pub origin: String,
    pub who: Identity,
    /// Before any penalty or override.
    pub sheet: Marksheet,
    /// Their source code, for the class report.
    pub listing: Listing,
    /// What the student calls their program, which ends each command in the marksheet. Results of
    /// the first release have none, since their commands are complete.
    #[serde(default)]
    pub program: Option<String>,
}

/// The two folders of results, each with a file for each student.
pub(super) struct Store {
    published: PathBuf,
    pending: PathBuf,
    /// The names of the results that this run has made or reused.
    confirmed: Mutex<Vec<String>>,
    /// The fingerprint of the suite alone.
    pub suite: String,
    /// The fingerprint of the suite, the flags and this program.
    basis: String,
}

impl Store {
    pub(super) fn new(folder: &ReportFolder, grader: &Grader) -> io::Result<Self> {
        let [published, pending] = [RESULTS, "pending"].map(|name| folder.own(name));
        fs::create_dir_all(&published)?;
        fs::create_dir_all(&pending)?;
        let suite = suite_fingerprint(grader)?;
        let mut basis = Fingerprint::default();
        basis.add(&suite);
        basis.add(env!("CARGO_PKG_VERSION"));
        grader.words().for_each(|word| basis.add(word));
        basis.add(format!("{:?}", grader.running.user));
        // Two builds with one version number can mark differently.
        let us = std::env::current_exe().ok();
        for path in us.iter().chain(&grader.running.allow_read) {
            for entry in WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
                let stamp = entry
                    .metadata()
                    .map(|it| (it.len(), it.modified(), it.permissions()));
                basis.add(format!("{:?} {stamp:?}", entry.path().strip_prefix(path)));
            }
        }
        let basis = basis.finish();
        Ok(Store {
            published,
            pending,
            confirmed: Mutex::default(),
            suite,
            basis,
        })
    }

    /// The key of a result for work with this fingerprint.
    pub(super) fn key(&self, work: &str) -> String {
        Fingerprint::of([&self.basis, work])
    }

    /// The name under which a new student's result would be stored.
    pub(super) fn name_for(who: &Identity) -> String {
        let print = Fingerprint::of([&who.name, who.id.as_deref().unwrap_or_default()]);
        print[..32].to_owned()
    }

    /// The result that the reports show.
    pub(super) fn published(&self, name: &str) -> Option<StoredResult> {
        load(&file(&self.published, name))
    }

    /// The result that an interrupted run left, or else the published one.
    pub(super) fn latest(&self, name: &str) -> Option<StoredResult> {
        load(&file(&self.pending, name)).or_else(|| self.published(name))
    }

    /// Stores a new result as pending, to be published with this run's reports.
    pub(super) fn save(&self, name: &str, record: &StoredResult) -> io::Result<()> {
        let (pending, text) = (file(&self.pending, name), serde_json::to_vec(record)?);
        self.confirm(name);
        // Only a result that will replace another is worth a wait for the disk.
        match file(&self.published, name).exists() {
            true => files::write_atomically(&pending, &text),
            false => fs::write(pending, text),
        }
    }

    /// Notes that a student's [latest](Self::latest) result is to be published with this run's
    /// reports.
    pub(super) fn confirm(&self, name: &str) {
        let mut confirmed = self
            .confirmed
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        confirmed.push(name.to_owned());
    }

    /// Moves the confirmed results that are pending into the draft.
    pub(super) fn draft(&self, folder: &ReportFolder) -> io::Result<()> {
        let drafts = folder.draft_own(RESULTS);
        fs::create_dir_all(&drafts)?;
        for name in self
            .confirmed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
        {
            // One that cannot be read was passed over for the published one.
            if load(&file(&self.pending, name)).is_some() {
                fs::rename(file(&self.pending, name), file(&drafts, name))?;
            }
        }
        Ok(())
    }

    /// The names of the published results.
    pub(super) fn names(&self) -> io::Result<Vec<String>> {
        let files = self.files_besides(&HashSet::new())?;
        let name = |file: &PathBuf| Some(file.file_stem()?.to_str()?.to_owned());
        Ok(files.iter().filter_map(name).collect())
    }

    /// The published files other than those of these results.
    pub(super) fn files_besides(&self, names: &HashSet<&str>) -> io::Result<Vec<PathBuf>> {
        let files = fs::read_dir(&self.published)?.map(|entry| Ok(entry?.path()));
        let mut files = files.collect::<io::Result<Vec<_>>>()?;
        let known: HashSet<_> = names.iter().map(|it| file(&self.published, it)).collect();
        files.retain(|file| !known.contains(file));
        Ok(files)
    }
}

fn file(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.json"))
}

fn load(file: &Path) -> Option<StoredResult> {
    let record: StoredResult = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
    (record.format == FORMAT).then_some(record)
}

/// A fingerprint of the suite's cases and points, and of every file that it was read from.
fn suite_fingerprint(grader: &Grader) -> io::Result<String> {
    let mut print = Fingerprint::default();
    print.add(serde_json::to_vec(&grader.suite.outline())?);
    let paths = grader.suite.private_files();
    // The folder that holds the pages may hold anything else as well, even the reports.
    let holds_others =
        |path: &PathBuf| (paths.iter()).any(|other| other != path && other.starts_with(path));
    // Names are taken from the suite's own folder, which may be moved.
    let suite = Path::new(grader.words().next().map_or("", String::as_str));
    let home = suite.ancestors().find(|path| !path.is_file());
    for path in paths.iter().filter(|path| !holds_others(path)) {
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
            let file = entry.path();
            if file.is_file() {
                let name = home.and_then(|home| file.strip_prefix(home).ok());
                print.add(name.unwrap_or(file).as_os_str().as_encoded_bytes());
                print.add([u8::from(disk::is_executable(&file.metadata()?))]);
                print.add_stream(File::open(file)?)?;
            }
        }
    }
    Ok(print.finish())
}
