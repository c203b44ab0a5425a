//! Which files are whose.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::grade::submission::is_archive;
use crate::grade::submission::tree::{Item, Kind};

pub(crate) struct Student {
    /// Unique within the class.
    pub name: String,
    /// Canvas's number for the student.
    pub id: Option<String>,
    pub is_late: bool,
    /// Each file or folder, and its name within the submission.
    pub(super) parts: Vec<(Item, PathBuf)>,
}

impl Student {
    /// What the student would call their program on a command line.
    pub(crate) fn program_name(&self) -> String {
        match self.parts.as_slice() {
            [(item, name)] if item.kind == Kind::File && !is_archive(name) => {
                Path::new(".").join(name).display().to_string()
            }
            _ => ".".to_owned(),
        }
    }
}

/// The students who handed these in, in order of name.
pub(super) fn find(items: Vec<Item>) -> Vec<Student> {
    let mut students = Vec::new();
    let mut canvas: BTreeMap<(String, String), Vec<(CanvasFile, Item)>> = BTreeMap::new();
    for item in items {
        match CanvasFile::of(&item) {
            Some(file) => {
                let key = (file.student.clone(), file.student_id.clone());
                canvas.entry(key).or_default().push((file, item));
            }
            None => students.push(named_after(item)),
        }
    }
    students.extend(
        canvas
            .into_iter()
            .map(|((name, id), files)| from_canvas(name, id, files)),
    );
    tell_namesakes_apart(&mut students);
    students.sort_by_cached_key(|student| (student.name.to_lowercase(), student.name.clone()));
    students
}

/// macOS spells an accent as a second character.
fn file_name(item: &Item) -> String {
    item.path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .nfc()
        .collect()
}

fn named_after(item: Item) -> Student {
    let full_name = file_name(&item);
    let (name, place) = match (item.kind, full_name.rsplit_once('.')) {
        (Kind::Folder, _) => (full_name.as_str(), ""),
        (Kind::File | Kind::Link, Some((stem, _))) if !stem.is_empty() => {
            (stem, full_name.as_str())
        }
        _ => (full_name.as_str(), full_name.as_str()),
    };
    Student {
        name: name.to_owned(),
        id: None,
        is_late: false,
        parts: vec![(item, place.into())],
    }
}

/// One student's files. Of two versions of a file, the one uploaded later counts.
fn from_canvas(name: String, id: String, mut files: Vec<(CanvasFile, Item)>) -> Student {
    files.sort_by_key(|(file, _)| file.upload_id);
    let is_late = files.iter().any(|(file, _)| file.is_late);
    let newest: BTreeMap<String, Item> = files
        .into_iter()
        .map(|(file, item)| (file.name, item))
        .collect();
    let parts = newest
        .into_iter()
        .map(|(name, item)| (item, name.into()))
        .collect();
    Student {
        name,
        id: Some(id),
        is_late,
        parts,
    }
}

fn tell_namesakes_apart(students: &mut [Student]) {
    let mut namesakes: HashMap<String, Vec<&mut Student>> = HashMap::new();
    for student in students {
        namesakes
            .entry(student.name.clone())
            .or_default()
            .push(student);
    }
    for (name, group) in namesakes.into_iter().filter(|(_, group)| group.len() > 1) {
        let mut details = Vec::new();
        for student in group {
            let mut detail = student
                .id
                .clone()
                .unwrap_or_else(|| file_name(&student.parts[0].0));
            if details.contains(&detail) {
                detail += &format!(" {}", details.len() + 1);
            }
            student.name = format!("{name} ({detail})");
            details.push(detail);
        }
    }
}

/// What Canvas packs into a name like `doejane_LATE_123_456_Main-1.java`.
pub(super) struct CanvasFile {
    student: String,
    is_late: bool,
    student_id: String,
    upload_id: u64,
    name: String,
}

impl CanvasFile {
    pub(super) fn of(item: &Item) -> Option<Self> {
        let full_name = matches!(item.kind, Kind::File | Kind::Link).then(|| file_name(item))?;
        let words: Vec<&str> = full_name.split('_').collect();
        let at = (1..words.len().saturating_sub(2))
            .find(|&at| is_number(words[at]) && is_number(words[at + 1]))?;
        let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
        let name = without_version(&words[at + 2..].join("_"));
        Some(CanvasFile {
            student: words[..at - usize::from(is_late)].join("_"),
            is_late,
            student_id: words[at].to_owned(),
            upload_id: words[at + 1].parse().ok()?,
            name: Path::new(&name).file_name()?.to_str()?.to_owned(),
        })
    }
}

/// `Main-1.java` is Canvas's name for the second upload of `Main.java`.
fn without_version(name: &str) -> String {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    match stem.rsplit_once('-') {
        Some((original, version)) if is_number(version) => format!("{original}{ending}"),
        _ => name.to_owned(),
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
