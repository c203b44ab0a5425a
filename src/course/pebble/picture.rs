//! Showing a student where two pebble boards differ.

use super::layout::{Dishes, row_text};

/// The first row that differs, with a mark under each wrong dish.
pub(super) fn picture(before: Option<&[Dishes]>, right: &[Dishes], own: &[Dishes]) -> String {
    let Some(row) = (0..right.len().min(own.len())).find(|&row| right[row] != own[row]) else {
        return format!(
            "It should have {} rows, but it has {}.",
            right.len(),
            own.len()
        );
    };
    let differs = |dish| right[row].get(dish) != own[row].get(dish);
    let marks = (0..right[row].len().max(own[row].len()))
        .map(|dish| if differs(dish) { "  ^ " } else { "    " });
    let boards = [
        ("Before:", before),
        ("Expected:", Some(right)),
        ("Actual:", Some(own)),
    ];
    let line = |(title, board): (&str, Option<&[Dishes]>)| {
        Some(format!(
            "{title:<9} row {:<2} {}\n",
            row + 1,
            row_text(&board?[row])
        ))
    };
    let lines: String = boards.into_iter().filter_map(line).collect();
    format!("{lines}{:17}{}", "", String::from_iter(marks).trim_end())
}
