//! Marking a whole class.

mod intake;
mod reports;
mod row;

use std::io;

pub(crate) use intake::Class;
use intake::Student;
pub(crate) use reports::Reports;
pub(crate) use row::Row;

use super::submission::Program;
use super::{Grader, parallel};

/// Marks every student and drafts their pages, calling `on_marked` after each.
pub(crate) fn grade(
    class: &Class,
    grader: &Grader,
    jobs: usize,
    reports: &Reports,
    on_marked: impl Fn() + Sync,
) -> io::Result<Vec<Row>> {
    let pages = reports::page_names(&class.students);
    let students: Vec<(&Student, String)> = class.students.iter().zip(pages).collect();
    // Only a class with fewer students than workers has any to spare for running cases together.
    let jobs_each = (jobs / students.len()).max(1);
    let rows = parallel::map(&students, jobs, |(student, page)| {
        let program = Program::prepare(&class.work_of(student), &grader.running);
        let (sheet, _) = grader.mark(program, &[student.program_name()], jobs_each);
        let row = Row::new(student, page, &sheet);
        reports.draft(&row, &sheet)?;
        on_marked();
        Ok(row)
    });
    rows.into_iter().collect()
}
