"""The sections on several workers, real and simulated."""

import signal
import subprocess
import time
from dataclasses import replace

from .commands import Command, orrery, simulated
from .measure import DEFAULT_RUNS, Bench, WrongResult, run, show_progress
from .programs import LISTINGS, SOURCES, Program, program_at, programs_in, twelve_queens
from .table import Table, change, percent, ratio, seconds

# How often each Master Mind listing plays its game, to last a few tenths of a second.
LISTING_ROUNDS = {"master0": 80, "master1": 10, "master2": 60, "master3_repaired": 10,
                  "master4": 200, "master5": 150, "master6": 50}


def searches() -> list[Program]:
    """The programs that should gain from a second worker. Their headers say by how much."""
    return [program for program in programs_in("parallel") if program.header("Share")]


def looped_listings() -> list[Program]:
    programs = []
    for name, rounds in LISTING_ROUNDS.items():
        listing = LISTINGS / f"{name}.pl"
        if listing.exists():
            goal = f"forall(between(1, {rounds}, _), run), write(done), nl"
            programs.append(Program(name, listing, "done", goal))
    return programs


def parallel(bench: Bench) -> None:
    """Two workers on searches of several shapes, as a share of what two processes gain"""
    table = Table("Seconds, gains over one worker, and the first gain as a share of the second.",
                  ["search", "1 worker", "2 workers", "2 workers gain", "2 processes gain",
                   "share", "target", "hand-overs", "MB copied", "wasted"])
    for program in bench.chosen(searches()):
        one, two, pair = bench.medians(orrery(program), orrery(program, 2),
                                       orrery(program).twice_at_once())
        if two.output != one.output:
            raise WrongResult(f"{program.file} prints differently on one worker and on two")
        gain, most = one.seconds / two.seconds, 2 * one.seconds / pair.seconds
        figures = two.statistics
        table.row(program.name, seconds(one.seconds), seconds(two.seconds), ratio(gain),
                  ratio(most), percent(gain / most), f"{program.header('Share')}%",
                  f"{figures['hand-overs']:.0f}", f"{figures['bytes copied'] / 1e6:.1f}",
                  percent(figures["wasted inferences"] / figures["inferences"]))


def harmless(bench: Bench) -> None:
    """What more workers, and a declaration, cost where they cannot help"""
    def compare(table: Table, programs: list[Program], *options: str) -> None:
        for program in bench.chosen(programs):
            one, two, eight = bench.seconds(orrery(program), orrery(program, 2, *options),
                                            orrery(program, 8, *options).on_two_cores())
            table.row(program.name, seconds(one), change(two, one), change(eight, one))

    names = ["program", "1 worker", "2 workers", "8 on 2 cores"]
    compare(Table("Declared searches: seconds on one worker, and the change in time.", names),
            programs_in("parallel") + looped_listings())
    compare(Table("Programs with no declaration, under `--parallel all`.", names),
            programs_in("."), "--parallel", "all")

    table = Table("On one worker: seconds without and with the declarations.",
                  ["program", "without", "with", "change"])
    for program in bench.chosen(programs_in("parallel")):
        if "use_module" not in program.file.read_text():  # Only a standalone file can be copied.
            plain, declared = bench.seconds(orrery(program.undeclared()), orrery(program))
            table.row(program.name, seconds(plain), seconds(declared), change(declared, plain))


def simulated_gain(program: Program, workers: int) -> float:
    one, many = run(simulated(program, 1)), run(simulated(program, workers))
    show_progress("")
    return one.statistics["simulated seconds"] / many.statistics["simulated seconds"]


def simulation(bench: Bench) -> None:
    """Simulated workers: 13 queens on up to 64, and predictions for two beside the real gain"""
    table = Table("Simulated gain on 13 queens.", ["simulated workers", "gain"])
    for program in bench.chosen([program_at(SOURCES / "parallel" / "queens.pl")]):
        for workers in (2, 8, 64):
            table.row(str(workers), ratio(simulated_gain(program, workers)))

    table = Table("Gain from a second worker. The simulator assumes that two processes gain 2; the "
                  "last column scales its prediction by what they did gain.",
                  ["search", "simulated", "real", "error", "2 processes gain", "scaled error"])
    for program in bench.chosen(searches()):
        predicted = simulated_gain(program, 2)
        one, two, pair = bench.seconds(orrery(program), orrery(program, 2),
                                       orrery(program).twice_at_once())
        table.row(program.name, ratio(predicted), ratio(one / two), change(predicted, one / two),
                  ratio(2 * one / pair), change(predicted * one / pair, one / two))


def examples(bench: Bench) -> None:
    """The figures of programs/ that take too long for the tests"""
    table = Table("Checked answers, seconds, and the gain from a second worker.",
                  ["figure", "1 worker", "2 workers", "gain", "answer"])
    for program in bench.chosen(programs_in("figures")):
        one, two = bench.seconds(orrery(program), orrery(program, 2))
        table.row(program.name, seconds(one), seconds(two), ratio(one / two), f"`{program.answer}`")


def interrupt_delay(command: Command) -> float:
    """Seconds from Ctrl-C, sent once the search is well under way, to the end of the process."""
    # A background job ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command.words, stdin=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        time.sleep(0.3)
        if process.poll() is not None:
            raise WrongResult(f"{command.words} ended before it was interrupted")
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
        process.wait()
        return time.perf_counter() - start


def stopping(bench: Bench) -> None:
    """How soon Ctrl-C and a time limit stop a parallel search"""
    endless = replace(twelve_queens(), goal="count_queens(20, _)")
    limited = replace(endless, answer="stopped", goal=(
        f"get_time(Start), catch(call_with_time_limit(0.3, {endless.goal}), _, true), "
        "get_time(End), Late is End - Start - 0.3, "
        "format(user_error, 'late: ~6f~n', [Late]), write(stopped), nl"))
    runs = range(bench.runs or DEFAULT_RUNS)
    table = Table("Milliseconds, the worst of the runs.", ["workers", "Ctrl-C", "time limit"])
    for workers in (1, 2, 8):
        delays = (max(interrupt_delay(orrery(endless, workers)) for _ in runs),
                  max(run(orrery(limited, workers)).statistics["late"] for _ in runs))
        show_progress("")
        table.row(str(workers), *(f"{delay * 1000:.1f}" for delay in delays))
