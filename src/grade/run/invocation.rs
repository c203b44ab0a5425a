//! How to start a process.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use super::limits::Limits;

/// Everything that is needed to start a process.
#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    /// The executable, then its arguments.
    pub command: Vec<OsString>,
    /// Where it runs. With `None` it runs here, and also inherits our environment.
    pub folder: Option<PathBuf>,
    pub environment: Vec<(OsString, OsString)>,
    pub limits: Limits,
    /// `None` leaves it unconfined.
    pub access: Option<Access>,
    /// The user and group that it runs as, in place of ours.
    pub user: Option<u32>,
    /// Whether to look at its system calls to see when it waits.
    pub detect_waits: bool,
    /// A file that it may append to, which is read after each turn.
    pub log: Option<PathBuf>,
    /// A file of ours in `folder`, if importing it is all that Python does before the program.
    #[cfg_attr(
        not(target_os = "linux"),
        allow(dead_code, reason = "for a warm start")
    )]
    pub module: Option<&'static str>,
    /// All of its input, through a pipe. Its errors are then kept apart from its output.
    pub piped: Option<Vec<u8>>,
    /// The files in `folder` to read when it is over.
    pub writes: Vec<PathBuf>,
}

impl Invocation {
    /// Its command, folder and environment. The rest is for each system to add.
    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder).env_clear();
        }
        command.envs(self.environment.iter().cloned());
        command
    }

    /// What the process will find in its environment under this name.
    pub(crate) fn variable(&self, name: &str) -> Option<OsString> {
        let given = self.environment.iter().rfind(|(known, _)| known == name);
        let inherited = || std::env::var_os(name).filter(|_| self.folder.is_none());
        given.map(|(_, value)| value.clone()).or_else(inherited)
    }
}

/// The only files and folders that a confined process may use.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "for Landlock"))]
pub(crate) struct Access {
    pub readable: Vec<PathBuf>,
    pub writable: PathBuf,
}
