//! `feedback.zip`, named so that Canvas or Moodle hands each file to its student.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::grade::class::intake::{DownloadLayout, Identity};

/// The name for a student's feedback, if their work came from Canvas.
///
/// Canvas reads the first two numbers in the name as the student's and the upload's. It shows the
/// file under the name of the student's own upload, so the file must be plain text.
pub(super) fn canvas_name(who: &Identity) -> Option<String> {
    let id = who
        .id
        .as_ref()
        .filter(|_| who.layout == DownloadLayout::Canvas)?;
    let upload = who.upload?;
    let name = match who.name.strip_prefix("anon_") == Some(id) {
        true => "anon".to_owned(),
        false => format!("for-{}", letters(&who.name)),
    };
    Some(format!("{name}_{id}_{upload}_feedback.txt"))
}

/// The name with which Moodle hands a file to the participant with this number.
pub(super) fn moodle_name(who: &Identity, participant: &str) -> String {
    let name = letters(&who.name);
    format!("for-{name}_{participant}_assignsubmission_file_feedback.html")
}

/// A name's letters alone, since a system would misread its digits and underscores.
fn letters(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphabetic());
    letters.take(40).collect::<String>().to_lowercase()
}

/// Zips files under these names, if there are any.
pub(super) fn write(files: &[(String, PathBuf)], path: &Path) -> io::Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let mut zip = ZipWriter::new(File::create(path)?);
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for (name, file) in files {
        zip.start_file(name, options)?;
        zip.write_all(&fs::read(file)?)?;
    }
    zip.finish()?;
    Ok(())
}
