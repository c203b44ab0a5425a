"""Mancala, written as the handout suggests."""

from graphics import graphics

HOLES = 5


def draw_place(gui, x, y, height, colour, chips):
    gui.rectangle(x, y, 90, height, colour)
    gui.text(x + 35, y + height // 2 - 15, str(chips), "white", 25)


def draw(gui, rows, stores):
    gui.clear()
    gui.text(250, 15, "MANCALA", "orange", 35)
    gui.text(10, 70, "Player 1", "black", 15)
    gui.text(610, 70, "Player 2", "black", 15)
    draw_place(gui, 5, 105, 190, "green", stores[0])
    draw_place(gui, 605, 105, 190, "blue", stores[1])
    for i in range(HOLES):
        draw_place(gui, 105 + 100 * i, 205, 90, "green", rows[0][i])
        draw_place(gui, 505 - 100 * i, 105, 90, "blue", rows[1][i])
    gui.update_frame(30)


def ask_hole(player):
    while True:
        answer = input("Player " + str(player + 1) + ": Enter position to start moving chips at:\n")
        if answer.isdigit() and 1 <= int(answer) <= HOLES:
            return int(answer) - 1


def sow(rows, stores, player, hole):
    # The ring: places 0-4 are the player's holes, 5-9 the opponent's, and 10 is the store.
    ring = rows[player] + rows[1 - player] + [stores[player]]
    chips = ring[hole]
    ring[hole] = 0
    place = hole
    while chips > 0:
        place = (place + 1) % 11
        chips -= 1
        if chips == 0 and ring[place] == 0:
            place = 10
        ring[place] += 1
    rows[player] = ring[0:5]
    rows[1 - player] = ring[5:10]
    stores[player] = ring[10]


def main():
    gui = graphics(700, 300, "MANCALA")
    rows = [[3] * HOLES, [3] * HOLES]
    stores = [0, 0]
    player = 0
    draw(gui, rows, stores)
    while True:
        sow(rows, stores, player, ask_hole(player))
        draw(gui, rows, stores)
        if stores[player] >= 3:
            break
        player = 1 - player
    print("Player " + str(player + 1) + " wins!")


main()
