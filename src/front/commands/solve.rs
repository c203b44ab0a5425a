//! `parlour solve`.

use crate::front::failure::{Failure, Outcome};
use crate::front::game_words::GameWords;
use crate::games::Game;

pub(super) fn run(_: &GameWords, _: &[&dyn Game]) -> Outcome {
    Err(Failure::usage("solve is not built yet"))
}
