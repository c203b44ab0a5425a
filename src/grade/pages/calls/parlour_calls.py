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
# The file name under which calls are compiled, by which their frames are known.
CALL = "<call>"
LIBRARY = os.path.dirname(os.__file__) + os.sep

# A value that is nested more deeply, or whose repr is longer, is compared as text.
MAX_DEPTH = 30
MAX_REPR_LENGTH = 100_000
# Watching for the function that a call enters slows the program, so it stops after so many events.
MAX_TRACED_EVENTS = 5000


def to_json(value: "Any") -> str:
    """JSON that is all ASCII. The `json` module cannot be imported here, as said above."""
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
    """A value as value.rs reads it: `[1, "a"]` gives `{"list": [{"int": "1"}, {"str": "a"}]}`.

    None of the value's own methods is called, since a student's `__eq__` could claim anything.
    `within` has the ids of the containers around it, so that a list that holds itself has an end.
    """
    kind = type(value)
    if value is None:
        return "none"
    if kind is bool:
        return {"bool": value}
    if issubclass(kind, str):
        return {"str": str.__str__(value)}
    if id(value) in within or len(within) > MAX_DEPTH:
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
    """The syntax tree of one call, read as Python's own prompt would read it."""
    return compile(source + "\n", CALL, "single", _ast.PyCF_ONLY_AST, dont_inherit=True)


def expression_in(tree: "Any") -> "Any":
    """The expression that a call consists of, or else None."""
    is_expression = len(tree.body) == 1 and isinstance(tree.body[0], _ast.Expr)
    return tree.body[0].value if is_expression else None


def nodes_in(node: "Any") -> "Iterator[Any]":
    """Every node of a syntax tree, or of a list of trees, as `ast.walk` would give them."""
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
    """The runs of letters and digits, in lower case: `My_Fares-1` has `my`, `fares` and `1`."""
    return "".join(letter if letter.isalnum() else " " for letter in text.lower()).split()


def is_students_file(path: object) -> bool:
    """Whether a file is the student's, and not Python's, a package's or ours."""
    return (
        isinstance(path, str)
        and not path.startswith(("<", LIBRARY))
        and "-packages" not in path
        and stem(path) not in (__name__, "sitecustomize")
    )


def file_for(module: str, names: "set[str]", entry: str, supplied: "list[str]") -> "str | None":
    """The student's file to load when the calls import `names` from `module`.

    It is None if the import should be left to Python, as for `math` or a file of the suite's own.
    `entry` is the program's main file, and `supplied` has the names of the suite's files.
    """
    folders = dict.fromkeys([os.path.dirname(entry), os.getcwd()])
    files = [
        os.path.join(folder, name) for folder in folders for name in sorted(os.listdir(folder))
    ]
    files = [path for path in files if path.endswith(".py") and is_students_file(path)]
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
    # The main file will do under any name, if it defines something that the calls import.
    # Otherwise the module is more likely a package that is not installed.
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
    is_plain = kind.__module__ == "builtins" or is_students_module(sys.modules.get(kind.__module__))
    name = kind.__name__ if is_plain else f"{kind.__module__}.{kind.__name__}"
    return "\n".join([*lines, f"{name}: {words[:2000]}" if words else name])


def is_students_module(module: object) -> bool:
    return is_students_file(getattr(module, "__dict__", {}).get("__file__"))


def place_of(code: "CodeType") -> "list[object]":
    """Where a function is defined, as events.rs reads it."""
    return [code.co_filename, code.co_firstlineno, code.co_name]


class WatchedInput:
    """Stands in for `sys.stdin` while files are loaded, and calls `on_read` before any read."""

    def __init__(self, real: "Any", on_read: "Callable[[], None]") -> None:
        self._real, self._on_read = real, on_read

    def __getattr__(self, name: str) -> "Any":
        def watched(*arguments: object) -> object:
            self._on_read()
            return getattr(self._real, name)(*arguments)

        if name == "buffer":
            return WatchedInput(self._real.buffer, self._on_read)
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


class FunctionTracer:
    """Notes the student's function that a call entered last, which in `f(g())` is `f`.

    It is given to `sys.setprofile`, and lets a message say where the wrong function is defined.
    """

    def __init__(self) -> None:
        self.entered: CodeType | None = None
        self.events = 0

    def __call__(self, frame: "FrameType", event: str, _: object) -> None:
        self.events += 1
        if self.events > MAX_TRACED_EVENTS:
            sys.setprofile(None)
        elif event == "call" and frame.f_back and frame.f_back.f_code.co_filename == CALL:
            self.entered = frame.f_code if is_students_file(frame.f_code.co_filename) else self.entered


class Session:
    """Loads the student's files, and then makes the calls."""

    def __init__(self, sources: "list[str]", supplied: "list[str]", entry: str) -> None:
        # The student's code may replace or close `sys.stdout`, so reports have their own copy.
        self.reports = open(os.dup(1), "wb")  # noqa: SIM115
        self.report("started")
        self.trees = [parse(source) for source in sources]
        sys.path[:0] = [os.path.dirname(entry)]
        imports = imports_in(self.trees).items()
        chosen = [(name, file_for(name, names, entry, supplied)) for name, names in imports]
        # If the calls import none of the student's files, they mean the main one.
        self.unloaded = [(name, path) for name, path in chosen if path] or [(stem(entry), entry)]
        self.modules: list[ModuleType] = []
        self.real_input = sys.stdin
        self.is_loading = True
        self.scope: dict[str, Any] = {"__name__": "__main__"}
        # The names that were copied into the scope from the student's files, with their values
        # then. Any other name in the scope was defined by a call, and must not be overwritten.
        self.copied_names: dict[str, Any] = {}

    def report(self, event: str, **details: object) -> None:
        """Prints an event, after all that the program has printed so far."""
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if isinstance(stream, io.IOBase) and not stream.closed:
                stream.flush()
        self.reports.write(f"{MARKER}{to_json({'event': event, **details})}\n".encode())
        self.reports.flush()

    def finish(self) -> "NoReturn":
        """Loads the files that are not yet loaded, makes the calls, and ends the process."""
        try:
            while self.unloaded:
                self.load(*self.unloaded.pop(0))
            sys.stdin, self.is_loading = self.real_input, False
            others = [module for module in list(sys.modules.values()) if is_students_module(module)]
            self.modules += [module for module in others if module not in self.modules]
            self.report("loaded")
            for tree in self.trees:
                self.call(tree)
            # `os._exit` flushes nothing, and a student may have left a file open.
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
        sys.stdin = WatchedInput(self.real_input, self.stop_loading)
        try:
            exec(code, vars(module))  # noqa: S102
        except SystemExit:
            pass
        except BaseException as error:  # noqa: BLE001
            self.report("crashed", trace=trace_of(error))

    def stop_loading(self) -> None:
        """Gives up loading a file that asks for input, and goes on to the calls.

        The calls are made from here, inside the student's `input()`, and this never returns.
        Raising an exception to get out would not do, since a loop with `except:` would catch it.
        """
        if self.is_loading:
            frame = sys._getframe()
            while frame.f_back and not is_students_file(frame.f_code.co_filename):
                frame = frame.f_back
            code = frame.f_code
            self.report("asked", place=[code.co_filename, frame.f_lineno, code.co_name])
            self.finish()

    def students_globals(self) -> "dict[str, Any]":
        """The global names in the student's files, which calls can use without an import.

        A variable such as `list = []` is left out, since a call would mean the built-in.
        """
        return {
            name: value
            for module in reversed(self.modules)
            for name, value in vars(module).items()
            if not name.startswith("__") and (callable(value) or not hasattr(builtins, name))
        }

    def definitions(self) -> "dict[str, CodeType | None]":
        """The student's functions, classes and methods, each with its code if it has any."""
        found: dict[str, CodeType | None] = {}
        for name, value in self.students_globals().items():
            home = getattr(value, "__module__", "") if callable(value) else ""
            if not is_students_module(sys.modules.get(home)):
                continue
            members = vars(value) if isinstance(value, type) else {}
            found[name] = getattr(members.get("__init__", value), "__code__", None)
            for member, method in members.items():
                if not member.startswith("_"):
                    found.setdefault(member, getattr(method, "__code__", None))
        return found

    def call(self, tree: "Any") -> None:
        """Makes one call, and reports what it returned or raised."""
        # An earlier call may have changed one of the student's global variables.
        for name, value in self.students_globals().items():
            if self.scope.get(name) is self.copied_names.get(name):
                self.scope[name] = self.copied_names[name] = value
        expression = expression_in(tree)
        if expression:
            code = compile(_ast.Expression(expression), CALL, "eval", dont_inherit=True)
        else:
            code = compile(tree, CALL, "single", dont_inherit=True)
        tracer = FunctionTracer()
        try:
            sys.setprofile(tracer)
            try:
                value = eval(code, self.scope)
            finally:
                sys.setprofile(None)
            shown = None if value is None else repr(value)
            described = describe(value) if len(shown or "") <= MAX_REPR_LENGTH else "object"
        except BaseException as error:  # noqa: BLE001
            self.report_error(error, code)
            return
        if value is not None:
            # As at Python's own prompt, `_` is the last value.
            vars(builtins)["_"] = value
        entered = tracer.entered or getattr(type(value).__repr__, "__code__", None)
        place = place_of(entered) if entered and is_students_file(entered.co_filename) else None
        assigns = all(isinstance(node, (_ast.Assign, _ast.AnnAssign)) for node in tree.body)
        self.report("returned", shown=shown, value=described, place=place, assigns=assigns)

    def report_error(self, error: BaseException, call: "CodeType") -> None:
        """Reports an exception, with the student's function that the call names last."""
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
        # The names are in quotes, as in `'Card' object has no attribute 'add'`.
        quoted = str(error).split("'")[1::2]
        if not link or link.tb_frame.f_code.co_filename != CALL or not quoted:
            return None
        if kind is not AttributeError:
            return quoted[0]
        owners = [*self.definitions(), *(module.__name__ for module in self.modules)]
        return quoted[1] if "has no attribute" in str(error) and quoted[0] in owners else None


def main() -> None:
    """Makes the calls that python.rs has left beside this file, if it has left any."""
    request = os.path.join(os.path.dirname(__file__), "parlour-calls.json")
    # A Python that the student's code starts comes here too, and must go on as usual.
    if os.path.exists(request):
        # The request is only lists and strings, which JSON writes as Python does.
        sources, supplied, known_entry = eval(read(request))
        entry = sys.argv[0] if os.path.isfile(sys.argv[0]) else known_entry
        if os.path.isfile(entry):
            os.remove(request)
            Session(sources, supplied, os.path.abspath(entry)).finish()


def read_page() -> None:
    """Given calls and the text below each, prints each one's syntax error or expected literal."""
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
