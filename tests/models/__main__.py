"""Tests library(clpfd) on random models: against brute force, against SWI-Prolog, and on several
schedules. With no count given, it runs 1,000 models against brute force and 60 searches."""

import argparse
import sys
import tempfile
from pathlib import Path

from .checks import Bench, against_brute_force, against_peer, in_strength, on_schedules
from .generator import FAMILIES, Recipe


def parsed_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="models", description=__doc__)
    parser.add_argument("orrery", help="the executable")
    for option, subject in [("--models", "solutions against brute force"),
                            ("--searches", "answers on several schedules"),
                            ("--swipl", "solutions and their order against SWI-Prolog's"),
                            ("--swipl-strength", "domains after posting against SWI-Prolog's")]:
        parser.add_argument(option, type=int, default=0, metavar="N", help=f"check {subject}")
    parser.add_argument("--seed", type=int, default=0, help="that of the first model")
    names = [family.__name__ for family in FAMILIES]
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="FAMILY",
                        help=f"use only these constraints: {', '.join(names)}")
    parser.add_argument("--faults", type=int, default=30, metavar="N",
                        help="stop a check after N faults, and shrink no more than N")
    parser.add_argument("--patience", type=float, default=10, metavar="SECONDS",
                        help="how long a model may take before it counts as a hang")
    parser.add_argument("--show-swipl", action="store_true",
                        help="print the models on which SWI-Prolog differs from brute force")
    return parser.parse_args()


def main() -> int:
    arguments = parsed_arguments()
    counts = {against_brute_force: arguments.models, on_schedules: arguments.searches,
              against_peer: arguments.swipl, in_strength: arguments.swipl_strength}
    if not any(counts.values()):
        counts = {against_brute_force: 1000, on_schedules: 60}
    recipe = Recipe(tuple(family for family in FAMILIES if family.__name__ in arguments.only))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(str(Path(arguments.orrery).absolute()), Path(folder), recipe, arguments.seed,
                      arguments.patience, arguments.faults, arguments.show_swipl)
        passes = [check(bench, count) for check, count in counts.items() if count]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
