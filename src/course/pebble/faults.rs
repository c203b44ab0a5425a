//! The mistakes that beginners make in the pebble game. Four of them are in the program that came
//! with the original assignment, as `docs/decisions.md` describes.

use crate::course::marking::{Fault, faults};

pub(super) const HOP: &str = "A hop sends the other pebble back to its home, unless you have just landed on \
                   that home.";
const BLOCKED: &str = "A move with no dish to land in is refused, and the same player tries again.";
const NUMBERS: &str = "A number is asked for until it is a whole number in range.";
pub(super) const WINNING: &str =
    "You win when every one of your pebbles is on your opponent's home.";
pub(super) const AI: &str =
    "The AI moves left in a row where it can. If there is none, it moves right.";

faults! {
    ONE_TOO_HIGH "accepts-row-past-the-end" NUMBERS
        "A number one past the last row is accepted";
    ZERO "accepts-row-zero" NUMBERS
        "0 is accepted as a row, or as the number of rows";
    CRASH_ON_WORD "crash-on-word" NUMBERS
        "An answer that is not a whole number makes the program crash or hang";
    SPARES_ON_OWN_HOME "spares-on-own-home" HOP
        "A hop onto the hopper's own home spares the other pebble";
    NEVER_SENDS_HOME "hop-never-sends-home" HOP
        "A hop leaves the other pebble where it is";
    NEVER_SPARES "hop-never-spares" HOP
        "A hop onto the opponent's home still sends them there";
    NO_HOP "no-hop"
        "If the other pebble is in the next dish, you hop to the dish behind it."
        "A hop is refused";
    OFF_THE_END "moves-off-the-end" BLOCKED
        "A step off the end of the row is not refused";
    HOP_OFF_THE_END "hops-off-the-end" BLOCKED
        "A hop with no dish to land in is not refused";
    BLOCKED_LOSES_TURN "blocked-move-loses-turn" BLOCKED
        "A blocked move passes the turn to the other player";
    ANY_ROW_WINS "one-row-wins" WINNING
        "One pebble on the opponent's home wins";
    WRONG_WINNER "wrong-winner" WINNING
        "The other player is named as the winner";
    EQUAL_ROWS "rows-all-the-same-length"
        "Row 1 has six dishes, and each later row has one more."
        "Every row has six dishes";
    O_FIRST "o-moves-first" "X moves first."
        "O moves first";
    AI_STUCK "ai-stuck" AI
        "The AI crashes or hangs when no pebble can move left";
    AI_MOVES_RIGHT "ai-moves-right" AI
        "The AI moves right when it could move left";
}

/// With any of these, the same answers lead to other positions, so the program needs follow-up
/// games.
pub(super) const FAULTS_THAT_CHANGE_POSITIONS: &[Fault] = &[
    SPARES_ON_OWN_HOME,
    NEVER_SENDS_HOME,
    NEVER_SPARES,
    NO_HOP,
    BLOCKED_LOSES_TURN,
    ANY_ROW_WINS,
    O_FIRST,
];

/// This one costs only wording, so it belongs to no step.
pub(super) const TURN_COUNT: Fault = Fault {
    id: "turn-count-one-too-many",
    title: "The count of turns is one more than the moves made",
    rule: "The count at the end is the number of moves that both players made.",
};
