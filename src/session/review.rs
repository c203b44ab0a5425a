//! Looking back over a session: what each of the player's moves changed.

use super::Session;
use crate::console::MoveReview;

/// The moves that a person made, in order. They are numbered from 1.
pub(crate) struct Review(Vec<MoveReview>);

impl Session<'_> {
    /// Whether a person has made a move that the game can review.
    pub(crate) fn has_review(&self) -> bool {
        !self.reviewable_turns.is_empty()
    }

    /// Has the game judge every move that a person made, or says why it cannot.
    pub(crate) fn review(&mut self) -> Result<Review, String> {
        self.replay_for_review();
        if !self.has_review() {
            let name = self.game.name();
            return Err(format!("there is no move of yours that {name} can review"));
        }
        Ok(Review(self.reviews.clone()))
    }

    /// Takes back the move with this number in the review, and all that came after it. Without a
    /// number, the move is the turning point. Returns the number.
    pub(crate) fn retry(&mut self, number: Option<usize>) -> Result<usize, String> {
        let number = match number {
            Some(number) if self.has_review() => number,
            _ => (self.review()?.turning_point())
                .ok_or("there is no turning point; retry N plays on from before move N")?,
        };
        let count = self.reviewable_turns.len();
        let turn = (number.checked_sub(1))
            .and_then(|index| self.reviewable_turns.get(index).copied())
            .ok_or_else(|| format!("your moves go from 1 to {count}"))?;
        while self.turns.len() > turn {
            self.undo();
        }
        Ok(number)
    }
}

impl Review {
    /// The number of the worst mistake. Of several that are as bad, the last is the one that
    /// was never put right.
    pub(crate) fn turning_point(&self) -> Option<usize> {
        let mistakes = (1..).zip(&self.0).filter(|(_, each)| each.severity() > 0);
        let worst = mistakes.max_by_key(|(_, each)| each.severity());
        worst.map(|(number, _)| number)
    }

    /// A line for each move, with the mistakes marked as they are in chess, and then the verdict.
    pub(crate) fn text(&self) -> String {
        let widths = self.0.iter().map(|each| each.played().chars().count());
        let width = widths.max().unwrap_or_default();
        let mut text = String::new();
        for (number, each) in (1..).zip(&self.0) {
            let mark = if each.severity() > 0 { '?' } else { ' ' };
            let (played, comment) = (each.played(), each.comment());
            text += &format!("{number:>3}{mark} {played:width$}  {comment}\n");
        }
        match self.turning_point() {
            Some(number) => format!("{text}\nThe turning point was move {number}."),
            None => format!("{text}\nThe coach found no mistake."),
        }
    }
}
