"""The sections on fixed costs and on large databases."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .commands import Command, orrery_command, swipl_command
from .measure import Bench, Run, run
from .programs import BUILD, ROOT, SOURCES, cached_text
from .table import Table, ratio, seconds

SMALL, LARGE = 100_000, 1_000_000


def megabytes(measured: Run) -> float:
    return measured.statistics["peak kilobytes"] / 1024


def startup(bench: Bench) -> None:
    """Starting and stopping, with the default workers"""
    commands = {"orrery -g true": orrery_command("-g", "true"),
                "orrery --dialect swi -g true": orrery_command("--dialect", "swi", "-g", "true")}
    if bench.peers:
        commands["swipl -g true"] = swipl_command("-g", "true")
    table = Table("The whole process.", ["command", "milliseconds", "resident MB"])
    for name, timed in zip(commands, bench.medians(*commands.values(), default_runs=30)):
        table.row(name, f"{timed.seconds * 1000:.1f}",
                  f"{megabytes(run(commands[name].with_peak_memory())):.1f}")


def facts_file(kind: str, size: int) -> Path:
    declaration = ":- dynamic(part/3).\n" if kind == "dynamic" else ""
    facts = "".join(f"part({number}, name_{number}, code({number * 7})).\n"
                    for number in range(1, size + 1))
    return cached_text(f"{kind}_{size}.pl", declaration + facts)


def database(bench: Bench) -> None:
    """Loading and searching 100,000 and 1,000,000 facts"""
    table = Table("Seconds and resident MB to load the facts, then nanoseconds for a look-up by "
                  "each argument.",
                  ["facts", *(["swipl load"] if bench.peers else []), "load", "MB",
                   "by integer", "by atom", "by structure"])
    for kind in ("static", "dynamic"):
        rows = []
        for size in (SMALL, LARGE):
            file = str(facts_file(kind, size))
            peers = [swipl_command(file)] if bench.peers else []
            loading = orrery_command(file, "-g", "true").with_peak_memory()
            *loads, own = bench.medians(*peers, loading)
            look_ups = run(orrery_command(file, str(SOURCES / "database" / "look_up.pl"),
                                          "-g", f"look_up_times({size})"))
            times = [each.seconds for each in [*loads, own]]
            others = [megabytes(own), *map(float, look_ups.output.split())]
            table.row(f"{size:,} {kind}", *map(seconds, times), *(f"{each:.0f}" for each in others))
            rows.append(times + others)
        table.row("**ten times the data**", *(ratio(large / small) for small, large in zip(*rows)))


def built(target: str) -> str:
    subprocess.run(["cmake", "--build", str(BUILD), "--target", target],
                   check=True, capture_output=True, text=True)
    return str(BUILD / target)


def embedding(_bench: Bench) -> None:
    """The cost of an engine, a snapshot and a query to a host program"""
    for target in ("embedding_benchmark", "snapshots_benchmark"):
        print(f"\n{run(Command((built(target),), None)).output}", end="")


def python(_bench: Bench) -> None:
    """The costs of the Python package, and two of its threads"""
    if not (ROOT / "python").exists():
        print("\nSkipped: python/ is absent.")
        return
    interpreter = os.environ.get("ORRERY_PYTHON", sys.executable)
    with tempfile.TemporaryDirectory() as site:
        run(Command((interpreter, "-m", "pip", "install", "--no-build-isolation", "--no-index",
                     "--target", site, str(ROOT)), None, (("ORRERY_BUILD_DIR", str(BUILD)),)))
        # Without -P, the sources beside the script would hide the installed package.
        words = (interpreter, "-P", str(ROOT / "python" / "benchmark.py"),
                 built("embedding_benchmark"))
        print(f"\n{run(Command(words, None, (('PYTHONPATH', site),))).output}", end="")
