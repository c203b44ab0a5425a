#!/usr/bin/env python2
# Pica Centro, with a table that keeps every guess and Mastermind's count of repeated digits.
import os

PLACES = ["first", "second", "third"]
history = []


def getNumber(what):
    return [input("Enter the %s digit of the %s: " % (place, what)) for place in PLACES]


def printTable():
    print "=" * 34
    print "%-5s%-11s%-9s%-9s" % ("#", "Guess", "Centros", "Picas")
    print "-" * 34
    for turn, (guess, centros, picas) in enumerate(history):
        print "%-5d%-11s%-9d%-9d" % (turn + 1, "".join(map(str, guess)), centros, picas)
    print "=" * 34


def main():
    print "*** Pica Centro ***"
    secret = getNumber("secret")
    raw_input("Ready to hide it? ")
    os.system("clear")
    for turn in range(10):
        guess = getNumber("guess")
        centros = len([i for i in range(3) if guess[i] == secret[i]])
        shared = sum(min(guess.count(d), secret.count(d)) for d in set(guess))
        history.append((guess, centros, shared - centros))
        printTable()
        if centros == 3:
            print "You got it in %d guesses!" % (turn + 1)
            return
    print "Sorry, the number was", secret


main()
