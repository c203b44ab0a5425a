//! Marking a whole class.
