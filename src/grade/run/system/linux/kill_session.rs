//! Killing all of a program's processes when its supervisor cannot, because the program has stopped
//! or killed the supervisor.

use std::collections::HashSet;

use rustix::process::{Pid, Signal, kill_process_group};

use super::pidfd::ProcessHandle;
use super::procfs::{self, Stat};

/// The most times that the processes are listed. On a busy machine, every list could have new ones
/// that belong to someone else.
const MAX_SWEEPS: usize = 100;

/// Kills every other process in the supervisor's session, with its descendants. The supervisor must
/// not have been reaped, so that no one else's session can have its id.
///
/// A process can start another between being listed and being killed, but not afterwards. So the
/// work is done only when a list holds nothing that is new.
pub(super) fn kill_all(supervisor: u32) {
    let mut seen = HashSet::from([supervisor]);
    for _ in 0..MAX_SWEEPS {
        let listed = procfs::numbered_entries("/proc");
        let new: Vec<u32> = listed.filter(|process| seen.insert(*process)).collect();
        if new.is_empty() {
            return;
        }
        // The newest are the likeliest to be about to fork and go.
        for process in new.into_iter().rev() {
            kill_family(process, supervisor, &|stat| stat.session == supervisor);
        }
    }
}

/// Kills a process and its descendants, if it `is_ours`. `None` if it is not, or has gone.
fn kill_family(process: u32, supervisor: u32, is_ours: &dyn Fn(&Stat) -> bool) -> Option<()> {
    // The order matters. If the signal arrives, the process has had its id since the handle was
    // opened, so the `stat` was its own. Once stopped, it starts and reaps no children.
    let handle = ProcessHandle::open(process).ok()?;
    let stat = Stat::of(process).filter(is_ours)?;
    handle.send(Signal::STOP).then_some(())?;
    // A group stops all at once, however fast it is growing, and its other members wait there to be
    // found. The id of a group is not given out again while it has a member.
    if stat.group != supervisor {
        _ = kill_process_group(Pid::from_raw(stat.group as i32)?, Signal::STOP);
    }
    // A child that has left the session is known only by its parent, so the parent dies last.
    for child in procfs::children(process) {
        kill_family(child, supervisor, &|stat| stat.parent == process);
    }
    handle.send(Signal::KILL).then_some(())
}
