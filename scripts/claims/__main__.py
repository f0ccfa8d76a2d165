"""Runs the experiments, and writes experiments.md with its plots."""

import argparse
import os
import re
import time
from pathlib import Path

from benchmarks.machine import describe_machine

from . import lab
from .mastermind import mastermind
from .page import Claim, table
from .puzzles import magic_squares, schedules, triangle
from .recording import recording

KEY = """\
The tables give the inferences and the median time of one real worker. The other columns give the
speed-up over one worker of the same kind, real or simulated, and in brackets the share of work that
was wasted. Real times include compiling the predicates and loading the libraries that a goal
calls, which weighs on the shortest. Simulated figures are [predictions](lab.md#how-it-measures)."""


def summary_row(claim: Claim) -> tuple[str, str]:
    anchor = re.sub(r"[^\w\- ]", "", claim.statement.lower()).replace(" ", "-")
    return f"[{claim.statement}](#{anchor})", claim.verdict()


def seconds_of_other_processes() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK") - sum(os.times()[:4])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/experiments", description=__doc__,
        epilog="The listings are sought in $ORRERY_SHARED/listings, or ../shared/listings.")
    parser.add_argument("--output", metavar="FOLDER", type=Path, default=lab.ROOT / "docs",
                        help="where to write; default: docs")
    folder = parser.parse_args().output
    (folder / "images").mkdir(parents=True, exist_ok=True)

    started, others_before = time.monotonic(), seconds_of_other_processes()
    sections = [mastermind(), magic_squares(), triangle(), schedules(), recording()]
    taken = (seconds_of_other_processes() - others_before) / (time.monotonic() - started)
    conditions = (f"Measured with {lab.orrery('--version').strip()} on {describe_machine()}. "
                  f"Other processes used {max(taken, 0):.1f} cores meanwhile")
    if taken > 0.25:
        conditions += ", so the real times, and the verdicts that rest on them, are unreliable"
    opening = [
        "# Experiments",
        "Published claims about search, tested in [the lab](lab.md). `scripts/experiments` writes "
        "this\npage, and derives each verdict from the figures of that run.",
        f"{conditions}.",
        table(["Claim", "Verdict"], (summary_row(claim) for section in sections
                                     for claim in section.claims), text_columns=2),
        KEY,
    ]
    if not lab.LISTINGS.is_dir():
        opening.append("The original listings were not at hand, so only our own solvers were run.")

    page = folder / "experiments.md"
    page.write_text("\n\n".join([*opening, *(section.text() for section in sections)]) + "\n",
                    encoding="utf-8")
    for section in sections:
        for name, picture in section.images.items():
            (folder / "images" / name).write_text(picture, encoding="utf-8")
    print(f"Wrote {page}")


main()
