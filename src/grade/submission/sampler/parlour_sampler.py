"""Logs where the main thread is, every few milliseconds. mod.rs reads the log.

It is imported before the program, by Python 2 or 3.
"""

# Python 2 has no f-strings.
# ruff: noqa: UP031

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType  # noqa: F401

LOG = os.open(os.environ["PARLOUR_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
# Unlike one from `threading`, a bare thread is not among those that the program can list or join.
THREADS = __import__("_thread" if sys.version_info[0] > 2 else "thread")
LIBRARY = os.path.dirname(os.__file__)


def sample(main):  # type: (int) -> None
    """Logs the stack of the thread whose id is `main`, for as long as the program runs."""
    earlier = set()  # type: set[FrameType]
    while True:
        time.sleep(0.002)
        stack = []
        frame = sys._current_frames().get(main)
        while frame:
            stack.append(frame)
            frame = frame.f_back
        # A call that has begun since the last sample is not the one that never ends.
        calls = [
            "\t%s\t%d\t%s" % (os.path.basename(code.co_filename), line or 0, code.co_name)
            for code, line in [(call.f_code, call.f_lineno) for call in stack if call in earlier]
            if not code.co_filename.startswith(LIBRARY)
        ]
        earlier = set(stack)
        record = "stack%s\n" % "".join(calls[:20])
        os.write(LOG, record if isinstance(record, bytes) else record.encode("utf-8", "replace"))


THREADS.start_new_thread(sample, (THREADS.get_ident(),))
