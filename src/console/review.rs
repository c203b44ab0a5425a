//! What a game says about one move when the player looks back over the game.

/// One line of the REPL's `:review`: a move, and what it changed.
///
/// ```
/// use parlour::console::MoveReview;
///
/// let review = MoveReview::new("b4", "turned a win into a loss; a2 won").mistake(1);
/// assert_eq!((review.played(), review.severity()), ("b4", 1));
/// assert_eq!(MoveReview::new("a2", "kept the win").severity(), 0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct MoveReview {
    played: String,
    comment: String,
    severity: u32,
}

impl MoveReview {
    /// A move that gave nothing away, and a comment on it.
    pub fn new(played: impl Into<String>, comment: impl Into<String>) -> Self {
        MoveReview {
            played: played.into(),
            comment: comment.into(),
            severity: 0,
        }
    }

    /// Marks the move as a mistake. The game's turning point is the move with the highest
    /// `severity`, or the last of them if there are several.
    pub fn mistake(mut self, severity: u32) -> Self {
        self.severity = severity;
        self
    }

    /// The move, in words.
    pub fn played(&self) -> &str {
        &self.played
    }

    /// What the move changed.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// How bad a mistake the move was, or 0 if it was none.
    pub fn severity(&self) -> u32 {
        self.severity
    }
}
