//! What the instructor should know about a run, on the screen and at the top of the report.

use super::class_list::{ClassList, ListedStudent};
use super::flags::ClassFlags;
use super::ledger::Change;
use super::row::Row;
use super::sheets::FilledGradebook;
use super::student_marker::StudentMarker;

/// Notices of students who were carried over from an earlier run, dropped, not marked or matched by
/// name alone, and of overrides not yet applied, failed unpacking and an unused late penalty.
pub(super) fn about_students(
    marker: &StudentMarker,
    class_list: &ClassList,
    rows: &[Row],
) -> Vec<String> {
    let keeps_earlier_work = |student: &ListedStudent, _: &Row| student.keeps_earlier_work();
    let has_old_result = |student: &ListedStudent, row: &Row| {
        student.keeps_earlier_work() && row.mark.basis.suite != marker.basis.suite
    };
    let counts = [
        (
            "Students kept from an earlier run",
            names_where(class_list, rows, keeps_earlier_work).len(),
        ),
        (
            "Of those, marked with an earlier suite or release",
            names_where(class_list, rows, has_old_result).len(),
        ),
        (
            "In the download, but not marked yet",
            class_list.passed_over.len(),
        ),
    ];
    let counts = counts.iter().filter(|(_, count)| *count > 0);
    let mut notices = Vec::from_iter(counts.map(|(what, count)| format!("{what}: {count}")));

    let has_unapplied_override = |student: &ListedStudent, row: &Row| {
        let typed = marker.overrides.of(&student.names.download);
        match (typed, &row.mark.decisions.by_hand) {
            (Some(typed), Some(applied)) => !typed.says_the_same_as(applied),
            (typed, applied) => typed.is_some() != applied.is_some(),
        }
    };
    let has_partial_copy = |student: &ListedStudent, row: &Row| {
        let work = row.mark.basis.work.as_ref();
        !student.keeps_earlier_work() && work.is_some_and(|work| work.unpacked.is_none())
    };
    let mut dropped = Vec::from_iter(class_list.dropped.values().map(|mark| mark.name.as_str()));
    dropped.sort_unstable();
    for (label, names) in [
        ("Dropped, since they are not in this download", dropped),
        (
            "Taken for an earlier student by name alone (if it is someone else, rename the file \
             and grade both downloads again)",
            replaced_by_name(class_list, rows),
        ),
        (
            "Edits to overrides.csv wait for a run without --student",
            names_where(class_list, rows, has_unapplied_override),
        ),
        (
            "Could not be unpacked, so the copy is incomplete",
            names_where(class_list, rows, has_partial_copy),
        ),
    ] {
        notices.extend((!names.is_empty()).then(|| format!("{label}: {}", names.join("; "))));
    }
    if marker.flags.late_penalty.is_some() && !rows.iter().any(|row| row.mark.decisions.is_late) {
        notices.push("No penalty was taken: the download calls nobody late.".to_owned());
    }
    notices
}

/// The students who were matched to one in an earlier download by name alone, and whose earlier
/// work was replaced by different work.
pub(super) fn replaced_by_name<'a>(class_list: &'a ClassList, rows: &[Row]) -> Vec<&'a str> {
    names_where(class_list, rows, |student, Row { mark, .. }| {
        let mut earlier = student.earlier.iter().filter(|_| student.is_paired_by_name);
        earlier.any(|old| old.basis.origin != mark.basis.origin && mark.has_other_work_than(old))
    })
}

/// The names of the students for whom `predicate` is true.
fn names_where<'a>(
    class_list: &'a ClassList,
    rows: &[Row],
    predicate: impl Fn(&ListedStudent, &Row) -> bool,
) -> Vec<&'a str> {
    let chosen = class_list
        .students
        .iter()
        .zip(rows)
        .filter(|(student, row)| predicate(student, row));
    chosen.map(|(student, _)| &*student.names.shown).collect()
}

/// Notices of what went into `upload.csv`, and of whether it may be out of date.
pub(super) fn about_upload(
    flags: &ClassFlags,
    filled: Option<&FilledGradebook>,
    is_left_as_it_was: bool,
) -> Vec<String> {
    let remark = match (filled, &flags.gradebook) {
        (Some(_), None) => Some(
            "upload.csv was made from the last --gradebook. If anyone has entered marks since \
             that was exported, give a fresh export before you import it.",
        ),
        _ if is_left_as_it_was => {
            Some("upload.csv was left as it was. To bring it up to date, give --gradebook.")
        }
        _ => None,
    };
    let notices = filled.into_iter().flat_map(|filled| filled.notices.clone());
    notices.chain(remark.map(str::to_owned)).collect()
}

/// A heading with a count, and then every change on a line of its own.
pub(super) fn listing(heading: &str, changes: &[Change]) -> Vec<String> {
    let lines = changes.iter().map(|change| format!("  {change}"));
    let heading = format!("{heading}: {}", changes.len());
    [heading].into_iter().chain(lines).collect()
}
