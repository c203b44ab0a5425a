//! Marking a whole class.

mod intake;
mod reports;
mod row;

use std::io;

pub(crate) use intake::Class;
use intake::Student;
pub(crate) use reports::Reports;
pub(crate) use row::Row;

use super::marksheet::Marksheet;
use super::options::Options;
use super::parallel;
use super::program::Unready;
use super::scratch::Scratch;
use super::suite::Suite;

/// Marks every student and drafts their pages, calling `on_marked` after each.
pub(crate) fn grade(
    class: &Class,
    suite: &Suite,
    options: &Options,
    reports: &Reports,
    on_marked: impl Fn() + Sync,
) -> io::Result<Vec<Row>> {
    let pages = reports::page_names(&class.students);
    let students: Vec<(&Student, String)> = class.students.iter().zip(pages).collect();
    // Only a class with fewer students than workers has any to spare for running cases together.
    let jobs_each = (options.jobs() / students.len()).max(1);
    let rows = parallel::map(&students, options.jobs(), |(student, page)| {
        let mut sheet = examine(class, student, suite, options, jobs_each)
            .unwrap_or_else(|problem| suite.unexamined(&problem, options));
        let row = Row::new(student, page, &sheet);
        let program = [student.program_name()];
        sheet.name_program(&program);
        reports.draft(&row, &sheet, &|case| {
            suite.repeat_command(case, &program, options)
        })?;
        on_marked();
        Ok(row)
    });
    rows.into_iter().collect()
}

fn examine(
    class: &Class,
    student: &Student,
    suite: &Suite,
    options: &Options,
    jobs: usize,
) -> Result<Marksheet, Unready> {
    let folder = Scratch::new()?;
    class.unpack(student, folder.path())?;
    Ok(suite.examine(folder.path(), options, jobs))
}
