//! A starter's notes as a page of calls.
//!
//! In `NOTES.md`, each case's `step=` names the function that it is about. The student's `LESSON.md`
//! shows the same blocks, so what they read is what is checked.

use std::path::Path;

use crate::transcript::{Case, Format, Page};

/// One numbered section of the lesson.
pub(super) struct LessonStep {
    /// Such as `Step 4: sowing`.
    pub heading: &'static str,
    /// The id of the marked step, as `--step` takes it, that is complete once this section is.
    pub completes: Option<&'static str>,
    pub cases: Vec<Case>,
}

/// The name of the function that a case checks.
pub(super) fn function_of(case: &Case) -> &str {
    let function = case.settings.step.as_deref();
    function.expect("every case of a lesson names its function")
}

fn cases(notes: &str) -> Vec<Case> {
    let page = Page::parse_in(Format::Three, Path::new("LESSON.md"), notes);
    page.expect("the notes are ours").cases
}

/// Reads the `## Step` sections. Each names, in a `--step ID` command, the marked step that it works
/// towards, and the last section that names an id completes it.
pub(super) fn steps(notes: &'static str) -> Vec<LessonStep> {
    let sections = notes.split("\n## ");
    let sections = Vec::from_iter(sections.filter(|text| text.starts_with("Step ")));
    let marked_as = |section: &'static str| section.split_once("--step ")?.1.split('`').next();
    let step = |(index, &section): (usize, &&'static str)| {
        let next = sections.get(index + 1).copied().and_then(marked_as);
        LessonStep {
            heading: section.lines().next().unwrap_or_default(),
            completes: marked_as(section).filter(|id| Some(*id) != next),
            cases: cases(section),
        }
    };
    sections.iter().enumerate().map(step).collect()
}

/// The notes without their settings, their hidden cases and the blocks that define known mistakes.
pub(in crate::course) fn for_student(notes: &str) -> String {
    let mut copy = notes.to_owned();
    for case in cases(notes).iter().rev() {
        let start = case.comment.as_ref().map_or(case.span.start, |at| at.start);
        let after = notes.len() - notes[case.end()..].trim_start().len();
        let shown = match case.settings.hidden {
            true => String::new(),
            false => format!("{}\n\n", notes[case.span.clone()].trim_end()),
        };
        copy.replace_range(start..after, &shown);
    }
    copy
}
