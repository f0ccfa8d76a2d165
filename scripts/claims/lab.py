"""Runs `orrery lab`, and reads its figures."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
ORRERY = ROOT / "build" / "orrery"
SOLVERS = ROOT / "programs" / "experiments.pl"
LISTINGS = Path(os.environ.get("ORRERY_SHARED", ROOT.parent / "shared")) / "listings"
TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Run:
    seconds: float
    fastest: float
    spread: float
    speedup: float
    inferences: int
    wasted: float  # As a share of the inferences.
    hand_overs: int
    copied: int
    agrees: bool
    shares: dict[str, float]  # Of the workers' time, by activity.


@dataclass(frozen=True)
class Subject:
    name: str
    real: dict[int, Run]  # By workers.
    simulated: dict[int, Run]
    plot: str = ""  # SVG of all the subjects that were measured together, if one was drawn.

    @property
    def alone(self) -> Run:
        return self.real[1]


Subjects = dict[str, Subject]


def orrery(*words: str) -> str:
    result = subprocess.run([str(ORRERY), *words], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"experiments: status {result.returncode} from: orrery {' '.join(words)}\n"
                 f"{result.stdout}{result.stderr}")
    return result.stdout


def output_of(file: Path, goal: str) -> list[str]:
    return orrery("-w", "1", str(file), "-g", goal).splitlines()


def run_of(entry: dict[str, Any]) -> Run:
    return Run(entry["seconds"], min(entry["samples"]), entry["spread"], entry["speedup"],
               entry["inferences"], entry["wasted_inferences"] / entry["inferences"],
               entry["hand_overs"], entry["bytes_copied"], entry["agrees"],
               entry.get("time_shares", {}))


def measure(names: list[str], words: list[str], options: str) -> Subjects:
    """The names are for the subjects that the words make, in their order."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        figures, picture = Path(folder) / "figures.json", Path(folder) / "speedup.svg"
        orrery("lab", *words, *options.split(), "--span-workers", "1",
               "--timeout", str(TIMEOUT_SECONDS), "--json", str(figures), "--svg", str(picture))
        report, plot = json.loads(figures.read_text()), picture.read_text(encoding="utf-8")
    subjects = [Subject(name, {}, {}, plot)
                for name, _ in zip(names, report["subjects"], strict=True)]
    for entry in report["baselines"] + report["runs"]:
        subject = subjects[entry["subject"]]
        runs = subject.simulated if entry["simulated"] else subject.real
        runs[entry["workers"]] = run_of(entry)
    print(f"{time.monotonic() - started:5.1f} s  {', '.join(names)}", file=sys.stderr)
    return {subject.name: subject for subject in subjects}


def goals(file: Path, by_name: dict[str, str], options: str) -> Subjects:
    words = [word for goal in by_name.values() for word in ("-g", goal)]
    return measure(list(by_name), [str(file), *words], options)


def solvers(pattern: str, names: list[str], options: str) -> Subjects:
    """Measures goals of programs/experiments.pl: the pattern with each name in it."""
    return goals(SOLVERS, {name: pattern.format(name) for name in names}, options)


def listings(names: list[str], options: str) -> Subjects:
    """Gives nothing where the listings are absent."""
    if not LISTINGS.is_dir():
        return {}
    files = [str(LISTINGS / f"{name}.pl") for name in names]
    return measure(names, [*files, "--each", "-g", "run"], options)
