"""Times `parlour check` on a correct Mancala beside launching its games with piped input.

Usage: python tests/bench/windows.py PARLOUR.EXE [ROUNDS]

It is a Python script so that both sides are started by a Windows process, also under Wine, where
`.ci/wine bench` runs it. Both run one game at a time, with the Python that runs this script. They
take turns, so that drift hits them both.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

TARGET = 3.0
TESTS = Path(__file__).absolute().parent.parent


def seconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(parlour: str, rounds: int, folder: Path) -> float:
    """Prints the figures, and returns the ratio of the medians."""
    shutil.copy(TESTS / "marking/programs/mancala/correct.py", folder / "solution.py")
    shutil.copy(TESTS / "bench/class/spy.py", folder)
    (folder / "answers").mkdir()
    environment = os.environ | {
        "PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    }

    def run(*words: str, typed: bytes = b"") -> bytes:
        return subprocess.run(
            words, cwd=folder, env=environment, input=typed, capture_output=True, check=False
        ).stdout

    run(parlour, "check", "mancala", "--", sys.executable, "spy.py", "answers")
    games = [file.read_bytes() for file in (folder / "answers").iterdir()]
    # The floor has the cheapest graphics module there could be.
    shutil.copy(TESTS / "bench/class/graphics.py", folder)

    def floor() -> None:
        for answers in games:
            assert b"Player 1" in run(sys.executable, "solution.py", typed=answers)

    def check() -> None:
        report = run(parlour, "check", "mancala", "solution.py", "--jobs", "1", "--format", "json")
        assert b'"score": 100,' in report, report

    times = [(seconds(floor), seconds(check)) for _ in range(rounds)]
    piped = statistics.median(first for first, _ in times)
    checked = statistics.median(second for _, second in times)
    print(f"{len(games)} games, one at a time; medians of {rounds} rounds")
    print(f"piped input (floor) {piped:6.2f} s")
    print(f"parlour check       {checked:6.2f} s   {checked / piped:.2f} x the floor")
    return checked / piped


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        count = int(sys.argv[2]) if len(sys.argv) > 2 else 5
        met = compare(os.path.abspath(sys.argv[1]), count, Path(name)) <= TARGET
    print(f"Target (at most {TARGET} x the floor): {'met' if met else 'MISSED'}")
    sys.exit(0 if met else 1)
