"""The sections on real threads."""

import signal
import subprocess
import time
from dataclasses import replace
from statistics import mean

from .commands import Command, orrery
from .instructions import count_instructions
from .lab import Row, lab, lab_copies
from .measure import DEFAULT_RUNS, Bench, WrongResult, run, typical
from .programs import Program, listings, programs_in, twelve_queens
from .shapes import SHAPES
from .table import Table, change, marked, percent, ratio, seconds

# What two threads should gain, in per cent of what two processes do. The programs in parallel/
# state theirs in their headers.
SHAPE_SHARE = 85
LISTING_SHARES = {"master0": 72, "master1": 62, "master4": 82, "master5": 82}
# Targets that are gains, whatever two processes do.
LEAST_GAINS = {"parsing": 1.6}

SHAPE_SCALE = 12  # Makes a run of the sweep last a few tenths of a second.
PARALLEL_RUNS = 3
MOST_ERROR = 0.1
MOST_HARM = 1.03


def two_workers_round(program: Program) -> tuple[Row, list[float]]:
    """The row of two threads. And the seconds of one thread and two, of one simulated worker and
    two, and of one thread beside another process."""
    alone = lab(program, "--workers 1,2 --simulate 1,2 --clock measured --runs 1")
    pair = lab_copies(2, program, "--workers 1 --runs 1")
    times = [rows[workers].seconds for rows in (alone.real, alone.simulated) for workers in (1, 2)]
    return alone.real[2], [*times, mean(each.alone.seconds for each in pair)]


def two_workers_cells(bench: Bench, program: Program, share: int | None) -> list[str]:
    rounds = bench.rounds(lambda: two_workers_round(program), PARALLEL_RUNS)
    one, two, simulated_one, simulated_two, paired = typical([times for _, times in rounds])
    gain, most = one / two, 2 * one / paired
    predicted = simulated_one / simulated_two * most / 2
    least = LEAST_GAINS.get(program.name)
    targets = [f"{value}{unit}" for value, unit in ((least, "x"), (share, "%")) if value]
    row = rounds[0][0]
    return [seconds(one), marked(ratio(gain), miss=gain < (least or 0)), ratio(most),
            marked(percent(gain / most), miss=100 * gain / most < (share or 0)),
            ", ".join(targets), ratio(predicted),
            marked(change(predicted, gain), miss=abs(predicted / gain - 1) > MOST_ERROR),
            str(row.hand_overs), f"{row.copied / 1e6:.1f}", percent(row.wasted)]


def parallel(bench: Bench) -> None:
    """Two threads, as a share of what two processes gain, and beside the simulator's prediction"""
    table = Table("Seconds for the goal alone, gains over one worker, and the first gain as a "
                  "share of the second. The prediction is the measured clock's, scaled by half of "
                  "what two processes gain. `miss` is under the target, or an error over 10%.",
                  ["search", "1 worker", "2 workers gain", "2 processes gain", "share", "target",
                   "predicted", "scaled error", "hand-overs", "MB copied", "wasted"], least_width=9)
    for program in bench.chosen(shape.program(SHAPE_SCALE) for shape in SHAPES):
        table.row(program.name, *two_workers_cells(bench, program, SHAPE_SHARE))
    for program in bench.chosen(listings(looped=True)):
        table.row(program.name,
                  *two_workers_cells(bench, program, LISTING_SHARES.get(program.name)))
    for program in bench.chosen(programs_in("parallel")):
        share = program.header("Share")
        if share or program.name in LEAST_GAINS:
            run(orrery(program, 2))  # The lab compares runs, but does not know the answer.
            table.row(program.name,
                      *two_workers_cells(bench, program, int(share) if share else None))


def harm(new: float, old: float) -> str:
    return marked(change(new, old), miss=new > MOST_HARM * old)


def millions(count: int) -> str:
    return f"{count / 1e6:.0f}"


def compare_workers(bench: Bench, caption: str, programs: list[Program], *options: str) -> None:
    if bench.counts_instructions:
        table = Table(f"{caption}: millions of instructions on one worker, and the change on two. "
                      "The change in time lies between those of the busiest thread and of all.",
                      ["program", "1 worker", "busiest thread", "all threads"])
    else:
        table = Table(f"{caption}: seconds on one worker, and the change in time.",
                      ["program", "1 worker", "2 workers", "8 on 2 cores"], least_width=11)
    for program in bench.chosen(programs):
        commands = orrery(program), orrery(program, 2, *options)
        if bench.counts_instructions:
            alone, shared = map(count_instructions, commands)
            table.row(program.name, millions(alone.total), harm(shared.busiest, alone.total),
                      change(shared.total, alone.total))
        else:
            one, two, eight = bench.seconds(*commands, orrery(program, 8, *options).on_two_cores())
            table.row(program.name, seconds(one), harm(two, one), change(eight, one))


def harmless(bench: Bench) -> None:
    """How the time changes with more workers, also beyond the cores, and with a declaration"""
    compare_workers(bench, "Declared searches", programs_in("parallel") + listings(looped=True))
    compare_workers(bench, "Programs with no declaration, under `--parallel all`",
                    programs_in("."), "--parallel", "all")

    unit = "millions of instructions" if bench.counts_instructions else "seconds"
    table = Table(f"On one worker: {unit} without and with the declarations.",
                  ["program", "without", "with", "change"])
    for program in bench.chosen(programs_in("parallel")):
        if "use_module" in program.file.read_text():  # Only a standalone file can be copied.
            continue
        commands = orrery(program.undeclared()), orrery(program)
        if bench.counts_instructions:
            counts = [count_instructions(command).total for command in commands]
            table.row(program.name, *map(millions, counts), change(counts[1], counts[0]))
        else:
            plain, declared = bench.seconds(*commands)
            table.row(program.name, seconds(plain), seconds(declared), change(declared, plain))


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
        table.row(str(workers), *(f"{delay * 1000:.1f}" for delay in delays))
