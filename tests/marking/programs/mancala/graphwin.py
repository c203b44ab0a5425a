# Mancala, drawn with the other library that is called graphics.
from graphics import *

win = GraphWin("MANCALA", 700, 300)
pits = [3] * 10
stores = [0, 0]
labels = []
for i in range(10):
    centre = Point(150 + 100 * i, 250) if i < 5 else Point(1050 - 100 * i, 150)
    Circle(centre, 45).draw(win)
    labels.append(Text(Point(centre.getX(), centre.getY() + 2), "3"))
    labels[i].draw(win)

turn = 0
while max(stores) < 3:
    answer = input("Player %d: Enter position to start moving chips at:\n" % (turn + 1))
    if answer in list("12345"):
        step = int(answer) - 1
        hand = pits[turn * 5 + step]
        pits[turn * 5 + step] = 0
        for chip in range(hand):
            step = (step + 1) % 11
            pit = (turn * 5 + step) % 10
            if step == 10 or (chip == hand - 1 and pits[pit] == 0):
                stores[turn] += 1
            else:
                pits[pit] += 1
        for label, chips in zip(labels, pits):
            label.setText(chips)
        turn = 1 - turn
print("Player %d wins!" % (2 - turn))
win.close()
