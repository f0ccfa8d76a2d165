"""Runs commands in turn, round after round, and checks what they print."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field

from .commands import Command
from .programs import Program

DEFAULT_RUNS = 3
ENOUGH_SECONDS = 2.5  # By default, a command that has used this much is not run again.


class WrongResult(Exception):
    pass


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str
    statistics: dict[str, float]  # The `name: value` lines of standard error.


def run(command: Command) -> Run:
    """Times the whole process. Output goes to files, so that no reader competes for a core."""
    environment = {**os.environ, **dict(command.environment)}
    with ExitStack() as stack:
        files = [[stack.enter_context(tempfile.TemporaryFile("w+")) for _ in ("out", "err")]
                 for _ in range(command.copies)]
        start = time.perf_counter()
        processes = [subprocess.Popen(command.words, env=environment, stdin=subprocess.DEVNULL,
                                      stdout=out, stderr=err) for out, err in files]
        statuses = [process.wait() for process in processes]
        seconds = time.perf_counter() - start
        for status, (out, err) in zip(statuses, files):
            out.seek(0)
            err.seek(0)
            output, errors = out.read(), err.read()
            check(command, status, output, errors)
    lines = re.findall(r"^([a-z -]+): +([0-9.e+-]+)$", errors, flags=re.MULTILINE)
    return Run(seconds, output, {name: float(value) for name, value in lines})


def check(command: Command, status: int, output: str, errors: str) -> None:
    last_line = output.rstrip("\n").rpartition("\n")[2]
    if status != 0:
        problem = f"exited with status {status}"
    elif command.answer is not None and last_line != command.answer:
        problem = f"printed {last_line!r} in place of {command.answer!r}"
    else:
        return
    raise WrongResult(f"{shlex.join(command.words)}\n{problem}\n{errors[-2000:]}")


@dataclass
class Bench:
    """The user's choices, and the runs so far, which sections share."""

    runs: int | None
    only: list[str]
    peers: bool
    history: dict[Command, list[Run]] = field(default_factory=dict)

    def chosen(self, programs: Iterable[Program]) -> list[Program]:
        return [program for program in programs
                if not self.only or any(part in program.name for part in self.only)]

    def best(self, *commands: Command, default_runs: int = DEFAULT_RUNS) -> list[Run]:
        """The fastest run of each command. They are interleaved, so noise strikes all alike."""
        for _ in range(self.runs or default_runs):
            for command in commands:
                earlier = self.history.setdefault(command, [])
                if not self.has_enough(earlier, default_runs):
                    show_progress(shlex.join(command.words))
                    earlier.append(run(command))
        show_progress("")
        return [min(self.history[command], key=lambda each: each.seconds) for command in commands]

    def seconds(self, *commands: Command) -> list[float]:
        return [each.seconds for each in self.best(*commands)]

    def has_enough(self, earlier: list[Run], default_runs: int) -> bool:
        if self.runs is not None:
            return len(earlier) >= self.runs
        return (len(earlier) >= default_runs
                or sum(each.seconds for each in earlier) >= ENOUGH_SECONDS)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text[-78:]}", end="", file=sys.stderr, flush=True)
