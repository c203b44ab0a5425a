//! Sharing out warm Python interpreters among programs and their cases.
//!
//! Starting Python takes longer than most cases do. So an interpreter is started once and kept
//! "warm", and each case is forked from it. Each interpreter serves one case at a time.

use std::fmt;
use std::fs::File;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::invocation::Invocation;
use super::scratch::Scratch;
use super::system::{self, Process, WarmPython};

/// The pool of interpreters that no program is using. They end when its last clone is dropped.
#[derive(Clone, Default)]
pub(crate) struct Interpreters(Arc<Mutex<Vec<WarmSlot>>>);

/// The interpreters of one Python program: as many as it has had cases running at once.
pub(crate) struct WarmStart {
    /// Those that have loaded this program and are running no case. `None` once a warm start has
    /// failed, after which the program always starts cold.
    idle: Mutex<Option<Vec<WarmSlot>>>,
    /// Where more come from, and where they all go when the program has been marked.
    spare: Interpreters,
}

/// A warm interpreter, and the folder in which its cases run one after another. The folder's name
/// must stay the same, because it is part of the compiled code.
struct WarmSlot {
    // Fields are dropped in order, and the interpreter must end before its folder is deleted.
    python: Box<dyn WarmPython>,
    folder: Scratch,
}

/// The use of an interpreter for one case. Dropping it hands the interpreter back, so the case must
/// be over by then.
pub(crate) struct Lease {
    slot: Option<WarmSlot>,
    owner: Arc<WarmStart>,
}

impl fmt::Debug for Interpreters {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Interpreters")
    }
}

impl WarmStart {
    pub(crate) fn new(spare: &Interpreters) -> Arc<Self> {
        Arc::new(WarmStart {
            idle: Mutex::new(Some(Vec::new())),
            spare: spare.clone(),
        })
    }

    /// Borrows an interpreter for one case, with the empty folder in which that case must run.
    /// `None` if the case has to start cold.
    pub(crate) fn lease(self: &Arc<Self>) -> Option<(Lease, Scratch)> {
        let own = lock(&self.idle).as_mut()?.pop();
        let slot = own.or_else(|| lock(&self.spare.0).pop());
        let slot = slot.or_else(WarmSlot::new)?;
        let folder = slot.folder.subfolder("case").ok()?;
        let lease = Lease {
            slot: Some(slot),
            owner: Arc::clone(self),
        };
        Some((lease, folder))
    }
}

impl Drop for WarmStart {
    fn drop(&mut self) {
        for mut slot in lock(&self.idle).take().into_iter().flatten() {
            slot.python.unload();
            lock(&self.spare.0).push(slot);
        }
    }
}

impl Lease {
    /// Forks a case, whose command must be Python, then a file or a `-c` script, then any
    /// arguments. After `None`, none of the program has run, so it can be started cold.
    pub(super) fn start(
        &mut self,
        invocation: &Invocation,
        errors: Option<&File>,
    ) -> Option<Box<dyn Process>> {
        let WarmSlot { python, folder } = self.slot.as_mut()?;
        let process = python.start(invocation, errors, folder.path()).ok();
        if process.is_none() {
            // Give up on starting this program warm. Its idle interpreters end here.
            let _others = lock(&self.owner.idle).take();
        }
        process
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(idle) = lock(&self.owner.idle).as_mut() {
            idle.extend(self.slot.take());
        }
    }
}

impl WarmSlot {
    fn new() -> Option<Self> {
        Some(WarmSlot {
            python: system::current().warm_python()?,
            folder: Scratch::new().ok()?,
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
