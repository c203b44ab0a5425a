//! Deciding that a program is waiting for its next answer.

use std::time::Duration;

use crate::grade::compare::screen;

/// What a program's threads were doing at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ThreadActivity {
    /// One is blocked reading the terminal.
    pub reading: bool,
    /// One may be waiting for the terminal, in a way that cannot be told from other waits.
    pub perhaps_reading: bool,
    /// One is running, or would be if a core were free.
    pub running: bool,
    /// One may wake by itself, as a thread in `sleep` does.
    pub has_timer: bool,
}

/// How the output since the last answer compares with what was expected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PromptProgress {
    /// The output ends with the expected prompt.
    Arrived,
    /// It is right so far, or there is none yet.
    Unfinished,
    /// It differs, or nothing in particular was expected.
    Unknown,
}

impl ThreadActivity {
    /// All that can be said of a program that cannot be seen.
    #[cfg(unix)]
    pub(super) const UNSEEN: ThreadActivity = ThreadActivity {
        reading: false,
        perhaps_reading: true,
        running: false,
        has_timer: true,
    };

    /// How long a program must stay silent, with its threads in this state, to count as waiting for
    /// input. `None` if it cannot be waiting. The weaker the evidence, the longer the period.
    pub(super) fn quiet_period(self, prompt: PromptProgress) -> Option<Duration> {
        let milliseconds = match prompt {
            PromptProgress::Arrived if self.reading => 0,
            _ if self.running => return None,
            // One thread may read ahead while another pauses in the middle of the prompt.
            PromptProgress::Unfinished if self.reading && self.has_timer => 500,
            _ if self.reading => 0,
            _ if !self.perhaps_reading => return None,
            PromptProgress::Arrived => 5,
            _ if !self.has_timer => 50,
            PromptProgress::Unknown => 750,
            PromptProgress::Unfinished => 3000,
        };
        Some(Duration::from_millis(milliseconds))
    }
}

impl PromptProgress {
    /// Compares the output with what was expected. Spacing, case and colour are ignored here, and
    /// left for the suite to judge.
    pub(super) fn of(output: &[u8], expected: Option<&str>) -> PromptProgress {
        let expected = simplified(expected.unwrap_or_default());
        if expected.is_empty() {
            return PromptProgress::Unknown;
        }
        // Only the end matters, and looking at all of an endless output would be slow.
        let start = output.len().saturating_sub(expected.len() * 8 + 4096);
        let output = simplified(&String::from_utf8_lossy(&output[start..]));
        if output.ends_with(&expected) {
            PromptProgress::Arrived
        } else if expected.starts_with(&output) {
            PromptProgress::Unfinished
        } else {
            PromptProgress::Unknown
        }
    }
}

/// The text in lower case, without white space or escape codes.
fn simplified(text: &str) -> Vec<u8> {
    let mut bytes = screen::without_codes(text).into_bytes();
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    bytes.make_ascii_lowercase();
    bytes
}
