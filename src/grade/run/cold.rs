//! Stands in for the warm start on systems other than Linux.

use std::sync::Arc;

use super::scratch::Scratch;

#[derive(Clone, Debug, Default)]
pub(crate) struct Interpreters {}

pub(crate) struct WarmStart;

/// There can never be one.
pub(crate) enum Lease {}

impl WarmStart {
    pub(crate) fn new(_: &Interpreters) -> Arc<Self> {
        Arc::new(WarmStart)
    }

    pub(crate) fn lease(self: &Arc<Self>) -> Option<(Lease, Scratch)> {
        None
    }
}

#[cfg(unix)]
impl Lease {
    pub(super) fn start<Streams>(
        &mut self,
        _: &super::Invocation,
        _terminal: &std::path::Path,
        _: &Streams,
    ) -> Option<u32> {
        match *self {}
    }

    pub(super) fn report(&self) -> Option<std::os::fd::BorrowedFd<'_>> {
        match *self {}
    }

    pub(super) fn stop(&mut self) -> Option<[u64; 3]> {
        match *self {}
    }
}
