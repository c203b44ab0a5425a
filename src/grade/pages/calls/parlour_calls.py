"""Makes the calls of one `pycon` case in place of a student's program, and reports what each did.

`main` is called from `sitecustomize`, so the program is started in its usual way and never runs.
It is given the calls alone: what they should give is never in this process. Each report is a line
of JSON among the program's own output, and events.rs reads them.

`read_page` runs in a process of its own, with none of a student's code.

Only modules that are built in or already loaded are imported at the top. A student's `json.py` or
`token.py` would take the place of any other, and each would be loaded again for every case.
"""

import _ast
import builtins
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType, FrameType, ModuleType
    from typing import Any, NoReturn

MARKER = "#parlour-event:"
CALL = "<call>"
LIBRARY = os.path.dirname(os.__file__) + os.sep

# A value that is nested more deeply, or whose repr is longer, is compared as text.
DEEPEST = 30
LONGEST = 100_000
# Watching for the function that a call enters slows the program, so it stops after so many events.
MOST_WATCHED = 5000


def to_json(value: "Any") -> str:
    if isinstance(value, str):
        if value.isascii() and value.isprintable():
            return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
        text = value.encode("utf-8", "backslashreplace").decode()
        units = memoryview(text.encode("utf-16")).cast("H")[1:]
        plain = (chr(n) if 32 <= n < 127 and n not in b'"\\' else f"\\u{n:04x}" for n in units)
        return '"' + "".join(plain) + '"'
    if isinstance(value, dict):
        return "{" + ",".join(f'"{key}":{to_json(item)}' for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(to_json, value)) + "]"
    return "null" if value is None else str(value).lower()


def describe(value: "Any", within: "tuple[int, ...]" = ()) -> object:
    """A value as value.rs reads it. None of the value's own methods is asked, such as `__eq__`."""
    kind = type(value)
    if value is None:
        return "none"
    if kind is bool:
        return {"bool": value}
    if issubclass(kind, str):
        return {"str": str.__str__(value)}
    if id(value) in within or len(within) > DEEPEST:
        return "object"
    within += (id(value),)
    if issubclass(kind, dict):
        pairs = [[describe(part, within) for part in pair] for pair in dict.items(value)]
        return {"dict": sorted(pairs, key=str)}
    bases: tuple[Any, ...] = (int, float, complex, bytes, list, tuple, set, frozenset)
    for base in bases:
        if not issubclass(kind, base):
            continue
        if base in (int, float, complex, bytes):
            return {base.__name__: base.__repr__(value)}
        items = [describe(item, within) for item in base.__iter__(value)]
        return {base.__name__: items} if base in (list, tuple) else {"set": sorted(items, key=str)}
    return "object"


def parse(source: str) -> "Any":
    return compile(source + "\n", CALL, "single", _ast.PyCF_ONLY_AST, dont_inherit=True)


def expression_in(tree: "Any") -> "Any":
    """The expression that a call consists of, or else None."""
    is_expression = len(tree.body) == 1 and isinstance(tree.body[0], _ast.Expr)
    return tree.body[0].value if is_expression else None


def nodes_in(node: "Any") -> "Iterator[Any]":
    if isinstance(node, _ast.AST):
        yield node
        node = [getattr(node, field, None) for field in node._fields]
    if isinstance(node, list):
        for child in node:
            yield from nodes_in(child)


def imports_in(trees: "list[Any]") -> "dict[str, set[str]]":
    """The modules that some calls import, each with the names that they take from it."""
    taken: dict[str, set[str]] = {}
    local_names: dict[str, str] = {}
    for node in nodes_in(trees):
        if isinstance(node, _ast.ImportFrom) and node.module:
            taken.setdefault(node.module, set()).update(alias.name for alias in node.names)
        elif isinstance(node, _ast.Import):
            for alias in node.names:
                taken.setdefault(alias.name, set())
                local_names[alias.asname or alias.name] = alias.name
        elif isinstance(node, _ast.Attribute) and getattr(node.value, "id", "") in local_names:
            taken[local_names[getattr(node.value, "id", "")]].add(node.attr)
    return {name: names for name, names in taken.items() if "." not in name}


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def words_in(text: str) -> "list[str]":
    return "".join(letter if letter.isalnum() else " " for letter in text.lower()).split()


def is_own(path: object) -> bool:
    """Whether a file is the student's, and not Python's, a package's or ours."""
    return (
        isinstance(path, str)
        and not path.startswith(("<", LIBRARY))
        and "-packages" not in path
        and stem(path) not in (__name__, "sitecustomize")
    )


def file_for(module: str, names: "set[str]", entry: str, supplied: "list[str]") -> "str | None":
    """The student's file that the calls mean by a module, if they mean one."""
    folders = dict.fromkeys([os.path.dirname(entry), os.getcwd()])
    files = [
        os.path.join(folder, name) for folder in folders for name in sorted(os.listdir(folder))
    ]
    files = [path for path in files if path.endswith(".py") and is_own(path)]
    if f"{module}.py" in supplied:
        return None
    for path in files:
        if stem(path) == module:
            return path
    if any(finder.find_spec(module, None) for finder in sys.meta_path):
        return None
    # Course systems add to a file's name, as in `fares-1.py` and `smith_123_Fares.py`.
    wanted = f" {' '.join(words_in(module))} "
    renamed = [path for path in files if wanted in f" {' '.join(words_in(stem(path)))} "]
    if entry in renamed or len(renamed) == 1:
        return entry if entry in renamed else renamed[0]
    # A solution may have any name, but a package that is not installed is not the program.
    words = read(entry).decode("utf-8", "replace").replace("(", " ").replace(":", " ").split()
    defined = {name for at, name in enumerate(words[1:]) if words[at] in ("def", "class")}
    return entry if names & (defined | {"*"}) else None


def trace_of(error: BaseException) -> str:
    """The traceback that Python would print, without our frames."""
    frames: list[tuple[str, int, str]] = []
    link = error.__traceback__
    while link:
        code = link.tb_frame.f_code
        if code.co_filename not in (CALL, __file__):
            frames.append((code.co_filename, link.tb_lineno, f", in {code.co_name}"))
        link = link.tb_next
    try:
        words = str(error)
    except Exception:  # noqa: BLE001
        words = ""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno, ""))
        words = error.msg
    lines = ["Traceback (most recent call last):"]
    for path, line, function in frames[-20:]:
        lines.append(f'  File "{path}", line {line}{function}')
        source = read(path).splitlines()[line - 1 : line] if os.path.isfile(path) and line else []
        lines += ["    " + text.decode("utf-8", "replace").strip() for text in source]
    kind = type(error)
    is_plain = kind.__module__ == "builtins" or is_own_module(sys.modules.get(kind.__module__))
    name = kind.__name__ if is_plain else f"{kind.__module__}.{kind.__name__}"
    return "\n".join([*lines, f"{name}: {words[:2000]}" if words else name])


def is_own_module(module: object) -> bool:
    return is_own(getattr(module, "__dict__", {}).get("__file__"))


def place_of(code: "CodeType") -> "list[object]":
    return [code.co_filename, code.co_firstlineno, code.co_name]


class Keyboard:
    """Stands in for `sys.stdin` while files are loaded, and says when it is read."""

    def __init__(self, real: "Any", on_read: "Callable[[], None]") -> None:
        self._real, self._on_read = real, on_read

    def __getattr__(self, name: str) -> "Any":
        def watched(*arguments: object) -> object:
            self._on_read()
            return getattr(self._real, name)(*arguments)

        if name == "buffer":
            return Keyboard(self._real.buffer, self._on_read)
        return watched if name.startswith(("read", "__")) else getattr(self._real, name)

    def __iter__(self) -> "Any":
        return self.__getattr__("__iter__")()

    def __next__(self) -> "Any":
        return self.__getattr__("__next__")()

    def fileno(self) -> "NoReturn":
        """Given a number, `input` would read the terminal for itself."""
        raise io.UnsupportedOperation("fileno")

    def close(self) -> None:
        """`exit()` calls this, and a later call may still need its answers."""


class Watch:
    """Notes the student's function that a call entered last, which in `f(g())` is `f`."""

    def __init__(self) -> None:
        self.entered: CodeType | None = None
        self.events = 0

    def __call__(self, frame: "FrameType", event: str, _: object) -> None:
        self.events += 1
        if self.events > MOST_WATCHED:
            sys.setprofile(None)
        elif event == "call" and frame.f_back and frame.f_back.f_code.co_filename == CALL:
            self.entered = frame.f_code if is_own(frame.f_code.co_filename) else self.entered


class Session:
    """Loads the student's files, and then makes the calls."""

    def __init__(self, sources: "list[str]", supplied: "list[str]", entry: str) -> None:
        self.reports = open(os.dup(1), "wb")  # noqa: SIM115
        self.report("started")
        self.trees = [parse(source) for source in sources]
        sys.path[:0] = [os.path.dirname(entry)]
        imports = imports_in(self.trees).items()
        chosen = [(name, file_for(name, names, entry, supplied)) for name, names in imports]
        self.unloaded = [(name, path) for name, path in chosen if path] or [(stem(entry), entry)]
        self.modules: list[ModuleType] = []
        self.keyboard = sys.stdin
        self.is_loading = True
        self.scope: dict[str, Any] = {"__name__": "__main__"}
        # What the scope has of the student's, as against what the calls have defined.
        self.lent: dict[str, Any] = {}

    def report(self, event: str, **details: object) -> None:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if isinstance(stream, io.IOBase) and not stream.closed:
                stream.flush()
        self.reports.write(f"{MARKER}{to_json({'event': event, **details})}\n".encode())
        self.reports.flush()

    def proceed(self) -> "NoReturn":
        """Does all that is left to do, and ends the process."""
        try:
            while self.unloaded:
                self.load(*self.unloaded.pop(0))
            sys.stdin, self.is_loading = self.keyboard, False
            others = [module for module in list(sys.modules.values()) if is_own_module(module)]
            self.modules += [module for module in others if module not in self.modules]
            self.report("loaded")
            for tree in self.trees:
                self.call(tree)
            for file in gc.get_objects():
                if type(file) in (io.TextIOWrapper, io.BufferedWriter) and not file.closed:
                    file.flush()
        except Exception as error:  # noqa: BLE001
            # The student's own errors are caught where their code is run, so this one is ours.
            self.report("undecided", error=f"The calls could not be made here: {error!r}")
        finally:
            os._exit(0)

    def load(self, name: str, path: str) -> None:
        """Imports a file, and keeps whatever it has defined however that ends."""
        if getattr(sys.modules.get(name), "__file__", None) == path:
            return
        module = type(sys)(name)
        module.__file__ = path
        if sys.argv[0] == "-m":
            # The program is in a package, whose other files it may import with a leading dot.
            module.__package__ = os.path.relpath(os.path.dirname(path)).replace(os.sep, ".")
        sys.modules[name] = module
        self.modules.append(module)
        try:
            code = compile(read(path), path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            self.report("unparsed", trace=trace_of(error))
            os._exit(0)
        sys.stdin = Keyboard(self.keyboard, self.stop_loading)
        try:
            exec(code, vars(module))  # noqa: S102
        except SystemExit:
            pass
        except BaseException as error:  # noqa: BLE001
            self.report("crashed", trace=trace_of(error))

    def stop_loading(self) -> None:
        """Goes on from within the read. An exception would be lost in a loop with `except:`."""
        if self.is_loading:
            frame = sys._getframe()
            while frame.f_back and not is_own(frame.f_code.co_filename):
                frame = frame.f_back
            code = frame.f_code
            self.report("asked", place=[code.co_filename, frame.f_lineno, code.co_name])
            self.proceed()

    def own_names(self) -> "dict[str, Any]":
        """A variable such as `list = []` is left out, since a call would mean the built-in."""
        return {
            name: value
            for module in reversed(self.modules)
            for name, value in vars(module).items()
            if not name.startswith("__") and (callable(value) or not hasattr(builtins, name))
        }

    def definitions(self) -> "dict[str, CodeType | None]":
        """The student's functions, classes and methods, each with its code if it has any."""
        found: dict[str, CodeType | None] = {}
        for name, value in self.own_names().items():
            home = getattr(value, "__module__", "") if callable(value) else ""
            if not is_own_module(sys.modules.get(home)):
                continue
            members = vars(value) if isinstance(value, type) else {}
            found[name] = getattr(members.get("__init__", value), "__code__", None)
            for member, method in members.items():
                if not member.startswith("_"):
                    found.setdefault(member, getattr(method, "__code__", None))
        return found

    def call(self, tree: "Any") -> None:
        # An earlier call may have changed one of the student's global variables.
        for name, value in self.own_names().items():
            if self.scope.get(name) is self.lent.get(name):
                self.scope[name] = self.lent[name] = value
        expression = expression_in(tree)
        if expression:
            code = compile(_ast.Expression(expression), CALL, "eval", dont_inherit=True)
        else:
            code = compile(tree, CALL, "single", dont_inherit=True)
        watch = Watch()
        try:
            sys.setprofile(watch)
            try:
                value = eval(code, self.scope)
            finally:
                sys.setprofile(None)
            shown = None if value is None else repr(value)
            described = describe(value) if len(shown or "") <= LONGEST else "object"
        except BaseException as error:  # noqa: BLE001
            self.report_error(error, code)
            return
        if value is not None:
            vars(builtins)["_"] = value
        entered = watch.entered or getattr(type(value).__repr__, "__code__", None)
        place = place_of(entered) if entered and is_own(entered.co_filename) else None
        assigns = all(isinstance(node, (_ast.Assign, _ast.AnnAssign)) for node in tree.body)
        self.report("returned", shown=shown, value=described, place=place, assigns=assigns)

    def report_error(self, error: BaseException, call: "CodeType") -> None:
        defined = self.definitions()
        named = [code for code in map(defined.get, call.co_names) if code]
        self.report(
            "raised",
            types=[kind.__name__ for kind in type(error).__mro__],
            trace=trace_of(error),
            place=place_of(named[-1]) if named else None,
            missing=self.missing_name(error),
            defined=list(defined),
        )

    def missing_name(self, error: BaseException) -> "str | None":
        """The name that the call itself asked for in vain, if that is what went wrong."""
        link = error.__traceback__
        while link and link.tb_next:
            link = link.tb_next
        kind = type(error)
        if kind not in (NameError, ImportError, AttributeError):
            return None
        quoted = str(error).split("'")[1::2]
        if not link or link.tb_frame.f_code.co_filename != CALL or not quoted:
            return None
        if kind is not AttributeError:
            return quoted[0]
        owners = [*self.definitions(), *(module.__name__ for module in self.modules)]
        return quoted[1] if "has no attribute" in str(error) and quoted[0] in owners else None


def main() -> None:
    request = os.path.join(os.path.dirname(__file__), "parlour-calls.json")
    # A Python that the student's code starts comes here too, and must go on as usual.
    if os.path.exists(request):
        # JSON's lists of strings are Python's too.
        sources, supplied, known_entry = eval(read(request))
        entry = sys.argv[0] if os.path.isfile(sys.argv[0]) else known_entry
        if os.path.isfile(entry):
            os.remove(request)
            Session(sources, supplied, os.path.abspath(entry)).proceed()


def read_page() -> None:
    """Prints, for each call and the text below it, its syntax error or the literal that it expects."""
    import ast

    results: list[object] = []
    for source, shown in ast.literal_eval(sys.stdin.buffer.read().decode()):
        try:
            tree = parse(source)
            compile(tree, CALL, "single", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            results.append({"error": [getattr(error, "lineno", 1) or 1, error.args[0]]})
            continue
        expression = expression_in(tree)
        function = getattr(expression, "func", None)
        prints = getattr(function, "id", getattr(function, "attr", "")) in ("print", "pprint")
        try:
            literal = describe(ast.literal_eval(shown)) if expression and not prints else None
        except Exception:  # noqa: BLE001
            literal = None
        results.append({"literal": literal})
    print(to_json(results))
