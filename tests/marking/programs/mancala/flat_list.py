# Mancala. One flat list, round holes, and painting over the old board instead of clearing it.
import graphics

#        P1 holes       P2 holes       stores
board = [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 0, 0]
win = graphics.graphics(700, 300, 'Mancala')
win.text(270, 10, 'MANCALA', win.get_color_string(255, 140, 0), 30)
win.text(12, 62, 'Player 1', size=14)
win.text(615, 62, 'Player 2', size=14)
for n in range(5):
    win.text(146 + n * 100, 286, n + 1, 'grey', 9)
    win.text(546 - n * 100, 84, n + 1, 'grey', 9)


def spot(i):
    if i < 5:
        return 150 + i * 100, 243
    if i < 10:
        return 550 - (i - 5) * 100, 145
    return (50, 195) if i == 10 else (650, 195)


def paint():
    for i, chips in enumerate(board):
        x, y = spot(i)
        win.ellipse(x, y, 84, 170 if i > 9 else 84, 'green' if i < 5 or i == 10 else 'blue')
        win.text(x - (8 if chips < 10 else 17), y - 16, chips, 'white', 24)
    win.update_frame(60)


def take_turn(who):
    offset = 0 if who == 1 else 5
    while True:
        choice = input(f"P{who}, which pit? ")
        if choice not in ('1', '2', '3', '4', '5'):
            print("That is not a pit.")
        elif board[offset + int(choice) - 1] == 0 and sum(board[offset:offset + 5]):
            print("That pit is empty.")
        else:
            break
    route = [(offset + k) % 10 for k in range(10)] + [9 + who]
    at = int(choice) - 1
    hand, board[route[at]] = board[route[at]], 0
    for left in range(hand, 0, -1):
        at = (at + 1) % len(route)
        if left == 1 and board[route[at]] == 0:
            board[9 + who] += 1
            print(f"P{who} scores!")
        else:
            board[route[at]] += 1


who = 2
while max(board[10:]) < 3:
    paint()
    who = 3 - who
    take_turn(who)
print("Game over! The winner is player", "one" if board[10] >= 3 else "two")
while True:
    win.update_frame(30)
