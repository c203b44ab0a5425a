//! From a downloaded class to one private folder for each student. The class is only ever read.

mod archive;
mod export;
mod roster;
mod unpack;

use std::path::Path;

use crate::grade::submission::PrepareError;
use export::Export;
pub(crate) use roster::Student;
use unpack::Unpacker;

pub(crate) struct Class {
    export: Export,
    /// In order of name.
    pub students: Vec<Student>,
}

impl Class {
    /// Finds the students in a folder or zip. The error is a usage message.
    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        let failed = |why: String| format!("{}: {why}", path.display());
        let export = Export::open(path).map_err(failed)?;
        let students = roster::find(&export).map_err(|error| failed(error.to_string()))?;
        if students.is_empty() {
            return Err(failed("there are no submissions in it".to_owned()));
        }
        Ok(Class { export, students })
    }

    /// Copies a student's work into the empty `folder`.
    pub(super) fn unpack(&self, student: &Student, folder: &Path) -> Result<(), PrepareError> {
        let mut unpacker = Unpacker::new(folder);
        for (item, name) in &student.parts {
            self.export.copy(item, name, &mut unpacker)?;
        }
        unpacker.finish()
    }
}
