"""The sections on library(clpfd)."""

from dataclasses import replace
from statistics import geometric_mean

from .commands import Command, gecode, gplc, orrery, orrery_command, swipl, swipl_command
from .lab import lab
from .measure import Bench, OutOfTime, run
from .programs import Program, cached_text, programs_in, with_includes
from .scaling import two_workers_cells
from .simulation import SEEDS, gain_cells, simulating
from .table import Table, marked, ratio, seconds, target

LEAST_GAIN = 0.5
LEAST_MEAN_GAIN = 1
SWIPL_SECONDS = 120
# The least gains on simulated workers, by the header `% Share:`, which is 90 for a search for all
# solutions and 80 for an optimisation.
SIMULATED_GAINS: dict[int, dict[int, float]] = {90: {8: 7, 64: 40}, 80: {8: 5}}
MOST_FOR_FACTORIAL = 1.2  # Times as long as with is/2.
MOST_LOADING_MILLISECONDS = 10

LOADING = ":- use_module(library(clpfd)).\n"
PLAIN_ARITHMETIC = {LOADING: "", " #= ": " is ", " #> ": " > "}


def quick_peers(program: Program) -> list[Command]:
    folder = program.file.parent
    twin = replace(program, name=f"gnu_{program.name}", file=folder / "gnu" / program.file.name)
    return [gplc(twin), gecode(folder / "gecode" / f"{program.name}.cpp", program.answer)]


def swipl_seconds(program: Program) -> float | None:
    """Of a single run. None if it passes the limit."""
    try:
        return run(replace(swipl(program), time_limit=SWIPL_SECONDS)).seconds
    except OutOfTime:
        return None


def beside_peers(bench: Bench, with_swipl: bool) -> None:
    peer_names = ["gplc", "Gecode", *(["swipl -O"] if with_swipl else [])] if bench.peers else []
    table = Table("Seconds on one worker, and how many times as fast as each peer. `miss` is under "
                  f"{LEAST_GAIN} times gplc, or a mean under {LEAST_MEAN_GAIN}. swipl runs once, "
                  f"and is stopped at {SWIPL_SECONDS} seconds.",
                  ["program", "seconds", *peer_names, *(f"times {name}" for name in peer_names)])

    def gain_row(gains: list[float], least: float, stopped: bool) -> list[str]:
        """Where swipl was stopped, the gain over it is a bound."""
        first, second, *last = gains
        return [marked(ratio(first), miss=first < least), ratio(second),
                *(("> " if stopped else "") + ratio(gain) for gain in last)]

    rows = []
    any_stopped = False
    for program in bench.chosen(programs_in("constraints")):
        if not bench.peers:
            table.row(program.name, *map(seconds, bench.seconds(orrery(program))))
            continue
        own, *times = bench.seconds(orrery(program), *quick_peers(program))
        cells = [seconds(each) for each in (own, *times)]
        stopped = False
        if with_swipl:
            used = swipl_seconds(program)
            stopped = used is None
            times.append(used or SWIPL_SECONDS)
            cells.append(f"> {SWIPL_SECONDS}" if used is None else f"{used:.1f}")
        any_stopped |= stopped
        rows.append([each / own for each in times])
        table.row(program.name, *cells, *gain_row(rows[-1], LEAST_GAIN, stopped))
    if rows:
        means = [geometric_mean(column) for column in zip(*rows)]
        table.row("**geometric mean**", "", *("" for _ in peer_names),
                  *gain_row(means, LEAST_MEAN_GAIN, any_stopped))


def constraints(bench: Bench) -> None:
    """Constraint programs on one worker, beside GNU Prolog, Gecode and SWI-Prolog"""
    beside_peers(bench, with_swipl=True)


def without_swipl(bench: Bench) -> None:
    """Constraint programs on one worker, beside GNU Prolog and Gecode"""
    beside_peers(bench, with_swipl=False)


def labeling(bench: Bench) -> None:
    """Constraint programs on two threads, and on 8 and 64 simulated workers"""
    table = Table("Two threads, as in the section `parallel`, then gains on the modelled clock.",
                  ["search", "1 worker", "2 workers gain", "2 processes gain", "share", "target",
                   "8 simulated", "64 simulated", "target on 8", "target on 64"], least_width=9)
    for program in bench.chosen(programs_in("constraints")):
        if share := int(program.header("Share") or 0):
            run(orrery(program, 2))  # The lab compares runs, but does not know the answer.
            real = two_workers_cells(bench, program, share)
            rows = lab(program, simulating((8, 64), bench.runs or SEEDS)).simulated
            least = SIMULATED_GAINS[share]
            table.row(program.name, *real[:5], *gain_cells(rows, least),
                      target(least.get(8)), target(least.get(64)))


def in_plain_arithmetic(program: Program) -> Program:
    text = with_includes(program.file)
    for constraint, plain in PLAIN_ARITHMETIC.items():
        text = text.replace(constraint, plain)
    return program.variant("plain", text)


def factorial(bench: Bench) -> None:
    """A factorial written with constraints, beside the same clauses with is/2"""
    table = Table(f"Seconds, and how many times as long. `miss` is above {MOST_FOR_FACTORIAL}.",
                  ["program", "is/2", "#=", "times"])
    for program in bench.chosen(programs_in("constraints/factorial")):
        plain, own = bench.seconds(orrery(in_plain_arithmetic(program)), orrery(program))
        table.row(program.name, seconds(plain), seconds(own),
                  marked(ratio(own / plain), miss=own / plain > MOST_FOR_FACTORIAL))


def loading(bench: Bench) -> None:
    """What loading library(clpfd) and solving a first constraint add to start-up"""
    files = [str(cached_text("without_clpfd.pl", "main :- X = 4, write(X), nl.\n")),
             str(cached_text("with_clpfd.pl", f"{LOADING}main :- X #> 3, X #< 5, write(X), nl.\n"))]
    systems = {f"orrery --dialect {dialect}":
               [orrery_command("--dialect", dialect, file, "-g", "main", answer="4")
                for file in files] for dialect in ("iso", "swi")}
    if bench.peers:
        systems["swipl"] = [swipl_command("-g", "main", file, answer="4") for file in files]
    table = Table("Milliseconds for the whole process. `miss` is when ours adds "
                  f"{MOST_LOADING_MILLISECONDS} or more.", ["system", "without", "with", "added"])
    for name, commands in systems.items():
        bare, loaded = (each.seconds * 1000 for each in bench.medians(*commands, default_runs=30))
        slow = name != "swipl" and loaded - bare >= MOST_LOADING_MILLISECONDS
        table.row(name, f"{bare:.1f}", f"{loaded:.1f}", marked(f"{loaded - bare:.1f}", miss=slow))
