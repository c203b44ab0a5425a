import random

secret = random.randint(1, 100)
guesses = 1
while (guess := int(input("Guess: "))) != secret:
    print("Higher" if guess < secret else "Lower")
    guesses += 1
print("Right! Guesses:", guesses)
