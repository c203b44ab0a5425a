//! The ids of the released mistakes, which scripts read from reports and gradebooks.
//!
//! The `marking` tests show that each mistake is found, so these need only find each id in the code.

use std::fs;
use std::path::Path;

const MANCALA: &str = "\
    skips-hole-after-store store-only-with-last-chip kalah-store-order sows-opponents-store \
    sows-clockwise first-chip-in-same-hole skips-starting-hole no-last-chip-rule \
    last-chip-own-side-only last-chip-opponents-side-only every-empty-hole-scores \
    win-needs-exactly-three win-needs-four game-never-ends wrong-winner extra-turn \
    player-2-holes-reversed crash-on-word no-range-check invalid-answer-loses-turn \
    no-sowing plays-on-after-win";
const PEBBLE: &str = "\
    accepts-row-past-the-end accepts-row-zero crash-on-word spares-on-own-home \
    hop-never-sends-home hop-never-spares no-hop moves-off-the-end hops-off-the-end \
    blocked-move-loses-turn one-row-wins wrong-winner rows-all-the-same-length o-moves-first \
    ai-stuck ai-moves-right turn-count-one-too-many";
const PICA_CENTRO: &str = "\
    centros-counted-as-picas picas-and-centros-swapped no-pica-for-third-digit \
    picas-only-from-later-places picas-only-from-next-place at-most-one-pica counts-not-reset \
    other-scoring nine-guesses eleven-guesses no-guess-limit tenth-guess-cannot-win \
    any-order-wins no-victory plays-on-after-victory";

/// The text of all the Rust files in a folder, and in the folders below it.
fn rust_in(path: &Path) -> String {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        entries.map(|it| rust_in(&it.unwrap().path())).collect()
    } else if path.extension().is_some_and(|it| it == "rs") {
        fs::read_to_string(path).unwrap()
    } else {
        String::new()
    }
}

#[test]
fn every_released_mistake_keeps_its_id() {
    let course = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/course");
    for (game, ids) in [
        ("mancala", MANCALA),
        ("pebble", PEBBLE),
        ("pica_centro", PICA_CENTRO),
    ] {
        let code = rust_in(&course.join(game));
        for id in ids.split(' ') {
            assert!(code.contains(&format!("{id:?}")), "{game} has lost {id}");
        }
    }
}
