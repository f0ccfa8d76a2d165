"""The sections on the speed of one worker, beside other Prologs and beside C++."""

from statistics import geometric_mean

from .commands import Command, gplc, orrery, plain_cpp, swipl
from .measure import Bench
from .programs import SOURCES, Program, own_squares, programs_in, squares, twelve_queens
from .table import Table, ratio, seconds


def peer_names(bench: Bench) -> list[str]:
    return ["swipl -O", "gplc"] if bench.peers else []


def peer_commands(bench: Bench, program: Program) -> list[Command]:
    return [swipl(program), gplc(program)] if bench.peers else []


def sequential(bench: Bench) -> None:
    """One worker, emulated and with native code, beside the faster peer"""
    if bench.peers:
        caption = "Seconds, and how many times as fast as the faster peer."
        ratio_names = ["emulator gain", "default gain"]
    else:
        caption = "Seconds, and how many times as fast as the emulator."
        ratio_names = ["default gain"]
    time_names = [*peer_names(bench), "emulator", "default"]
    table = Table(caption, ["program", *time_names, *ratio_names])
    all_times, all_gains = [], []
    for program in bench.chosen(programs_in(".")):
        times = bench.seconds(*peer_commands(bench, program),
                              orrery(program).emulated(), orrery(program))
        split = len(times) - len(ratio_names)
        gains = [min(times[:split]) / own for own in times[split:]]
        table.row(program.name, *map(seconds, times), *map(ratio, gains))
        all_times.append(times)
        all_gains.append(gains)
    if all_times:
        table.row("**geometric mean**",
                  *(seconds(geometric_mean(column)) for column in zip(*all_times)),
                  *(ratio(geometric_mean(column)) for column in zip(*all_gains)))
        table.row("**least**", *("" for _ in time_names),
                  *(ratio(min(column)) for column in zip(*all_gains)))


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
    table = Table("Seconds, and how many times as long as C++ at -O2.",
                  ["program", "C++", "1 worker", "times"])
    sources = {twelve_queens(): "queens.cpp", own_squares(): "magic_squares.cpp",
               squares(): "magic_squares.cpp"}
    for program in bench.chosen(sources):
        plain, own = bench.seconds(plain_cpp(SOURCES / "limit" / sources[program], program.answer),
                                   orrery(program))
        table.row(program.name, seconds(plain), seconds(own), ratio(own / plain))
