"""Checks of our two graphics.py files. The arguments are a check's name and Mancala's folder."""

import inspect
import os
import pty
import runpy
import signal
import subprocess
import sys
from unittest import mock

RECORDER = os.path.join(sys.argv[2], "graphics.py")
STARTER = os.path.join(sys.argv[2], "starters", "python")


def public(window):
    return {name for name in dir(window) if not name.startswith("_")}


def one_interface():
    sys.modules["tkinter"] = mock.MagicMock()
    files = [os.path.join(STARTER, "graphics.py"), RECORDER]
    real, recorder = (runpy.run_path(file)["graphics"](w=700, h=300, title="") for file in files)
    assert public(real) == public(recorder), public(real) ^ public(recorder)
    # The attributes come first, since some methods change them.
    for name in sorted(public(real) - {"primary", "canvas"}, key=lambda name: callable(getattr(real, name))):
        ours, stand_in = getattr(real, name), getattr(recorder, name)
        if not callable(ours):
            assert (type(ours), ours) == (type(stand_in), stand_in), name
            continue
        parameters = inspect.signature(ours).parameters
        needed = [key for key, value in parameters.items() if value.default is value.empty]
        # Each way to call the real one: with the fewest arguments, with all, and by their names.
        stand_in(*[1] * len(needed))
        stand_in(*[1] * len(parameters))
        stand_in(**dict.fromkeys(parameters, 1))
    for window in real, recorder:
        window.set_private_data([7])
        assert window.get_private_data() == [7]
        assert window.get_hex_string(0, 128, 0) == window.get_color_string(0, 128, 0) == "#008000"
        assert window.is_killed is False and window.is_destroyed() is False


ASKS = """
from graphics import graphics
graphics(200, 100, "")
print("got", input("First: "))
try:
    input("Second: ")
except KeyboardInterrupt:
    print("got", input("Again: "))
input("Last: ")
"""


def ctrl_c():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            os.environ["DISPLAY"] = ":" + display.stdout.readline().strip()
            interrupt_twice()
        finally:
            display.terminate()


def interrupt_twice():
    child, terminal = pty.fork()
    if child == 0:
        # A test that runs in the background inherits a SIGINT that is ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.chdir(STARTER)
        os.execv(sys.executable, [sys.executable, "-B", "-c", ASKS])
    # If the program hangs, this ends the test, and closing the terminal ends the program.
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"It hangs after {shown}"))
    signal.alarm(60)
    shown = b""
    for awaited, keys in [
        ("First: ", "caf\u00e9\n"),
        ("got caf\u00e9\r\nSecond: ", "\x03"),
        ("Again: ", "4\n"),
        ("got 4\r\nLast: ", "\x03"),
        ("KeyboardInterrupt", ""),
    ]:
        while awaited.encode() not in shown:
            shown += os.read(terminal, 1000)
        os.write(terminal, keys.encode())
    _, status = os.waitpid(child, 0)
    assert os.waitstatus_to_exitcode(status) == -signal.SIGINT, (status, shown)


globals()[sys.argv[1]]()
