//! The result of checking one program. Every report is drawn from this.

/// Everything that is known about one submission.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marksheet {
    pub total: Mark,
    pub cases: Vec<CaseResult>,
    /// A built-in suite's separate marks: `rules`, `wording` and perhaps `display`.
    pub marks: Vec<(&'static str, Mark)>,
    pub mistakes: Vec<Mistake>,
    /// How the run went, such as whether it was confined.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mark {
    /// `None` where a number would be a guess, or the machine is at fault.
    pub score: Option<f64>,
    pub max_score: f64,
    /// Why there is no score, or why points were lost.
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// What went wrong, as plain text for the student. Empty for a pass.
    pub message: String,
    pub score: f64,
    pub max_score: f64,
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Pass,
    BuildFailed,
    Timeout,
    MemoryLimit,
    OutputLimit,
    Crashed,
    NoPrompt,
    ExtraInput,
    EndedEarly,
    WrongOutput,
    NeedsReview,
}

/// A wrong rule, with the answers that show it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mistake {
    /// A name from the game's catalogue, or `unknown`.
    pub id: &'static str,
    /// The rule in one line, the same for every student who gets it wrong.
    pub title: &'static str,
    /// The boards before, expected and actual, and a command that replays them.
    pub message: String,
    pub answers: Vec<String>,
}
