//! The pipe that is a program's standard input, and seeing when the program waits on it.
//!
//! The grader keeps a handle to the program's own end. Windows clears that handle's signal when a
//! read begins, and sets it when the read is done, whichever process is reading. A call that fails
//! can leave the signal clear too, so a second sign must agree: a read that waits takes up some of
//! the pipe's write quota, which is the room left in it.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::ptr::{from_mut, null_mut};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Wdk::Storage::FileSystem::{
    FILE_PIPE_LOCAL_INFORMATION, FilePipeLocalInformation, NtQueryInformationFile,
};
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::Storage::FileSystem::FlushFileBuffers;
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::WaitForSingleObject;

/// How long after an answer a read is still taken for the one that received that answer. This is
/// only for Wine, which shows no write quota, and where a finished read seems to go on until its
/// thread next runs.
const TIME_TO_MOVE_ON: Duration = Duration::from_millis(500);

/// Whether the two signs of a read work here. Windows promises neither, so they are first tried on
/// a read of the grader's own.
pub(super) static READS_ARE_VISIBLE: LazyLock<bool> = LazyLock::new(|| {
    let Ok((mut input, mut reader)) = InputPipe::open() else {
        return false;
    };
    let seems_read_too_soon = input.is_being_read();
    thread::spawn(move || reader.read(&mut [0]));
    !seems_read_too_soon
        && (0..2000).any(|_| {
            thread::sleep(Duration::from_millis(1));
            input.is_being_read()
        })
});

/// A program's standard input. A thread writes to it, so that sending never blocks.
pub(super) struct InputPipe {
    /// Our end, and the way to the thread that writes to it. `None` once the input has ended.
    ours: Option<(Arc<PipeWriter>, mpsc::Sender<Vec<u8>>)>,
    theirs: PipeReader,
    /// How much has been sent in pieces that have not been read to their ends.
    unread: Arc<AtomicU64>,
    /// The write quota while nothing is reading. It is 0 under Wine.
    idle_write_quota: u32,
    /// When the last answer was sent, until the program is known to have moved on from reading it.
    sent_at: Option<Instant>,
}

impl InputPipe {
    /// Opens the pipe, and also returns the end to give to the program.
    pub(super) fn open() -> io::Result<(Self, PipeReader)> {
        let (theirs, ours) = io::pipe()?;
        let (ours, unread) = (Arc::new(ours), Arc::new(AtomicU64::new(0)));
        let (sender, pieces) = mpsc::channel::<Vec<u8>>();
        let input = InputPipe {
            idle_write_quota: write_quota(&ours),
            ours: Some((Arc::clone(&ours), sender)),
            theirs: theirs.try_clone()?,
            unread: Arc::clone(&unread),
            sent_at: None,
        };
        thread::Builder::new().spawn(move || {
            for piece in pieces {
                _ = (&*ours).write_all(&piece);
                // SAFETY: the handle is open. This returns when all is read, or nothing can read.
                unsafe { FlushFileBuffers(ours.as_raw_handle()) };
                unread.fetch_sub(piece.len() as u64, SeqCst);
            }
        })?;
        Ok((input, theirs))
    }

    pub(super) fn send(&mut self, bytes: Vec<u8>) {
        if let Some((_, sender)) = &self.ours {
            self.unread.fetch_add(bytes.len() as u64, SeqCst);
            self.sent_at = (self.idle_write_quota == 0).then(Instant::now);
            _ = sender.send(bytes);
        }
    }

    /// Ends the input. The program still reads all that has been sent.
    pub(super) fn close(&mut self) {
        self.ours = None;
    }

    /// How much has been sent and not read. A piece that is partly read counts in full.
    pub(super) fn unread_bytes(&self) -> u64 {
        self.unread.load(SeqCst)
    }

    /// Exactly how much was never read. Call it only once every process has ended, since it would
    /// hang while one was reading.
    pub(super) fn bytes_left_over(&self) -> u64 {
        available(&self.theirs) as u64
    }

    /// Notes that the program is no longer in the read that took its last answer.
    pub(super) fn has_moved_on(&mut self) {
        self.sent_at = None;
    }

    /// Whether a process has read all that was sent, and is waiting for more.
    pub(super) fn is_being_read(&mut self) -> bool {
        // While anything is unread the writing thread is using the grader's end, and asking for its
        // write quota would hang.
        let Some((ours, _)) = self.ours.as_ref().filter(|_| self.unread_bytes() == 0) else {
            return false;
        };
        // SAFETY: the handle is open.
        if unsafe { WaitForSingleObject(self.theirs.as_raw_handle(), 0) } != WAIT_TIMEOUT {
            self.has_moved_on();
            return false;
        }
        match self.idle_write_quota {
            0 => (self.sent_at).is_none_or(|sent| sent.elapsed() > TIME_TO_MOVE_ON),
            idle => write_quota(ours) < idle,
        }
    }
}

/// How many bytes can be read from a pipe without waiting.
pub(super) fn available(pipe: &PipeReader) -> usize {
    let (pipe, mut count) = (pipe.as_raw_handle(), 0);
    // SAFETY: the handle is open, `count` is a live local, and the other pointers may be null.
    unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut count, null_mut()) };
    count as usize
}

/// How many bytes can be written to a pipe without waiting.
fn write_quota(pipe: &PipeWriter) -> u32 {
    let mut facts = FILE_PIPE_LOCAL_INFORMATION::default();
    let size = size_of_val(&facts) as u32;
    // SAFETY: the handle is open, and the pointer and the size are both those of `facts`, which is
    // the type for this class.
    unsafe {
        NtQueryInformationFile(
            pipe.as_raw_handle(),
            &mut IO_STATUS_BLOCK::default(),
            from_mut(&mut facts).cast(),
            size,
            FilePipeLocalInformation,
        )
    };
    facts.WriteQuotaAvailable
}
