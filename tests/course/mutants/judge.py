"""Usage: judge.py FOLDER COUNT

Plays FOLDER/games.txt with the programs 0.txt to COUNT.txt, and prints for each but the first whether
it does the `same` as the first, `differs`, or only draws the same picture a little `moved`.

The programs run in this process. Each loop counts its turns, which bounds both time and memory.
"""

# ruff: noqa: S102, BLE001

import ast
import pathlib
import sys
import types

MOST_TURNS = 5000


class Stop(BaseException):
    pass


class Window:
    def __init__(self, *size):
        Window.size = size
        Window.shown = []
        self.clear()

    def clear(self):
        self.drawn = []

    def text(self, x, y, content, *style):
        self.drawn.append((x, y, 0, 0, str(content), style[0], style[1:]))

    def rectangle(self, x, y, w, h, fill):
        self.drawn.append((x, y, w, h, "", fill, ()))

    def update(self):
        Window.shown = list(self.drawn)


def meaning(shapes):
    """What a player reads in a window: each shape that is in view, its colour, and about where it is."""
    places = {(round(x / 100), round(y / 100 - 0.15), bool(w)): rest[:2] for x, y, w, _, *rest in shapes}
    return sorted(places.items())


def counting_turns(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, (ast.While, ast.For)):
            node.body[:0] = ast.parse("count_turn()").body
    return compile(tree, "mutant", "exec")


def play(code, answers):
    """What is printed and can be read in the window, and then exactly what is drawn."""
    seen, drawn, left, turns = [], [], answers[::-1], 0

    def count_turn():
        nonlocal turns
        turns += 1
        if turns > MOST_TURNS:
            raise Stop("endless")

    def ask(prompt=""):
        nonlocal turns
        turns = 0
        seen.append((prompt, Window.size, meaning(Window.shown)))
        drawn.append(Window.shown)
        if not left:
            raise Stop("waiting")
        return left.pop()

    Window.size, Window.shown = None, []
    try:
        exec(code, {"__name__": "__main__", "input": ask, "print": lambda text="": seen.append(text),
                    "count_turn": count_turn})
    except (Stop, Exception) as error:
        seen.append(repr(error))
    return seen, drawn


def main(folder, count):
    sys.modules["graphics"] = types.SimpleNamespace(graphics=Window)
    games = [line.split(",") for line in pathlib.Path(folder, "games.txt").read_text().splitlines()]
    programs = (pathlib.Path(folder, f"{number}.txt").read_text() for number in range(int(count) + 1))
    original = counting_turns(next(programs))
    expected = [play(original, answers) for answers in games]
    for source in programs:
        code, verdict = counting_turns(source), "same"
        for answers, (seen, drawn) in zip(games, expected):
            own_seen, own_drawn = play(code, answers)
            if own_seen != seen:
                verdict = "differs"
                break
            if own_drawn != drawn:
                verdict = "moved"
        print(verdict)


main(*sys.argv[1:])
