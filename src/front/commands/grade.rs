//! `parlour grade`.

use crate::front::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Outcome {
    Err(Failure::usage("grade is not built yet"))
}
