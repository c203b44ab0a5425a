"""Runs solution.py, and writes the answers that it is given to a new file in the answers folder."""

import builtins
import runpy
import sys
import tempfile

real_input = input
log = tempfile.NamedTemporaryFile("w", buffering=1, dir=sys.argv[1], delete=False)


def spying_input(prompt: object = "") -> str:
    answer = real_input(prompt)
    log.write(answer + "\n")
    return answer


builtins.input = spying_input
runpy.run_path("solution.py", run_name="__main__")
