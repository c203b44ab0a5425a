//! Sharing out warm Python interpreters among programs and their cases.

use std::fmt;
use std::fs::File;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::invocation::Invocation;
use super::scratch::Scratch;
use super::system::{self, Process, WarmPython};

/// The interpreters that no program is using. They end with the last clone of this.
#[derive(Clone, Default)]
pub(crate) struct Interpreters(Arc<Mutex<Vec<Place>>>);

/// The interpreters of one Python program: as many as it has had cases running at once.
pub(crate) struct WarmStart {
    /// `None` once one has failed, which leaves the program to start cold.
    idle: Mutex<Option<Vec<Place>>>,
    spare: Interpreters,
}

/// Where one case at a time runs, always under the same name, which is compiled into its code.
struct Place {
    // It must end before its folder goes.
    python: Box<dyn WarmPython>,
    folder: Scratch,
}

/// The use of a place for one case. Dropping it hands the place back, so the case must be over.
pub(crate) struct Lease {
    place: Option<Place>,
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

    /// A lease, and the empty folder in which its case must run. `None` to start cold.
    pub(crate) fn lease(self: &Arc<Self>) -> Option<(Lease, Scratch)> {
        let own = lock(&self.idle).as_mut()?.pop();
        let place = own.or_else(|| lock(&self.spare.0).pop());
        let place = place.or_else(Place::new)?;
        let folder = place.folder.subfolder("case").ok()?;
        let lease = Lease {
            place: Some(place),
            owner: Arc::clone(self),
        };
        Some((lease, folder))
    }
}

impl Drop for WarmStart {
    fn drop(&mut self) {
        for mut place in lock(&self.idle).take().into_iter().flatten() {
            place.python.unload();
            lock(&self.spare.0).push(place);
        }
    }
}

impl Lease {
    /// Starts a case whose command is Python, a file or a script, and any arguments.
    /// After `None`, none of the program has run.
    pub(super) fn start(
        &mut self,
        invocation: &Invocation,
        errors: Option<&File>,
    ) -> Option<Box<dyn Process>> {
        let Place { python, folder } = self.place.as_mut()?;
        let process = python.start(invocation, errors, folder.path()).ok();
        if process.is_none() {
            let _others = lock(&self.owner.idle).take();
        }
        process
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(idle) = lock(&self.owner.idle).as_mut() {
            idle.extend(self.place.take());
        }
    }
}

impl Place {
    fn new() -> Option<Self> {
        Some(Place {
            python: system::current().warm_python()?,
            folder: Scratch::new().ok()?,
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
