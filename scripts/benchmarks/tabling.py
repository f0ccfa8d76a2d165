"""The section on tabling."""

from dataclasses import replace
from statistics import geometric_mean

from .commands import Command, orrery, plain_cpp, swipl
from .lab import lab
from .measure import Bench, run
from .programs import SOURCES, Program, program_at, programs_in
from .scaling import two_workers_cells
from .simulation import SEEDS, gain_cells, simulating
from .table import Table, marked, percent, ratio, seconds

LEAST_GAIN = 3
LEAST_MEAN_GAIN = 6
MOST_MEMORY_SHARE = 0.5
MOST_FOR_CLOSURE = 2.5  # Times as long as C++.
LEAST_GAIN_ON_8 = 6


def peer_command(program: Program) -> Command:
    """A header line `% Peer: ...` says why the peer's answer is not checked."""
    command = swipl(program)
    return replace(command, answer=None) if program.header("Peer") else command


def beside_peer(bench: Bench) -> None:
    peer_names = ["swipl -O", "swipl MB", "times as fast", "memory share"] if bench.peers else []
    table = Table(f"Seconds and peak memory, on one worker. `miss` is a gain under {LEAST_GAIN}, "
                  f"a mean gain under {LEAST_MEAN_GAIN}, or over half of the peer's memory.",
                  ["program", "seconds", "MB", *peer_names])
    gains = []
    for program in bench.chosen(programs_in("tabling")):
        commands = [orrery(program), *([peer_command(program)] if bench.peers else [])]
        runs = bench.medians(*(command.with_peak_memory() for command in commands))
        megabytes = [each.statistics["peak kilobytes"] / 1024 for each in runs]
        cells = [cell for each, peak in zip(runs, megabytes)
                 for cell in (seconds(each.seconds), f"{peak:.0f}")]
        if bench.peers:
            gains.append(runs[1].seconds / runs[0].seconds)
            share = megabytes[0] / megabytes[1]
            cells += [marked(ratio(gains[-1]), miss=gains[-1] < LEAST_GAIN),
                      marked(percent(share), miss=share > MOST_MEMORY_SHARE)]
        table.row(program.name, *cells)
    if gains:
        mean = geometric_mean(gains)
        table.row("**geometric mean**", "", "", "", "",
                  marked(ratio(mean), miss=mean < LEAST_MEAN_GAIN), "")


def beside_cpp(bench: Bench) -> None:
    table = Table("Seconds, and how many times as long as a hash table of pairs in C++ at -O2. "
                  f"`miss` is above {MOST_FOR_CLOSURE}.", ["program", "C++", "1 worker", "times"])
    for program in bench.chosen([program_at(SOURCES / "tabling" / "closure_left.pl")]):
        plain, own = bench.seconds(plain_cpp(SOURCES / "limit" / "closure.cpp", program.answer),
                                   orrery(program))
        table.row(program.name, seconds(plain), seconds(own),
                  marked(ratio(own / plain), miss=own / plain > MOST_FOR_CLOSURE))


def searches(bench: Bench) -> None:
    table = Table("Two threads, as in the section `parallel`, then gains on the modelled clock.",
                  ["search", "1 worker", "2 workers gain", "2 processes gain", "share", "target",
                   "8 simulated", "64 simulated"], least_width=9)
    for program in bench.chosen(programs_in("tabling/searches")):
        run(orrery(program, 2))  # The lab compares runs, but does not know the answer.
        real = two_workers_cells(bench, program, int(program.header("Share") or 0))
        rows = lab(program, simulating((8, 64), SEEDS)).simulated
        table.row(program.name, *real[:5], *gain_cells(rows, {8: LEAST_GAIN_ON_8}))


def tabling(bench: Bench) -> None:
    """Tabled programs beside SWI-Prolog and C++, and searches that read and fill tables"""
    beside_peer(bench)
    beside_cpp(bench)
    searches(bench)
