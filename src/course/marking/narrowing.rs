//! Cutting a game's marksheet down to what `--case` or `--step` selects, and adding it up.

use super::sheet::{DISPLAY, Earned, RULES, WORDING};
use super::{Script, Step};
use crate::grade::Selection;
use crate::grade::report::marksheet::{Mark, Marksheet, Verdict};

/// The part of a whole marksheet that is selected, with its total. `--case` wins over `--step`.
pub(super) fn narrowed(
    mut sheet: Marksheet,
    selection: &Selection,
    step: Option<&Step>,
    scripts: &[Script],
) -> Marksheet {
    // Even an empty list of mistakes tells a report that this suite looks for them.
    sheet.mistakes.get_or_insert_default();
    if !selection.cases.is_empty() {
        keep_cases(&mut sheet, selection, scripts);
    } else if let Some(step) = step {
        keep_step(&mut sheet, step);
    }
    sheet.total = sum(sheet.marks.values());
    if sheet.total.score == Some(0.0) {
        sheet.total.reason = sheet.marks.values().find_map(|mark| mark.reason.clone());
    }
    sheet
}

/// Keeps the cases that are named. Without the steps, each game earns all of its points or none.
fn keep_cases(sheet: &mut Marksheet, selection: &Selection, scripts: &[Script]) {
    sheet.mistakes = Some(Vec::new());
    sheet.steps.clear();
    sheet.cases.retain(|case| selection.selects(&case.name));

    let is_game = |name: &str| scripts.iter().any(|script| script.name == name);
    let mut game_marks = Vec::new();
    for game in sheet.cases.iter_mut().filter(|case| is_game(&case.name)) {
        let earned = match game.verdict {
            Verdict::Pass => Earned::exactly(1.0),
            Verdict::NeedsReview => Earned::UNKNOWN,
            _ => Earned::exactly(0.0),
        };
        let reason = game.message.lines().next().map(str::to_owned);
        let mark = earned.out_of(game.max_score, reason);
        game.score = mark.score;
        game_marks.push(mark);
    }
    if game_marks.is_empty() {
        sheet.marks.shift_remove(RULES);
    } else {
        sheet.marks.insert(RULES.to_owned(), sum(&game_marks));
    }
    for single in [WORDING, DISPLAY] {
        if !selection.selects(single.case) {
            sheet.marks.shift_remove(single.name);
        }
    }
}

/// Keeps one step with its mistakes, and the cases that it is judged from. Its mark is the only one.
fn keep_step(sheet: &mut Marksheet, step: &Step) {
    if let Some(mistakes) = &mut sheet.mistakes {
        mistakes.retain(|mistake| mistake.step.as_deref() == Some(step.id));
    }
    sheet.steps.retain(|result| result.id == step.id);
    let name = if step.is_display() {
        DISPLAY.name
    } else {
        RULES
    };
    sheet.marks.clear();
    for result in &sheet.steps {
        sheet.marks.insert(name.to_owned(), result.mark.clone());
    }
    sheet.cases.retain(|case| match step.is_display() {
        true => case.name == DISPLAY.case,
        false => case.name != DISPLAY.case && case.name != WORDING.case,
    });
}

/// The total of some marks. One that is worth nothing cannot leave the total undecided.
fn sum<'a>(parts: impl IntoIterator<Item = &'a Mark>) -> Mark {
    Mark::sum(parts.into_iter().filter(|part| part.max_score > 0.0))
}
