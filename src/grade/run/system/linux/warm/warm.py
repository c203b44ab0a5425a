"""Turns a Python that is starting up into a server, which forks for each program and each case.

Python imports this file as `sitecustomize`, just before it would run a program. The import returns
only in a fork that has become a case. So Python itself then runs the program, and a traceback has
no frame of this file in it. By then the program's compiled code has been saved under the name that
was on Python's command line.

No submission's code runs here. A request is read only after the fork that it is for, so no program
or case inherits anything of another's. If anything fails, the process ends in silence, and the case
starts cold. python.rs is the other end of the sockets.
"""

import _ctypes
import _imp
import _socket
import _thread
import _weakref
import atexit
import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# The modules that are imported once for all of a program's cases, if it names them. Importing them
# takes longer than most programs run, and a program cannot tell that it was done early.
LIBRARY = (
    "bisect collections copy csv dataclasses datetime decimal enum fractions functools heapq "
    "itertools json math operator pathlib random re statistics string textwrap typing"
)
LARGEST_SOURCE = 256 << 10
# Added to the program's source, to show that it ran to its end and so that its exit code is 0.
LAST_LINE = b"\n\n__cached__ = False\n"

importer = sys.modules["_frozen_importlib_external"]
ffi: "Any" = _ctypes
SYSCALL, FLUSH = (ffi.dlsym(ffi.dlopen(None), name) for name in ("syscall", "fflush"))

# The socket's descriptor, and the numbers of system calls, which differ between processors.
SOCKET, SYS_IOCTL, TIOCSCTTY, SYS_PRCTL, SYS_PRLIMIT, SYS_LANDLOCK_RESTRICT = map(
    int, os.environ.pop("PARLOUR_WARM").split()
)
PR_SET_CHILD_SUBREAPER = 36
STREAMS = (sys.stdout, sys.stderr)

HERE = os.path.dirname(__file__)
SLOT = os.path.dirname(HERE)
ROOT = f"{SLOT}/case"
# The command line names `program.pyc` by a relative path. From where Python started, that leads to
# the compiled code. From a case's folder, it leads to a link to the student's file.
CODE, LINK = (f"{folder}/program.pyc" for folder in (HERE, SLOT))


def system_call(*arguments: "int | bytes | None") -> None:
    """Makes a system call, given its number and its arguments. It must return 0."""
    if ffi.call_function(SYSCALL, arguments) != 0:
        raise OSError(arguments)


def read(path: str, most: int = LARGEST_SOURCE) -> bytes:
    """Reads one byte more than `most`, if it can, so that a file which is too long shows."""
    file = os.open(path, os.O_RDONLY)
    contents = os.read(file, most + 1)
    os.close(file)
    return contents


def save(code: "CodeType", source: bytes, path: str) -> None:
    """Writes a .pyc that Python uses only while its source file still holds `source`."""
    digest = _imp.source_hash(int.from_bytes(importer.MAGIC_NUMBER, "little"), source)
    with open(path, "xb") as file:
        file.write(importer.MAGIC_NUMBER + b"\3\0\0\0" + digest + marshal.dumps(code))


def compile_to(target: str, path: str, ending: bytes = b"") -> "set[str]":
    """Compiles the file `path`, with `ending` added, to `target`. Returns the names in its code."""
    source = read(path)
    if len(source) > LARGEST_SOURCE:
        raise ValueError(path)
    # Python is stricter about the encoding of a file than of bytes.
    source.decode()
    code = compile(source + ending, path, "exec", dont_inherit=True)
    save(code, source, target)
    return names_in(code)


def names_in(code: "CodeType") -> "set[str]":
    """Every global, attribute and module name in the code, and in its functions and classes."""
    inner = (names_in(part) for part in code.co_consts if isinstance(part, type(code)))
    return set(".".join(code.co_names).split(".")).union(*inner)


def own_modules(entry: str) -> "dict[str, list[str]]":
    """Every name that the submission could import from itself, with its source files."""
    modules: dict[str, list[str]] = {}
    for folder, _, files in os.walk(ROOT):
        for file in files:
            name, _, kind = file.partition(".")
            if kind in ("py", "pyc"):
                paths = modules.setdefault(
                    os.path.basename(folder) if name == "__init__" else name, []
                )
                path = f"{folder}/{file}"
                if kind == "py" and path != entry and not os.path.islink(path):
                    paths.append(path)
    return modules


def compile_program(entry: str, modules: "dict[str, list[str]]") -> "set[str]":
    """Compiles the entry point and the modules that it uses. Returns the names in them all."""
    names = compile_to(CODE, entry, LAST_LINE) | {"sitecustomize"}
    compiled: dict[str, str] = {}
    while wanted := names & modules.keys():
        for path in modules.pop(wanted.pop()):
            target = f"{HERE}/{len(compiled)}.pyc"
            try:
                names |= compile_to(target, path)
            except (SyntaxError, ValueError):
                continue
            compiled[path] = target
    # Have `import` find the compiled modules, without any __pycache__ in the student's folder.
    usual = importer.cache_from_source

    def cache_from_source(path: str, *rest: object, **named: object) -> object:
        return compiled.get(path) or usual(path, *rest, **named)

    vars(importer)["cache_from_source"] = cache_from_source
    return names


def remove_earlier_program() -> None:
    """Deletes the compiled files of the program that this interpreter loaded last."""
    compiled = [f"{HERE}/{name}" for name in os.listdir(HERE) if name.endswith(".pyc")]
    for path in filter(os.path.lexists, [LINK, *compiled]):
        os.unlink(path)


def load_file(entry: str) -> "set[str]":
    """Compiles a program and imports its share of the library. Returns the modules loaded."""
    modules = own_modules(entry)
    own_names = set(modules)
    before = set(sys.modules)
    for name in compile_program(entry, modules).intersection(LIBRARY.split()) - own_names:
        __import__(name)
    loaded = sys.modules.keys() - before
    # A cold start would have imported the student's module of that name, and not the library's.
    if loaded & own_names:
        raise NotImplementedError
    return loaded


def load_script(source: bytes) -> None:
    """Loads a `-c` script. It is the grader's own, and so is compiled once for all programs."""
    kept = f"{HERE}/{hash(source)}.script"
    if not os.path.exists(kept):
        save(compile(source + LAST_LINE, "<string>", "exec", dont_inherit=True), source, kept)
    os.symlink(kept, CODE)


def import_graders_module(path: str) -> None:
    """Imports a module by its path, since its name could lead to a file of the student's."""
    name = os.path.basename(path).partition(".")[0]
    importer._bootstrap._load(importer.spec_from_file_location(name, path))


def exit_without_teardown(_: object) -> None:
    """Exits without Python's slow teardown of every object, if no one could see the difference.

    The difference would show if any of the program's objects has a finaliser, as an open file has.
    The teardown then runs, and must also collect the objects that `gc.freeze` set aside. `typing`,
    for one, caches the program's classes, and through their methods would keep all of its globals
    from ever being finalised.
    """
    has_ended = getattr(sys.modules.get("__main__"), "__cached__", None) is False
    try:
        # If this has a caller, Python is not exiting: the program has only emptied `atexit`.
        if sys._getframe().f_back or any(
            hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))
        ):
            gc.unfreeze()
        elif has_ended:
            for stream in (sys.stdout, sys.stderr, *STREAMS):
                stream.flush()
            ffi.call_function(FLUSH, (None,))
            os._exit(0)
    except Exception:  # noqa: BLE001
        gc.unfreeze()


def after_exit_functions(last: "Any") -> object:
    """Arranges for `last` to be called after every `atexit` function. The result must be kept.

    `atexit` holds the only reference to a token, and drops it when it has run all its functions.
    `last` is the callback of a weak reference to that token.
    """
    token: set[None] = set()
    atexit.register(id, token)
    return _weakref.ref(token, last)


def set_up() -> None:
    """Does what all programs share, and takes away the signs of how we were started."""
    del os.environ["PYTHONPATH"], os.environ["LD_BIND_NOW"]
    sys.path.remove(HERE)
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = ours
    __import__("warnings")
    if sys.version_info < (3, 9) or _thread._count():
        raise NotImplementedError
    # Python would otherwise check, in every case, whether the file to run is a zip.
    sys.path_importer_cache[f"{os.getcwd()}/{sys.argv[0]}"] = None
    # The first call of `compile` is slow, because it makes the types of a syntax tree.
    compile("", "", "exec")
    gc.freeze()


def take_request(socket: _socket.socket) -> "tuple[list[bytes], list[int]]":
    """Sends this fork's id, and receives the words and the open files that say what it is to do."""
    socket.send(b"%d" % os.getpid())
    request, [(_, _, rights)], cut_short, _ = socket.recvmsg(1 << 16, 64)
    if cut_short:
        raise NotImplementedError
    return request.split(b"\0"), memoryview(rights).cast("i").tolist()


def supervise(case: int) -> bytes:
    """Waits for a case. Returns a supervisor's report, and whether any process outlived it."""
    ended = status = microseconds = peak = 0
    while ended != case:
        ended, status, used = os.wait4(-1, 0)
        microseconds += int((used.ru_utime + used.ru_stime) * 1e6)
        peak = max(peak, used.ru_maxrss * 1024)
    try:
        os.waitpid(-1, os.WNOHANG)
        outlived = 1
    except ChildProcessError:
        outlived = 0
    figures = (status, microseconds, peak, outlived)
    return b"".join([figure.to_bytes(8, sys.byteorder) for figure in figures])


class Program:
    """What the cases of one program share."""

    def __init__(self, request: "list[bytes]") -> None:
        """Loads a program. `request_to_load` in python.rs says what the request holds."""
        self.folder, self.module, count, *words = map(os.fsdecode, request)
        for assignment in words[: int(count)]:
            name, _, value = assignment.partition("=")
            os.environ[name] = value
        file, *script = words[int(count) :]
        path = os.environ["PYTHONPATH"].split(":") if "PYTHONPATH" in os.environ else []
        path = [os.path.normpath(os.path.join(self.folder, part)) for part in path]
        self.path = list(dict.fromkeys(path))

        remove_earlier_program()
        self.loaded: set[str] = set()
        if script:
            load_script(os.fsencode(script[0]))
            self.entry = CODE
        else:
            self.entry = f"{self.folder}/{file}"
            self.loaded = load_file(self.entry)
        if self.module:
            import_graders_module(f"{self.folder}/{self.module}")
        self.source = read(self.entry)
        os.symlink(self.entry, LINK)
        # Make sure that Python can open the code: an earlier program could have locked a folder on
        # the way to it.
        read(os.path.join(os.getcwd(), sys.argv[0]), 0)

        sys.argv[0] = file
        vars(sys).get("orig_argv", [])[1:] = [file]
        # A garbage collection would write to every object, and so make each fork copy every page.
        gc.freeze()
        # The program's globals must still be collected when it ends, to flush its files.
        main = type(sys)("__main__")
        vars(main).update(vars(sys.modules["__main__"]), __file__=self.entry, __cached__=None)
        sys.modules["__main__"] = main

    def become_case(self, socket: _socket.socket) -> None:
        """Takes on a case's terminal, folder, limit, confinement and arguments."""
        (seconds, *words), files = take_request(socket)
        os.setsid()
        for stream in (0, 1, 2):
            os.dup2(files[stream], stream)
        system_call(SYS_IOCTL, 1, TIOCSCTTY, None)
        soft = int(seconds)
        limit = soft.to_bytes(8, sys.byteorder) + (soft + 1).to_bytes(8, sys.byteorder)
        system_call(SYS_PRLIMIT, 0, 0, limit, None)
        for rules in files[3:]:
            system_call(SYS_LANDLOCK_RESTRICT, rules, 0)
        for file in files:
            os.close(file)
        os.chdir(self.folder)

        arguments = [os.fsdecode(word) for word in words]
        sys.argv += arguments
        vars(sys).get("orig_argv", []).extend(arguments)

        # A case may supply files that the first did not. If one replaces the program, or a module
        # that is already imported, the case must start cold.
        names = {file.partition(".py")[0] for file in os.listdir()}
        if names & self.loaded or read(self.entry, len(self.source)) != self.source:
            raise NotImplementedError
        socket.send(b"!")
        socket.close()


def serve() -> Program:
    """Forks for each program, then for each of its cases. Only a case's process returns."""
    set_up()
    socket = _socket.socket(fileno=SOCKET)
    while child := os.fork():
        os.waitpid(child, 0)

    request, [own_socket] = take_request(socket)
    socket.close()
    socket = _socket.socket(fileno=own_socket)
    system_call(SYS_PRCTL, PR_SET_CHILD_SUBREAPER, 1, None, None, None)
    program = Program(request)
    while child := os.fork():
        report = supervise(child)
        socket.send(report)
        # The last figure says that a process has outlived the case.
        if any(report[-8:]):
            raise ChildProcessError

    program.become_case(socket)
    return program


try:
    LEAVING = after_exit_functions(exit_without_teardown)
    PROGRAM = serve()
except BaseException:  # noqa: BLE001
    os._exit(1)

sys.path[:0] = PROGRAM.path
# A cold start would import the `sitecustomize` on the program's path, so do that now. If it would
# only import the grader's module, that has been done already.
if not PROGRAM.module and any(os.path.exists(f"{part}/sitecustomize.py") for part in PROGRAM.path):
    del sys.modules[__name__]
    __import__(__name__)
