//! Doing the work of a keeper that its program has stopped or killed.

use std::collections::HashSet;

use rustix::process::{Pid, Signal, kill_process_group};

use super::pidfd::Handle;
use super::procfs::{self, Stat};

/// Strangers are new too, and a busy machine might never stop starting them.
const MAX_SWEEPS: usize = 100;

/// Kills every other process in the keeper's session, with its descendants. The keeper must be
/// unreaped, so that no stranger can have its id as a session.
///
/// A process can start another between being listed and being killed, but not afterwards. So
/// the work is done only when a list holds nothing that is new.
pub(super) fn kill_all(keeper: u32) {
    let mut seen = HashSet::from([keeper]);
    for _ in 0..MAX_SWEEPS {
        let listed = procfs::numbered_entries("/proc");
        let new: Vec<u32> = listed.filter(|process| seen.insert(*process)).collect();
        if new.is_empty() {
            return;
        }
        // The newest are the likeliest to be about to fork and go.
        for process in new.into_iter().rev() {
            kill_family(process, keeper, &|stat| stat.session == keeper);
        }
    }
}

/// Kills a process and its descendants, if it `is_ours`.
fn kill_family(process: u32, keeper: u32, is_ours: &dyn Fn(&Stat) -> bool) -> Option<()> {
    // The order matters. If the signal arrives, the process has had its id since the handle was
    // opened, so the `stat` was its own. Once stopped, it starts and reaps no children.
    let handle = Handle::open(process).ok()?;
    let stat = Stat::of(process).filter(is_ours)?;
    handle.send(Signal::STOP).then_some(())?;
    // A group stops all at once, however fast it is growing, and its other members wait there to be
    // found. The id of a group is not given out again while it has a member.
    if stat.group != keeper {
        _ = kill_process_group(Pid::from_raw(stat.group as i32)?, Signal::STOP);
    }
    // A child that has left the session is known only by its parent, so the parent dies last.
    for child in procfs::children(process) {
        kill_family(child, keeper, &|stat| stat.parent == process);
    }
    handle.send(Signal::KILL).then_some(())
}
