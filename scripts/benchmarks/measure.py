"""Runs commands in turn, round after round, and checks what they print."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from statistics import geometric_mean, median
from typing import TypeVar

from .commands import Command
from .programs import Program

DEFAULT_RUNS = 5
ENOUGH_SECONDS = 10  # By default, a comparison that has used this much starts no further round.

Round = TypeVar("Round")
TIMED_OUT = 128 + 9  # The status of timeout(1) when it has killed its command.


class WrongResult(Exception):
    pass


class OutOfTime(Exception):
    """A command reached its `time_limit`."""


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str
    statistics: dict[str, float]  # The `name: value` lines of standard error.


def run(command: Command) -> Run:
    return run_copies(command)[-1]


def run_copies(command: Command) -> list[Run]:
    """Times the whole processes. Output goes to files, so that no reader competes for a core."""
    show_progress(shlex.join(command.words))
    environment = {**os.environ, **dict(command.environment)}
    # Not a limit on CPU time, under which Linux lets a process read its own only in ticks.
    stopper = ("timeout", "--foreground", "--signal=KILL", str(command.time_limit))
    limit = stopper if command.time_limit else ()
    with ExitStack() as stack:
        files = [[stack.enter_context(tempfile.TemporaryFile("w+")) for _ in ("out", "err")]
                 for _ in range(command.copies)]
        start = time.perf_counter()
        processes = [subprocess.Popen((*limit, *command.words), env=environment, cwd=command.folder,
                                      stdin=subprocess.DEVNULL, stdout=out, stderr=err)
                     for out, err in files]
        statuses = [process.wait() for process in processes]
        seconds = time.perf_counter() - start
        runs = []
        for status, (out, err) in zip(statuses, files):
            out.seek(0)
            err.seek(0)
            output, errors = out.read(), err.read()
            check(command, status, output, errors)
            lines = re.findall(r"^([a-z -]+): +([0-9.e+-]+)$", errors, flags=re.MULTILINE)
            runs.append(Run(seconds, output, {name: float(value) for name, value in lines}))
    show_progress("")
    return runs


def check(command: Command, status: int, output: str, errors: str) -> None:
    last_line = output.rstrip("\n").rpartition("\n")[2]
    if command.time_limit and status == TIMED_OUT:
        raise OutOfTime
    if status != 0:
        problem = f"exited with status {status}"
    elif command.answer is not None and last_line != command.answer:
        problem = f"printed {last_line!r} in place of {command.answer!r}"
    else:
        return
    raise WrongResult(f"{shlex.join(command.words)}\n{problem}\n{(errors or output)[-2000:]}")


def typical(rounds: list[list[float]]) -> list[float]:
    """Medians, once each round is scaled to the usual pace: a shared machine's speed drifts. The
    fastest run would favour short commands, which more often fit into a quiet moment."""
    paces = [geometric_mean(times) for times in rounds]
    return [median(paces) * median(each / pace for each, pace in zip(times, paces))
            for times in zip(*rounds)]


@dataclass
class Bench:
    """The user's choices."""

    runs: int | None
    only: list[str]
    peers: bool
    counts_instructions: bool

    def chosen(self, programs: Iterable[Program]) -> list[Program]:
        return [program for program in programs
                if not self.only or any(part in program.name for part in self.only)]

    def rounds(self, play: Callable[[], Round], default_runs: int = DEFAULT_RUNS) -> list[Round]:
        rounds = []
        start = time.perf_counter()
        for _ in range(self.runs or default_runs):
            rounds.append(play())
            if self.runs is None and time.perf_counter() - start >= ENOUGH_SECONDS:
                break
        return rounds

    def medians(self, *commands: Command, default_runs: int = DEFAULT_RUNS) -> list[Run]:
        """A run of each command, with its typical time. They take turns, in rounds."""
        rounds = self.rounds(lambda: [run(command) for command in commands], default_runs)
        times = typical([[each.seconds for each in runs] for runs in rounds])
        return [replace(first, seconds=seconds) for first, seconds in zip(rounds[0], times)]

    def seconds(self, *commands: Command) -> list[float]:
        return [each.seconds for each in self.medians(*commands)]


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text[-78:]}", end="", file=sys.stderr, flush=True)
