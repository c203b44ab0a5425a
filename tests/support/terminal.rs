//! A program on a real pseudo-terminal, typed at as a person would.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

/// Waits for something that is about to happen. The limit only stops a broken test from hanging.
#[track_caller]
pub(crate) fn eventually(mut has_happened: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(60) {
        if has_happened() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    false
}

pub(crate) struct Terminal {
    pub child: Child,
    keyboard: File,
    program_side: File,
    /// Everything printed, escape codes included.
    pub raw: Vec<u8>,
    /// How much of the text has been matched by `expect`.
    seen: usize,
}

impl Terminal {
    pub(crate) fn start(command: &mut Command) -> Self {
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard)
            .and_then(|()| pty::unlockpt(&keyboard))
            .unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let name = std::ffi::OsStr::from_bytes(name.as_bytes());
        let program_side = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let size = Winsize {
            ws_row: 50,
            ws_col: 200,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&program_side, size).unwrap();

        let stream = || program_side.try_clone().unwrap();
        let child = command
            .stdin(stream())
            .stdout(stream())
            .stderr(stream())
            .spawn()
            .unwrap();
        Terminal {
            child,
            keyboard: keyboard.into(),
            program_side,
            raw: Vec::new(),
            seen: 0,
        }
    }

    pub(crate) fn resize(&self, ws_col: u16) {
        let size = termios::tcgetwinsize(&self.program_side).unwrap();
        termios::tcsetwinsize(&self.program_side, Winsize { ws_col, ..size }).unwrap();
    }

    /// Whether the terminal is as a shell would expect to find it.
    pub(crate) fn is_normal(&self) -> bool {
        let modes = termios::tcgetattr(&self.program_side).unwrap().local_modes;
        modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
    }

    /// Presses keys once the line editor is listening.
    #[track_caller]
    pub(crate) fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        assert!(
            eventually(|| {
                self.read();
                !self.is_normal()
            }),
            "{}",
            self.text()
        );
        self.send(keys)
    }

    /// Presses keys at once.
    pub(crate) fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.keyboard.write_all(keys.as_ref()).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn enter(&mut self, line: &str) -> &mut Self {
        self.press(format!("{line}\r"))
    }

    /// Waits for `wanted`, and returns the text between the last match and it.
    #[track_caller]
    pub(crate) fn expect(&mut self, wanted: &str) -> String {
        let has_arrived = eventually(|| {
            self.read();
            self.text()[self.seen..].contains(wanted)
        });
        let text = self.text();
        assert!(
            has_arrived,
            "{wanted:?} never came after byte {} of:\n{text}",
            self.seen
        );
        let (before, _) = text[self.seen..].split_once(wanted).unwrap();
        self.seen += before.len() + wanted.len();
        before.to_owned()
    }

    /// Waits for the program to end, and checks that it has put the terminal back.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> ExitStatus {
        let has_ended = eventually(|| {
            self.read();
            self.child.try_wait().unwrap().is_some()
        });
        self.read();
        assert!(has_ended && self.is_normal(), "{}", self.text());
        self.child.wait().unwrap()
    }

    /// Everything printed, without escape codes.
    pub(crate) fn text(&self) -> String {
        let plain = anstream::adapter::strip_bytes(&self.raw).into_vec();
        String::from_utf8_lossy(&plain).replace('\r', "")
    }

    fn read(&mut self) {
        let mut buffer = [0; 4096];
        let now = Timespec::default();
        while poll(
            &mut [PollFd::new(&self.keyboard, PollFlags::IN)],
            Some(&now),
        ) == Ok(1)
        {
            let length = self.keyboard.read(&mut buffer).unwrap();
            self.raw.extend(&buffer[..length]);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
