//! What the window's process reports, one line at a time.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    Opened,
    /// A key that types nothing has gone down.
    Key,
    Typed(char),
    Click([f32; 2]),
}

impl Event {
    pub(super) fn report(&self) {
        if let Ok(line) = serde_json::to_string(self) {
            // If nobody is reading, the frames end too, and that closes the window.
            _ = writeln!(io::stdout(), "\n{line}");
        }
    }

    /// `None` for anything else that is printed, such as a library's warning.
    pub(super) fn read(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}
