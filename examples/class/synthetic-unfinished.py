"""A synthetic submission that crashes after its first prompt."""

holes = [3, 3, 3, 3, 3, 3, 3, 3, 3, 3]
print("Player 1: Enter position to start moving chips at:")
position = input()
chips = holes[position]
