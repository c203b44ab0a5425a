//! The mistakes that beginners make in Pica Centro.

use crate::course::marking::{Fault, faults};

const SCORING: &str = "Each digit of a guess is a centro if it is in the right place, and otherwise \
                       a pica if it is anywhere else in the secret.";
pub(super) const ENDING: &str = "Three centros win, also on the tenth guess, and ten misses lose.";

faults! {
    CENTROS_ARE_PICAS "centros-counted-as-picas" SCORING
        "A centro is counted as a pica too";
    SWAPPED "picas-and-centros-swapped" SCORING
        "The picas are shown as centros, and the centros as picas";
    LAST_DIGIT_IGNORED "no-pica-for-third-digit" SCORING
        "The third digit of a guess never earns a pica";
    LOOKS_ONLY_RIGHT "picas-only-from-later-places" SCORING
        "A digit is a pica only if the secret has it further right";
    NEIGHBOURS_ONLY "picas-only-from-next-place" SCORING
        "A digit is a pica only if the secret has it in a neighbouring place";
    ONE_PICA "at-most-one-pica" SCORING
        "A guess never earns more than one pica";
    NOT_RESET "counts-not-reset" "Each guess is scored afresh."
        "The picas and centros add up from guess to guess";
    OTHER_SCORING "other-scoring"
        "Each copy of a digit that a guess repeats is judged alone, unless --scoring says otherwise."
        "Repeated digits are counted by the other reading";
    NINE_GUESSES "nine-guesses" ENDING
        "The game is lost after nine misses";
    ELEVEN_GUESSES "eleven-guesses" ENDING
        "There is an eleventh guess";
    NO_LIMIT "no-guess-limit" ENDING
        "The guesses do not run out";
    TENTH_LOSES "tenth-guess-cannot-win" ENDING
        "A right tenth guess is a defeat";
    ANY_ORDER_WINS "any-order-wins" ENDING
        "The right digits win in any order";
    NEVER_WINS "no-victory" ENDING
        "Three centros never win";
    PLAYS_ON "plays-on-after-victory" ENDING
        "The game goes on after three centros";
}
