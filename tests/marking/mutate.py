"""Usage: mutate.py VARIANT CORRECT.py FOLDER ONE_IN

Takes a seeded one in ONE_IN of a correct program's one-step mutants, and writes those that behave differently to
FOLDER, each named for the line that was changed. A mutant's first line lists the steps that it cuts
off: those with a landmark that it never runs. Both are decided here, by random games, without the marker.
"""

# ruff: noqa: S102, BLE001

import ast
import copy
import pathlib
import random
import re
import resource
import signal
import sys
import types

GAMES = 400
GAMES_TO_REACH = 100

# Mutants run in this process, with no grader to limit them. `play` stops each game on a timer, but
# one statement can fill the memory, or outlast the timer, before Python looks at it.
MOST_MEMORY = 1 << 30
MOST_SECONDS = 900

# A step cannot be seen to work unless these lines run.
LANDMARKS = {
    "mancala": {"update_frame": "drawing", "return int(answer)": "input", "while chips": "sowing", "break": "winning"},
    "pebble": {"answer == 'true'": "setup", ".join(row)": "drawing", "direction not in": "turns",
               "start = ": "stepping", "row.index(opponent)] =": "hopping", "break": "winning", "Moved ": "ai"},
    "pica-centro": {"has been set": "secret", "YOUR GUESS": "centros picas", "VICTORY": "ending", "YOU LOSE": "ending"},
}

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
PAIRS = [("X", "O"), ("L", "R"), ("all", "any"), ("start", "end"), ("player", "opponent"),
         ("picas", "centros"), ("guess", "secret"), ("hole", "place")]
PARTNERS = dict(PAIRS + [pair[::-1] for pair in PAIRS])
BLOCKS = ("body", "orelse")
STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue)


def changes(node):
    """Each single change to this node, as a field and its new value."""
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (("value", node.value + step) for step in (1, -1))
    elif isinstance(node, ast.Constant) and node.value in PARTNERS:
        yield "value", PARTNERS[node.value]
    elif isinstance(node, ast.Name) and node.id in PARTNERS and isinstance(node.ctx, ast.Load):
        yield "id", PARTNERS[node.id]
    elif isinstance(node, (ast.BinOp, ast.BoolOp, ast.AugAssign)) and not is_text(node):
        yield from (("op", other()) for other in SWAPS.get(type(node.op), []))
    elif isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            yield from (("ops", node.ops[:i] + [new()] + node.ops[i + 1:]) for new in SWAPS[type(op)])
    if isinstance(node, (ast.If, ast.IfExp)):
        yield from (("test", ast.Constant(value)) for value in (True, False))
    for field in BLOCKS if isinstance(node, ast.stmt) else ():
        block = getattr(node, field, [])
        for i, statement in enumerate(block):
            if isinstance(statement, STATEMENTS):
                yield field, block[:i] + [ast.Pass()] + block[i + 1:]


def is_text(node):
    """Subtracting strings would only pad the count with mutants that crash at once."""
    return any(isinstance(getattr(part, "value", 0), str) for part in ast.walk(node))


def logic(tree):
    """Every node but those that place things in the window, which students may do as they like."""
    functions = [node for node in tree.body if not getattr(node, "name", "").startswith("draw")]
    return [node for function in functions for node in ast.walk(function)]


def mutants(tree):
    for index, node in enumerate(logic(tree)):
        for number, (field, value) in enumerate(changes(node)):
            mutant = copy.deepcopy(tree)
            setattr(logic(mutant)[index], field, value)
            deleted = [old for old in getattr(node, field) if old not in value] if field in BLOCKS else []
            yield f"{(deleted or [node])[0].lineno}_{index}_{number}", ast.unparse(mutant)


class Stop(BaseException):
    pass


def stop(*_):
    raise Stop


class Window:
    def __init__(self, *size):
        Window.shown = [size]

    def clear(self):
        del Window.shown[1:]

    def text(self, *arguments):
        Window.shown.append(arguments)

    def __getattr__(self, name):
        return lambda *_: None


def play(code, seed, answer, sees_window, seconds=0.5, **names):
    """All that a person would see, leaving out empty lines and the window after the last move."""
    printed, seen = [], []

    def ask(prompt=""):
        printed.append(prompt)
        seen.append(list(Window.shown) if sees_window else None)
        printed.append(f"<<{(reply := answer(prompt))}>>\n")
        return reply

    def say(text=""):
        printed.append(f"{text}\n" if len(printed) < 10_000 else stop())

    Window.shown = []
    random.seed(seed)
    try:
        # The timer can ring until the very moment that it is turned off.
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            exec(code, {"input": ask, "print": say, **names})
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except (Stop, Exception) as error:
        seen.append(isinstance(error, Stop))
    return re.sub("\n+", "\n", re.sub("\n{20,}", "\n<clear>\n", "".join(printed))), seen


# Players of random games. They slip now and then, and stay off the handouts' open points.


def mancala_player(dice):
    def answer(prompt):
        counts = [text[2] for text in Window.shown[6:]][int(prompt[7]) - 1::2]
        holes = [str(i + 1) for i, chips in enumerate(counts) if chips != "0"] or stop()
        return dice.choice(["0", "6", "-3", "17", "go", ""] if dice.random() < 0.05 else holes)

    return answer


def pebble_player(dice):
    rows = dice.choice([2, 2, 2, 2, 3, 3, 4, 9, 10])
    turns = []

    def answer(prompt):
        if dice.random() < 0.05:
            return dice.choice(["0", "11", "-1", "go", ""] + [str(rows + 1)] * (prompt == "Row: "))
        if prompt.startswith("Direction"):
            forward = "RL"[(len(turns) - 1) % 2 if "false" in turns[:1] else 0]
            return forward if dice.random() < 0.6 else dice.choice("LR")
        if prompt.startswith("AI"):
            turns.append(dice.choice(["true", "false"]))
            turns.append(None)
            return turns[0]
        if prompt.startswith("Row"):
            turns.append(None if len(turns) < 150 else stop())
            return str(dice.randint(1, rows))
        return str(rows)

    return answer


def pica_centro_player(dice):
    def number(digits):
        return next(n for n in iter(lambda: dice.sample(digits, 3), None) if n[0] != "0")

    digits = dice.sample("0123456789", dice.choice([3, 4, 6, 10]))
    answers = number(digits) + [""] + [digit for _ in range(12) for digit in number(digits)]
    return lambda _: answers.pop(0)


def recording(choose):
    answers = []
    return lambda prompt: answers.append(choose(prompt)) or answers[-1], answers


def cut_off(text, landmarks, player):
    """The steps that no random game with this program gets to."""
    lines, unreached = [], set()
    for line in text.splitlines():
        for landmark in filter(line.__contains__, landmarks):
            lines.append(line.removesuffix(line.lstrip()) + f"reach({landmark!r})")
            unreached.add(landmark)
        lines.append(line)
    code = compile("\n".join(lines), "probed", "exec")
    for seed in range(GAMES_TO_REACH):
        if unreached:
            play(code, seed, player(random.Random(seed)), False, 0.03, reach=unreached.discard)
    return " ".join(sorted({landmarks[landmark] for landmark in unreached}))


def main(variant, correct, folder, one_in):
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    game = variant.removesuffix("-console")
    player = globals()[game.replace("-", "_") + "_player"]
    sees_window = variant == "mancala"
    signal.signal(signal.SIGVTALRM, stop)
    sys.modules["graphics"] = types.SimpleNamespace(graphics=Window)
    source = pathlib.Path(correct).read_text()

    games = []
    original = compile(source, correct, "exec")
    for seed in range(GAMES):
        record, answers = recording(player(random.Random(seed)))
        games.append((seed, answers, play(original, seed, record, sees_window)))

    def behaves_alike(code, seed, answers, seen):
        left = answers[::-1]
        return play(code, seed, lambda _: left.pop() if left else stop(), sees_window) == seen

    assert all(behaves_alike(original, *game) for game in games)
    assert not cut_off(ast.unparse(ast.parse(source)), LANDMARKS[game], player)
    made = {text: name for name, text in mutants(ast.parse(source))}
    chosen = random.Random(0).sample(list(made.items()), len(made) // int(one_in))
    for text, name in chosen:
        code = compile(text, name, "exec")
        if not all(behaves_alike(code, *game) for game in games):
            steps = cut_off(text, LANDMARKS[game], player)
            shown = text if variant == game else text.replace("gui.clear()", "return")
            # The AI's choices decide which situations arise.
            shown = shown.replace("import random\n", "import random; random.seed(0)\n")
            pathlib.Path(folder, name + ".py").write_text(f"# {steps}\n{shown}")
    print(len(chosen), "mutants")


main(*sys.argv[1:])
