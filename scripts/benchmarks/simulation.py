"""The sections on simulated workers."""

from dataclasses import replace

from .lab import Row, lab
from .measure import DEFAULT_RUNS, Bench
from .programs import SOURCES, TWELVE_QUEENS, listings, program_at
from .shapes import SHAPES, Shape
from .table import Table, marked, percent, ratio, target

WORKERS = (2, 4, 8, 16, 64)
SEEDS = 3
LISTING_SEEDS = 201  # One seed moves the gain of so short a run by up to a sixth.
MARKS = "`miss` is under the target, and `loss` over a tenth under the gain of fewer workers."

# The measured clock is held to these shares of the targets, from this grain up.
MEASURED_SHARES = {8: 4 / 5, 64: 2 / 3}
LEAST_MEASURED_GRAIN = 300

# The least gains on 8 workers, by the value of --parallel.
LISTING_GAINS: dict[str, dict[str, float]] = {
    "declared": {"master0": 3, "master1": 2, "master2": 1.8, "master4": 4, "master5": 3.5,
                 "master6": 1.5},
    "all": {"master2": 3, "master3_repaired": 2},
}


def simulating(workers: tuple[int, ...], runs: int) -> str:
    return f"--simulate {','.join(map(str, workers))} --runs {runs} --seeds {runs}"


def gain_cells(rows: dict[int, Row], targets: dict[int, float]) -> list[str]:
    """A cell for each row but that of one worker."""
    cells = []
    for workers in sorted(rows)[1:]:
        gain = rows[workers].speedup
        best = max(row.speedup for fewer, row in rows.items() if fewer < workers)
        cells.append(marked(ratio(gain), miss=gain < targets.get(workers, 0),
                            loss=gain < 0.9 * best))
    return cells


def sweep_table(caption: str, *more: str) -> Table:
    return Table(f"{caption} {MARKS}",
                 ["shape and grain", *(f"{workers} workers" for workers in WORKERS),
                  "target on 8", "target on 64", *more], least_width=15)


def targets_of(shape: Shape) -> dict[int, float]:
    return {8: shape.on_8, 64: shape.on_64}


def sweep(bench: Bench) -> None:
    """Each shape of search at each grain, on 2 to 64 simulated workers"""
    seeds = bench.runs or SEEDS
    table = sweep_table(f"Gains on the modelled clock, the median of {seeds} seeds.")
    for shape in SHAPES:
        for program in bench.chosen([shape.program()]):
            rows = lab(program, simulating(WORKERS, seeds)).simulated
            table.row(program.name, *gain_cells(rows, targets_of(shape)),
                      target(shape.on_8), target(shape.on_64))
    for program in bench.chosen([program_at(SOURCES / "parallel" / "queens.pl")]):
        rows = lab(replace(program, goal=TWELVE_QUEENS),
                   simulating(WORKERS, 1)).simulated
        table.row("12 queens", *gain_cells(rows, {}), target(None), target(None))


def measured(bench: Bench) -> None:
    """The same sweep on the measured clock"""
    runs = bench.runs or DEFAULT_RUNS
    table = sweep_table(f"Gains on the measured clock, from the medians of {runs} runs, with the "
                        "widest spread of a row's times.", "spread")
    for shape in SHAPES:
        targets = {workers: gain * MEASURED_SHARES[workers]
                   for workers, gain in targets_of(shape).items()
                   if shape.grain >= LEAST_MEASURED_GRAIN}
        for program in bench.chosen([shape.program()]):
            rows = lab(program, f"{simulating(WORKERS, runs)} --clock measured").simulated
            table.row(program.name, *gain_cells(rows, targets),
                      target(targets.get(8)), target(targets.get(64)),
                      f"±{percent(max(row.spread for row in rows.values()))}")


def listing_gains(bench: Bench) -> None:
    """One run of each Master Mind listing on 8 and 64 simulated workers"""
    seeds = bench.runs or LISTING_SEEDS
    for which, gains in LISTING_GAINS.items():
        table = Table(f"Gains with `--parallel {which}`, the median of {seeds} seeds. {MARKS}",
                      ["listing", "8 workers", "64 workers", "target on 8", "hand-overs on 8",
                       "hand-overs on 64"], least_width=10)
        for program in bench.chosen(listings()):
            rows = lab(program, f"{simulating((8, 64), seeds)} --parallel {which}").simulated
            least = gains.get(program.name)
            table.row(program.name, *gain_cells(rows, {8: least or 0}), target(least),
                      str(rows[8].hand_overs), str(rows[64].hand_overs))
