"""The sections on the speed of one worker, beside other Prologs and beside C++."""

from statistics import geometric_mean

from .commands import Command, gplc, orrery, plain_cpp, swipl
from .measure import Bench
from .programs import SOURCES, Program, own_squares, programs_in, squares, twelve_queens
from .table import Table, marked, ratio, seconds

# Targets for the gain over the faster peer.
LEAST_COLD_GAIN = 2.5
LEAST_WARM_GAIN = 3.5
LEAST_MEAN_GAIN = 5.5
LEAST_DIALECT_GAIN = 2.0
# Targets for how many times as long as C++ a program takes.
MOST_FOR_QUEENS = 2.0
MOST_FOR_SQUARES = 3.0

WARM_RUNS = 5  # How often a process runs `main` again after the cold run.


def peer_names(bench: Bench) -> list[str]:
    return ["swipl -O", "gplc"] if bench.peers else []


def peer_commands(bench: Bench, program: Program) -> list[Command]:
    return [swipl(program), gplc(program)] if bench.peers else []


def gain_cell(bench: Bench, gain: float, least: float) -> str:
    """Only a gain over the peers has a target."""
    return marked(ratio(gain), miss=bench.peers and gain < least)


def sequential_cells(bench: Bench, times: list[float], gains: list[float],
                     least: float) -> list[str]:
    """The default comes last among the times and the gains, and the emulator just before it."""
    return [*map(seconds, times[:-1]), marked(seconds(times[-1]), miss=times[-1] > times[-2]),
            *map(ratio, gains[:-1]), gain_cell(bench, gains[-1], least)]


def sequential(bench: Bench) -> None:
    """One worker, emulated and with native code, beside the faster peer"""
    if bench.peers:
        caption = ("Seconds, and how many times as fast as the faster peer. `miss` is a default "
                   f"gain under {LEAST_COLD_GAIN}, a mean gain under {LEAST_MEAN_GAIN}, "
                   "or a default time above the emulator's.")
        ratio_names = ["emulator gain", "default gain"]
    else:
        caption = ("Seconds, and how many times as fast as the emulator. "
                   "`miss` is a default time above the emulator's.")
        ratio_names = ["default gain"]
    time_names = [*peer_names(bench), "emulator", "default"]
    table = Table(caption, ["program", *time_names, *ratio_names], least_width=10)
    all_times, all_gains = [], []
    for program in bench.chosen([*programs_in("."), *programs_in("large")]):
        times = bench.seconds(*peer_commands(bench, program),
                              orrery(program).emulated(), orrery(program))
        split = len(times) - len(ratio_names)
        gains = [min(times[:split]) / own for own in times[split:]]
        table.row(program.name, *sequential_cells(bench, times, gains, LEAST_COLD_GAIN))
        all_times.append(times)
        all_gains.append(gains)
    if all_times:
        mean_times = [geometric_mean(column) for column in zip(*all_times)]
        mean_gains = [geometric_mean(column) for column in zip(*all_gains)]
        table.row("**geometric mean**",
                  *sequential_cells(bench, mean_times, mean_gains, LEAST_MEAN_GAIN))
        *others, default = (min(column) for column in zip(*all_gains))
        table.row("**least**", *("" for _ in time_names), *map(ratio, others),
                  gain_cell(bench, default, LEAST_COLD_GAIN))


def cold_and_warm(bench: Bench, program: Program) -> tuple[list[float], list[float]]:
    """The seconds of the peers and then of Orrery, for the first run and for a later one."""
    once, often = ([*peer_commands(bench, each), orrery(each)]
                   for each in (program, program.repeated(1 + WARM_RUNS)))
    times = bench.seconds(*once, *often)
    cold, longer = times[:len(once)], times[len(once):]
    return cold, [(whole - first) / WARM_RUNS for first, whole in zip(cold, longer)]


def large(bench: Bench) -> None:
    """Large programs with flat profiles, cold and warm, beside the faster peer"""
    caption = ("Seconds. Cold is a whole process that runs `main` once. Warm is what a process "
               f"that runs it {1 + WARM_RUNS} times takes beyond that, divided by {WARM_RUNS}.")
    if bench.peers:
        caption += (" The gain is over the faster peer; `miss` is under "
                    f"{LEAST_COLD_GAIN} cold or {LEAST_WARM_GAIN} warm.")
    table = Table(caption, ["program", "run", *peer_names(bench), "default",
                            *(["default gain"] if bench.peers else [])])
    for program in bench.chosen(programs_in("large")):
        cold, warm = cold_and_warm(bench, program)
        for run, times, least in ("cold", cold, LEAST_COLD_GAIN), ("warm", warm, LEAST_WARM_GAIN):
            *peers, own = times
            table.row(program.name, run, *map(seconds, times),
                      *([gain_cell(bench, min(peers) / own, least)] if peers else []))


def dialect(bench: Bench) -> None:
    """Strings and dicts, in the dialect of SWI-Prolog"""
    table = Table(f"Seconds, on one worker. `miss` is a gain under {LEAST_DIALECT_GAIN}.",
                  ["program", *(["swipl -O"] if bench.peers else []), "default",
                   *(["default gain"] if bench.peers else [])])
    for program in bench.chosen(programs_in("dialect")):
        *peers, own = bench.seconds(*([swipl(program)] if bench.peers else []),
                                    orrery(program, 1, "--dialect", "swi"))
        table.row(program.name, *map(seconds, [*peers, own]),
                  *(gain_cell(bench, peer / own, LEAST_DIALECT_GAIN) for peer in peers))


def headline(bench: Bench) -> None:
    """All solutions of 12 queens and the 416 magic squares, on one worker and on two"""
    table = Table("Seconds, and gains. What two independent processes gain is the machine's limit.",
                  ["program", *peer_names(bench), "1 worker", "2 workers",
                   *(["over faster peer"] if bench.peers else []),
                   "2 workers gain", "2 processes gain"])
    for program in bench.chosen([twelve_queens(), squares()]):
        *peers, one, two, pair = bench.seconds(*peer_commands(bench, program), orrery(program),
                                               orrery(program, 2), orrery(program).twice_at_once())
        table.row(program.name, *map(seconds, [*peers, one, two]),
                  *([ratio(min(peers) / one)] if peers else []),
                  ratio(one / two), ratio(2 * one / pair))


def limit(bench: Bench) -> None:
    """One worker beside the same algorithms in plain C++"""
    table = Table("Seconds, and how many times as long as C++ at -O2. `miss` is above "
                  f"{MOST_FOR_QUEENS} for the queens, or {MOST_FOR_SQUARES} for the squares.",
                  ["program", "C++", "1 worker", "times"], least_width=9)
    rivals = {twelve_queens(): ("queens.cpp", MOST_FOR_QUEENS),
              own_squares(): ("magic_squares.cpp", MOST_FOR_SQUARES),
              squares(): ("magic_squares.cpp", MOST_FOR_SQUARES)}
    for program in bench.chosen(rivals):
        source, most = rivals[program]
        plain, own = bench.seconds(plain_cpp(SOURCES / "limit" / source, program.answer),
                                   orrery(program))
        table.row(program.name, seconds(plain), seconds(own),
                  marked(ratio(own / plain), miss=own / plain > most))
