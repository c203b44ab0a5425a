//! The pseudo-terminal that joins the grader to a program.

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, OutputModes, Winsize};

const ECHOES: LocalModes = LocalModes::ECHO.union(LocalModes::ECHONL);

/// Both ends of a pseudo-terminal.
pub(crate) struct Terminal {
    /// The grader's end, from which it reads output and to which it types.
    pub ours: OwnedFd,
    /// The program's end. Holding it open lets us see whether it has read its input.
    pub theirs: OwnedFd,
    /// The name of the program's end, such as `/dev/pts/3`.
    #[cfg_attr(
        not(target_os = "linux"),
        allow(dead_code, reason = "for Landlock and /proc")
    )]
    pub path: PathBuf,
}

impl Terminal {
    /// Opens a terminal of 80 by 24 that echoes nothing, and passes output on unchanged.
    pub(crate) fn open() -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
        #[cfg(not(target_os = "linux"))]
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        #[cfg(not(target_os = "linux"))]
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
        pty::grantpt(&ours)?;
        pty::unlockpt(&ours)?;
        let name = pty::ptsname(&ours, Vec::new())?;
        let path = PathBuf::from(OsStr::from_bytes(name.as_bytes()));
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = rustix::fs::open(&path, flags, Mode::empty())?;
        rustix::io::ioctl_fionbio(&ours, true)?;

        let mut modes = termios::tcgetattr(&theirs)?;
        modes.local_modes -= ECHOES;
        modes.output_modes -= OutputModes::OPOST;
        modes.input_modes -= InputModes::IXON;
        termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&theirs, size)?;
        Ok(Terminal { ours, theirs, path })
    }

    /// Appends what has been printed, stopping once `output` is longer than `most`.
    pub(crate) fn read(&self, output: &mut Vec<u8>, most: u64) {
        let mut buffer = [0; 4096];
        while output.len() as u64 <= most {
            match rustix::io::read(&self.ours, &mut buffer) {
                Ok(count @ 1..) => output.extend(&buffer[..count]),
                _ => break,
            }
        }
    }

    /// Types `text` and a newline. A program that has wrecked its terminal gets no answer, and runs
    /// into a limit instead.
    pub(crate) fn type_line(&self, text: &str) {
        self.type_keys(format!("{text}\n").as_bytes());
    }

    /// Types Ctrl-D. Each ends one read, so a program that keeps reading is given many at a time.
    pub(crate) fn type_end(&self) {
        let count = if self.is_raw() { 1 } else { 256 };
        self.type_keys(&vec![b'\x04'; count]);
    }

    fn type_keys(&self, keys: &[u8]) {
        // The program may have turned echo on, and echo must never pass for output.
        if let Ok(mut modes) = termios::tcgetattr(&self.theirs)
            && modes.local_modes.intersects(ECHOES)
        {
            modes.local_modes -= ECHOES;
            _ = termios::tcsetattr(&self.theirs, OptionalActions::Now, &modes);
        }
        _ = rustix::io::write(&self.ours, keys);
    }

    /// Whether the program takes keys one at a time, rather than whole lines.
    pub(crate) fn is_raw(&self) -> bool {
        termios::tcgetattr(&self.theirs)
            .is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON))
    }

    /// How much has been typed that the program has not read.
    pub(crate) fn unread_bytes(&self) -> u64 {
        // Input crosses the terminal in the background. Polling waits for it; counting does not.
        readable([self.theirs.as_fd()], Duration::ZERO);
        rustix::io::ioctl_fionread(&self.theirs).unwrap_or(0)
    }
}

/// Waits until one of the files can be read, and says which can.
pub(crate) fn readable<const N: usize>(files: [BorrowedFd; N], timeout: Duration) -> [bool; N] {
    let mut polled = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    let timeout = Timespec::try_from(timeout).unwrap_or_default();
    _ = rustix::event::poll(&mut polled, Some(&timeout));
    polled.map(|file| file.revents().intersects(PollFlags::IN | PollFlags::HUP))
}
