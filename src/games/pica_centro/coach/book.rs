//! The opening book: the planner's choices with no limit on its budget, worked out in advance.

use super::planner::Plan;
use super::secrets::Clue;
use crate::games::pica_centro::rules::Scoring;

/// Each line is a scoring, the clues so far, a colon, the next guess and its total.
const BOOK: &str = include_str!("book.txt");

/// The book's plan, if these clues came from following the book.
pub(super) fn plan(clues: &[Clue], scoring: Scoring) -> Option<Plan> {
    let heading = heading(clues, scoring);
    let entry = BOOK.lines().find_map(|line| line.strip_prefix(&heading))?;
    let (guess, total) = entry.split_once(' ')?;
    Some(Plan {
        guess: guess.parse().ok()?,
        total: total.parse().ok()?,
        is_proven: false,
    })
}

fn heading(clues: &[Clue], scoring: Scoring) -> String {
    let mut heading = format!("{scoring:?}");
    for clue in clues {
        let [first, second, third] = clue.guess;
        heading += &format!(" {first}{second}{third}={}p{}c", clue.picas, clue.centros);
    }
    heading + ": "
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::super::{planner, secrets};
    use super::*;

    /// The planner's usual budget is enough for this many secrets.
    const FEW_SECRETS: usize = 24;

    fn write_entries(book: &mut String, clues: &[Clue], scoring: Scoring) {
        let fitting = secrets::fitting(clues, scoring);
        if fitting.len() <= FEW_SECRETS {
            return;
        }
        let guesses: Vec<_> = secrets::every_code().collect();
        let Plan { guess, total, .. } =
            planner::plans(&fitting, &guesses, scoring, 1, usize::MAX)[0];
        *book += &format!("{}{guess:03} {total}\n", heading(clues, scoring));
        for group in secrets::groups(&fitting, guess, scoring) {
            let clue = Clue::new(secrets::digits(group[0]), secrets::digits(guess), scoring);
            write_entries(book, &[clues, &[clue]].concat(), scoring);
        }
    }

    #[test]
    #[ignore = "slow: plans whole games; set WRITE_BOOK=1 to rewrite book.txt"]
    fn the_book_is_what_the_planner_writes() {
        let mut book = String::new();
        write_entries(&mut book, &[], Scoring::PerDigit);
        write_entries(&mut book, &[], Scoring::MatchOnce);
        if std::env::var_os("WRITE_BOOK").is_some() {
            std::fs::write(std::path::Path::new(file!()).with_extension("txt"), book).unwrap();
        } else {
            assert_eq!(BOOK, book);
        }
    }
}
