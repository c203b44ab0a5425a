"""A stand-in for the course's graphics module, which logs what is drawn and opens no window.

Python 2 and 3 compile it at every start, so it stays small, and canvas.rs does the thinking.
"""

import os
import sys

LOG = os.path.abspath(os.environ["PARLOUR_CANVAS"])
# A program that shows one frame this often in a row is waiting for its window to be closed.
PATIENCE = 1000


class Anything(int):
    """Takes the place of Tk's objects, and of another library's."""

    def __call__(self, *args, **named):
        return self

    def __getattr__(self, name):
        return self


def _log(*fields):
    line = "\t".join(["%s" % (field,) for field in fields]).replace("\n", " ") + "\n"
    data = line if isinstance(line, bytes) else line.encode("utf-8", "replace")
    if not _log.file:
        _log.file = os.open(LOG, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    os.write(_log.file, data)
    return line


_log.file = None


class graphics:
    def __init__(self, w, h, title):
        self.primary = self.canvas = Anything()
        self.mouse_x = self.mouse_y = self.frame_count = self._repeats = 0
        self._texts = self._shown = set()
        _log("clear")
        self.resize(w, h)

    def resize(self, width, height):
        self._size = (width, height)
        _log("size", width, height)

    def text(self, x, y, content, fill="black", size=17):
        self._texts.add(_log("text", x, y, size, content))

    def rectangle(self, x, y, w, h, fill="black"):
        _log("cover", x, y, w, h)

    def ellipse(self, x, y, w, h, fill="black"):
        _log("cover", x - w * 0.4, y - h * 0.4, w * 0.8, h * 0.8)

    def clear(self):
        self._texts = set()
        _log("clear")

    def update(self):
        self._repeats = self._repeats + 1 if self._texts == self._shown else 0
        self._shown = set(self._texts)
        _log("flush")
        # Only the end of a long log is read.
        self.resize(*self._size)
        if self._repeats > PATIENCE:
            sys.exit()

    draw = update

    def update_frame(self, frame_rate=60):
        self.frame_count += 1
        self.update()

    def get_color_string(self, red, green, blue):
        return "#%02x%02x%02x" % (red, green, blue)

    def _ignore(self, *args, **named):
        pass

    line = triangle = image = frame_space = _ignore
    set_left_click_action = set_right_click_action = set_keyboard_action = _ignore


def other_library(*args, **named):
    _log("foreign")
    return Anything()


GraphWin = Point = Line = Circle = Oval = Rectangle = Polygon = other_library
Text = Entry = Image = color_rgb = update = other_library
