"""Writes suite.md from the docstrings of a module, and prints doctest's verdict on each case.

Each docstring is pasted whole, prose and all. It is followed by a copy in which one result is wrong.
"""

import contextlib
import doctest
import importlib
import io
import sys

name = sys.argv[1]
module = importlib.import_module(name)
with open("program.py", "w") as program:
    program.write(f"import {name} as _module\n")
    program.write("globals().update({k: v for k, v in vars(_module).items() if k[:2] != '__'})\n")


def spoiled(test):
    lines = test.docstring.expandtabs().split("\n")
    for example in reversed(test.examples):
        if example.want and not example.exc_msg and not example.options.get(doctest.SKIP):
            at = example.lineno + example.source.count("\n")
            lines[at] = lines[at][: example.indent] + "7" + lines[at][example.indent :]
            return ["\n".join(lines)]
    return []


with open("suite.md", "w", encoding="utf-8") as page:
    for test in doctest.DocTestFinder().find(module):
        for text in [test.docstring, *spoiled(test)] if test.examples else []:
            page.write(f"## {test.name}\n\n`````pycon\n{text}\n`````\n\n")
            again = doctest.DocTestParser().get_doctest(text, dict(vars(module)), name, None, 0)
            with contextlib.redirect_stdout(io.StringIO()):
                failed = doctest.DocTestRunner(verbose=False).run(again).failed
            print("fails" if failed else "passes")
