//! The class list: who will be in this run's reports. That is the students in the download, and
//! those from earlier runs whose marks are kept.

use std::collections::{BTreeMap, HashSet};

use super::flags::ClassFlags;
use super::intake::{Class, Identity};
use super::ledger::{MarkBasis, PublishedMark};
use super::names::{self, StudentNames};
use super::recognition;
use super::sheets::Gradebook;
use super::store::Store;

/// One student on the class list.
pub(super) struct ListedStudent {
    pub who: Identity,
    pub names: StudentNames,
    /// The name of their stored result.
    pub result_name: String,
    /// The name of their feedback page, without its ending, and of the copy of their work.
    pub file_name: String,
    /// Their index among the download's students, if they are in it.
    pub download_index: Option<usize>,
    /// Their mark from the last run.
    pub earlier: Option<PublishedMark>,
    /// Whether only their name ties them to that earlier mark.
    pub is_paired_by_name: bool,
    /// Whether the download or the gradebook calls them late.
    pub is_late: bool,
    /// Whether `--student` names only others, so that nothing about this one may change.
    pub is_left_alone: bool,
}

impl ListedStudent {
    /// Whether their earlier work counts, and not any in this download.
    pub(super) fn keeps_earlier_work(&self) -> bool {
        self.download_index.is_none() || self.is_left_alone
    }
}

/// The students of this run, and the people whom it leaves out.
pub(super) struct ClassList {
    /// In order of name.
    pub students: Vec<ListedStudent>,
    /// Those in the download who were not asked for, and have no result yet.
    pub passed_over: Vec<ListedStudent>,
    /// Those in the gradebook who handed in nothing.
    absent: Vec<StudentNames>,
    /// Those who had a mark and are no longer listed, by the name of their stored result.
    pub dropped: BTreeMap<String, PublishedMark>,
}

/// A student who is yet to be given their names.
struct UnnamedStudent {
    who: Identity,
    download_index: Option<usize>,
    /// The name of their stored result, and their mark from the last run.
    earlier: Option<(String, PublishedMark)>,
    is_paired_by_name: bool,
}

impl ClassList {
    /// Lists the download's students, and keeps or drops each of the other earlier `marks`. `run`
    /// describes this run's suite and download. The error is a usage message.
    pub(super) fn new(
        class: &Class,
        marks: BTreeMap<String, PublishedMark>,
        gradebook: Option<&Gradebook>,
        run: &MarkBasis,
        flags: &ClassFlags,
    ) -> Result<Self, String> {
        let mut taken = HashSet::from_iter(marks.keys().cloned());
        let (mut all_unnamed, others) = match_with_earlier_marks(class, marks, gradebook);
        let mut dropped = BTreeMap::new();
        for (result, mark) in others {
            // Another download for the same assignment, such as of late work, adds to the class.
            let is_same_assignment = mark.basis.suite == run.suite || mark.basis.title == run.title;
            let is_added_to = mark.basis.origin != run.origin && is_same_assignment && !flags.fresh;
            if flags.students.is_empty() && !is_added_to {
                dropped.insert(result, mark);
                continue;
            }
            all_unnamed.push(UnnamedStudent {
                who: mark.who.clone(),
                download_index: None,
                earlier: Some((result, mark)),
                is_paired_by_name: false,
            });
        }

        let everyone = Vec::from_iter(all_unnamed.iter().map(|unnamed| &unnamed.who));
        let mut names = names::of_everyone(&everyone, gradebook);
        let chosen = chosen_students(&flags.students, &names, class.students.len())?;
        let absent = names.split_off(all_unnamed.len());
        let mut students = Vec::new();
        for (place, (unnamed, names)) in all_unnamed.into_iter().zip(names).enumerate() {
            let is_left_alone = !chosen.is_empty() && !chosen.contains(&place);
            let (result, earlier) = unnamed.earlier.unzip();
            let who = match &earlier {
                Some(mark) if is_left_alone => mark.who.clone(),
                _ => unnamed.who,
            };
            students.push(ListedStudent {
                result_name: result.unwrap_or_else(|| {
                    names::claim_unique(&Store::name_for(&who), "_", &mut taken)
                }),
                file_name: String::new(),
                download_index: unnamed.download_index,
                is_paired_by_name: unnamed.is_paired_by_name,
                is_late: who.is_late || gradebook.is_some_and(|book| book.calls_late(&who)),
                who,
                names,
                earlier,
                is_left_alone,
            });
        }
        students.sort_by_cached_key(|it| (it.names.shown.to_lowercase(), it.names.shown.clone()));
        let has_result =
            |student: &ListedStudent| !student.is_left_alone || student.earlier.is_some();
        let (mut students, passed_over): (Vec<_>, _) = students.into_iter().partition(has_result);
        name_files(&mut students);
        Ok(ClassList {
            students,
            passed_over,
            absent,
            dropped,
        })
    }

    /// The student that a line of `overrides.csv` is for. The error is a usage message.
    pub(super) fn find(&self, typed: &str) -> Result<&ListedStudent, String> {
        let students = Vec::from_iter(self.students.iter().chain(&self.passed_over));
        // A line stays with its student even when a namesake turns up.
        let had_line = |student: &&&ListedStudent| {
            let line = student.earlier.as_ref().map(|mark| &mark.decisions.by_hand);
            matches!(line, Some(Some(line)) if line.student == typed)
        };
        if let Some(student) = students.iter().find(had_line) {
            return Ok(student);
        }
        let everyone = students
            .iter()
            .map(|student| &student.names)
            .chain(&self.absent);
        Ok(students[names::find(typed, &Vec::from_iter(everyone))?])
    }
}

/// The students in the download, in its order, and the earlier marks that are none of theirs.
fn match_with_earlier_marks(
    class: &Class,
    marks: BTreeMap<String, PublishedMark>,
    gradebook: Option<&Gradebook>,
) -> (Vec<UnnamedStudent>, Vec<(String, PublishedMark)>) {
    let download = Vec::from_iter(class.students.iter().map(|student| &student.who));
    let earlier = Vec::from_iter(marks.values().map(|mark| &mark.who));
    let pairs = recognition::find(&download, &earlier, gradebook);
    let mut marks = Vec::from_iter(marks.into_iter().map(Some));
    let from_download =
        |(place, pair): (usize, Option<recognition::EarlierStudent>)| UnnamedStudent {
            who: download[place].clone(),
            download_index: Some(place),
            earlier: pair.and_then(|pair| marks[pair.index].take()),
            is_paired_by_name: pair.is_some_and(|pair| pair.is_by_name),
        };
    let all_unnamed = pairs.into_iter().enumerate().map(from_download).collect();
    (all_unnamed, marks.into_iter().flatten().collect())
}

/// The places of the students that `--student` names. Of namesakes, it means the one in the
/// download, whose students are the first of `everyone`.
fn chosen_students(
    typed: &[String],
    everyone: &[StudentNames],
    downloaded: usize,
) -> Result<Vec<usize>, String> {
    let everyone = Vec::from_iter(everyone);
    let find = |name: &String| {
        let in_download = |error| names::find(name, &everyone[..downloaded]).or(Err(error));
        names::find(name, &everyone).or_else(in_download)
    };
    typed.iter().map(find).collect()
}

/// A student keeps the file name that they have, so that no link or copy has to move.
fn name_files(students: &mut [ListedStudent]) {
    let kept = |student: &ListedStudent| student.earlier.as_ref()?.file_name.clone();
    let mut taken = names::reserved_file_names();
    taken.extend(students.iter().filter_map(kept));
    for student in students {
        let wanted = names::file_name(&student.names.download);
        student.file_name =
            kept(student).unwrap_or_else(|| names::claim_unique(&wanted, "_", &mut taken));
    }
}
