"""Stands in for Python's `getpass` on Windows, where the real one reads only a console's keys."""

import os
import sys


def getpass(prompt="Password: ", stream=None):  # type: (str, object) -> str
    sys.stdout.write(prompt)
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    sys.stdout.write("\n")
    return line.rstrip("\n")


def getuser():  # type: () -> str
    return os.environ.get("USERNAME", "student")


class GetPassWarning(UserWarning):
    pass
