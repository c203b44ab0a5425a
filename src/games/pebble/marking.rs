//! Facts read from a student's output, and known mistakes.

pub(crate) struct PebbleMarker;

impl crate::games::marking::Marker for PebbleMarker {}
