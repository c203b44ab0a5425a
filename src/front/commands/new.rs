//! `parlour new`.

use crate::front::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Outcome {
    Err(Failure::usage("new is not built yet"))
}
