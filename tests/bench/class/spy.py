"""Runs solution.py, and writes the answers that it is given to a new file in the answers folder."""

import builtins
import os
import runpy
import sys
import tempfile

real_input = input
log, _ = tempfile.mkstemp(dir=sys.argv[1])


def spying_input(prompt: object = "") -> str:
    answer = real_input(prompt)
    os.write(log, f"{answer}\n".encode())
    return answer


builtins.input = spying_input
runpy.run_path("solution.py", run_name="__main__")
