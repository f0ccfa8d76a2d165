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
from dataclasses import dataclass, replace
from statistics import geometric_mean, median

from .commands import Command
from .programs import Program

DEFAULT_RUNS = 5
ENOUGH_SECONDS = 10  # By default, a comparison that has used this much starts no further round.


class WrongResult(Exception):
    pass


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str
    statistics: dict[str, float]  # The `name: value` lines of standard error.


def run(command: Command) -> Run:
    """Times the whole process. Output goes to files, so that no reader competes for a core."""
    show_progress(shlex.join(command.words))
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


def typical(rounds: list[list[Run]]) -> list[Run]:
    """Medians, once each round is scaled to the usual pace: a shared machine's speed drifts. The
    fastest run would favour short commands, which more often fit into a quiet moment."""
    paces = [geometric_mean(each.seconds for each in runs) for runs in rounds]
    usual = median(paces)
    return [replace(runs[0], seconds=usual * median(each.seconds / pace
                                                    for each, pace in zip(runs, paces)))
            for runs in zip(*rounds)]


@dataclass
class Bench:
    """The user's choices."""

    runs: int | None
    only: list[str]
    peers: bool

    def chosen(self, programs: Iterable[Program]) -> list[Program]:
        return [program for program in programs
                if not self.only or any(part in program.name for part in self.only)]

    def medians(self, *commands: Command, default_runs: int = DEFAULT_RUNS) -> list[Run]:
        """A run of each command, with its typical time. They take turns, in rounds."""
        rounds: list[list[Run]] = []
        start = time.perf_counter()
        for _ in range(self.runs or default_runs):
            rounds.append([run(command) for command in commands])
            if self.runs is None and time.perf_counter() - start >= ENOUGH_SECONDS:
                break
        show_progress("")
        return typical(rounds)

    def seconds(self, *commands: Command) -> list[float]:
        return [each.seconds for each in self.medians(*commands)]


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text[-78:]}", end="", file=sys.stderr, flush=True)
