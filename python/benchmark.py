"""What it costs to cross between Python and Prolog. Prints a Markdown table.

`scripts/bench python` runs it, with the path of the program that adds the same facts from C++.
"""

import multiprocessing
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any

import orrery

ROUNDS = 7
ROWS = [(number, f"name {number % 1000}", number / 4) for number in range(100_000)]
QUEENS = Path(__file__).resolve().parents[1] / "programs" / "queens.pl"


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def typical(work: Callable[[], object]) -> float:
    return median(seconds_of(work) for _ in range(ROUNDS))


def report(name: str, figure: float, most: float | None = None, least: float | None = None) -> None:
    misses = most is not None and figure >= most or least is not None and figure < least
    target = f"under {most}" if most else f"{least} or more" if least else ""
    print(f"| {name} | {'miss ' if misses else ''}{figure:.2f} | {target} |", flush=True)


def measure_facts(twin: str) -> None:
    def seconds_in_cpp() -> float:
        row = subprocess.run([twin, "facts"], check=True, capture_output=True, text=True).stdout
        return float(row.split("|")[2]) / 1e6

    pandas: Any = __import__("pandas")
    tables: dict[str, Iterable[object]] = {"tuples": ROWS, "a DataFrame": pandas.DataFrame(ROWS)}
    for name, rows in tables.items():
        turns = [(typical(lambda: orrery.Engine().add_facts("row", rows)), seconds_in_cpp())
                 for _ in range(ROUNDS)]
        report(f"A new engine and 100,000 rows of three values, from {name}, ms",
               median(own for own, _ in turns) * 1e3)
        report("The same, times as long as from C++", median(own / cpp for own, cpp in turns),
               most=2)


def measure_queries() -> None:
    count = 100_000
    engine = orrery.Engine()
    engine.consult_text("p(1, 2). p(2, 3).")
    engine.define("next", lambda number: number + 1)
    assert engine.once("p(X, Y)", X=1) == {"Y": 2}

    def ask_often() -> None:
        for _ in range(count):
            engine.once("p(X, Y)", X=1)

    def microseconds(work: Callable[[], object]) -> float:
        return typical(work) / count * 1e6

    report('`engine.once("p(X, Y)", X=1)`, µs', microseconds(ask_often), most=5)
    report("One more answer of an open query, µs",
           microseconds(lambda: sum(1 for _ in engine.query("between(1, N, X)", N=count))))
    snapshot = engine.snapshot()
    report("An engine from a snapshot: made, asked one query and dropped, µs",
           microseconds(lambda: all(orrery.Engine(snapshot).once("p(1, Y)") for _ in range(count))))
    report("A call of a predicate in Python, µs",
           microseconds(lambda: engine.once("between(1, N, I), next(I, _), fail", N=count)))


def measure_threads() -> None:
    engines = [orrery.Engine(workers=1) for _ in range(2)]

    def search(engine: orrery.Engine) -> None:
        assert engine.once("findall(_Q, queens(12, _Q), _All), length(_All, N)") == {"N": 14200}

    def gain(runner: Callable[..., Any]) -> float:
        def together() -> None:
            runners = [runner(target=search, args=(engine,)) for engine in engines]
            for each in runners:
                each.start()
            for each in runners:
                each.join()

        return median(2 * seconds_of(lambda: search(engines[0])) / seconds_of(together)
                      for _ in range(ROUNDS))

    for engine in engines:
        engine.consult(QUEENS)
        search(engine)
    report("Searches of two threads against one, times as fast", gain(threading.Thread), least=1.8)
    report("The same of two processes", gain(multiprocessing.get_context("fork").Process))


if __name__ == "__main__":
    print("| Operation | Figure | Target |\n| --- | ---: | --- |")
    measure_facts(sys.argv[1])
    measure_queries()
    measure_threads()
