"""Counts instructions with valgrind, where the machine's noise hides a small change in time.

Valgrind runs one thread at a time, so a count says nothing of waiting. It gives two bounds instead.
The total is the cost if the workers never overlapped, spinning and wasted work included. The count
of the busiest thread is the cost if they overlapped perfectly.
"""

import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from .commands import Command
from .measure import run


@dataclass(frozen=True)
class Instructions:
    total: int
    busiest: int


def count_instructions(command: Command) -> Instructions:
    with tempfile.TemporaryDirectory() as folder:
        # Without fair scheduling, the thread that has the turn can keep it until the program ends.
        # Native code is patched in a mapped file, which Valgrind does not watch unless told to.
        run(replace(command, words=("valgrind", "--tool=callgrind", "--fair-sched=yes", "--quiet",
                                    "--separate-threads=yes", "--smc-check=all",
                                    f"--callgrind-out-file={folder}/counts", *command.words)))
        counts = [int(count) for file in Path(folder).iterdir()
                  for count in re.findall(rb"^totals: (\d+)$", file.read_bytes(), re.MULTILINE)]
    return Instructions(sum(counts), max(counts))
