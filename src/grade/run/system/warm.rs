//! Starting Python once, and forking it for each case. `warm.py` is the other end.
//!
//! A warm process runs under a keeper like any program, and is in turn the keeper of one case at a
//! time. It cleans up nothing: if a case leaves a process behind, its keeper ends them all.

use std::ffi::OsString;
use std::fs;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rustix::net::{
    self, AddressFamily, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
    SocketType,
};
use rustix::process::{self, Pid, PidfdFlags, Signal};

use super::confine::Confinement;
use super::kept::Kept;
use super::spawn::{self, Streams};
use super::terminal::{Terminal, readable};
use super::{procfs, signals};
use crate::grade::run::Invocation;
use crate::grade::run::scratch::Scratch;

/// Each fork sets these for itself, since they lead Python to the submission's code.
const WITHHELD: [&str; 3] = ["HOME", "PYTHONPATH", "PARLOUR_LOG"];

/// A warm process that takes longer than this to answer is given up.
const PATIENCE: Duration = Duration::from_secs(10);

/// The warm processes of one Python program: as many as it has had cases running at once.
pub(crate) struct WarmStart {
    /// `None` once one has failed, which leaves the program to start cold.
    idle: Mutex<Option<Vec<Place>>>,
}

/// Where one case at a time runs, always under the same name, which is compiled into its code.
struct Place {
    // It must end before its folder goes.
    python: Option<Python>,
    folder: Scratch,
}

struct Python {
    _keeper: Kept,
    /// Its keeper ends it if this closes, as it does if we die.
    terminal: Terminal,
    socket: OwnedFd,
    id: u32,
    environment: Vec<(OsString, OsString)>,
}

/// The use of a place for one case. Dropping it hands the place back.
pub(crate) struct Lease {
    place: Option<Place>,
    owner: Arc<WarmStart>,
    /// The case's process, until it has been reported on.
    program: Option<OwnedFd>,
}

impl WarmStart {
    pub(crate) fn new() -> Arc<Self> {
        let idle = Mutex::new(Some(Vec::new()));
        Arc::new(WarmStart { idle })
    }

    /// A lease, and the empty folder in which its case must run. `None` to start cold.
    pub(crate) fn lease(self: &Arc<Self>) -> Option<(Lease, Scratch)> {
        let place = match self.with_idle(|idle| idle.as_mut().map(Vec::pop))? {
            Some(place) => place,
            None => Place {
                python: None,
                folder: Scratch::new().ok()?,
            },
        };
        let folder = place.folder.subfolder("case").ok()?;
        let lease = Lease {
            place: Some(place),
            owner: Arc::clone(self),
            program: None,
        };
        Some((lease, folder))
    }

    fn with_idle<T>(&self, act: impl FnOnce(&mut Option<Vec<Place>>) -> T) -> T {
        act(&mut self.idle.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Lease {
    /// Starts a case whose command is Python, a file and any arguments. Returns the id of the warm
    /// process. After `None`, none of the program has run.
    pub(super) fn start(
        &mut self,
        invocation: &Invocation,
        terminal: &Path,
        streams: &Streams,
    ) -> Option<u32> {
        let place = self.place.as_mut()?;
        match place.fork(invocation, terminal, streams) {
            Ok(program) => self.program = Some(program),
            Err(_) => {
                place.python = None;
                drop(self.owner.with_idle(Option::take));
            }
        }
        Some(self.python()?.id)
    }

    fn python(&self) -> Option<&Python> {
        self.place.as_ref()?.python.as_ref()
    }

    /// Can be read once the case has ended.
    pub(super) fn report(&self) -> Option<BorrowedFd<'_>> {
        Some(self.python()?.socket.as_fd())
    }

    /// Ends the case and all that it started. The first call returns what a keeper would report.
    pub(super) fn stop(&mut self) -> Option<[u64; 3]> {
        _ = process::pidfd_send_signal(self.program.take()?, Signal::KILL);
        let python = self.python()?;
        // An unconfined program can stop its parent.
        signals::send(python.id, Signal::CONT);
        let message = python.receive().unwrap_or_default();
        let report = <[[u8; 8]; 4]>::try_from(message.as_chunks().0).ok();
        let report = report.map(|figures| figures.map(u64::from_ne_bytes));
        if !matches!(report, Some([.., 0])) {
            self.place.as_mut()?.python = None;
        }
        report.map(|[status, microseconds, peak, _]| [status, microseconds, peak])
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.stop();
        let mut place = self.place.take();
        (self.owner).with_idle(|idle| idle.as_mut().map(|idle| idle.extend(place.take())));
    }
}

impl Place {
    fn fork(
        &mut self,
        invocation: &Invocation,
        terminal: &Path,
        streams: &Streams,
    ) -> io::Result<OwnedFd> {
        let ours = self.folder.path().join("python");
        let python = match &mut self.python {
            Some(python) => python,
            none => none.insert(Python::start(invocation, self.folder.path(), &ours)?),
        };
        let mut access = invocation.access.clone();
        access
            .iter_mut()
            .for_each(|access| access.readable.push(ours.clone()));
        let rules = access.map(|access| Confinement::new(&access, terminal));
        let rules = rules.transpose()?.flatten();

        // The fork cannot end before it has its request, so the id is still its own.
        let id = python.receive()?;
        let id = str::from_utf8(&id)
            .ok()
            .and_then(|id| Pid::from_raw(id.parse().ok()?));
        let program = process::pidfd_open(id.ok_or_else(declined)?, PidfdFlags::empty())?;
        if python.id == 0 {
            python.settle(id.ok_or_else(declined)?)?;
        }
        let files = streams.iter().map(AsFd::as_fd);
        let files: Vec<BorrowedFd> = files.chain(rules.as_ref().map(AsFd::as_fd)).collect();
        python.send(&python.request(invocation), &files)?;
        match &python.receive()?[..] {
            b"!" => Ok(program),
            _ => Err(declined()),
        }
    }
}

impl Python {
    /// Keeps its files in `ours`. The cases run in a folder of `place`.
    fn start(case: &Invocation, place: &Path, ours: &Path) -> io::Result<Self> {
        let folder = ours.join("start");
        fs::create_dir_all(&folder)?;
        fs::write(ours.join("sitecustomize.py"), include_str!("warm.py"))?;
        let kind = SocketType::SEQPACKET;
        let (socket, theirs) =
            net::socketpair(AddressFamily::UNIX, kind, SocketFlags::CLOEXEC, None)?;
        let mut environment = case.environment.clone();
        environment.retain(|(name, _)| !WITHHELD.iter().any(|withheld| name == withheld));

        let mut settings = OsString::from(format!(
            "{}\n{}\n{}\n{}\n{}",
            theirs.as_raw_fd(),
            libc::SYS_ioctl,
            libc::TIOCSCTTY,
            libc::SYS_prlimit64,
            libc::SYS_landlock_restrict_self,
        ));
        for path in [place.join("case"), case.folder.clone().unwrap_or_default()] {
            settings.extend(["\n".as_ref(), path.as_os_str()]);
        }
        let own = [
            ("HOME".into(), ours.into()),
            ("PYTHONPATH".into(), ours.into()),
            ("PARLOUR_WARM".into(), settings),
        ];
        let invocation = Invocation {
            command: case.command[..2].to_vec(),
            folder: Some(folder),
            environment: [&environment[..], &own].concat(),
            ..case.clone()
        };
        let terminal = Terminal::open()?;
        Ok(Python {
            _keeper: spawn::spawn_warm(&invocation, &terminal, theirs)?,
            terminal,
            socket,
            id: 0,
            environment,
        })
    }

    /// Learns its id from its first fork.
    fn settle(&mut self, fork: Pid) -> io::Result<()> {
        let stat = procfs::Stat::of(fork.as_raw_pid() as u32);
        // What it printed as it started would be part of every cold case.
        let [has_printed] = readable([self.terminal.ours.as_fd()], Duration::ZERO);
        self.id = stat.filter(|_| !has_printed).ok_or_else(declined)?.parent;
        Ok(())
    }

    /// The processor limit, the number of variables to set, those variables, and the arguments.
    fn request(&self, case: &Invocation) -> Vec<u8> {
        let variables: Vec<Vec<u8>> = (case.environment.iter())
            .filter(|variable| !self.environment.contains(variable))
            .map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'='))
            .collect();
        let counts = [spawn::cpu_backstop(&case.limits), variables.len() as u64];
        let counts = counts.map(|count| count.to_string().into_bytes());
        let arguments = case.command[2..]
            .iter()
            .map(|word| word.as_bytes().to_vec());
        let words: Vec<Vec<u8>> = counts
            .into_iter()
            .chain(variables)
            .chain(arguments)
            .collect();
        words.join(&0)
    }

    fn send(&self, message: &[u8], files: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        (rights
            .push(SendAncillaryMessage::ScmRights(files))
            .then_some(()))
        .ok_or_else(declined)?;
        let message = [IoSlice::new(message)];
        net::sendmsg(&self.socket, &message, &mut rights, SendFlags::NOSIGNAL)?;
        Ok(())
    }

    /// One message, which is empty if the process has ended.
    fn receive(&self) -> io::Result<Vec<u8>> {
        let mut message = [0; 32];
        match readable([self.socket.as_fd()], PATIENCE) {
            [true] => Ok(rustix::io::read(&self.socket, &mut message)
                .map(|length| message[..length].to_vec())?),
            [false] => Err(io::ErrorKind::TimedOut.into()),
        }
    }
}

fn declined() -> io::Error {
    io::Error::other("this Python cannot start the program warm")
}
