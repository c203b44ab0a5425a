//! The pebble game's steps, and what each must handle. A check's title says what is true of a
//! program that fails it.

use super::faults::*;
use crate::course::marking::{Check, Step};

pub(super) const TAKES_ROWS: Check = Check::needed("The number of rows is not asked for and taken");
pub(super) const BAD_ROWS: Check =
    Check::if_it_arises("A number of rows outside 1 to 10 is not refused");
pub(super) const WORD_FOR_ROWS: Check =
    Check::if_it_arises("A word for the number of rows is not refused");
pub(super) const TAKES_AI: Check =
    Check::needed("True or false is not asked for and taken for the AI");
pub(super) const BAD_AI: Check =
    Check::if_it_arises("An answer that is neither true nor false is not refused");

pub(super) const ROW_COUNT: Check =
    Check::needed("The opening board does not have the rows that were asked for");
pub(super) const ROW_LENGTHS: Check =
    Check::needed("The opening board's rows have the wrong lengths");
pub(super) const HOMES: Check = Check::needed("The pebbles do not start at their homes");

pub(super) const ASKS_ROW: Check = Check::needed("A turn does not start by asking for a row");
pub(super) const ASKS_DIRECTION: Check =
    Check::needed("A row is not followed by asking for a direction");
pub(super) const X_FIRST: Check = Check::needed("X does not move first");
pub(super) const ALTERNATES: Check = Check::if_it_arises("The players do not take turns");
pub(super) const RIGHT_ROW: Check = Check::if_it_arises("A move is made in another row");
pub(super) const BAD_ROW: Check = Check::if_it_arises("A number that is not a row is not refused");
pub(super) const WORD_FOR_ROW: Check = Check::if_it_arises("A word for a row is not refused");
pub(super) const BAD_DIRECTION: Check =
    Check::if_it_arises("A direction that is not L or R is not refused");

pub(super) const X_STEPS: Check = Check::if_it_arises("X's step forwards goes wrong");
pub(super) const O_STEPS: Check = Check::if_it_arises("O's step forwards goes wrong");
pub(super) const STEPS_BACK: Check = Check::if_it_arises("A step backwards goes wrong");
pub(super) const OFF_OWN_END: Check =
    Check::passive("A step off a player's own end is not refused");
pub(super) const OFF_FAR_END: Check = Check::passive("A step off the far end is not refused");

pub(super) const HOPS: Check = Check::if_it_arises("A hop forwards goes wrong");
pub(super) const HOPS_BACK: Check = Check::if_it_arises("A hop backwards goes wrong");
pub(super) const ONTO_THEIR_HOME: Check =
    Check::if_it_arises("A hop onto the opponent's home goes wrong");
pub(super) const ONTO_OWN_HOME: Check =
    Check::if_it_arises("A hop onto the hopper's own home goes wrong");
pub(super) const NO_LANDING: Check = Check::passive("A hop with no dish to land in is not refused");

pub(super) const WINS: [Check; 2] = [
    Check::if_it_arises("The game does not end when X has won"),
    Check::if_it_arises("The game does not end when O has won"),
];
pub(super) const NAMES_WINNER: Check = Check::needed("The winner is not named");
pub(super) const NOT_EARLY: Check = Check::passive("The game ends before anyone has won");

pub(super) const AI_LEFT: Check = Check::needed("The AI does not make one move to the left");
pub(super) const AI_RIGHT: Check =
    Check::if_it_arises("An AI that cannot move left does not move right");
pub(super) const X_AGAINST_AI: Check = Check::passive("Against the AI, X's turn goes wrong");
pub(super) const AI_REPORT: Check = Check::passive("The AI reports a move that it did not make");

pub(super) const STEPS: &[Step] = &[
    Step {
        id: "setup",
        share: 10.0,
        rule: "Each of the two questions is asked until its answer makes sense.",
        checks: &[TAKES_ROWS, TAKES_AI, BAD_ROWS, WORD_FOR_ROWS, BAD_AI],
        faults: &[ONE_TOO_HIGH, ZERO, CRASH_ON_WORD],
    },
    Step {
        id: "drawing",
        share: 10.0,
        rule: "Row 1 has six dishes, and each later row one more, with X on the left and O on the right.",
        checks: &[ROW_COUNT, ROW_LENGTHS, HOMES],
        faults: &[EQUAL_ROWS],
    },
    Step {
        id: "turns",
        share: 15.0,
        rule: "X and O take turns, and each is asked for a row and a direction until those make sense.",
        checks: &[
            ASKS_ROW,
            ASKS_DIRECTION,
            X_FIRST,
            ALTERNATES,
            RIGHT_ROW,
            BAD_ROW,
            WORD_FOR_ROW,
            BAD_DIRECTION,
        ],
        faults: &[ONE_TOO_HIGH, ZERO, CRASH_ON_WORD, O_FIRST],
    },
    Step {
        id: "stepping",
        share: 15.0,
        rule: "A move takes a pebble one dish left or right, and the board is shown again.",
        checks: &[X_STEPS, O_STEPS, STEPS_BACK, OFF_OWN_END, OFF_FAR_END],
        faults: &[OFF_THE_END, BLOCKED_LOSES_TURN],
    },
    Step {
        id: "hopping",
        share: 25.0,
        rule: HOP,
        checks: &[HOPS, HOPS_BACK, ONTO_THEIR_HOME, ONTO_OWN_HOME, NO_LANDING],
        faults: &[
            SPARES_ON_OWN_HOME,
            NEVER_SENDS_HOME,
            NEVER_SPARES,
            NO_HOP,
            HOP_OFF_THE_END,
            BLOCKED_LOSES_TURN,
        ],
    },
    Step {
        id: "winning",
        share: 10.0,
        rule: WINNING,
        checks: &[NOT_EARLY, WINS[0], WINS[1], NAMES_WINNER],
        faults: &[ANY_ROW_WINS, WRONG_WINNER],
    },
    Step {
        id: "ai",
        share: 15.0,
        rule: AI,
        checks: &[AI_LEFT, AI_RIGHT, X_AGAINST_AI, AI_REPORT],
        faults: &[AI_STUCK, AI_MOVES_RIGHT],
    },
];
