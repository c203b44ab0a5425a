"""Checks the cases with pexpect, its delays off, and prints the seconds that took."""

import json
import sys
import time
from pathlib import Path

import pexpect  # type: ignore

cases = json.loads(Path("cases.json").read_text())
start = time.perf_counter()
for turns in cases:
    child = pexpect.spawn(sys.argv[1], ["totals.py"], echo=False, encoding="utf-8")
    child.delaybeforesend = None
    child.delayafterread = None
    child.ptyproc.delayafterclose = 0
    child.ptyproc.delayafterterminate = 0
    for prompt, answer, reply in turns:
        child.expect_exact(prompt)
        child.sendline(answer)
        child.expect_exact(reply)
    child.expect(pexpect.EOF)
    if child.wait() != 0:
        sys.exit("the program failed")
    child.close()
print(time.perf_counter() - start)
