//! Mancala's steps, and what each must handle. A check's title says what is true of a program that
//! fails it.

use super::faults::*;
use crate::course::marking::{Check, Fault, Step};

pub(super) const SIZE: Check = Check::needed("The canvas is not 700 x 300").with_weight(2.0);
pub(super) const LABELS: [(&str, Check); 3] = [
    ("MANCALA", Check::needed("The heading is not drawn")),
    ("Player 1", Check::needed("Player 1's label is not drawn")),
    ("Player 2", Check::needed("Player 2's label is not drawn")),
];
pub(super) const SHAPES: Check = Check::needed("The holes and stores are not drawn");
pub(super) const COUNTS: Check = Check::needed("The counts are not drawn before the first move");
pub(super) const REDRAWN: Check =
    Check::needed("The counts do not follow the game").with_weight(3.0);

pub(super) const FIRST: Check = Check::needed("Player 1 is not asked first");
pub(super) const TURNS: Check = Check::if_it_arises("The players do not take turns");
pub(super) const NUMBERS: Check = Check::needed("A number that is not a hole is not refused");
pub(super) const WORDS: Check = Check::needed("An answer that is not a number is not refused");
pub(super) const UNCHANGED: Check = Check::needed("A refused answer changes the game");

pub(super) const START: Check = Check::passive("The holes do not start with three chips each");
pub(super) const OWN_ROW: Check =
    Check::if_it_arises("A sowing within the player's own row goes wrong");
pub(super) const OTHER_ROW: Check =
    Check::if_it_arises("A sowing into the opponent's row goes wrong");
pub(super) const INTO_STORE: Check =
    Check::if_it_arises("A sowing that ends in the store goes wrong");
pub(super) const PAST_STORE: Check =
    Check::if_it_arises("A sowing that passes the store goes wrong");
pub(super) const EMPTY_OWN: Check =
    Check::if_it_arises("A last chip in the player's own empty hole goes wrong");
pub(super) const EMPTY_OTHER: Check =
    Check::if_it_arises("A last chip in the opponent's empty hole goes wrong");
pub(super) const LAP: Check = Check::if_it_arises("A sowing of a full lap goes wrong");
pub(super) const WHOLE_GAME_SOWING: Check =
    Check::whole_game("A game goes wrong, in its sowing or its winning");

pub(super) const WINS: [Check; 2] = [
    Check::if_it_arises("The game does not end when Player 1 has three chips"),
    Check::if_it_arises("The game does not end when Player 2 has three chips"),
];
pub(super) const WINS_WITH_MORE: Check =
    Check::if_it_arises("The game does not end when a store passes three");
/// A broken sowing can fill a store by chance, so this must be seen in three games.
pub(super) const NAMES_WINNER: Check = Check::needed("The winner is not named").seen_at_least(3);
pub(super) const NOT_EARLY: Check = Check::passive("The game ends before a store has three chips");
pub(super) const WHOLE_GAME_WINNING: Check =
    Check::whole_game("A game does not end on the right move");

pub(super) const DRAWING_CHECKS: &[Check] = &[
    SIZE,
    LABELS[0].1,
    LABELS[1].1,
    LABELS[2].1,
    SHAPES,
    COUNTS,
    REDRAWN,
];

/// The checks of single moves, by where the last chip lands.
pub(super) const SOWINGS: [Check; 7] = [
    OWN_ROW,
    OTHER_ROW,
    INTO_STORE,
    PAST_STORE,
    EMPTY_OWN,
    EMPTY_OTHER,
    LAP,
];

pub(super) const SOWING_FAULTS: &[Fault] = &[
    SKIPS_AFTER_STORE,
    STORE_NEEDS_LAST_CHIP,
    KALAH_ORDER,
    SOWS_BOTH_STORES,
    CLOCKWISE,
    STARTS_IN_SAME_HOLE,
    SKIPS_OWN_HOLE,
    NO_LAST_CHIP,
    LAST_CHIP_OWN_SIDE,
    LAST_CHIP_FAR_SIDE,
    EVERY_CHIP_SCORES,
    MIRRORED,
    NO_SOWING,
];

pub(super) const STEPS: &[Step] = &[
    Step {
        id: "drawing",
        share: 0.0,
        rule: "The window shows the labels, the holes, the stores and their counts.",
        checks: DRAWING_CHECKS,
        faults: &[],
    },
    Step {
        id: "input",
        share: 20.0,
        rule: "The players take turns, and anything but 1 to 5 repeats the same player's prompt.",
        checks: &[FIRST, TURNS, NUMBERS, WORDS, UNCHANGED],
        faults: &[
            EXTRA_TURN,
            CRASH_ON_WORD,
            NO_RANGE_CHECK,
            INVALID_LOSES_TURN,
        ],
    },
    Step {
        id: "sowing",
        share: 55.0,
        rule: "One chip goes in each place round the ring, but a last chip for an empty hole goes to your store.",
        checks: &[
            START,
            OWN_ROW,
            OTHER_ROW,
            INTO_STORE,
            PAST_STORE,
            EMPTY_OWN,
            EMPTY_OTHER,
            LAP,
            WHOLE_GAME_SOWING,
        ],
        faults: SOWING_FAULTS,
    },
    Step {
        id: "winning",
        share: 25.0,
        rule: WINNING,
        checks: &[
            NOT_EARLY,
            WINS[0],
            WINS[1],
            WINS_WITH_MORE,
            NAMES_WINNER,
            WHOLE_GAME_WINNING,
        ],
        faults: &[
            EXACTLY_THREE,
            NEEDS_FOUR,
            NEVER_ENDS,
            PLAYS_ON,
            WRONG_WINNER,
        ],
    },
];
