//! The ids of the released mistakes, which scripts read from reports and gradebooks.
//!
//! The `marking` tests tie the manual's lists to the code, so these need only find each id there.

const MANCALA: &str = "\
    skips-hole-after-store store-only-with-last-chip kalah-store-order sows-opponents-store \
    sows-clockwise first-chip-in-same-hole skips-starting-hole no-last-chip-rule \
    last-chip-own-side-only last-chip-opponents-side-only every-empty-hole-scores \
    win-needs-exactly-three win-needs-four game-never-ends wrong-winner extra-turn \
    player-2-holes-reversed crash-on-word no-range-check invalid-answer-loses-turn";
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

#[test]
fn every_released_mistake_keeps_its_id() {
    let manual = include_str!("../../docs/marking.md");
    let released = [MANCALA, PEBBLE, PICA_CENTRO].join(" ");
    for id in released.split(' ') {
        // Two games may share an id, and then each must keep it.
        let games = released.split(' ').filter(|other| *other == id).count();
        let rows = manual.matches(&format!("\n| `{id}` |")).count();
        assert!(rows >= games, "{id} is no longer in the manual");
    }
}
