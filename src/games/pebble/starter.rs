//! The starter exercise.

pub(crate) const STARTER: crate::games::starter::Starter = crate::games::starter::Starter {};
