"""The pebble game, written as the handout suggests."""

import random

STEPS = {"L": -1, "R": 1}
WORDS = {"L": "left", "R": "right"}


def ask_number(prompt, most):
    while True:
        try:
            number = int(input(prompt))
        except ValueError:
            print("Must be an integer number.")
            continue
        if 1 <= number <= most:
            return number
        print("Number must be between 1 and " + str(most) + ".")


def ask_about_ai():
    while True:
        answer = input("AI as 2nd player? ").strip().lower()
        if answer == "true":
            print("AI enabled.")
            return True
        if answer == "false":
            print("AI disabled.")
            return False
        print("Must be a boolean (true/false).")


def other(player):
    return "O" if player == "X" else "X"


def home(row, player):
    return 0 if player == "X" else len(row) - 1


def show(board):
    print()
    for row in board:
        print("| " + " | ".join(row) + " |")
    print()


def landing(row, player, direction):
    """The dish where the move ends, or None if it is blocked."""
    dish = row.index(player) + STEPS[direction]
    if dish == row.index(other(player)):
        dish += STEPS[direction]
    if dish < 0 or dish >= len(row):
        return None
    return dish


def move(row, player, direction):
    start = row.index(player)
    end = landing(row, player, direction)
    row[start] = " "
    opponent = other(player)
    if abs(end - start) == 2 and end != home(row, opponent):
        row[row.index(opponent)] = " "
        row[home(row, opponent)] = opponent
    row[end] = player


def person_turn(board, player):
    print("** " + player + " **")
    row = board[0]
    if len(board) > 1:
        row = board[ask_number("Row: ", len(board)) - 1]
    while True:
        direction = input("Direction (L/R): ").strip().upper()
        if direction not in STEPS:
            print("L or R.")
        elif landing(row, player, direction) is None:
            print("Cannot move " + WORDS[direction])
        else:
            move(row, player, direction)
            return


def open_rows(board, direction):
    return [i for i in range(len(board)) if landing(board[i], "O", direction) is not None]


def ai_turn(board):
    print("** O (A.I) **")
    direction = "L" if open_rows(board, "L") else "R"
    index = random.choice(open_rows(board, direction))
    move(board[index], "O", direction)
    print("Moved " + WORDS[direction] + " on row " + str(index + 1) + ".")


def has_won(board, player):
    return all(row[home(row, other(player))] == player for row in board)


def main():
    rows = ask_number("Number of rows in game (1-10): ", 10)
    board = [["X"] + [" "] * (4 + i) + ["O"] for i in range(rows)]
    with_ai = ask_about_ai()
    player = "X"
    turns = 0
    show(board)
    while True:
        if with_ai and player == "O":
            ai_turn(board)
        else:
            person_turn(board, player)
        turns += 1
        show(board)
        if has_won(board, player):
            break
        player = other(player)
    print(player + " wins!")
    print(str(turns) + " turns.")


main()
