"""A synthetic submission with the right rules, a typo in its prompt, and no window."""

mine, theirs = [3] * 5, [3] * 5
scores = [0, 0]
turn = 0
while True:
    answer = input("Player %d: Enter positon to start moving chips at:\n" % (turn + 1))
    if answer.strip() not in ("1", "2", "3", "4", "5"):
        continue
    ring = mine + theirs + [scores[turn]]
    start = int(answer) - 1
    count, ring[start] = ring[start], 0
    for step in range(1, count + 1):
        place = (start + step) % 11
        ring[10 if step == count and ring[place] == 0 else place] += 1
    theirs, mine, scores[turn] = ring[:5], ring[5:10], ring[10]
    if scores[turn] >= 3:
        print("Player %d wins!" % (turn + 1))
        break
    turn = 1 - turn
