//! What the three games share in order to be marked.

pub(crate) trait Marker: Sync {}
