//! The interpreter, and the fork of it that has loaded one program. `warm.py` is their end.

use std::ffi::OsString;
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::channel::{Channel, declined};
use crate::grade::run::invocation::Invocation;
use crate::grade::run::system::linux::confine::Confinement;
use crate::grade::run::system::linux::pidfd::Handle;
use crate::grade::run::system::linux::spawn::spawn_warm;
use crate::grade::run::system::unix::kept::Kept;
use crate::grade::run::system::unix::spawn::{self, Streams};
use crate::grade::run::system::unix::terminal::{Terminal, readable};

/// The folder of a place in which the interpreter keeps its files.
const OURS: &str = "python";

/// The interpreter starts without these, since they lead to a submission's code.
const WITHHELD: [&str; 3] = ["HOME", "PYTHONPATH", "PARLOUR_LOG"];

/// An interpreter that has seen no program.
pub(super) struct Python {
    _keeper: Kept,
    /// Its keeper ends it if this closes, as it does if we die.
    terminal: Terminal,
    channel: Channel,
    command: Vec<OsString>,
    ours: PathBuf,
}

/// A fork that has compiled one program, and run none of it.
pub(super) struct Loaded {
    pub id: u32,
    pub process: Handle,
    pub channel: Channel,
    request: Vec<OsString>,
    ours: PathBuf,
}

impl Python {
    pub(super) fn start(case: &Invocation, place: &Path) -> io::Result<Self> {
        let ours = place.join(OURS);
        let folder = ours.join("start/".repeat(depth(case, place)));
        fs::create_dir_all(&folder)?;
        fs::write(ours.join("sitecustomize.py"), include_str!("warm.py"))?;
        let (channel, theirs) = Channel::open()?;
        let settings = format!(
            "{} {} {} {} {} {}",
            theirs.as_raw_fd(),
            libc::SYS_ioctl,
            libc::TIOCSCTTY,
            libc::SYS_prctl,
            libc::SYS_prlimit64,
            libc::SYS_landlock_restrict_self,
        );
        let mut environment = case.environment.clone();
        environment.retain(|(name, _)| !WITHHELD.iter().any(|withheld| name == withheld));
        environment.extend([
            ("HOME".into(), ours.clone().into()),
            ("PYTHONPATH".into(), ours.clone().into()),
            ("PARLOUR_WARM".into(), settings.into()),
            // Otherwise each fork would look up the C library's functions for itself.
            ("LD_BIND_NOW".into(), "1".into()),
        ]);
        let invocation = Invocation {
            command: command(case, place),
            folder: Some(folder),
            environment,
            ..case.clone()
        };
        let terminal = Terminal::open()?;
        Ok(Python {
            _keeper: spawn_warm(&invocation, &terminal, theirs)?,
            terminal,
            channel,
            command: invocation.command,
            ours,
        })
    }

    pub(super) fn suits(&self, case: &Invocation, place: &Path) -> bool {
        self.command == command(case, place)
    }

    /// The program that it loaded last must have been dropped.
    pub(super) fn load(&self, case: &Invocation) -> io::Result<Loaded> {
        let id = self.channel.next_fork()?;
        let process = Handle::open(id)?;
        // What it printed as it started would be part of every cold case.
        if readable([self.terminal.ours.as_fd()], Duration::ZERO) == [true] {
            return Err(declined());
        }
        let (channel, theirs) = Channel::open()?;
        let request = request_to_load(case);
        self.channel.send(&request, &[theirs.as_fd()])?;
        Ok(Loaded {
            id,
            process,
            channel,
            request,
            ours: self.ours.clone(),
        })
    }
}

impl Loaded {
    pub(super) fn suits(&self, case: &Invocation) -> bool {
        self.request == request_to_load(case)
    }

    /// Starts a case, and returns a handle on its process.
    pub(super) fn fork(
        &self,
        case: &Invocation,
        terminal: &Path,
        streams: &Streams,
    ) -> io::Result<Handle> {
        let rules = case.access.clone().map(|mut access| {
            access.readable.push(self.ours.clone());
            Confinement::new(&access, terminal)
        });
        let rules = rules.transpose()?.flatten();
        let files = streams.iter().map(AsFd::as_fd);
        let files = Vec::from_iter(files.chain(rules.as_ref().map(AsFd::as_fd)));
        let seconds = spawn::cpu_backstop(&case.limits).to_string().into();
        let (_, arguments) = program_and_arguments(case);

        let process = Handle::open(self.channel.next_fork()?)?;
        self.channel
            .send(&[&[seconds], arguments].concat(), &files)?;
        match &self.channel.receive()?[..] {
            b"!" => Ok(process),
            _ => Err(declined()),
        }
    }
}

/// How far below its place a case starts.
fn depth(case: &Invocation, place: &Path) -> usize {
    let within = (case.folder.as_ref()).and_then(|folder| folder.strip_prefix(place).ok());
    within.map_or(0, |within| within.iter().count())
}

/// One command serves every program. Python finds the file to run from where it was started, where
/// `warm.py` leaves the code. It finds `sys.path[0]` from the case's folder, where there is a link.
fn command(case: &Invocation, place: &Path) -> Vec<OsString> {
    let file = "../".repeat(depth(case, place)) + "program.pyc";
    vec![case.command[0].clone(), file.into()]
}

/// A program is a file, or else flags that end in `c` and a script.
fn program_and_arguments(case: &Invocation) -> (&[OsString], &[OsString]) {
    let is_script = case.command[1].as_encoded_bytes().starts_with(b"-");
    case.command[1..].split_at(1 + usize::from(is_script))
}

/// The folder, our module, the number of variables, those variables, and the program.
fn request_to_load(case: &Invocation) -> Vec<OsString> {
    let mut words = vec![
        case.folder.clone().unwrap_or_default().into(),
        case.module.unwrap_or_default().into(),
        case.environment.len().to_string().into(),
    ];
    let assignment = |(name, value): &(OsString, OsString)| [&**name, value].join("=".as_ref());
    words.extend(case.environment.iter().map(assignment));
    words.extend_from_slice(program_and_arguments(case).0);
    words
}
