"""A window to draw in. This file is finished: your work goes in mancala.py.

    gui = graphics(300, 200, "Hello")
    gui.rectangle(20, 20, 100, 50, "green")
    gui.text(30, 30, "Hello", "white", 20)
    gui.update()

Positions are in pixels from the top left corner, so y grows downwards. A colour is a name such as
"orange", or what get_color_string gives. Each shape covers those that were drawn before it.
"""

from __future__ import annotations

import builtins
import contextlib
import queue
import sys
import threading
import time
from collections.abc import Callable

try:
    import tkinter
except ImportError:
    sys.exit("This Python has no Tkinter. On Ubuntu or WSL, run: sudo apt install python3-tk")

_windows: list[graphics] = []


class graphics:
    def __init__(self, w: int, h: int, title: str) -> None:
        """Opens a window that is w pixels wide and h high."""
        try:
            self.primary = tkinter.Tk()
        except tkinter.TclError as error:
            sys.exit(f"No window can be opened here ({error}). `parlour check` needs none.")
        self.primary.title(title)
        self.primary.protocol("WM_DELETE_WINDOW", self._close)
        self.canvas = tkinter.Canvas(self.primary, background="white", highlightthickness=0)
        self.canvas.pack()
        self.canvas.bind("<Motion>", self._follow_mouse)
        self.mouse_x = self.mouse_y = self.frame_count = 0
        self.images: dict[tuple[str, int, int], tkinter.PhotoImage] = {}
        self.is_killed = False  # True once the window has been closed
        self._private_data: object = None
        self.resize(w, h)
        _windows.append(self)

    # ---- Drawing ----

    def text(
        self, x: float, y: float, content: object, fill: str = "black", size: int = 17
    ) -> None:
        """Writes content, with its top left corner at x, y."""
        font = ("Arial", size)
        self.canvas.create_text(x, y, text=str(content), fill=fill, font=font, anchor="nw")

    def rectangle(self, x: float, y: float, w: float, h: float, fill: str = "black") -> None:
        """Draws a rectangle, with its top left corner at x, y."""
        self.canvas.create_rectangle(x, y, x + w, y + h, fill=fill, outline="")

    def ellipse(self, x: float, y: float, w: float, h: float, fill: str = "black") -> None:
        """Draws an ellipse, with its middle at x, y."""
        self.canvas.create_oval(x - w / 2, y - h / 2, x + w / 2, y + h / 2, fill=fill, outline="")

    def line(
        self, x1: float, y1: float, x2: float, y2: float, fill: str = "black", width: float = 3
    ) -> None:
        self.canvas.create_line(x1, y1, x2, y2, fill=fill, width=width)

    def triangle(
        self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, fill: str = "black"
    ) -> None:
        self.canvas.create_polygon(x1, y1, x2, y2, x3, y3, fill=fill)

    def image(self, x: float, y: float, up_scale: int, down_scale: int, file_name: str) -> None:
        """Draws a PNG or GIF at up_scale / down_scale of its size, from its top left corner."""
        key = (file_name, up_scale, down_scale)
        if key not in self.images:
            picture = tkinter.PhotoImage(master=self.primary, file=file_name)
            self.images[key] = picture.zoom(up_scale).subsample(down_scale)
        self.canvas.create_image(x, y, image=self.images[key], anchor="nw")

    def clear(self) -> None:
        """Rubs everything out."""
        self.canvas.delete("all")

    def resize(self, width: int, height: int) -> None:
        self.canvas.configure(width=width, height=height)

    def get_color_string(self, red: int, green: int, blue: int) -> str:
        """The colour with this much of each, from 0 to 255."""
        return f"#{red:02x}{green:02x}{blue:02x}"

    get_hex_string = get_color_string

    # ---- Showing what was drawn ----

    def update(self) -> None:
        """Shows what has been drawn. If the window has been closed, the program ends here."""
        if self.is_killed:
            sys.exit("The window was closed.")
        self.primary.update()

    def frame_space(self, frame_rate: float) -> None:
        """Waits for as long as one frame lasts, at frame_rate frames a second."""
        time.sleep(1 / frame_rate)

    def update_frame(self, frame_rate: float = 60) -> None:
        """Shows one frame of an animation."""
        self.update()
        self.frame_space(frame_rate)
        self.frame_count += 1

    def draw(self) -> None:
        """Shows the window, and goes no further until it is closed."""
        while not self.is_killed:
            self.update_frame()

    mainloop = draw

    def is_destroyed(self) -> bool:
        """Whether the window has been closed."""
        return self.is_killed

    # ---- The mouse and the keyboard ----

    def set_left_click_action(self, callee: Callable[[graphics, int, int], object]) -> None:
        """Calls callee(gui, x, y) at each click."""
        self.canvas.bind("<Button-1>", lambda event: callee(self, event.x, event.y))

    def set_right_click_action(self, callee: Callable[[graphics, int, int], object]) -> None:
        # Which of these is the right button depends on the system.
        for button in ("<Button-2>", "<Button-3>"):
            self.canvas.bind(button, lambda event: callee(self, event.x, event.y))

    def set_keyboard_action(self, callee: Callable[[graphics, str], object]) -> None:
        """Calls callee(gui, character) at each key that is pressed in the window."""
        self.primary.bind("<Key>", lambda event: callee(self, event.char))

    def set_private_data(self, data: object) -> None:
        """Keeps anything that those functions need."""
        self._private_data = data

    def get_private_data(self) -> object:
        return self._private_data

    def _follow_mouse(self, event: tkinter.Event[tkinter.Canvas]) -> None:
        self.mouse_x, self.mouse_y = event.x, event.y

    def _close(self) -> None:
        self.is_killed = True
        self.primary.withdraw()


def _read_terminal() -> str:
    """Reads a line beneath Python's buffer, whose lock would stop Python from ending at Ctrl-C."""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal:
        line = terminal.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.decode(sys.stdin.encoding, "replace").rstrip("\r\n")


def _listen(read: Callable[[], str]) -> None:
    try:
        _answers.put(read())
    except BaseException as error:  # noqa: BLE001 (the thread that asked raises it again)
        _answers.put(error)


def _input_with_windows_drawn(prompt: object = "") -> str:
    """Takes the place of input, which freezes the window in an editor, and ignores Ctrl-C on a
    terminal while a window is open. Another thread waits for the line, and this one redraws.
    """
    if not _windows:
        return _input(prompt)
    print(prompt, end="", flush=True)
    read = _read_terminal if sys.stdin.isatty() and sys.stdin is sys.__stdin__ else _input
    answer: str | BaseException | None = None
    while answer is None:
        _windows[0].primary.update()
        # A program that caught Ctrl-C, and asks again, may have a thread that is still waiting.
        is_awaited = any(it.name == "input" and it.is_alive() for it in threading.enumerate())
        if not is_awaited and _answers.empty():
            threading.Thread(target=_listen, name="input", args=[read], daemon=True).start()
        with contextlib.suppress(queue.Empty):
            answer = _answers.get(timeout=0.02)
    if isinstance(answer, BaseException):
        raise answer
    return answer


_answers: queue.SimpleQueue[str | BaseException] = queue.SimpleQueue()
_input = builtins.input
builtins.input = _input_with_windows_drawn
