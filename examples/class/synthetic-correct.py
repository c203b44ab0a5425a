"""A synthetic submission with nothing wrong."""
from graphics import graphics

ROUTES = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 11]]


def draw(gui, pits):
    gui.clear()
    gui.text(270, 10, "MANCALA", "orange", 35)
    for player, x, colour in [(0, 5, "green"), (1, 605, "blue")]:
        gui.text(x, 70, "Player " + str(player + 1), "black", 18)
        gui.rectangle(x, 105, 90, 190, colour)
        gui.text(x + 35, 185, pits[10 + player], "white", 25)
    for i in range(5):
        gui.rectangle(105 + 100 * i, 205, 90, 90, "green")
        gui.text(140 + 100 * i, 235, pits[i], "white", 25)
        gui.rectangle(505 - 100 * i, 105, 90, 90, "blue")
        gui.text(540 - 100 * i, 135, pits[5 + i], "white", 25)
    gui.update_frame(30)


def sow(pits, route, at):
    hand, pits[route[at]] = pits[route[at]], 0
    while hand > 0:
        at = (at + 1) % 11
        hand -= 1
        if hand == 0 and pits[route[at]] == 0:
            at = 10
        pits[route[at]] += 1


def main():
    gui = graphics(700, 300, "MANCALA")
    pits = [3] * 10 + [0, 0]
    player = 0
    draw(gui, pits)
    while pits[10] < 3 and pits[11] < 3:
        move = input("Player " + str(player + 1) + ": Enter position to start moving chips at:\n")
        if move.strip() in ["1", "2", "3", "4", "5"]:
            sow(pits, ROUTES[player], int(move) - 1)
            draw(gui, pits)
            player = 1 - player
    print("Player " + str(2 - player) + " wins!")


main()
