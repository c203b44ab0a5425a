"""Pica Centro. Follow LESSON.md, and replace each `raise` line with your own code.

It runs in Python 2 and in Python 3. Each `# type:` comment says what a function takes and gives.
"""

from __future__ import print_function

import sys

# Python 2's own input runs what is typed as code. With this it gives text, as Python 3's does.
if sys.version_info[0] == 2:
    input = raw_input

# A secret or a guess is a list of this many digits. It may start with 0, and may repeat a digit.
DIGITS = 3

MAX_GUESSES = 10


# ---- Step 1: numbers ----


def number_text(number):  # type: (list[int]) -> str
    """A number as the game prints it, such as "0 2 3"."""
    raise NotImplementedError("step 1: write out a number")


# ---- Step 2: the secret (and the start of `main`, at the bottom) ----


def read_digit(answer):  # type: (str) -> int | None
    """The digit that an answer names, or None if it is anything but one digit."""
    raise NotImplementedError("step 2: say which digit, if any, an answer is")


def ask_digit(prompt):  # type: (str) -> int
    """Asks, again and again, until the answer is a digit."""
    raise NotImplementedError("step 2: ask for a digit")


def ask_digits(noun):  # type: (str) -> list[int]
    """Asks for three digits. The noun is the prompts' last word: "number" or "guess"."""
    raise NotImplementedError("step 2: ask for three digits")


# ---- Step 3: hiding the secret ----


def hide_secret():  # type: () -> None
    """Tells the player to press a key, waits for Enter, and scrolls everything away."""
    raise NotImplementedError("step 3: wait, then clear the screen")


# ---- Step 4: guesses and the table ----


def table_text(guess, picas, centros):  # type: (list[int], int, int) -> str
    """The five lines that follow a guess, with no newline after the last. For example:

    +-------------------+---------+-----------+
    | YOUR GUESS        | PICA    | CENTRO    |
    +-------------------+---------+-----------+
    | 7 8 6             | 1       | 0         |
    +-------------------+---------+-----------+
    """
    raise NotImplementedError("step 4: draw the table")


# ---- Step 5: centros ----


def count_centros(secret, guess):  # type: (list[int], list[int]) -> int
    """How many digits of the guess are in the right place."""
    raise NotImplementedError("step 5: count the centros")


# ---- Step 6: picas ----


def count_picas(secret, guess):  # type: (list[int], list[int]) -> int
    """How many digits of the guess are not centros, but are somewhere else in the secret."""
    raise NotImplementedError("step 6: count the picas")


# ---- Step 7: victory and defeat ----


def outcome(centros, guesses_made):  # type: (int, int) -> str | None
    """Gives "VICTORY", "DEFEAT", or None if the game goes on. The count includes this guess."""
    raise NotImplementedError("step 7: say how the game stands")


# ---- The game itself, which grows from step 2 to step 7 ----


def main():  # type: () -> None
    """Plays one game.

    Step 2: welcome the players, ask for the secret, and confirm it.
    Step 3: hide it.
    Step 4: in a loop, number the guess, ask for it, and print its table, with 0 for both counts.
    Steps 5 and 6: put the centros in the table, and then the picas.
    Step 7: leave the loop on victory or defeat, say which, and reveal the secret.
    """
    raise NotImplementedError("step 2: start the game, once step 1 is written")


if __name__ == "__main__":
    main()
