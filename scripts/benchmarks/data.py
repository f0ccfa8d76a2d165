"""The section on reading data files. To measure another reader, add a Case to CASES."""

import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .commands import Command, orrery_command, swipl_command
from .measure import Bench, run
from .programs import SOURCES, Program
from .table import Table, marked, ratio, seconds

SCALE = 10
MOST_GROWTH = 12
ROUNDS = 3
PEER_STACKS = "--stack-limit=16g"
FOLDER = SOURCES / "data"


@dataclass(frozen=True)
class Case:
    """A predicate of a program in FOLDER. Its argument is a file, and it prints a count."""

    name: str
    program: str
    predicate: str
    text: Callable[[int], Iterable[str]]  # The pieces of a file with so many items.
    items: int  # At full size. The predicate must print this.
    peer_predicate: str | None = None  # What swipl runs, if it is compared.
    least_gain: float | None = None  # Over swipl.
    most_megabytes: int | None = None


def csv_rows(count: int) -> Iterable[str]:
    """Two numbers, a common atom, a quoted one, and one that no other row has."""
    for row in range(count):
        yield (f"{row},user{row * 7919 % count},city{row % 500},{row % 9973}.{row % 89 + 10},"
               f'"note {row % 1000}, checked"\r\n')


def json_record(row: int, count: int) -> str:
    """About 200 bytes: numbers, constants, strings with and without escapes, and some nesting."""
    return (f'{{"id": {row}, "name": "user{row * 7919 % count}", "active": true, "boss": null, '
            f'"score": {row % 9973}.{row % 89 + 10}, "tags": ["red", "tag{row % 500}", {row % 7}], '
            f'"home": {{"city": "Malmö", "zip": "{row % 90000 + 10000}"}}, '
            f'"note": "said \\"yes\\" on day {row % 1000}\\n"}}')


def json_array(count: int) -> Iterable[str]:
    for row in range(count):
        yield (",\n" if row else "[") + json_record(row, count)
    yield "]\n"


def json_lines(count: int) -> Iterable[str]:
    for row in range(count):
        yield json_record(row, count) + "\n"


def log_lines(count: int) -> Iterable[str]:
    """Of 100 bytes each."""
    for row in range(count):
        yield f"{row:10} host{row % 77} GET /page/{row % 9973}".ljust(99, ".") + "\n"


MILLION = 1_000_000
RECORDS_IN_100_MB = 510_000
CASES = [
    Case("csv/load", "csv.pl", "load", csv_rows, MILLION, "row_by_row", 5),
    Case("csv/row_by_row", "csv.pl", "row_by_row", csv_rows, MILLION, "row_by_row", 5),
    Case("csv/whole_list", "csv.pl", "whole_list", csv_rows, MILLION, "whole_list", 5),
    Case("csv/count", "csv.pl", "count", csv_rows, MILLION, most_megabytes=50),
    Case("json/terms", "json.pl", "terms", json_array, RECORDS_IN_100_MB, "terms", 5),
    Case("json/dicts", "json.pl", "dicts", json_array, RECORDS_IN_100_MB, "dicts", 5),
    Case("json/lines", "json.pl", "lines", json_lines, RECORDS_IN_100_MB, "lines", 5, 50),
    Case("grammar/codes", "grammar.pl", "codes", log_lines, 10 * MILLION, most_megabytes=50),
    Case("grammar/lines", "grammar.pl", "lines", log_lines, 10 * MILLION, most_megabytes=50),
]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def data_file(folder: Path, case: Case, items: int) -> Path:
    file = folder / f"{case.text.__name__}-{items}"
    if not file.exists():
        with file.open("w", encoding="utf-8", newline="") as stream:
            stream.writelines(case.text(items))
    return file


def costs(bench: Bench, commands: list[Command]) -> list[Cost]:
    timed = [Command(("time", "-f", "user: %U\nsystem: %S\npeak: %M", *each.words), each.answer)
             for each in commands]
    rounds = bench.rounds(lambda: [run(each).statistics for each in timed], ROUNDS)
    return [Cost(median(each["user"] + each["system"] for each in runs),
                 max(each["peak"] for each in runs) / 1024) for runs in zip(*rounds)]


def figure_cells(bench: Bench, folder: Path, case: Case) -> list[str]:
    program = str(FOLDER / case.program)
    sizes = [case.items // SCALE, case.items]
    files = [data_file(folder, case, items) for items in sizes]
    small, large = costs(bench, [
        orrery_command(program, "-g", f"{case.predicate}('{file}')", answer=str(items))
        for file, items in zip(files, sizes)])
    growth = large.seconds / max(small.seconds, 0.01)
    too_large = case.most_megabytes is not None and large.megabytes > case.most_megabytes
    cells = [f"{files[1].stat().st_size / MILLION:,.0f}", seconds(large.seconds),
             marked(f"{large.megabytes:,.0f}", miss=too_large),
             marked(ratio(growth), miss=growth > MOST_GROWTH)]
    if not bench.peers or case.peer_predicate is None:
        return [*cells, "", "", ""]
    peer, = costs(bench, [swipl_command(PEER_STACKS, "-g", f"{case.peer_predicate}('{files[1]}')",
                                        program, answer=str(case.items))])
    gain = peer.seconds / large.seconds
    return [*cells, seconds(peer.seconds), f"{peer.megabytes:,.0f}",
            marked(ratio(gain), miss=gain < (case.least_gain or 0))]


def data(bench: Bench) -> None:
    """Reading data files: time, memory and growth"""
    table = Table("CPU seconds and peak memory of whole processes. Growth is the time over that "
                  f"for a file {SCALE} times smaller. `miss` marks a figure that fails its target.",
                  ["case", "file MB", "seconds", "peak MB", "growth", "swipl seconds", "swipl MB",
                   "times as fast"])
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            if bench.chosen([Program(case.name, FOLDER / case.program, str(case.items))]):
                table.row(case.name, *figure_cells(bench, Path(folder), case))
