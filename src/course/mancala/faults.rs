//! The mistakes that beginners make in Mancala.

use crate::course::marking::{Fault, faults};

const RING: &str = "Chips go along your row, along your opponent's row, into your store, and on \
                    to your hole 1.";
const LAST_CHIP: &str = "A last chip that would land in an empty hole, on either side, goes to \
                         your store instead.";
pub(super) const WINNING: &str = "When the sowing is over, three or more chips in your store win.";
const TURNS: &str = "The players take turns, and there are no extra turns.";
const ANSWERS: &str = "Anything but 1 to 5 repeats the same player's prompt.";

faults! {
    SKIPS_AFTER_STORE "skips-hole-after-store" RING
        "A hole is skipped after the store";
    STORE_NEEDS_LAST_CHIP "store-only-with-last-chip" RING
        "The store gets a chip only if it is the last one";
    KALAH_ORDER "kalah-store-order" RING
        "The store comes straight after the player's own row, as in Kalah";
    SOWS_BOTH_STORES "sows-opponents-store" RING
        "The opponent's store is not skipped";
    CLOCKWISE "sows-clockwise" RING
        "Chips are sown clockwise";
    STARTS_IN_SAME_HOLE "first-chip-in-same-hole" RING
        "The first chip goes back into the hole that it came from";
    SKIPS_OWN_HOLE "skips-starting-hole"
        "The hole that you started from counts like any other."
        "A full lap skips the hole that it started from";
    NO_LAST_CHIP "no-last-chip-rule" LAST_CHIP
        "A last chip that lands in an empty hole stays there";
    LAST_CHIP_OWN_SIDE "last-chip-own-side-only" LAST_CHIP
        "The last-chip rule works only in the player's own row";
    LAST_CHIP_FAR_SIDE "last-chip-opponents-side-only" LAST_CHIP
        "The last-chip rule works only in the opponent's row";
    EVERY_CHIP_SCORES "every-empty-hole-scores" LAST_CHIP
        "Every chip that meets an empty hole scores, and not only the last";
    NO_SOWING "no-sowing" RING
        "The chips never move";
    EXACTLY_THREE "win-needs-exactly-three" WINNING
        "Only a store of exactly 3 wins, so 4 does not";
    NEEDS_FOUR "win-needs-four" WINNING
        "A store of 3 does not win";
    NEVER_ENDS "game-never-ends" WINNING
        "Nobody ever wins";
    PLAYS_ON "plays-on-after-win" WINNING
        "The game goes on after the winner is named";
    WRONG_WINNER "wrong-winner" WINNING
        "The other player is named as the winner";
    EXTRA_TURN "extra-turn" TURNS
        "A last chip in the store earns another turn";
    MIRRORED "player-2-holes-reversed"
        "Holes are numbered in sowing order, so Player 2's hole 1 is on the right."
        "Player 2's holes are numbered from the left";
    CRASH_ON_WORD "crash-on-word" ANSWERS
        "An answer that is not a whole number makes the program crash or hang";
    NO_RANGE_CHECK "no-range-check" ANSWERS
        "A number outside 1 to 5 is not asked for again";
    INVALID_LOSES_TURN "invalid-answer-loses-turn" ANSWERS
        "Every invalid answer passes the turn to the other player";
}
