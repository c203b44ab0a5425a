//! `parlour check --watch` on a folder, read one screen at a time.

use std::io::{BufRead, BufReader, PipeReader, pipe};
use std::path::Path;
use std::process::{Child, Command};

pub(crate) struct Watcher {
    child: Child,
    output: BufReader<PipeReader>,
}

impl Watcher {
    pub(crate) fn start(game: &str, folder: &Path) -> Self {
        let (reader, writer) = pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
        command.args(["check", game, "--watch"]).arg(folder);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        Watcher {
            child: command.spawn().unwrap(),
            output: BufReader::new(reader),
        }
    }

    /// Waits for the next screen.
    pub(crate) fn screen(&mut self) -> String {
        let mut screen = String::new();
        while !screen.contains("Waiting for you to save.") {
            let length = self.output.read_line(&mut screen).unwrap();
            assert!(length > 0, "it ended after: {screen}");
        }
        screen
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
