"""Pica Centro, written as the handout suggests."""

EDGE = "+---------------------------------+"
RULE = "+-------------------+---------+-----------+"


def ask_digit(prompt):
    while True:
        answer = input(prompt).strip()
        if len(answer) == 1 and answer.isdigit():
            return answer


def ask_digits(noun):
    first = ask_digit("Please enter the first digit in your " + noun + " : ")
    second = ask_digit("Please enter the second digit in your " + noun + ": ")
    third = ask_digit("Please enter the third digit in your " + noun + " : ")
    return [first, second, third]


def score(secret, guess):
    picas = 0
    centros = 0
    for i in range(3):
        if guess[i] == secret[i]:
            centros += 1
        elif guess[i] in secret:
            picas += 1
    return picas, centros


def show_table(guess, picas, centros):
    print(RULE)
    print("| YOUR GUESS        | PICA    | CENTRO    |")
    print(RULE)
    print(f"| {' '.join(guess)}             | {picas}       | {centros}         |")
    print(RULE)


def main():
    print(EDGE + "\n|      WELCOME TO PICA-CENTRO     |\n" + EDGE)
    secret = ask_digits("number")
    print("The secret number has been set to: " + " ".join(secret))
    input("PRESS ANY KEY TO CLEAR THE SCREEN AND BEGIN THE GAME")
    print("\n" * 100)
    guesses = 0
    won = False
    while guesses < 10 and not won:
        guesses += 1
        print(f"GUESS #{guesses:02}")
        guess = ask_digits("guess")
        picas, centros = score(secret, guess)
        show_table(guess, picas, centros)
        won = centros == 3
    if won:
        print("VICTORY!  The secret number was: " + " ".join(secret))
    else:
        print("YOU LOSE.  You are out of guesses.  The secret number was: " + " ".join(secret))


main()
