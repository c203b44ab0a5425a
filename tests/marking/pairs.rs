//! Two catalogued mistakes in different steps are both named.

use std::collections::BTreeSet;
use std::fs;

use pretty_assertions::assert_eq;

use crate::fixture::{Patch, gradebook, patched};
use crate::{mancala, pebble, pica_centro, sample};

const MASKED: &str = include_str!("masked-pairs.txt");

/// `steps` has each step's mistakes. Of a masked pair, just the one that shows must be named.
fn assert_both_are_named(game: &str, patches: &[(&str, Patch)], steps: &[&str]) {
    let patch = |id: &str| patches.iter().find(|(known, _)| *known == id).unwrap().1;
    let class = tempfile::tempdir().unwrap();
    for (index, earlier) in steps.iter().enumerate() {
        let later = steps[index + 1..].iter().flat_map(|step| step.split(' '));
        for (first, second) in earlier
            .split(' ')
            .flat_map(|first| later.clone().map(move |second| (first, second)))
            .filter(|(first, second)| sample::includes(&format!("{first} {second}")))
        {
            let source = patched(game, "correct.py", &[patch(second), patch(first)].concat());
            // The AI's choices decide which situations arise.
            let source = source.replace("import random\n", "import random\nrandom.seed(0)\n");
            fs::write(class.path().join(format!("{first} {second}.py")), source).unwrap();
        }
    }
    let rows = gradebook(game, class.path(), &[]);
    let (mut both, mut misnamed) = (0, Vec::new());
    for row in &rows {
        let [made, named] =
            ["student", "mistakes"].map(|column| BTreeSet::from_iter(row[column].split(' ')));
        both += usize::from(made == named);
        let shown = MASKED.lines().find_map(|line| {
            let (shown, hidden) = line.strip_prefix(game)?.trim().split_once(' ')?;
            (made == BTreeSet::from([shown, hidden])).then(|| BTreeSet::from([shown]))
        });
        if named != shown.unwrap_or(made) {
            misnamed.push(format!("{}: {}", row["student"], row["mistakes"]));
        }
    }
    println!("{game}: both are named in {both} of {} pairs", rows.len());
    assert!(both > 0);
    assert_eq!(misnamed, [""; 0]);
}

#[test]
#[ignore = "needs Python 3"]
fn in_mancala() {
    let steps = [
        "extra-turn crash-on-word no-range-check invalid-answer-loses-turn",
        "skips-hole-after-store store-only-with-last-chip kalah-store-order sows-opponents-store \
         sows-clockwise first-chip-in-same-hole skips-starting-hole no-last-chip-rule \
         last-chip-own-side-only last-chip-opponents-side-only every-empty-hole-scores \
         player-2-holes-reversed no-sowing",
        "win-needs-exactly-three win-needs-four game-never-ends plays-on-after-win wrong-winner",
    ];
    assert_both_are_named("mancala", mancala::WRONG_RULES, &steps);
}

#[test]
#[ignore = "needs Python 3"]
fn in_the_pebble_game() {
    let steps = [
        "accepts-row-past-the-end accepts-row-zero crash-on-word",
        "rows-all-the-same-length",
        "o-moves-first",
        "moves-off-the-end blocked-move-loses-turn",
        "spares-on-own-home hop-never-sends-home hop-never-spares no-hop hops-off-the-end",
        "one-row-wins wrong-winner",
        "ai-stuck ai-moves-right",
    ];
    assert_both_are_named("pebble", pebble::WRONG_RULES, &steps);
}

#[test]
#[ignore = "needs Python 3"]
fn in_pica_centro() {
    let steps = [
        "picas-and-centros-swapped counts-not-reset",
        "centros-counted-as-picas no-pica-for-third-digit picas-only-from-later-places \
         picas-only-from-next-place at-most-one-pica",
        "nine-guesses eleven-guesses no-guess-limit tenth-guess-cannot-win any-order-wins \
         no-victory plays-on-after-victory",
    ];
    assert_both_are_named("pica-centro", pica_centro::WRONG_RULES, &steps);
}
