"""The warm process: a Python that stops on its way to a program, and forks there for each case.

It is started with the program's own command line, and imports this file as `sitecustomize`. Only a
fork returns from that import, so Python itself runs the program, with no frame of ours beneath it.
Where Python expects the source, in the folder that it was started in, it finds the compiled code.

None of the submission's code runs here, and only a fork sees a case's request. If anything fails,
the process ends in silence, and the case starts cold. warm.rs is the other end of the socket.
"""

import _ctypes
import _imp
import _socket
import _thread
import atexit
import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# Importing these has no effect that a program could date, and takes longer than most programs run.
LIBRARY = (
    "bisect collections copy csv dataclasses datetime decimal enum fractions functools heapq "
    "itertools json math operator pathlib random re statistics string textwrap typing"
)
LARGEST_SOURCE = 256 << 10
# Shows that the program ran to its end, and so that its exit code is 0.
LAST_LINE = b"\n\n__cached__ = False\n"

HERE = os.path.dirname(__file__)
importer = sys.modules["_frozen_importlib_external"]
ffi: "Any" = _ctypes
SYSCALL, EXIT = (ffi.dlsym(ffi.dlopen(None), name) for name in ("syscall", "exit"))

*numbers, ROOT, FOLDER = os.environ.pop("PARLOUR_WARM").split("\n")
SOCKET, IOCTL, TAKE_TERMINAL, SET_LIMIT, CONFINE = map(int, numbers)
STREAMS = (sys.stdout, sys.stderr)
ENTRY = f"{FOLDER}/{sys.argv[0]}"


def call(*arguments: "int | bytes | None") -> None:
    if ffi.call_function(SYSCALL, arguments) != 0:
        raise OSError(arguments)


def read(path: str, most: int = LARGEST_SOURCE) -> bytes:
    file = os.open(path, os.O_RDONLY)
    contents = os.read(file, most + 1)
    os.close(file)
    return contents


def compile_to(target: str, path: str, ending: bytes = b"") -> "set[str]":
    """Writes a .pyc that holds only while the source is the same. Returns the names in the code."""
    source = read(path)
    if len(source) > LARGEST_SOURCE:
        raise ValueError(path)
    # Python is stricter about the encoding of a file than of bytes.
    source.decode()
    code = compile(source + ending, path, "exec", dont_inherit=True)
    digest = _imp.source_hash(int.from_bytes(importer.MAGIC_NUMBER, "little"), source)
    with open(target, "wb") as file:
        file.write(importer.MAGIC_NUMBER + b"\3\0\0\0" + digest + marshal.dumps(code))
    return names_in(code)


def names_in(code: "CodeType") -> "set[str]":
    inner = (names_in(part) for part in code.co_consts if isinstance(part, type(code)))
    return set(".".join(code.co_names).split(".")).union(*inner)


def own_modules() -> "dict[str, list[str]]":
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
                paths += (
                    [path] if kind == "py" and path != ENTRY and not os.path.islink(path) else []
                )
    return modules


def compile_program(modules: "dict[str, list[str]]") -> "set[str]":
    """Compiles the entry point and the modules that it uses. Returns the names in them all."""
    stand_in = f"{os.getcwd()}/{sys.argv[0]}"
    os.makedirs(os.path.dirname(stand_in), exist_ok=True)
    names = compile_to(stand_in, ENTRY, LAST_LINE) | {"sitecustomize"}
    # Python would otherwise ask, in every case, whether it is a zip.
    sys.path_importer_cache[stand_in] = None

    compiled: dict[str, str] = {}
    while wanted := names & modules.keys():
        for path in modules.pop(wanted.pop()):
            target = f"{HERE}/{len(compiled)}.pyc"
            try:
                names |= compile_to(target, path)
            except (SyntaxError, ValueError):
                continue
            compiled[path] = target
    usual = importer.cache_from_source

    def cache_from_source(path: str, *rest: object, **named: object) -> object:
        return compiled.get(path) or usual(path, *rest, **named)

    vars(importer)["cache_from_source"] = cache_from_source
    return names


def leave_early() -> None:
    """Spares Python taking itself apart, which copies most of its pages, if that would show nothing.

    It would if any object of the program's has last wishes, as an open file has.
    """
    if getattr(sys.modules.get("__main__"), "__cached__", None) is not False:
        return
    try:
        if not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
            for stream in (sys.stdout, sys.stderr, *STREAMS):
                stream.flush()
            ffi.call_function(EXIT, (0,))
    except Exception:  # noqa: BLE001
        return


def prepare() -> "set[str]":
    """Does all that the cases share. Returns the modules that it loaded and a cold start has not."""
    del os.environ["PYTHONPATH"]
    sys.path.remove(HERE)
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = ours
    __import__("warnings")

    modules = own_modules()
    own_names = set(modules)
    before = set(sys.modules)
    for name in compile_program(modules).intersection(LIBRARY.split()) - own_names:
        __import__(name)
    loaded = sys.modules.keys() - before
    if sys.version_info < (3, 9) or loaded & own_names or _thread._count():
        raise NotImplementedError
    if not atexit._ncallbacks():
        # The first to be registered is the last to run.
        atexit.register(leave_early)
    # A collection would write to every object, and so copy every page.
    gc.freeze()
    # The program's globals must still be collected when it ends, to flush its files.
    main = type(sys)("__main__")
    vars(main).update(vars(sys.modules["__main__"]), __file__=ENTRY, __cached__=None)
    sys.modules["__main__"] = main
    return loaded


def keep(program: int) -> bytes:
    """Waits for a case, and reports as a keeper does, adding whether any process outlived it."""
    ended = status = microseconds = peak = 0
    while ended != program:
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


def become_case(socket: _socket.socket, source: bytes, loaded: "set[str]") -> "list[str]":
    """Takes on a case's terminal, folder, limit and confinement. Returns its `PYTHONPATH`."""
    socket.send(b"%d" % os.getpid())
    request, [(_, _, rights)], cut_short, _ = socket.recvmsg(1 << 16, 64)
    files = memoryview(rights).cast("i").tolist()
    seconds, count, *words = request.split(b"\0")
    os.setsid()
    for stream in (0, 1, 2):
        os.dup2(files[stream], stream)
    call(IOCTL, 1, TAKE_TERMINAL, None)
    soft = int(seconds)
    limit = soft.to_bytes(8, sys.byteorder) + (soft + 1).to_bytes(8, sys.byteorder)
    call(SET_LIMIT, 0, 0, limit, None)
    for rules in files[3:]:
        call(CONFINE, rules, 0)
    for file in files:
        os.close(file)
    os.chdir(FOLDER)

    for assignment in words[: int(count)]:
        name, _, value = assignment.partition(b"=")
        os.environb[name] = value
    arguments = [os.fsdecode(word) for word in words[int(count) :]]
    sys.argv += arguments
    vars(sys).get("orig_argv", []).extend(arguments)
    path = os.environ["PYTHONPATH"].split(":") if b"PYTHONPATH" in os.environb else []
    path = list(dict.fromkeys(map(os.path.abspath, path)))

    # A case may supply files that the first did not.
    names = {file.partition(".py")[0] for file in os.listdir()}
    if cut_short or names & loaded or read(ENTRY, len(source)) != source:
        raise NotImplementedError
    socket.send(b"!")
    socket.close()
    return path


def serve() -> "list[str]":
    """Returns only in a fork that has become a case."""
    socket = _socket.socket(fileno=SOCKET)
    source = read(ENTRY)
    loaded = prepare()
    while program := os.fork():
        report = keep(program)
        socket.send(report)
        if any(report[-8:]):
            raise ChildProcessError
    return become_case(socket, source, loaded)


try:
    PYTHONPATH = serve()
except BaseException:  # noqa: BLE001
    os._exit(1)

sys.path[:0] = PYTHONPATH
if any(os.path.exists(f"{folder}/sitecustomize.py") for folder in PYTHONPATH):
    del sys.modules[__name__]
    __import__(__name__)
