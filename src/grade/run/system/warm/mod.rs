//! Starting Python once, forking it for each program, and forking that for each case.
//!
//! The interpreter runs under a keeper like any program. A program's fork is in turn the keeper of
//! one case at a time. It cleans up nothing: if a case leaves a process behind, the interpreter's
//! keeper ends them all.

mod channel;
mod python;

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem};

use rustix::process::{Signal, pidfd_send_signal};

use super::signals;
use super::spawn::Streams;
use crate::grade::run::Invocation;
use crate::grade::run::scratch::Scratch;
use python::{Loaded, Python};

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
    loaded: Option<Loaded>,
    // It must end before its folder goes.
    python: Option<Python>,
    folder: Scratch,
}

/// The use of a place for one case. Dropping it hands the place back.
pub(crate) struct Lease {
    place: Option<Place>,
    owner: Arc<WarmStart>,
    /// The case's process, until it has been reported on.
    case: Option<OwnedFd>,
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
        let folder = place.folder.subfolder(python::CASE).ok()?;
        let lease = Lease {
            place: Some(place),
            owner: Arc::clone(self),
            case: None,
        };
        Some((lease, folder))
    }
}

impl Drop for WarmStart {
    fn drop(&mut self) {
        for mut place in lock(&self.idle).take().into_iter().flatten() {
            place.loaded = None;
            lock(&self.spare.0).push(place);
        }
    }
}

impl Lease {
    /// Starts a case whose command is Python, a file or a script, and any arguments. Returns the id
    /// of its keeper. After `None`, none of the program has run.
    pub(super) fn start(
        &mut self,
        invocation: &Invocation,
        terminal: &Path,
        streams: &Streams,
    ) -> Option<u32> {
        let place = self.place.as_mut()?;
        self.case = place.fork(invocation, terminal, streams).ok();
        if self.case.is_none() {
            place.clear();
            let _others = mem::take(&mut *lock(&self.owner.idle));
        }
        Some(self.loaded()?.id)
    }

    fn loaded(&self) -> Option<&Loaded> {
        self.place.as_ref()?.loaded.as_ref()
    }

    /// Can be read once the case has ended.
    pub(super) fn report(&self) -> Option<BorrowedFd<'_>> {
        Some(self.loaded()?.channel.as_fd())
    }

    /// Ends the case and all that it started. The first call returns what a keeper would report.
    pub(super) fn stop(&mut self) -> Option<[u64; 3]> {
        _ = pidfd_send_signal(self.case.take()?, Signal::KILL);
        let loaded = self.loaded()?;
        // An unconfined program can stop its parent.
        signals::send(loaded.id, Signal::CONT);
        let message = loaded.channel.receive().unwrap_or_default();
        let report = <[[u8; 8]; 4]>::try_from(message.as_chunks().0).ok();
        let report = report.map(|figures| figures.map(u64::from_ne_bytes));
        if !matches!(report, Some([.., 0])) {
            self.place.as_mut()?.clear();
        }
        report.map(|[status, microseconds, peak, _]| [status, microseconds, peak])
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.stop();
        if let Some(idle) = lock(&self.owner.idle).as_mut() {
            idle.extend(self.place.take());
        }
    }
}

impl Place {
    fn new() -> Option<Self> {
        Some(Place {
            loaded: None,
            python: None,
            folder: Scratch::new().ok()?,
        })
    }

    /// Ends every process here.
    fn clear(&mut self) {
        (self.loaded, self.python) = (None, None);
    }

    /// Reuses as much as suits the case.
    fn fork(
        &mut self,
        case: &Invocation,
        terminal: &Path,
        streams: &Streams,
    ) -> io::Result<OwnedFd> {
        self.loaded.take_if(|loaded| !loaded.suits(case));
        let loaded = match &mut self.loaded {
            Some(loaded) => loaded,
            none => {
                let place = self.folder.path();
                self.python.take_if(|python| !python.suits(case, place));
                let python = match &mut self.python {
                    Some(python) => python,
                    none => none.insert(Python::start(case, place)?),
                };
                none.insert(python.load(case)?)
            }
        };
        loaded.fork(case, terminal, streams)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
