//! One student's line in the gradebook: all that stays in memory once their pages are written.

use super::adjust::Adjustment;
use super::cause::{self, LossCause};
use super::class_list::ListedStudent;
use super::ledger::PublishedMark;
use super::names::StudentNames;
use super::store::StoredResult;
use crate::grade::report::marksheet::{Mark, Marksheet, Mistake, StepResult};

/// The reason is cut to this many characters. The student's page has all of it.
const MAX_REASON: usize = 300;

/// A student's names and marks, for `grades.csv` and the class report. The templates read its
/// fields.
#[derive(serde::Serialize)]
pub(crate) struct Row {
    pub names: StudentNames,
    #[serde(skip)]
    pub(super) mark: PublishedMark,
    is_late: bool,
    earlier_attempts: usize,
    /// Only the marks and the ids of the mistakes, so that its size does not depend on the program.
    pub sheet: Marksheet,
    /// Why marks were lost or withheld, in one line.
    pub reason: String,
    pub(super) adjustment: Adjustment,
    pub(super) causes: Vec<LossCause>,
    /// The same for identical submissions.
    pub(super) likeness: Option<String>,
    /// The name of the student's feedback page, without its ending, and of the copy of their work.
    pub page: String,
}

impl Row {
    /// The `adjustment` must already have been applied to the marksheet in `record`.
    pub(super) fn new(
        student: &ListedStudent,
        record: &StoredResult,
        adjustment: Adjustment,
        mark: PublishedMark,
    ) -> Self {
        let reason = adjustment.reasons.join("; ");
        Row {
            names: student.names.clone(),
            is_late: mark.decisions.is_late,
            earlier_attempts: student.who.earlier_attempts,
            sheet: abridged(&record.sheet),
            reason: reason.chars().take(MAX_REASON).collect(),
            adjustment,
            causes: cause::of(&record.sheet),
            likeness: record.listing.likeness.clone(),
            page: student.file_name.clone(),
            mark,
        }
    }

    pub(crate) fn needs_review(&self) -> bool {
        self.sheet.total.score.is_none()
    }

    /// The path of the student's page within the output folder.
    pub(super) fn feedback_page(&self) -> String {
        format!("feedback/{}.html", self.page)
    }
}

/// The marksheet without its cases and messages.
fn abridged(sheet: &Marksheet) -> Marksheet {
    let points = |mark: &Mark| Mark {
        reason: None,
        ..*mark
    };
    let named = |mistake: &Mistake| Mistake {
        id: mistake.id.clone(),
        ..Mistake::default()
    };
    let step = |step: &StepResult| StepResult {
        mark: points(&step.mark),
        message: String::new(),
        ..step.clone()
    };
    let marks = sheet.marks.iter();
    Marksheet {
        total: points(&sheet.total),
        marks: marks
            .map(|(name, mark)| (name.clone(), points(mark)))
            .collect(),
        mistakes: Some(sheet.mistakes.iter().flatten().map(named).collect()),
        steps: sheet.steps.iter().map(step).collect(),
        restrictions: sheet.restrictions.clone(),
        ..Marksheet::default()
    }
}
