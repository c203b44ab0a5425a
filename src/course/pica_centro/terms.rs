//! The words in which facts are stated, so that ours and a program's can be compared.

use std::fmt::Display;

pub(super) const VICTORY: &str = "victory";
pub(super) const DEFEAT: &str = "defeat";

pub(super) fn score_text(picas: impl Display, centros: impl Display) -> String {
    format!("pica {picas}, centro {centros}")
}
