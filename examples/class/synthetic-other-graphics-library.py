"""A synthetic submission that draws with another library called graphics. A person must mark it."""
from graphics import GraphWin, Point, Text

win = GraphWin("MANCALA", 700, 300)
names = [input("First player's name? "), input("Second player's name? ")]
pits, points, now = [3] * 10, [0, 0], 0
counts = Text(Point(350, 150), "")
counts.draw(win)
while max(points) < 3:
    counts.setText(f"{points[0]} {pits} {points[1]}")
    pit = int(input(f"{names[now]}, which pit? ")) - 1
    seeds, pits[pit + 5 * now] = pits[pit + 5 * now], 0
    for seed in range(seeds):
        pit = (pit + 1) % 11
        if pit == 10 or (seed == seeds - 1 and pits[(pit + 5 * now) % 10] == 0):
            points[now] += 1
        else:
            pits[(pit + 5 * now) % 10] += 1
    now = 1 - now
print(names[1 - now], "wins!")
