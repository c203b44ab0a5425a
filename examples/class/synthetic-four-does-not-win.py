"""A synthetic submission that tests for exactly three chips, and draws nothing."""


def play_turn(holes, first_hole, choice):
    order = holes[first_hole:] + holes[:first_hole] + [0]
    chips = order[choice]
    order[choice] = 0
    while chips:
        choice = (choice + 1) % len(order)
        chips -= 1
        order[-1 if not chips and not order[choice] else choice] += 1
    holes[:] = order[first_hole:10] + order[:first_hole]
    return order[-1]


def main():
    holes = [3] * 10
    stores = {1: 0, 2: 0}
    player = 2
    while stores[player] != 3:
        player = 3 - player
        choice = ""
        while choice not in list("12345"):
            print("Player", str(player) + ": Enter position to start moving chips at:")
            choice = input().strip()
        stores[player] += play_turn(holes, 5 * (player - 1), int(choice) - 1)
    print("Player", player, "wins!")


main()
