"""The habits of one synthetic student, and how they turn wordings into code.

A table is a string with one wording on each line. In a wording, `<a|b>` is a choice, `$word` is the
student's name for a thing, `{value}` is filled in by the running program, and `\\n` breaks the line.
"""

import random
import re
import textwrap
from collections.abc import Sequence
from string import Template
from typing import TypeVar

T = TypeVar("T")

CLEARS = [
    r'print("\n" * 100)',
    r'print("\033[2J\033[H", end="")',
    r'print("\033[H\033[J", end="")',
    r'print("\033c", end="")',
    'os.system("cls" if os.name == "nt" else "clear")',
    "for _ in range(100):\n    print()",
]
CREDITS = """
    <CSc 110|CS 101|COMP 102> - <Assignment|Project|Lab|PA> <1|2|3|6>
    Version <1.0|2.1|3 (final)>
    <Good luck|Have fun|Let's play|May the best player win>!
    Press Ctrl+C to quit at any time.
    Loading...
"""
FAREWELLS = """
    <Thanks|Thank you> for playing<!|.| :)| my game!>
    <Goodbye|Bye|See you next time|GG><!|.|>
    Run the program again <to play again|for a rematch>.
    Hope you had fun, win or lose!
    <--- THE END ---|Program finished.|Exiting...>
"""
GAME_OVER = """
    <GAME OVER|Game over!|*** Game Over ***|The game has ended.|That's it!>
"""
PAUSES = """
    <Press|Hit> <Enter|ENTER|return|any key> to <exit|quit|close|finish><...|.|>
"""


class Student:
    """Seeded choices. Each method that returns code returns "" for something left out."""

    def __init__(self, seed: str) -> None:
        # Only random() is promised to give the same numbers in every version of Python.
        self.random = random.Random(seed).random
        self.words: dict[str, str] = {}
        self.case = self.pick([str] * 10 + [str.upper, str.lower])
        self.chattiness = self.pick([0.2, 0.6, 1.0, 1.0, 1.4, 1.8])
        self.colourful = self.chance(0.15)
        self.unicode = self.chance(0.15)
        self.prompt_end = self.pick([" "] * 7 + ["", "", "\n", "\n", "\n> ", "\n>>> "])
        self.prompt_mark = self.pick([":"] * 8 + [" :", " >", " ->", " =", ""])
        self.prints_prompts = self.chance(0.2)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def chance(self, odds: float) -> bool:
        return self.random() < odds

    def sometimes(self, odds: float, code: str) -> str:
        return code if self.chance(odds * self.chattiness) else ""

    def name(self, **things: str) -> None:
        """Settle on one of the `a|b|c` words for each thing."""
        for thing, words in things.items():
            self.words[thing] = self.pick(words.split("|"))

    def word(self, table: str) -> str:
        text = self.pick(table.strip().splitlines()).strip()
        text = re.sub(r"<([^<>]*\|[^<>]*)>", lambda m: self.pick(m[1].split("|")), text)
        text = Template(text).substitute(self.words).replace(r"\n", "\n")
        parts = re.split(r"(\{.*?\})", text)
        return "".join(part if part.startswith("{") else self.case(part) for part in parts)

    def names(self, pairs: Sequence[str]) -> str:
        return repr([self.case(name) for name in self.pick(pairs).split("|")])

    def literal(self, text: str) -> str:
        if self.colourful and self.chance(0.6):
            colour = self.pick(["1", "31", "32", "33", "36", "1;34", "92", "38;5;208"])
            text = f"\033[{colour}m{text}\033[0m"
        return ("f" if "{" in text else "") + repr(text)

    def show(self, text: str) -> str:
        return f"print({self.literal(text)})"

    def say(self, table: str) -> str:
        return self.show(self.word(table))

    def maybe(self, odds: float, table: str) -> str:
        return self.sometimes(odds, self.say(table))

    def ask(self, table: str) -> str:
        """Code that leaves the reply in `answer`."""
        text = self.word(table)
        if not text.endswith(("?", ":", ".", "!")):
            text += self.prompt_mark
        if self.prints_prompts:
            return f"{self.show(text)}\nanswer = input({self.prompt_end.partition(chr(10))[2]!r})"
        return f"answer = input({self.literal(text + self.prompt_end)})"

    def separator(self) -> str:
        rule = f"print({self.pick(['-', '-', '=', '*', '~', '_', '-=', '#'])!r} * {self.pick([20, 30, 40])})"
        return self.sometimes(0.45, self.pick(["print()", "print()", rule]))

    def clear(self) -> str:
        return self.pick(CLEARS)

    def box(self, lines: list[str]) -> str:
        width = max(map(len, lines))
        corner, edge, wall = tuple(self.pick(["+-|", "***", "###", "+=|"]))
        top = bottom = corner + edge * (width + 2) + corner
        if self.unicode:
            top, bottom, wall = f"╔{'═' * (width + 2)}╗", f"╚{'═' * (width + 2)}╝", "║"
        align = self.pick([str.ljust, str.center])
        walled = [f"{wall} {align(line, width)} {wall}" for line in lines]
        return join(*map(self.show, [top, *walled, bottom]))

    def banner(self, odds: float, titles: str, rules: Sequence[str]) -> str:
        """A title, and perhaps a wording of most of the rules."""
        if not self.chance(odds):
            return ""
        head = [self.word(titles)] + [self.word(CREDITS)] * self.chance(0.25)
        body = []
        if self.chance(0.55):
            bullet = self.pick(["", "", "- ", " * ", "#. ", "#) ", "Rule #: "])
            told = [self.word(rule) for rule in rules if self.chance(0.75)]
            body = [bullet.replace("#", str(n)) + rule for n, rule in enumerate(told, 1)]
            if self.chance(0.2):
                body = textwrap.wrap(" ".join(told), 60)
            if self.chance(0.5):
                body.insert(0, self.word("<Rules|How to play|INSTRUCTIONS|HOW TO WIN>:"))
        boxed = self.pick([[], [], head, head + body])
        rest = (head + body)[len(boxed) :]
        return join(self.box(boxed) if boxed else "", *map(self.show, rest), self.separator())

    def announce(self, table: str) -> str:
        text = self.word(table)
        left, right = self.pick([("", "")] * 8 + [("*** ", " ***"), (">>> ", " <<<"), ("\n", "\n")])
        if self.unicode and self.chance(0.5):
            left, right = "★ ", " ★"
        rule = self.pick([""] * 4 + ['print("=" * 36)', 'print("*" * 30)'])
        return join(rule, self.show(left + text + right), rule)

    def game_over(self) -> str:
        return join(self.separator(), self.maybe(0.25, GAME_OVER))

    def farewell(self) -> str:
        return join(self.maybe(0.4, FAREWELLS), self.sometimes(0.15, self.ask(PAUSES)))


def join(*code: str) -> str:
    return "\n".join(filter(None, code))


def when(condition: str, code: str, otherwise: str = "") -> str:
    if not code:
        return ""
    return join(f"if {condition}:", indent(code), otherwise and "else:", indent(otherwise))


def indent(code: str) -> str:
    return textwrap.indent(code, "    ")


def fill(template: str, **slots: str) -> str:
    """Put code in place of each `@slot`, indented as the slot is, and add the imports it needs."""
    code = re.sub(
        r"^( *)@(\w+)\n",
        lambda m: textwrap.indent(slots[m[2]] + "\n", m[1]) if slots[m[2]] else "",
        template,
        flags=re.MULTILINE,
    )
    return ("import os\n" if "os.system" in code else "") + code
