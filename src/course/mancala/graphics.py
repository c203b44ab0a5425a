"""A stand-in for the course's graphics module, which logs what is drawn and opens no window.

Python 2 and 3 compile it at every start, so it stays small, and canvas.rs does the thinking.
"""

# Python 2 has no f-strings, and only % copes there with both kinds of string.
# ruff: noqa: UP031

import os
import sys

LOG = os.path.abspath(os.environ["PARLOUR_LOG"])
# A program that shows one frame this often in a row is waiting for its window to be closed.
PATIENCE = 1000
_opened = []  # type: list[int]


def _is_sampled():  # type: () -> bool
    """Whether this run is only to find an endless loop, which must then be left to go on."""
    return "parlour_sampler" in sys.modules


def _log(line):  # type: (str) -> str
    # A loop that draws would crowd the sampler's own lines out of the end of the log.
    if _is_sampled():
        return line
    if not _opened:
        _opened.append(os.open(LOG, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600))
    os.write(_opened[0], line if isinstance(line, bytes) else line.encode("utf-8", "replace"))
    return line


class _Anything(int):
    """Takes the place of Tk's objects, and of another library's."""

    def __call__(self, *args, **named):  # type: (object, object) -> _Anything
        return self

    def __getattr__(self, name):  # type: (str) -> _Anything
        return self

    def __iter__(self):  # type: () -> object
        return iter(())

    __getitem__ = __setitem__ = __call__


class graphics:
    def __init__(self, w, h, title):  # type: (float, float, str) -> None
        self.primary = self.canvas = _Anything()
        self.mouse_x = self.mouse_y = self.frame_count = self._repeats = 0
        self._shown = set()  # type: set[str]
        self.is_killed = False
        self._private = None  # type: object
        self.images = {}  # type: dict[object, object]
        self.clear()
        self.resize(w, h)

    def resize(self, width, height):  # type: (float, float) -> None
        self._size = (width, height)
        _log("size\t%s\t%s\n" % self._size)

    def text(self, x, y, content, fill="black", size=17):
        # type: (float, float, object, str, int) -> None
        line = "text\t%s\t%s\t%s\t%s" % (x, y, size, content)
        self._texts.add(_log(line.replace("\n", " ") + "\n"))

    def rectangle(self, x, y, w, h, fill="black"):
        # type: (float, float, float, float, str) -> None
        _log("cover\t%s\t%s\t%s\t%s\n" % (x, y, w, h))

    def ellipse(self, x, y, w, h, fill="black"):
        # type: (float, float, float, float, str) -> None
        self.rectangle(x - w * 0.4, y - h * 0.4, w * 0.8, h * 0.8)

    def clear(self):  # type: () -> None
        self._texts = set()  # type: set[str]
        _log("clear\n")

    def update(self):  # type: () -> None
        self._repeats = self._repeats + 1 if self._texts == self._shown else 0
        self._shown = set(self._texts)
        self.is_killed = self._repeats >= PATIENCE
        _log("shown\n")
        # Only the end of a long log is read.
        self.resize(*self._size)
        if self._repeats > PATIENCE and not _is_sampled():
            _log("repeats\n")
            sys.exit()

    def update_frame(self, frame_rate=60):  # type: (float) -> None
        self.frame_count += 1
        self.update()

    def get_color_string(self, red, green, blue):  # type: (float, float, float) -> str
        return "#%02x%02x%02x" % (int(red), int(green), int(blue))

    def line(self, *args, **named):  # type: (object, object) -> None
        _log("stroke\n")

    def image(self, *args, **named):  # type: (object, object) -> _Anything
        # One picture can be the whole board.
        _log("stroke\n" * 6)
        return _Anything()

    def mainloop(self):  # type: () -> None
        """The real one returns when the window is closed, unless the game is in another thread."""
        threading = sys.modules.get("threading")
        others = threading.enumerate()[1:] if threading else []
        for thread in others:
            thread.join()
        if not others:
            _log("closed\n")

    def is_destroyed(self):  # type: () -> bool
        return self.is_killed

    def set_private_data(self, data):  # type: (object) -> None
        self._private = data

    def get_private_data(self):  # type: () -> object
        return self._private

    draw, get_hex_string, triangle = mainloop, get_color_string, line
    frame_space = _Anything()
    set_left_click_action = set_right_click_action = set_keyboard_action = _Anything()


def _other_library(*args, **named):  # type: (object, object) -> _Anything
    _log("foreign\n")
    return _Anything()


GraphWin = Point = Line = Circle = Oval = Rectangle = Polygon = _other_library
Text = Entry = Image = color_rgb = update = _other_library
GraphicsError = Exception


def __getattr__(name):  # type: (str) -> object
    """Python 3 asks this for any other name, which must be another library's."""
    if name.startswith("_"):
        raise AttributeError(name)
    return _other_library
