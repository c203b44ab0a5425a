//! macOS, and any other Unix that is not Linux. Linux compiles this too, so that it can be tested.
//!
//! These systems have no confinement and no `/proc`. What `ps` shows is enough to keep the limits
//! and to tell a busy program from an idle one, but not to see that a program is reading.

use std::fs::File;
use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::fork_lock::forking;
use super::interface::{OperatingSystem, Process};
use super::unix::process::{OnTerminal, ProcessMonitor};
use super::unix::spawn;
use super::unix::supervisor_handle::OrphanControl;
use super::unix::terminal::Terminal;
use crate::grade::run::invocation::Invocation;
use crate::grade::run::limits::Usage;
use crate::grade::run::waiting::ThreadActivity;

/// Starting `ps` takes a while, and most cases are over before it is first needed.
const LIST_EVERY: Duration = Duration::from_millis(200);

/// Orphans cannot be adopted or found here, so only the program's own process group is ended.
const ORPHAN_CONTROL: OrphanControl = OrphanControl {
    adopt: || {},
    kill_all: |_| {},
};

pub(super) struct OtherUnix;

impl OperatingSystem for OtherUnix {
    fn start(
        &self,
        invocation: &Invocation,
        errors: Option<&File>,
    ) -> io::Result<Box<dyn Process>> {
        let terminal = Terminal::open()?;
        let streams = spawn::streams(invocation.piped.as_deref(), &terminal, errors)?;
        let limits = invocation.limits;
        let supervisor = spawn::under_supervisor(invocation, streams, ORPHAN_CONTROL, move || {
            spawn::set_cpu_backstop(&limits);
            Ok(())
        })?;
        let monitor = PsMonitor {
            supervisor: supervisor.id(),
            listed_at: Instant::now(),
            is_running: false,
        };
        Ok(Box::new(OnTerminal {
            terminal,
            supervisor,
            monitor,
        }))
    }
}

/// Watches all the processes under one supervisor, by running `ps` now and then.
struct PsMonitor {
    supervisor: u32,
    listed_at: Instant,
    /// Whether it was running when it was last listed, and has printed nothing since.
    is_running: bool,
}

impl ProcessMonitor for PsMonitor {
    fn combined_activity(&mut self, _: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity {
        ThreadActivity {
            running: self.is_running,
            ..ThreadActivity::UNSEEN
        }
    }

    fn usage(&mut self) -> Usage {
        if self.listed_at.elapsed() < LIST_EVERY {
            return Usage::default();
        }
        let processes = descendants(self.supervisor, &list_processes().unwrap_or_default());
        self.listed_at = Instant::now();
        self.is_running = processes.iter().any(|process| process.is_running);
        Usage {
            cpu: processes.iter().map(|process| process.cpu).sum(),
            resident_bytes: processes.iter().map(|process| process.resident_bytes).sum(),
            processes: processes.len(),
            ..Usage::default()
        }
    }

    fn has_printed(&mut self) {
        self.is_running = false;
    }
}

/// One line of what `ps` prints.
#[derive(Debug, PartialEq)]
struct ListedProcess {
    id: u32,
    parent: u32,
    is_running: bool,
    resident_bytes: u64,
    cpu: Duration,
}

impl ListedProcess {
    fn parse(line: &str) -> Option<Self> {
        let [id, parent, state, kilobytes, time] = Vec::from_iter(line.split_whitespace())[..]
        else {
            return None;
        };
        // The time is MINUTES:SECONDS.HUNDREDTHS on macOS, and HOURS:MINUTES:SECONDS on Linux.
        let add = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
        Some(ListedProcess {
            id: id.parse().ok()?,
            parent: parent.parse().ok()?,
            // D and U are waits for the disk, which end by themselves.
            is_running: state.starts_with(['R', 'D', 'U']),
            resident_bytes: kilobytes.parse::<u64>().ok()? * 1024,
            cpu: Duration::try_from_secs_f64(time.split(':').try_fold(0.0, add)?).ok()?,
        })
    }
}

/// What `ps` prints for every process on the machine.
fn list_processes() -> io::Result<String> {
    let mut command = Command::new("/bin/ps");
    command.arg("-A").env_clear();
    for column in ["pid=", "ppid=", "state=", "rss=", "time="] {
        command.args(["-o", column]);
    }
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let child = {
        let _forking = forking();
        command.stdin(Stdio::null()).spawn()?
    };
    Ok(String::from_utf8_lossy(&child.wait_with_output()?.stdout).into_owned())
}

/// The processes in a listing that descend from `ancestor`, parents first.
fn descendants(ancestor: u32, listing: &str) -> Vec<ListedProcess> {
    let mut others: Vec<ListedProcess> = listing.lines().filter_map(ListedProcess::parse).collect();
    let (mut found, mut visited) = (Vec::<ListedProcess>::new(), 0);
    let mut next = Some(ancestor);
    while let Some(parent) = next {
        found.extend(others.extract_if(.., |process| process.parent == parent));
        next = found.get(visited).map(|process| process.id);
        visited += 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descendants_are_read_from_a_listing_in_either_form_of_time() {
        let listing = "  9   8 R+  2048  1:02.50\n  7   1 Ss  1 0:00.00\n  8   7 S+  1 01:00:03\n10 1 R 1 0:00.00";
        let listed = |id, parent, is_running, resident_bytes, seconds| ListedProcess {
            id,
            parent,
            is_running,
            resident_bytes,
            cpu: Duration::from_secs_f64(seconds),
        };
        let expected = [
            listed(8, 7, false, 1024, 3603.0),
            listed(9, 8, true, 2 << 20, 62.5),
        ];
        assert_eq!(descendants(7, listing), expected);
    }
}
