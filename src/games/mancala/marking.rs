//! Facts read from a student's output, and known mistakes.

pub(crate) struct MancalaMarker;

impl crate::games::marking::Marker for MancalaMarker {}
