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
    /// Where it runs. With `None` it runs in the grader's own folder, and inherits its environment.
    pub folder: Option<PathBuf>,
    pub environment: Vec<(OsString, OsString)>,
    pub limits: Limits,
    /// The files that it may use. `None` leaves it unconfined.
    pub access: Option<Access>,
    /// The id of the user and group that it runs as, if not the grader's own.
    pub user: Option<u32>,
    /// Whether to ask the system when it is waiting for input, and not only guess from its output.
    #[cfg_attr(
        not(any(target_os = "linux", windows)),
        allow(dead_code, reason = "waits cannot be seen there")
    )]
    pub detect_waits: bool,
    /// A file that it may append to, which is read after each turn.
    pub log: Option<PathBuf>,
    /// The file name of a grader's module in `folder`, if importing that is all that Python must do
    /// before the program. A warm start can then import it once for all cases.
    #[cfg_attr(
        not(target_os = "linux"),
        allow(dead_code, reason = "for a warm start")
    )]
    pub module: Option<&'static str>,
    /// All of its input, if that comes through a pipe and not the terminal. Its standard error is
    /// then kept apart from its output.
    pub piped: Option<Vec<u8>>,
    /// The files in `folder` to read when it is over.
    pub writes: Vec<PathBuf>,
}

impl Invocation {
    /// A `Command` with its arguments, folder and environment. Each system adds the streams and
    /// limits.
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
