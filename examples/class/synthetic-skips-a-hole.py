"""A synthetic submission whose chips miss hole 1 after they pass the store."""
from graphics import graphics

window = graphics(700, 300, "MANCALA")
rows = {1: [3, 3, 3, 3, 3], 2: [3, 3, 3, 3, 3]}
stores = {1: 0, 2: 0}


def box(x, y, height, colour, count):
    window.rectangle(x, y, 90, height, colour)
    window.text(x + 38, y + height // 2 - 12, str(count), "white", 24)


def show():
    window.clear()
    window.text(260, 20, "MANCALA", "orange", 40)
    window.text(8, 75, "Player 1", "green", 16)
    window.text(608, 75, "Player 2", "blue", 16)
    box(5, 100, 190, "green", stores[1])
    box(605, 100, 190, "blue", stores[2])
    for column in range(5):
        box(105 + column * 100, 100, 90, "blue", rows[2][4 - column])
        box(105 + column * 100, 200, 90, "green", rows[1][column])
    window.update()


def move(me, spot):
    chips = rows[me][spot]
    rows[me][spot] = 0
    for left in range(chips, 0, -1):
        spot += 1
        row = rows[me] if spot < 5 else rows[3 - me]
        if spot == 10:
            stores[me] += 1
            spot = 0
        elif left == 1 and row[spot % 5] == 0:
            stores[me] += 1
        else:
            row[spot % 5] += 1


turn = 1
show()
while max(stores.values()) < 3:
    print(f"Player {turn}: Enter position to start moving chips at:")
    answer = input().strip()
    if len(answer) == 1 and answer in "12345":
        move(turn, int(answer) - 1)
        turn = 3 - turn
        show()
print(f"Player {3 - turn} wins!")
