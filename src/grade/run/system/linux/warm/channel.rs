//! The socket to a warm Python. Each fork of it sends its process id, and then takes one request.

use std::ffi::OsStr;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use rustix::net::{
    self, AddressFamily, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
    SocketType,
};

use crate::grade::run::system::unix::terminal::readable;

/// A Python that takes longer than this to answer is given up.
const PATIENCE: Duration = Duration::from_secs(10);

/// The grader's end of the socket. Closing it ends the fork that is waiting for a request.
pub(super) struct Channel(OwnedFd);

impl Channel {
    /// Our end, and Python's.
    pub(super) fn open() -> io::Result<(Self, OwnedFd)> {
        let kind = SocketType::SEQPACKET;
        let (ours, theirs) =
            net::socketpair(AddressFamily::UNIX, kind, SocketFlags::CLOEXEC, None)?;
        Ok((Channel(ours), theirs))
    }

    /// The id of the fork that is waiting for a request. That fork cannot end before it has one, so
    /// the id cannot have passed to another process.
    pub(super) fn next_fork(&self) -> io::Result<u32> {
        let id = String::from_utf8(self.receive()?).ok();
        id.and_then(|id| id.parse().ok())
            .ok_or_else(warm_start_unavailable)
    }

    /// Sends a request: words with zero bytes between them, and up to four open files.
    pub(super) fn send(&self, words: &[impl AsRef<OsStr>], files: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        if !rights.push(SendAncillaryMessage::ScmRights(files)) {
            return Err(warm_start_unavailable());
        }
        let message = Vec::from_iter(words.iter().map(|word| word.as_ref().as_bytes())).join(&0);
        let message = [IoSlice::new(&message)];
        net::sendmsg(self, &message, &mut rights, SendFlags::NOSIGNAL)?;
        Ok(())
    }

    /// One message, which is empty if the process has ended.
    pub(super) fn receive(&self) -> io::Result<Vec<u8>> {
        if readable([self.as_fd()], PATIENCE) == [false] {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let mut message = [0; 32];
        let length = rustix::io::read(self, &mut message)?;
        Ok(message[..length].to_vec())
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// The error for any refusal by a warm Python. The case is then started cold.
pub(super) fn warm_start_unavailable() -> io::Error {
    io::Error::other("this Python cannot start the program warm")
}
