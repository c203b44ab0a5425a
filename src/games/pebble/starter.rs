//! The starter exercise.

use crate::games::starter::Starter;

pub(crate) const STARTER: Starter = Starter {
    lesson: include_str!("../../../docs/lessons/pebble.md"),
    sources: &[
        ("src/dice.rs", include_str!("template/dice.rs")),
        ("src/lib.rs", include_str!("template/lib.rs")),
        ("src/main.rs", include_str!("template/main.rs")),
        ("tests/steps.rs", include_str!("template/steps.rs")),
    ],
};
