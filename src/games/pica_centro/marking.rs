//! Facts read from a student's output, and known mistakes.

pub(crate) struct PicaCentroMarker;

impl crate::games::marking::Marker for PicaCentroMarker {}
