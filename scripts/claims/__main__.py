"""Runs the experiments, and writes experiments.md and more-experiments.md with their plots."""

import argparse
import os
import sys
import time
from pathlib import Path

from benchmarks.machine import describe_machine

from . import lab
from .games import SPACE, missing_listings, play_all
from .note import note_page
from .page import Section, blocks, paragraph, verdicts
from .puzzles import magic_squares, schedules, triangle
from .recording import recording

LEAST_CODES = 10


def seconds_of_other_processes() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK") - sum(os.times()[:4])


def other_page(sections: list[Section], conditions: str) -> str:
    return blocks(
        "# More experiments",
        paragraph(f"""Claims and questions from three texts on puzzles, tested in [the lab](lab.md).
            `scripts/experiments` writes this page, with [that on Master Mind](experiments.md).
            {conditions}"""),
        verdicts("Claim or question", sections),
        paragraph("""Times are medians on one real worker, and short goals are warmed up and
            repeated. Brackets hold a [95% confidence interval](lab.md#intervals). A ratio marked ≈
            is within the noise of 1."""),
        *(section.text(2) for section in sections))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/experiments", description=__doc__,
        epilog="The listings are sought in $ORRERY_SHARED/listings, or ../shared/listings.")
    parser.add_argument("--codes", metavar="N", type=int, default=200,
                        help="secret codes for each program; default: 200")
    parser.add_argument("--output", metavar="FOLDER", type=Path, default=lab.ROOT / "docs",
                        help="where to write; default: docs")
    options = parser.parse_args()
    if not LEAST_CODES <= options.codes <= SPACE:
        parser.error(f"--codes must be from {LEAST_CODES} to {SPACE}")
    images = options.output / "images"
    images.mkdir(parents=True, exist_ok=True)

    started, others_before = time.monotonic(), seconds_of_other_processes()
    if missing := missing_listings():
        print(f"Skipping experiments.md, which needs the note's listings: {lab.LISTINGS} lacks "
              f"{', '.join(missing)}", file=sys.stderr)
    results = None if missing else play_all(options.codes)
    others = [magic_squares(images), triangle(), schedules(), recording()]
    seconds = time.monotonic() - started
    taken = (seconds_of_other_processes() - others_before) / seconds
    conditions = (f"This run took {seconds / 60:.0f} minutes, with {lab.orrery('--version')} on "
                  f"{describe_machine()}. Other processes used {max(taken, 0):.1f} cores meanwhile"
                  + (", so the real times are unreliable." if taken > 0.25 else "."))

    pages = {"more-experiments.md": other_page(others, conditions)}
    if results:
        pages["experiments.md"] = note_page(results, images, conditions)
    for name, text in pages.items():
        (options.output / name).write_text(text + "\n", encoding="utf-8")
        print(f"Wrote {options.output / name}")


main()
