"""The sections on several ranks."""

from dataclasses import replace
from statistics import mean, median

from .commands import Command, orrery
from .measure import Bench, Run, run, run_copies, typical
from .programs import BUILD, ROOT, Program, programs_in
from .table import Table, change, marked, percent, ratio, seconds, target

LEAST_SHARE = 0.9
LEAST_GAIN = 100
SEEDS = 5
SHORT_RUNS = 21
# Each search is timed by itself.
SHORT_SEARCHES = (
    "findall(T, (between(1, 200, _), get_time(S), count_queens(10, _), get_time(E), T is E - S), "
    "Ts), msort(Ts, Sorted), nth1(100, Sorted, Median), nth1(20, Sorted, Tenth), "
    "format(user_error, 'median: ~9f~ntenth: ~9f~n', [Median, Tenth]), write(done), nl")


def on_two_ranks(program: Program, over_tcp: bool) -> Command:
    alone = orrery(program)
    launcher = (("two-hosts", str(ROOT / "programs")) if over_tcp else ("local-job", "2"))
    return replace(alone, words=(str(ROOT / "cluster" / launcher[0]), launcher[1],
                                 str(BUILD / "orrery-mpi"), *alone.words[1:]))


def own_seconds(finished: Run) -> float:
    """From the engine's start, which leaves out mpirun's."""
    return finished.statistics["seconds"]


def two_ranks_round(program: Program) -> tuple[Run, list[float]]:
    alone = run(orrery(program))
    shared, tcp = (run(on_two_ranks(program, over_tcp)) for over_tcp in (False, True))
    pair = mean(own_seconds(each) for each in run_copies(orrery(program).twice_at_once()))
    return shared, [own_seconds(alone), pair, own_seconds(shared), own_seconds(tcp), shared.seconds]


def real(bench: Bench) -> None:
    """Two ranks of one worker over MPI, as a share of what two processes gain"""
    if not (ROOT / "cluster").exists():
        return
    table = Table("Seconds from the engine's start, and gains over one worker. TCP is between two "
                  f"network namespaces. `miss` is under {LEAST_SHARE:.0%}.",
                  ["search", "1 worker", "2 processes gain", "2 ranks gain", "share",
                   "over TCP", "share", "mpirun adds", "remote tasks", "messages", "MB"])
    for program in bench.chosen(programs_in("cluster")):
        rounds = bench.rounds(lambda: two_ranks_round(program))
        one, pair, shared, tcp, whole = typical([times for _, times in rounds])
        cells = []
        for time in (shared, tcp):
            share = pair / 2 / time
            cells += [ratio(one / time), marked(percent(share), miss=share < LEAST_SHARE)]
        figures = rounds[0][0].statistics
        table.row(program.name, seconds(one), ratio(2 * one / pair), *cells,
                  seconds(whole - shared), f"{figures['remote tasks']:.0f}",
                  f"{figures['messages']:.0f}", f"{figures['message bytes'] / 1e6:.2f}")

    short_searches(bench)


def short_searches(bench: Bench) -> None:
    table = Table("Microseconds for 10 queens, of 200 searches in one process.",
                  ["", "orrery", "2 ranks", "change", "over TCP", "change", "remote tasks"])
    for short in bench.chosen([Program("short", ROOT / "programs" / "queens.pl", "done",
                                       SHORT_SEARCHES)]):
        commands = [orrery(short), on_two_ranks(short, False), on_two_ranks(short, True)]
        runs = bench.rounds(lambda: [run(command) for command in commands], SHORT_RUNS)
        tasks = median(row[1].statistics["remote tasks"] for row in runs)
        for name, label in (("median", "the median"), ("tenth", "the 20th fastest")):
            one, shared, tcp = typical([[each.statistics[name] * 1e6 for each in row]
                                        for row in runs])
            table.row(label, f"{one:.0f}", f"{shared:.0f}", change(shared, one), f"{tcp:.0f}",
                      change(tcp, one), f"{tasks:.0f}")


def simulated(bench: Bench) -> None:
    """Simulated: 16 ranks of 8 workers, with 100 µs of latency and 1 GB a second"""
    if not (ROOT / "cluster").exists():
        return
    queens = Program("14 queens, counted", ROOT / "programs" / "queens.pl", "365596",
                     "count_queens(14, Count), write(Count), nl")
    collected = replace(queens, name="14 queens, collected", goal=(
        "findall(Q, queens(14, Q), _All), length(_All, Count), write(Count), nl"))
    table = Table("Modelled seconds, and gains over one worker: the median of the seeds, and the "
                  "least.", ["search", "1 worker", "gain", "least", "target", "remote tasks",
                             "messages", "MB"])
    for program in bench.chosen([queens, collected, *programs_in("cluster")]):
        one = run(orrery(program, 1, "--simulate", "1")).statistics["simulated seconds"]
        runs = [run(orrery(program, 1, "--simulate", "8", "--ranks", "16", "--seed", str(seed)))
                for seed in range(bench.runs or SEEDS)]
        gains = [one / each.statistics["simulated seconds"] for each in runs]
        least = LEAST_GAIN if program is queens else None
        tasks, messages, size = (median(each.statistics[name] for each in runs)
                                 for name in ("remote tasks", "messages", "message bytes"))
        table.row(program.name, seconds(one),
                  marked(f"{median(gains):.1f}", miss=median(gains) < (least or 0)),
                  f"{min(gains):.1f}", target(least), f"{tasks:.0f}", f"{messages:.0f}",
                  f"{size / 1e6:.1f}")
