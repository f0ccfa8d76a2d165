"""The section on how time grows with the size of a problem."""

import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from .commands import Command, orrery_command, swipl_command
from .measure import Bench, OutOfTime, WrongResult, run
from .programs import SHARED, SOURCES, Program
from .table import Table, marked, ratio

SCALE = 10
MOST_GROWTH = 15
LIMIT_SECONDS = 10  # For one run.
ROUNDS = 3
PEER_STACKS = "--stack-limit=16g"  # One case overflows its default before the time is up.


@dataclass(frozen=True)
class Case:
    name: str
    file: Path
    predicate: str  # Its one argument is the size.
    size: int

    def program(self, scale: int = 1) -> Program:
        """It prints the CPU time of the goal alone, which start-up would otherwise hide."""
        goal = (f"statistics(process_cputime, Start), {self.predicate}({self.size * scale}), "
                "statistics(process_cputime, End), Used is End - Start, "
                "format(user_error, 'goal seconds: ~6f~n', [Used]), write(done), nl")
        return Program(self.name, self.file, "done", goal)


def own_cases(file: Path) -> list[Case]:
    sizes = re.findall(r"^size\((\w+), (\d+)\)\.$", file.read_text(), flags=re.MULTILINE)
    return [Case(f"{file.stem}/{name}", file, name, int(size)) for name, size in sizes]


def outside_cases() -> list[Case]:
    """Those that are at hand. Each has run/1, which its main/0 calls with a size."""
    return [Case(file.stem, file, "run", int(size))
            for file in sorted((SHARED / "cases" / "stress").glob("slow_*.pl"))
            for size in re.findall(r"^main :- run\((\d+)\)", file.read_text(), flags=re.MULTILINE)]


def goal_seconds(command: Command) -> float | None:
    """None if it passes the limit. Cases write files, so each run has an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            limited = replace(command, folder=folder, time_limit=LIMIT_SECONDS)
            return run(limited).statistics["goal seconds"]
        except OutOfTime:
            return None


def median_seconds(bench: Bench, systems: list[list[Command]]) -> list[float | None]:
    """Each system has a command for each size, and all take turns. One that has passed the limit
    is not run again, and nor are the larger sizes."""
    stopped: set[Command] = set()

    def attempt(command: Command, larger: list[Command]) -> float:
        used = None if command in stopped else goal_seconds(command)
        if used is None:
            stopped.update([command, *larger])
        return used or 0.0

    rounds = bench.rounds(lambda: {command: attempt(command, sizes[index + 1:]) for sizes in systems
                                   for index, command in enumerate(sizes)}, ROUNDS)
    return [None if command in stopped else median(times[command] for times in rounds)
            for command in rounds[0]]


def time_cell(used: float | None) -> str:
    return f"> {LIMIT_SECONDS}" if used is None else f"{used:.4f}"


def quotient_cell(upper: float | None, lower: float | None, most: float | None = None) -> str:
    """Where one of the times passed the limit, the quotient is a bound."""
    if upper is None and lower is None:
        return marked("?", miss=most is not None)
    value = (upper or LIMIT_SECONDS) / (lower or LIMIT_SECONDS)
    bound = "> " if upper is None else "< " if lower is None else ""
    return marked(bound + ratio(value), miss=most is not None and (upper is None or value > most))


def figure_cells(bench: Bench, case: Case) -> list[str]:
    programs = [case.program(), case.program(SCALE)]
    systems = [[orrery_command("-w", "1", str(each.file), "-g", each.goal, answer=each.answer)
                for each in programs]]
    if bench.peers:
        systems.append([swipl_command(PEER_STACKS, "-g", each.goal, str(each.file),
                                      answer=each.answer) for each in programs])
    small, large, *peer = median_seconds(bench, systems)
    cells = [time_cell(small), time_cell(large), quotient_cell(large, small, MOST_GROWTH)]
    if peer:
        cells += [*map(time_cell, peer), quotient_cell(peer[1], peer[0]),
                  quotient_cell(large, peer[1], 1)]
    return cells


def growth(bench: Bench) -> None:
    """Operations that should take linear time, at a size and at ten times that"""
    files = sorted(SOURCES.glob("**/growth/*.pl"))
    subjects = {"Our cases": [case for file in files for case in own_cases(file)],
                "The stress cases": outside_cases()}
    peer_names = ["swipl at N", f"at {SCALE} N", "growth", "ours / swipl"] if bench.peers else []
    problems = []
    for subject, cases in subjects.items():
        table = Table(f"{subject}: CPU seconds of the goal alone, stopped at {LIMIT_SECONDS}. "
                      f"`miss` is a growth over {MOST_GROWTH}, or slower than swipl at {SCALE} N.",
                      ["case", "N", "at N", f"at {SCALE} N", "growth", *peer_names], least_width=12,
                      first_width=max((len(case.name) for case in cases), default=0))
        for case in cases:
            try:
                if bench.chosen([case.program()]):
                    table.row(case.name, f"{case.size:,}", *figure_cells(bench, case))
            except WrongResult as problem:
                problems.append(str(problem))
    if problems:
        raise WrongResult("\n".join(problems))
