"""Judges a program's code from its syntax tree, in Python 2 or 3, and runs none of it.

The arguments are the program's first file, the rules' ids and the files that are not the student's.
Each line of output is a rule's id, true, false or unknown, and the line and file that decided it.
It imports only what is built in: `ast` itself would double the time that it takes.
"""

# These rules would take out what Python 2 needs.
# ruff: noqa: UP024, UP036

import _ast
import sys

MYPY = False
if MYPY:
    from typing import Any

    Finding = tuple[bool | None, Any]

# Every node of the program, each with its `tag`, `parent` and `file`.
NODES = []  # type: list[Any]

EXITS = ("exit", "quit", "sys.exit", "os._exit", "builtins.exit", "builtins.quit")
ONLY_IN_3 = ("JoinedStr", "AnnAssign", "NamedExpr", "Nonlocal", "Match", "YieldFrom")


def every(*tags):  # type: (str) -> list[Any]
    return [node for node in NODES if node.tag in tags]


def load(file, seen):  # type: (str, set[str]) -> None
    """Adds a file's nodes, and those of the student's modules that it imports."""
    seen.add(file)
    with open(file, "rb") as source:
        text = source.read().replace(b"\r\n", b"\n") + b"\n"
    tree = compile(text, file, "exec", _ast.PyCF_ONLY_AST)
    waiting = [(tree, None)]  # type: list[tuple[Any, Any]]
    modules = []  # type: list[str]
    while waiting:
        node, parent = waiting.pop()
        node.tag, node.parent, node.file = type(node).__name__, parent, file
        NODES.append(node)
        for field in reversed(node._fields):
            value = getattr(node, field, None)
            for child in reversed(value) if isinstance(value, list) else [value]:
                if isinstance(child, _ast.AST):
                    waiting.append((child, node))
        if node.tag == "alias":
            modules += [imported(node), imported(node).rpartition(".")[0]]
    for module in modules:
        stem = module.replace(".", "/")
        for path in (stem + ".py", stem + "/__init__.py"):
            if stem and path not in seen:
                try:
                    load(path, seen)
                except EnvironmentError:  # It is not the student's.
                    pass


def imported(alias):  # type: (Any) -> str
    module = getattr(alias.parent, "module", None)
    return str(module + "." + alias.name if module else alias.name)


def last_name(node):  # type: (Any) -> str
    """`holes`, for each of `holes`, `self.holes` and `holes[0][1]`."""
    while node.tag == "Subscript":
        node = node.value
    return getattr(node, "id", "") or getattr(node, "attr", "")


def is_called(node):  # type: (Any) -> bool
    return node.parent.tag == "Call" and node.parent.func is node


def is_stored(node):  # type: (Any) -> bool
    return type(node.ctx).__name__ != "Load"


def constant(node):  # type: (Any) -> object
    field = {"Constant": "value", "Num": "n", "Str": "s"}.get(node.tag)
    return getattr(node, field) if field else None


def assigned_names(node):  # type: (Any) -> list[str]
    """The names that are given this value, or a larger one that it is part of."""
    while node.parent.tag in ("BinOp", "List", "ListComp"):
        node = node.parent
    if node.parent.tag == "AnnAssign":
        return [last_name(node.parent.target)]
    return [last_name(target) for target in getattr(node.parent, "targets", [])]


def lists():  # type: () -> Finding
    """Met by a list of threes, or one whose items are set. Not met if no list could be the holes."""
    threes = [node for node in every("Constant", "Num") if constant(node) == 3]
    names = [name for node in threes if node.parent.tag != "List" for name in assigned_names(node)]
    changed = [last_name(node) for node in every("Subscript") if is_stored(node)]
    could_be = False
    for node in every("List", "ListComp", "Call"):
        if node.tag == "Call":
            maker = last_name(node.func)
            if maker not in ("list", "append", "split", "sorted", "range", "map"):
                continue
            items = node.args if maker == "append" else []
        else:
            items = node.elts if node.tag == "List" else [node.elt]
        if node.parent.tag == "Compare" or getattr(node.parent, "iter", None) is node:
            continue
        full = [item for item in items if item in threes or last_name(item) in filter(None, names)]
        if 2 * len(full) > len(items) or set(assigned_names(node)) & set(changed):
            return True, node
        is_words = items and all(isinstance(constant(item), str) for item in items)
        could_be = could_be or not is_words
    return None if could_be else False, None


def no_exit():  # type: () -> Finding
    """An exit that is named but not plainly called is left to a person."""
    meanings = {}  # type: dict[tuple[str, str], str]
    for node in every("FunctionDef", "ClassDef", "Name", "arg"):
        if node.tag != "Name" or is_stored(node):
            name = getattr(node, "name", "") or getattr(node, "arg", "") or node.id
            if node.parent.tag != "ClassDef":
                meanings[node.file, name] = "own"
    own = [name for _, name in meanings]
    for node in every("alias"):
        if node.name == "*":
            meanings.update(((node.file, name), "own") for name in own)
        else:
            meanings[node.file, node.asname or node.name] = imported(node)

    def meaning(node):  # type: (Any) -> str
        if node.tag == "Attribute":
            return meaning(node.value) + "." + str(node.attr)
        return meanings.get((node.file, node.id), str(node.id)) if node.tag == "Name" else ""

    uses = [node for node in every("Name", "Attribute") if meaning(node) in EXITS]
    for node in filter(is_called, uses):
        return False, node
    uses += [node for node in every("Name") if node.id == "SystemExit" and is_raised(node)]
    return (None, uses[0]) if uses else (True, None)


def is_raised(node):  # type: (Any) -> bool
    return bool((node.parent if is_called(node) else node).parent.tag == "Raise")


def python_2():  # type: () -> Finding
    """Python 3 can only find what Python 2 would refuse."""
    if sys.version_info[0] == 2:
        return True, None
    has_print = "__future__.print_function" in map(imported, every("alias"))
    for node in NODES:
        is_typed = getattr(node, "annotation", None) or getattr(node, "returns", None)
        is_new_print = node.tag == "Call" and node.keywords and last_name(node.func) == "print"
        if node.tag in ONLY_IN_3 or is_typed or (is_new_print and not has_print):
            return False, node
    # Python 2's `input` evaluates the line, so it cannot wait for a bare Enter.
    inputs = [node for node in every("Name") if node.id == "input"]
    is_replaced = "input" in [getattr(node, "name", "") for node in NODES]
    if not is_replaced and all(map(is_called, inputs)):
        for node in inputs:
            if node.parent.parent.tag == "Expr" and node.parent.parent.parent.tag != "Try":
                return False, node
    return None, None


def main():  # type: () -> Finding
    defined = [node for node in every("FunctionDef") if node.name == "main"]
    defined = [node for node in defined if node.parent.tag != "ClassDef"]
    if not defined:
        return False, None
    uses = [node for node in every("Name", "Attribute") if last_name(node) == "main"]
    calls = [node for node in uses if is_called(node)]
    if len(calls) > 1:
        return False, calls[1]
    if not calls:
        # It may be handed to something that calls it, which a bare `main` is not.
        handed = [node for node in uses if node.parent.tag != "Expr"]
        renamed = [node for node in every("alias") if node.name == "main" and node.asname]
        return (None if handed or renamed else False), defined[0]
    around = calls[0]
    while around is not None and around not in defined:
        around = around.parent
    return around is None, calls[0]


def report(label, met, line=None, file=""):  # type: (str, bool | None, int | None, str) -> None
    word = {True: "true", False: "false", None: "unknown"}[met]
    sys.stdout.write("\n" + "\t".join([label, word, str(line), file]) + "\n")


def run(entry, rules, supplied):  # type: (str, str, str) -> None
    # Decoding a file may import a module, which must not be the student's.
    del sys.path[0]
    try:
        load(entry, set(supplied.split(",")))
    except SyntaxError as error:
        report("syntax", False, error.lineno, error.filename or entry)
        return
    report("syntax", True)
    judges = {"lists": lists, "no-exit": no_exit, "python-2": python_2, "main": main}
    for rule in rules.split(","):
        met, node = judges[rule]()
        report(rule, met, getattr(node, "lineno", None), getattr(node, "file", ""))


run(*sys.argv[1:])
