//! The grader's side of a warm interpreter, and of the fork of it that has loaded one program.
//! `warm.py` is the code that runs in those processes.
//!
//! A *warm* interpreter is started once and forked for each case, where a *cold* case starts its
//! own. A *slot* is the folder that one warm interpreter and its current case work in.

use std::ffi::OsString;
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::channel::{Channel, warm_start_unavailable};
use crate::grade::run::invocation::Invocation;
use crate::grade::run::system::linux::confine::Confinement;
use crate::grade::run::system::linux::pidfd::ProcessHandle;
use crate::grade::run::system::linux::spawn::spawn_warm;
use crate::grade::run::system::unix::spawn::{self, Streams};
use crate::grade::run::system::unix::supervisor_handle::SupervisorHandle;
use crate::grade::run::system::unix::terminal::{Terminal, readable};

/// The folder, within a slot's folder, in which the interpreter keeps its files.
const INTERPRETER_FOLDER: &str = "python";

/// A case's values for these are not passed to the interpreter, since they lead to a submission's code.
const WITHHELD_VARIABLES: [&str; 3] = ["HOME", "PYTHONPATH", "PARLOUR_LOG"];

/// An interpreter that has seen no program.
pub(super) struct Interpreter {
    _supervisor: SupervisorHandle,
    /// The supervisor ends the interpreter if this closes, as it does if the grader dies.
    terminal: Terminal,
    channel: Channel,
    command: Vec<OsString>,
    own_folder: PathBuf,
}

/// A fork that has compiled one program, and run none of it.
pub(super) struct LoadedProgram {
    pub id: u32,
    pub process: ProcessHandle,
    pub channel: Channel,
    /// What it was asked to load. It can serve any case that would ask for the same.
    request: Vec<OsString>,
    own_folder: PathBuf,
}

impl Interpreter {
    /// Starts an interpreter that suits `case`, whose copy is in the `slot` folder.
    pub(super) fn start(case: &Invocation, slot: &Path) -> io::Result<Self> {
        let own_folder = slot.join(INTERPRETER_FOLDER);
        let folder = own_folder.join("start/".repeat(depth(case, slot)));
        fs::create_dir_all(&folder)?;
        fs::write(own_folder.join("sitecustomize.py"), include_str!("warm.py"))?;
        let (channel, theirs) = Channel::open()?;
        // These numbers differ between processors, and Python has no names for some of them.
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
        environment.retain(|(name, _)| !WITHHELD_VARIABLES.iter().any(|withheld| name == withheld));
        environment.extend([
            ("HOME".into(), own_folder.clone().into()),
            ("PYTHONPATH".into(), own_folder.clone().into()),
            ("PARLOUR_WARM".into(), settings.into()),
            // Otherwise each fork would look up the C library's functions for itself.
            ("LD_BIND_NOW".into(), "1".into()),
        ]);
        let invocation = Invocation {
            command: command(case, slot),
            folder: Some(folder),
            environment,
            ..case.clone()
        };
        let terminal = Terminal::open()?;
        Ok(Interpreter {
            _supervisor: spawn_warm(&invocation, &terminal, theirs)?,
            terminal,
            channel,
            command: invocation.command,
            own_folder,
        })
    }

    /// Whether this interpreter was started with the command that `case` needs.
    pub(super) fn suits(&self, case: &Invocation, slot: &Path) -> bool {
        self.command == command(case, slot)
    }

    /// Has a new fork compile the case's program. The program loaded before must have been dropped.
    pub(super) fn load(&self, case: &Invocation) -> io::Result<LoadedProgram> {
        let id = self.channel.next_fork()?;
        let process = ProcessHandle::open(id)?;
        // Anything that Python printed as it started would be part of every cold case's output, and
        // missing from a warm one's.
        if readable([self.terminal.ours.as_fd()], Duration::ZERO) == [true] {
            return Err(warm_start_unavailable());
        }
        let (channel, theirs) = Channel::open()?;
        let request = request_to_load(case);
        self.channel.send(&request, &[theirs.as_fd()])?;
        Ok(LoadedProgram {
            id,
            process,
            channel,
            request,
            own_folder: self.own_folder.clone(),
        })
    }
}

impl LoadedProgram {
    /// Whether this fork has the same program, folder and environment as `case`.
    pub(super) fn suits(&self, case: &Invocation) -> bool {
        self.request == request_to_load(case)
    }

    /// Starts a case, and returns a handle on its process.
    pub(super) fn fork(
        &self,
        case: &Invocation,
        terminal: &Path,
        streams: &Streams,
    ) -> io::Result<ProcessHandle> {
        let rules = case.access.clone().map(|mut access| {
            access.readable.push(self.own_folder.clone());
            Confinement::new(&access, terminal)
        });
        let rules = rules.transpose()?.flatten();
        let files = streams.iter().map(AsFd::as_fd);
        let files = Vec::from_iter(files.chain(rules.as_ref().map(AsFd::as_fd)));
        let seconds = spawn::cpu_backstop(&case.limits).to_string().into();
        let (_, arguments) = program_and_arguments(case);

        let process = ProcessHandle::open(self.channel.next_fork()?)?;
        self.channel
            .send(&[&[seconds], arguments].concat(), &files)?;
        // The fork sends `!` once it is confined and about to run the program.
        match &self.channel.receive()?[..] {
            b"!" => Ok(process),
            _ => Err(warm_start_unavailable()),
        }
    }
}

/// How many folders below the `slot` folder a case starts.
fn depth(case: &Invocation, slot: &Path) -> usize {
    let within = (case.folder.as_ref()).and_then(|folder| folder.strip_prefix(slot).ok());
    within.map_or(0, |within| within.iter().count())
}

/// The command that starts the interpreter, such as `python3 ../program.pyc`. It is fixed before
/// any program is known, so its one relative path has to serve twice.
///
/// From the folder where the interpreter starts, the path leads to the compiled code that `warm.py`
/// saves, which Python runs. From the case's folder, it leads to a link to the student's file, from
/// which Python works out `sys.path[0]`.
fn command(case: &Invocation, slot: &Path) -> Vec<OsString> {
    let file = "../".repeat(depth(case, slot)) + "program.pyc";
    vec![case.command[0].clone(), file.into()]
}

/// Splits what follows `python3` into the words that give the program, and its arguments. The
/// program is one word, such as `main.py`, or two: `-c` (perhaps joined to other flags) and code.
fn program_and_arguments(case: &Invocation) -> (&[OsString], &[OsString]) {
    let is_inline_code = case.command[1].as_encoded_bytes().starts_with(b"-");
    case.command[1..].split_at(1 + usize::from(is_inline_code))
}

/// The words that ask a fork to load a program: its folder, the grader's module to import first,
/// the number of environment variables, those variables, and the program.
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
