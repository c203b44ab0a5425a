//! What a program showed, what it should have shown, and how the two differ.

/// What a marker could read in one reply. `None` is absent or unreadable.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    /// The board or the score, in our own layout.
    pub board: Option<String>,
    /// Whether the layout is so far from the handout's that `board` may be misread.
    pub is_doubtful: bool,
    pub turn: Option<String>,
    /// What the program says that its AI did.
    pub report: Option<String>,
    pub result: Option<String>,
    /// A guess at the result, which can confirm ours but never contradict it.
    pub likely_result: Option<String>,
}

/// What a model predicts for one reply.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Expected {
    pub board: Option<String>,
    /// What the board came from, where that is not the board before: a secret and a guess.
    pub setting: Option<String>,
    /// The board at the end, where a program is free to show another.
    pub final_board: Option<String>,
    /// Whether the rules cannot be judged without seeing the board.
    pub needs_board: bool,
    pub turn: Option<String>,
    pub report: Option<String>,
    /// The AI's move, as the game's own dialogue names it.
    pub choice: Option<String>,
    pub next: Next,
    /// Whether the answer changed nothing.
    pub was_refused: bool,
    /// Whether the answer touched an open point.
    pub is_open: bool,
    pub deviation: AllowedDeviation,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Next {
    /// What the question is for, such as "a row".
    Asks(&'static str),
    /// The result, such as "X wins".
    Over(String),
}

impl Default for Next {
    fn default() -> Self {
        Next::Asks("an answer")
    }
}

/// What a fault may do instead, where its effect depends on the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum AllowedDeviation {
    #[default]
    Nothing,
    /// It crashes or hangs.
    Failure,
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    Failed,
    EndsEarly,
    GoesOn,
    Board,
    Turn,
    Question,
    Report,
    Result,
    NoBoard,
    NoResult,
}

/// One reply as the judge sees it.
#[derive(Clone, Debug)]
pub(crate) struct Seen {
    pub facts: Facts,
    /// The gist of the prompt.
    pub prompt: String,
    pub has_failed: bool,
    /// Whether it has exited, or has given a result and asks something new, such as "Again?".
    pub is_over: bool,
}

impl Expected {
    pub(crate) fn question(&self) -> Option<&'static str> {
        match self.next {
            Next::Asks(question) => Some(question),
            Next::Over(_) => None,
        }
    }

    /// The first way in which a reply is not as expected, leaving aside which question it asks.
    pub(super) fn difference(&self, seen: &Seen) -> Option<Mismatch> {
        let facts = &seen.facts;
        let clash = |ours: &Option<String>, theirs: &Option<String>| {
            ours.is_some() && theirs.is_some() && ours != theirs
        };
        if seen.has_failed && (self.question().is_some() || facts.result.is_none()) {
            return Some(Mismatch::Failed);
        }
        if clash(&self.board, &facts.board) {
            return Some(Mismatch::Board);
        }
        match &self.next {
            Next::Asks(_) if seen.is_over => Some(Mismatch::EndsEarly),
            Next::Asks(_) if clash(&self.turn, &facts.turn) => Some(Mismatch::Turn),
            _ if clash(&self.report, &facts.report) => Some(Mismatch::Report),
            _ if self.needs_board && facts.board.is_none() => Some(Mismatch::NoBoard),
            Next::Asks(_) => None,
            Next::Over(_) if !seen.is_over => Some(Mismatch::GoesOn),
            Next::Over(result) => match (&facts.result, &facts.likely_result) {
                (Some(theirs), _) => (theirs != result).then_some(Mismatch::Result),
                (None, likely) => (likely.as_ref() != Some(result)).then_some(Mismatch::NoResult),
            },
        }
    }
}
