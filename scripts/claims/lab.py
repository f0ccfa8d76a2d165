"""Runs `orrery lab`, and reads its figures."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .estimates import Estimate

ROOT = Path(__file__).resolve().parents[2]
ORRERY = ROOT / "build" / "orrery"
PROGRAMS = ROOT / "programs"
SOLVERS = PROGRAMS / "experiments.pl"
LISTINGS = Path(os.environ.get("ORRERY_SHARED", ROOT.parent / "shared")) / "listings"
TIMEOUT_SECONDS = 600


@dataclass(frozen=True)
class Run:
    """A row of the lab's JSON."""

    entry: dict[str, Any]

    def estimate(self, name: str) -> Estimate:
        return Estimate(self.entry[name], *self.entry[f"{name}_interval"])

    def answer(self, variable: str) -> str:
        return str(self.entry["answer"][variable])

    @property
    def seconds(self) -> float:
        return float(self.entry["seconds"])

    @property
    def speedup(self) -> float:
        return float(self.entry["speedup"])

    @property
    def spread(self) -> float:
        return float(self.entry["spread"])

    @property
    def inferences(self) -> int:
        return int(self.entry["inferences"])

    @property
    def wasted(self) -> float:
        """As a share of the inferences."""
        return int(self.entry["wasted_inferences"]) / self.inferences

    @property
    def hand_overs(self) -> int:
        return int(self.entry["hand_overs"])

    @property
    def copied(self) -> int:
        return int(self.entry["bytes_copied"])


@dataclass(frozen=True)
class Subject:
    real: dict[int, Run]  # By workers.
    simulated: dict[int, Run]

    @property
    def alone(self) -> Run:
        return self.real[1]


def subjects_of(report: str) -> list[Subject]:
    figures = json.loads(report)
    subjects = [Subject({}, {}) for _ in figures["subjects"]]
    for entry in figures["baselines"] + figures["runs"]:
        subject = subjects[entry["subject"]]
        (subject.simulated if entry["simulated"] else subject.real)[entry["workers"]] = Run(entry)
    return subjects


def difference_in(subjects: list[Subject]) -> str | None:
    """How some run's output or answer differed from its subject's first, if any did."""
    return next((f"on {run.entry['workers']} workers: {run.entry['difference']}"
                 for subject in subjects
                 for run in [*subject.real.values(), *subject.simulated.values()]
                 if not run.entry["agrees"]), None)


def orrery(*words: str | Path) -> str:
    result = subprocess.run([ORRERY, *words], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"experiments: status {result.returncode} from: orrery "
                 f"{' '.join(map(str, words))}\n{result.stdout}{result.stderr}")
    return result.stdout


def measure(words: list[str | Path], options: str) -> list[Subject]:
    """Every run must succeed, and do what one worker does."""
    subjects = subjects_of(orrery("lab", *words, *options.split(), "--span-workers", "1", "--quiet",
                                  "--timeout", str(TIMEOUT_SECONDS), "--json", "-"))
    if problem := difference_in(subjects):
        sys.exit(f"experiments: the output of {' '.join(map(str, words))} differs {problem}")
    return subjects


def goals(file: Path, pattern: str, names: list[str], options: str) -> dict[str, Subject]:
    """Measures the pattern with each name in it. The first is the reference of the others."""
    words = [word for name in names for word in ("-g", pattern.format(name))]
    return dict(zip(names, measure([file, *words], options), strict=True))
