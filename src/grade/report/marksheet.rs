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

impl Marksheet {
    /// Whether every case passed and no mark was lost or withheld.
    pub(crate) fn is_perfect(&self) -> bool {
        self.cases.iter().all(|case| case.verdict == Verdict::Pass)
            && self
                .total
                .score
                .is_some_and(|score| score >= self.total.max_score)
    }
}

/// Points without the noise of binary fractions, so that 0.1 and 0.2 make 0.3.
pub(crate) fn rounded(points: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (points * 1e6).round() / 1e6 + 0.0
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
    /// The command that runs the case again, which the grader fills in.
    pub repeat: String,
    pub score: f64,
    pub max_score: f64,
    /// Students must see neither the name nor the message of a hidden case.
    pub hidden: bool,
}

/// Where several verdicts fit, the least wins: `a.min(b)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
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
    Pass,
}

impl Verdict {
    /// The name that every report uses.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::BuildFailed => "build-failed",
            Verdict::Timeout => "timeout",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
            Verdict::Crashed => "crashed",
            Verdict::NoPrompt => "no-prompt",
            Verdict::ExtraInput => "extra-input",
            Verdict::EndedEarly => "ended-early",
            Verdict::WrongOutput => "wrong-output",
            Verdict::NeedsReview => "needs-review",
            Verdict::Pass => "pass",
        }
    }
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
    /// The flags with which `check` shows it again. The grader ends `message` with the command.
    pub replay_flags: Vec<String>,
}
