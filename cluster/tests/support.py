"""Runs orrery and orrery-mpi for the tests. ORRERY_BUILD names the folder that has them."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ORRERY_BUILD", ROOT / "build"))
SEARCHES = str(ROOT / "cluster/tests/searches.pl")
CONSTRAINTS = str(ROOT / "cluster/tests/constraints.pl")
QUEENS = str(ROOT / "programs/queens.pl")
LISTINGS = Path(os.environ.get("ORRERY_SHARED", ROOT.parent / "shared")) / "listings"
# Only so that a hang is reported.
PATIENCE = 600
SKIPPED = 77


def run(*words, **options):
    return subprocess.run([str(word) for word in words], capture_output=True, text=True,
                          timeout=PATIENCE, **({"stdin": subprocess.DEVNULL} | options))


def orrery(*words):
    return run(BUILD / "orrery", *words)


def job(ranks, *words):
    return [ROOT / "cluster/local-job", ranks, BUILD / "orrery-mpi", *words]


def figures(finished):
    """What --stats has printed."""
    return {name: float(value)
            for name, value in re.findall(r"^([a-z -]+): ([0-9.]+)$", finished.stderr, re.M)}


def searches():
    """Each goal with its file, and whether other ranks must do a part of it."""
    text = Path(SEARCHES).read_text()
    found = [(SEARCHES, f"search({name})", f"remote({name})." in text)
             for name in re.findall(r"^search\((\w+)\)", text, re.M)]
    if (ROOT / "builtins/constraints").exists():
        found += [(CONSTRAINTS, "solutions", True), (CONSTRAINTS, "best", True)]
    return found


class Case(unittest.TestCase):
    def assert_prints(self, finished, expected):
        self.assertEqual((finished.returncode, finished.stdout), (0, expected), finished.stderr)

    def assert_listings_run(self, run_listing):
        if not LISTINGS.exists():
            self.skipTest(f"{LISTINGS} is absent")
        for expected in sorted((LISTINGS / "expected").glob("*.txt")):
            with self.subTest(expected.stem):
                finished = run_listing(LISTINGS / f"{expected.stem}.pl", "-g", "run")
                finished.stdout = re.sub(r"(?m)^.*time\(.*\n", "", finished.stdout)
                self.assert_prints(finished, expected.read_text())


def main(needs_mpi=False):
    if needs_mpi and not (BUILD / "orrery-mpi").exists():
        print("skipped: orrery-mpi has not been built, since Open MPI is not installed")
        sys.exit(SKIPPED)
    result = unittest.main(exit=False).result
    sys.exit(1 if not result.wasSuccessful() else SKIPPED if result.skipped else 0)
