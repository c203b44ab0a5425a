"""Mancala. Follow LESSON.md, and replace each `raise` line with your own code."""

from __future__ import annotations

from graphics import graphics

# How many holes each player has.
HOLES = 5

# A player is 1 (the bottom row and the left store) or 2 (the top row and the right store).
# A place is a pair: (2, 5) is Player 2's hole 5, and (2, STORE) is their store.
STORE = 0


class Board:
    """Where all the chips are. In each list, Player 1 comes first."""

    def __init__(self, holes: list[list[int]], stores: list[int]) -> None:
        self.holes = holes  # Two rows. Lists count from 0, so hole 1 is at index 0.
        self.stores = stores


# ---- Step 1: the state ----


def new_board() -> Board:
    """The board at the start: three chips in every hole, and empty stores."""
    raise NotImplementedError("step 1: make the starting board")


def opponent(player: int) -> int:
    """The other player."""
    raise NotImplementedError("step 1: say who the other player is")


def side(player: int) -> int:
    """Where a player's row and store are in the board's lists: index 0 or index 1."""
    raise NotImplementedError("step 1: give the player's index")


def chips(board: Board, place: tuple[int, int]) -> int:
    """How many chips are in a place."""
    raise NotImplementedError("step 1: count the chips in a place")


# ---- Step 2: drawing (and the start of `main`, at the bottom) ----


def draw_board(gui: graphics, board: Board) -> None:
    """Clears the window, draws the labels, holes, stores and counts, and shows them."""
    raise NotImplementedError("step 2: draw the board")


# ---- Step 3: input ----


def read_hole(answer: str) -> int | None:
    """The hole that an answer names, or None if it is anything but a number from 1 to 5."""
    raise NotImplementedError("step 3: say which hole, if any, an answer is")


def ask_hole(player: int) -> int:
    """Asks a player for a hole, again and again, until the answer is one."""
    raise NotImplementedError("step 3: ask a player for a hole")


# ---- Step 4: sowing ----


def next_place(sower: int, place: tuple[int, int]) -> tuple[int, int]:
    """Where the sower's next chip goes after this place.

    The ring is the sower's five holes, the opponent's five holes, then the sower's store.
    """
    raise NotImplementedError("step 4: find the next place in the ring")


def drop_chip(board: Board, place: tuple[int, int]) -> None:
    """Adds one chip to a place, changing the board."""
    raise NotImplementedError("step 4: add a chip to a place")


def sow(board: Board, player: int, hole: int) -> None:
    """Empties a player's hole, 1 to 5, and drops its chips round the ring, changing the board.

    If the last chip would land in an empty hole, on either side, it goes to the player's store.
    """
    raise NotImplementedError("step 4: sow a hole")


# ---- Step 5: winning ----


def winner(board: Board) -> int | None:
    """The player with three or more chips in their store, or None if the game goes on."""
    raise NotImplementedError("step 5: say who, if anybody, has won")


# ---- The game itself, which grows from step 2 to step 5 ----


def main() -> None:
    """Plays one game.

    Step 2: open the window, make a board, draw it, and wait for Enter before ending.
    Step 3: in a loop, do that drawing and then ask for a hole, from each player in turn.
    Step 4: sow the hole.
    Step 5: when the board has a winner, announce them instead of asking, and leave the loop.
    """
    raise NotImplementedError("step 2: start the game, once step 1 is written")


if __name__ == "__main__":
    main()
