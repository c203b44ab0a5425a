# Mancala in Python 2, with a class. Each count has a shadow.
from graphics import graphics


class Side:
    def __init__(self, number):
        self.number = number
        self.holes = [3] * 5
        self.store = 0


def show(gui, one, two):
    gui.rectangle(0, 0, 700, 300, "white")
    gui.text(240, 20, "M A N C A L A", "orange", 28)
    for side, x, colour in ((one, 0, "green"), (two, 600, "blue")):
        gui.text(x + 8, 75, "PLAYER %d" % side.number, "black", 12)
        gui.rectangle(x + 5, 105, 90, 190, colour)
        gui.text(x + 12, 190, "Store: %d" % side.store, "white", 14)
    for column in range(5):
        x = 105 + 100 * column
        gui.rectangle(x, 105, 90, 90, "blue")
        gui.rectangle(x, 205, 90, 90, "green")
        for y, chips in ((135, two.holes[4 - column]), (235, one.holes[column])):
            gui.text(x + 37, y + 2, str(chips), "black", 22)
            gui.text(x + 35, y, str(chips), "white", 22)
    gui.update()


def move(me, you, index):
    row, chips = me, me.holes[index]
    me.holes[index] = 0
    while chips:
        index += 1
        if index == 5:
            index = 0
            if row is you:
                me.store += 1
                chips -= 1
            row = me if row is you else you
            if not chips:
                break
        if chips == 1 and row.holes[index] == 0:
            me.store += 1
        else:
            row.holes[index] += 1
        chips -= 1


def main():
    gui = graphics(700, 300, "MANCALA")
    one, two = Side(1), Side(2)
    me, you = one, two
    while one.store < 3 and two.store < 3:
        show(gui, one, two)
        print "Player %d: Enter position to start moving chips at:" % me.number
        try:
            index = int(raw_input()) - 1
        except ValueError:
            continue
        if index in range(5):
            move(me, you, index)
            me, you = you, me
    print "Player %d wins!" % you.number
    raw_input("Press Enter to close the window.")


main()
