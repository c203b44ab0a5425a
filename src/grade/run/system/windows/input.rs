//! The pipe that is a program's standard input, and seeing when the program waits on it.
//!
//! We keep a handle to the program's own end. Windows clears that handle's signal when a read
//! begins, and sets it when the read is done, whichever process is reading. A call that fails can
//! leave the signal clear too, so a second sign must agree: a read that waits takes up some of the
//! pipe's room.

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

/// Wine does not show a pipe's room, and the read that took an answer seems to go on until its
/// thread next runs. So a program must show that it has moved on there, or be given this long.
const TIME_TO_MOVE_ON: Duration = Duration::from_millis(500);

/// Neither sign is promised in so many words, so we first look for them in a read of our own.
pub(super) static READS_ARE_VISIBLE: LazyLock<bool> = LazyLock::new(|| {
    let Ok((mut input, mut reader)) = Input::open() else {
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

pub(super) struct Input {
    /// Our end, and the way to the thread that writes to it. `None` once the input has ended.
    ours: Option<(Arc<PipeWriter>, mpsc::Sender<Vec<u8>>)>,
    theirs: PipeReader,
    /// How much has been sent in pieces that have not been read to their ends.
    unread: Arc<AtomicU64>,
    room_when_idle: u32,
    /// When the last answer was sent, until the program is known to have moved on from reading it.
    sent_at: Option<Instant>,
}

impl Input {
    /// Also returns the end to give to the program.
    pub(super) fn open() -> io::Result<(Self, PipeReader)> {
        let (theirs, ours) = io::pipe()?;
        let (ours, unread) = (Arc::new(ours), Arc::new(AtomicU64::new(0)));
        let (sender, pieces) = mpsc::channel::<Vec<u8>>();
        let input = Input {
            room_when_idle: room(&ours),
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
            self.sent_at = (self.room_when_idle == 0).then(Instant::now);
            _ = sender.send(bytes);
        }
    }

    /// The program reads the end of its input after all that has been sent.
    pub(super) fn close(&mut self) {
        self.ours = None;
    }

    pub(super) fn unread_bytes(&self) -> u64 {
        self.unread.load(SeqCst)
    }

    /// The exact count. Asking for it would hang if a process were left that could be reading.
    pub(super) fn bytes_left_over(&self) -> u64 {
        available(&self.theirs) as u64
    }

    /// Notes that the program is no longer in the read that took its last answer.
    pub(super) fn has_moved_on(&mut self) {
        self.sent_at = None;
    }

    /// Whether a process has read all that was sent, and is waiting for more.
    pub(super) fn is_being_read(&mut self) -> bool {
        // While anything is unread the writer is using our end, and asking for its room would hang.
        let Some((ours, _)) = self.ours.as_ref().filter(|_| self.unread_bytes() == 0) else {
            return false;
        };
        // SAFETY: the handle is open.
        if unsafe { WaitForSingleObject(self.theirs.as_raw_handle(), 0) } != WAIT_TIMEOUT {
            self.has_moved_on();
            return false;
        }
        match self.room_when_idle {
            0 => (self.sent_at).is_none_or(|sent| sent.elapsed() > TIME_TO_MOVE_ON),
            idle => room(ours) < idle,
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

fn room(pipe: &PipeWriter) -> u32 {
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
