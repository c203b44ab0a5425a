//! Pica Centro's steps, and what each must handle. A check's title says what is true of a program
//! that fails it.

use super::faults::*;
use crate::course::marking::{Check, Fault, Step};

pub(super) const TAKEN: Check = Check::needed("The secret's three digits are not taken");
pub(super) const SHOWN: Check = Check::passive("The secret is not shown once it is set");
pub(super) const HIDDEN: Check = Check::needed("The secret is not hidden before the first guess");

pub(super) const TAKES_GUESS: Check = Check::passive("A guess's three digits are not taken");
pub(super) const NO_CENTRO: Check = Check::passive("Centros are wrong for a guess that has none");
pub(super) const ONE_CENTRO: [Check; 3] = [
    Check::if_it_arises("A centro in the first place is miscounted"),
    Check::if_it_arises("A centro in the second place is miscounted"),
    Check::if_it_arises("A centro in the third place is miscounted"),
];
pub(super) const SEVERAL_CENTROS: Check = Check::if_it_arises("Several centros are miscounted");

pub(super) const NO_PICA: Check =
    Check::passive("Picas are wrong for a guess that has no right digit");
pub(super) const ONLY_CENTROS: Check =
    Check::passive("Picas are wrong for a guess that has only centros");
pub(super) const SINGLE_PICA: [Check; 3] = [
    Check::if_it_arises("A pica in the first place is miscounted"),
    Check::if_it_arises("A pica in the second place is miscounted"),
    Check::if_it_arises("A pica in the third place is miscounted"),
];
pub(super) const SEVERAL_PICAS: Check = Check::if_it_arises("Several picas are miscounted");

pub(super) const VICTORY: Check = Check::needed("Three centros do not end the game in victory");
pub(super) const LAST_VICTORY: Check = Check::if_it_arises("A right tenth guess is not a victory");
pub(super) const DEFEAT: Check = Check::needed("Ten misses do not end the game in defeat");
pub(super) const GOES_ON: Check = Check::passive("The game does not go on after a miss");

const SCORING_FAULTS: &[Fault] = &[
    CENTROS_ARE_PICAS,
    SWAPPED,
    LAST_DIGIT_IGNORED,
    LOOKS_ONLY_RIGHT,
    NEIGHBOURS_ONLY,
    ONE_PICA,
    NOT_RESET,
    OTHER_SCORING,
];

pub(super) const STEPS: &[Step] = &[
    Step {
        id: "secret",
        share: 15.0,
        rule: "Take three digits, show them, wait for Enter, and then clear the screen.",
        checks: &[TAKEN, SHOWN, HIDDEN],
        faults: &[],
    },
    Step {
        id: "centros",
        share: 25.0,
        rule: "A digit of a guess is a centro if the secret has it in that place.",
        checks: &[
            TAKES_GUESS,
            ONE_CENTRO[0],
            ONE_CENTRO[1],
            ONE_CENTRO[2],
            SEVERAL_CENTROS,
            NO_CENTRO,
        ],
        faults: SCORING_FAULTS,
    },
    Step {
        id: "picas",
        share: 35.0,
        rule: "A digit that is not a centro is a pica if the secret has it somewhere else.",
        checks: &[
            SINGLE_PICA[0],
            SINGLE_PICA[1],
            SINGLE_PICA[2],
            SEVERAL_PICAS,
            ONLY_CENTROS,
            NO_PICA,
        ],
        faults: SCORING_FAULTS,
    },
    Step {
        id: "ending",
        share: 25.0,
        rule: ENDING,
        checks: &[GOES_ON, VICTORY, LAST_VICTORY, DEFEAT],
        faults: &[
            NINE_GUESSES,
            ELEVEN_GUESSES,
            NO_LIMIT,
            TENTH_LOSES,
            ANY_ORDER_WINS,
            NEVER_WINS,
            PLAYS_ON,
        ],
    },
];
