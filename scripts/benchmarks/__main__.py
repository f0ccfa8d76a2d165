"""Times Orrery and prints tables in Markdown. Every answer is checked; a wrong one is an error."""

import argparse
import subprocess
import sys
from collections.abc import Callable

from . import cluster, constraints, data, footprint, growth, scaling, simulation, speed, tabling
from .machine import describe_machine
from .measure import DEFAULT_RUNS, ENOUGH_SECONDS, Bench, WrongResult
from .programs import LISTINGS

SECTIONS: dict[str, Callable[[Bench], None]] = {
    "sequential": speed.sequential,
    "large": speed.large,
    "dialect": speed.dialect,
    "headline": speed.headline,
    "limit": speed.limit,
    "parallel": scaling.parallel,
    "harmless": scaling.harmless,
    "sweep": simulation.sweep,
    "measured": simulation.measured,
    "listings": simulation.listing_gains,
    "cluster": cluster.real,
    "ranks": cluster.simulated,
    "stopping": scaling.stopping,
    "programs": scaling.examples,
    "database": footprint.database,
    "data": data.data,
    "tabling": tabling.tabling,
    "constraints": constraints.constraints,
    "labeling": constraints.labeling,
    "factorial": constraints.factorial,
    "fd-startup": constraints.loading,
    "growth": growth.growth,
    "startup": footprint.startup,
    "embedding": footprint.embedding,
    "python": footprint.python,
}


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:12}{section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__,
                                     epilog=f"sections:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all of them")
    parser.add_argument("--runs", type=int, metavar="N",
                        help=f"take the median of N runs (default: {DEFAULT_RUNS}, or fewer once a "
                             f"comparison has used {ENOUGH_SECONDS} seconds)")
    parser.add_argument("--only", action="append", default=[], metavar="NAME",
                        help="only the programs whose names contain NAME; may be repeated")
    parser.add_argument("--no-peers", action="store_true", help="leave out swipl, gplc and Gecode")
    parser.add_argument("--no-slow-peer", action="store_true",
                        help="leave swipl out of `constraints`, where it takes a minute or two "
                             "a program")
    parser.add_argument("--instructions", action="store_true",
                        help="make `harmless` count instructions with valgrind; it takes "
                             "about half a minute a program, so choose some with --only")
    arguments = parser.parse_intermixed_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section {name!r}: choose from {', '.join(SECTIONS)}")
    if arguments.runs is not None and arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def first_line(*words: str) -> str:
    finished = subprocess.run(words, capture_output=True, text=True, check=False)
    return (finished.stdout + finished.stderr).partition("\n")[0]


def print_conditions(bench: Bench) -> None:
    runs = bench.runs or f"up to {DEFAULT_RUNS}"
    print(f"{describe_machine()}. "
          "Unless a table says otherwise: "
          f"wall-clock times of whole processes, the median of {runs} interleaved runs.")
    if bench.peers:
        print(f"Peers: {first_line('swipl', '--version')}; {first_line('gplc', '--version')}.")
    if not LISTINGS.exists():
        print(f"The original listings are skipped: {LISTINGS} is absent.")


def main() -> int:
    arguments = parse_arguments()
    bench = Bench(arguments.runs, arguments.only, not arguments.no_peers, arguments.instructions)
    print_conditions(bench)
    sections = dict(SECTIONS)
    if arguments.no_slow_peer:
        sections["constraints"] = constraints.without_swipl
    status = 0
    for name in arguments.sections or sections:
        print(f"\n## {sections[name].__doc__}", flush=True)
        try:
            sections[name](bench)
        except WrongResult as error:
            print(f"\nscripts/bench: {name}: {error}", file=sys.stderr)
            status = 1
        except subprocess.CalledProcessError as error:
            print(f"\nscripts/bench: {name}: {error}\n{error.stdout}{error.stderr}",
                  file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
