"""Plays Master Mind with the note's listings and our solvers, against many secret codes."""

import json
import os
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from . import lab
from .estimates import Estimate, Sample, ratio

PEGS, COLOURS = 5, 8
SPACE = COLOURS ** PEGS
SEED = 1987
NOTE_CODE = [5, 4, 3, 5, 7]
CODES_IN_BATCH = 10  # Programs take turns at this pace, so that the machine's load hits all alike.

LISTINGS = ["master0", "master1", "master2", "master3_repaired", "master4", "master5", "master6"]
WIDTHS = [8, 512, 4096]
WINDOWS = [f"{policy}({width})" for policy in ("forgetting", "keeping") for width in WIDTHS]
# Our solvers whose steps and tests are counted, and those that are simulated and timed.
ACCOUNTED = ["look_ahead", *WINDOWS, "lazy_space", "partitioned", "rebalanced", "in_step",
             "resplitting", "filtering", "peg_by_peg", "resuming", "default_guesses"]
SIMULATED = {"look_ahead": 8, f"forgetting({WIDTHS[-1]})": 8, f"keeping({WIDTHS[-1]})": 8,
             "explicit_space": 1, "lazy_space": 1, "partitioned": 8, "rebalanced": 8,
             "in_step": 8, "peg_by_peg": 8, "resuming": 8, "delays": 1}  # On so many workers.
TIMED = ["look_ahead", "explicit_space", "lazy_space", "peg_by_peg", "resuming", "delays"]

CREWS = [8, 64]
MACHINES = {"ideal": "--costs ideal", "dear": "--costs dear", "all": "--parallel all"}
MODELLED = "--seeds 1 --record off"
REAL = "--runs 1 --warmup 1 --min-time 0.003 --record off"


@dataclass
class Games:
    """What one program did, with a figure for each code."""

    counts: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    # By machine ("real", "calibrated" or one of MACHINES) and workers.
    runs: dict[tuple[str, int], list[lab.Run]] = field(default_factory=lambda: defaultdict(list))

    def __getitem__(self, count: str) -> Sample:
        """One of those in programs/mastermind/accounts.pl, or the engine's inferences."""
        if count == "inferences":
            return [run.inferences for run in self.runs["calibrated", 1]]
        return self.counts[count]

    def seconds(self, machine: str, workers: int) -> Sample:
        return [run.seconds for run in self.runs[machine, workers]]

    def speedup(self, machine: str, workers: int) -> Estimate:
        return ratio(self.seconds(machine, 1), self.seconds(machine, workers))

    def wasted(self, machine: str, workers: int) -> Estimate:
        runs = self.runs[machine, workers]
        return ratio([run.wasted * run.inferences for run in runs],
                     [run.inferences for run in runs])

    def ceiling(self) -> Estimate:
        return ratio(self["work"], self["span"])

    def repeated(self) -> Estimate:
        return ratio(self["repeated"], self["tests"])


@dataclass(frozen=True)
class Results:
    codes: int
    games: dict[str, Games]
    example: dict[str, Games]  # Two listings' accounts of the note's own code.
    # The guesses for every code in order, without default guesses and with them, by program.
    lengths: dict[str, list[int]]
    # The guesses for all 1,296 codes of the classic game and in its longest, by rule.
    classic: dict[str, tuple[int, int]]

    def over(self, name: str, other: str, count: str) -> Estimate:
        return ratio(self.games[name][count], self.games[other][count])

    def time_over(self, name: str, other: str, machine: str = "real", workers: int = 1) -> Estimate:
        return ratio(*(self.games[each].seconds(machine, workers) for each in (name, other)))


def code_at(index: int) -> list[int]:
    return [index // COLOURS ** place % COLOURS + 1 for place in reversed(range(PEGS))]


def index_of(code: list[int]) -> int:
    return sum((peg - 1) * COLOURS ** place for place, peg in enumerate(reversed(code)))


def missing_listings() -> list[str]:
    return [f"{name}.pl" for name in LISTINGS if not (lab.LISTINGS / f"{name}.pl").exists()]


def playing(name: str, accounted: bool) -> list[str | Path]:
    """The lab's words for one game against the code in the variable Code."""
    folder = lab.PROGRAMS / "mastermind"
    if name in LISTINGS:
        files = [folder / "accounts.pl"] if accounted else []
        return [*files, lab.LISTINGS / f"{name}.pl", "--replace", "code(Code)",
                "-g", "account_of_listing(Account)" if accounted else "loop(_)"]
    if accounted:
        return [folder / "accounts.pl", "-g", f"account_of({name}, Code, Account)"]
    return [folder / "strategies.pl", "-g", f"solve({name}, game({PEGS}, {COLOURS}), Code, _)"]


def play(name: str, codes: list[list[int]], options: str,
         accounted: bool = False) -> list[lab.Subject]:
    values = ",".join(map(str, codes))
    return lab.measure([*playing(name, accounted), "--param", f"Code={values}"], options)


def keep_accounts(games: Games, name: str, codes: list[list[int]]) -> None:
    for subject in play(name, codes, "--workers 1 --runs 1 --record off", accounted=True):
        for count, value in re.findall(r"\((\w+),(-?\d+)\)", subject.alone.answer("Account")):
            games.counts[count].append(int(value))


def keep_runs(games: Games, machine: str, name: str, codes: list[list[int]], options: str) -> None:
    for subject in play(name, codes, options):
        for workers, run in (subject.real | subject.simulated).items():
            games.runs[machine, workers].append(run)


def keep_lengths(lengths: dict[str, list[int]], name: str) -> None:
    if name in LISTINGS:
        words: list[str | Path] = [
            lab.LISTINGS / f"{name}.pl", "--replace", "code(Code) :- b_getval(secret, Code)", "-g",
            f"findall(_Length, (length(_Code, {PEGS}), maplist(between(1, {COLOURS}), _Code), "
            "b_setval(secret, _Code), once(loop(_Board)), length(_Board, _Length)), Lengths)"]
    else:
        words = [lab.SOLVERS, "-g", f"game_lengths({name}, game({PEGS}, {COLOURS}), Lengths)"]
    subject, = lab.measure(words, "--workers 1 --runs 1 --record off")
    lengths[name] = json.loads(subject.alone.answer("Lengths"))


def classic_totals() -> dict[str, tuple[int, int]]:
    first = json.loads(lab.orrery(lab.SOLVERS, "-g",
                                  "game_lengths(peg_by_peg, game(4, 6), L), print(L)"))
    totals = {"first": (sum(first), max(first))}
    for which in ("possible", "any"):
        total, longest = json.loads(lab.orrery(
            lab.PROGRAMS / "mastermind" / "strategies" / "knuth.pl", "-g",
            f"knuth_totals({which}, game(4, 6), Total, Longest), print([Total, Longest])"))
        totals[which] = total, longest
    return totals


def stage(title: str, jobs: Sequence[Callable[[], None]], at_once: int) -> None:
    print(f"{title} ...", end="", file=sys.stderr, flush=True)
    started = time.monotonic()
    with ThreadPoolExecutor(at_once) as pool:
        for future in [pool.submit(job) for job in jobs]:
            if future.exception():
                pool.shutdown(cancel_futures=True)
            future.result()
    print(f" {time.monotonic() - started:.0f} s", file=sys.stderr)


def play_all(count: int) -> Results:
    codes = [code_at(index) for index in random.Random(SEED).sample(range(SPACE), count)]
    games = {name: Games() for name in [*LISTINGS, *ACCOUNTED, *SIMULATED]}
    example = {name: Games() for name in ("master0", "master1")}
    lengths: dict[str, list[int]] = {}
    simulations = [
        *((name, "calibrated", f"--simulate {','.join(map(str, CREWS))}") for name in LISTINGS),
        *((name, machine, f"--simulate 8 {options}")
          for name in LISTINGS for machine, options in MACHINES.items()),
        *((name, "calibrated", f"--simulate {workers}") for name, workers in SIMULATED.items())]
    openers = ["peg_by_peg", "default_guesses", "master4", "master5"]

    # The machine's load does not affect these figures, so they can share its cores.
    cores = len(os.sched_getaffinity(0))
    stage("Counting steps, tests and guesses", [
        *(partial(keep_accounts, games[name], name, codes) for name in [*LISTINGS, *ACCOUNTED]),
        *(partial(keep_accounts, each, name, [NOTE_CODE]) for name, each in example.items()),
        *(partial(keep_lengths, lengths, name) for name in openers)], cores)
    stage("Simulating", [
        partial(keep_runs, games[name], machine, name, codes, f"{options} {MODELLED}")
        for name, machine, options in simulations], cores)
    stage("Timing", [
        partial(keep_runs, games[name], "real", name, codes[first:first + CODES_IN_BATCH],
                f"--workers {'1,2' if name in LISTINGS else '1'} {REAL}")
        for first in range(0, count, CODES_IN_BATCH) for name in [*LISTINGS, *TIMED]], 1)
    return Results(count, games, example, lengths, classic_totals())
