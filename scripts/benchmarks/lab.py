"""Times a goal without its loading, by way of `orrery lab`."""

import json
from dataclasses import replace

from claims.lab import Run as Row
from claims.lab import Subject, run_of

from .commands import orrery_command
from .measure import WrongResult, run_copies
from .programs import Program

__all__ = ["Row", "lab", "lab_copies"]


def lab_copies(copies: int, program: Program, options: str) -> list[Subject]:
    """The rows of each of several processes, started together. The goal must succeed, and print
    the same in all rows."""
    command = orrery_command("lab", str(program.file), "-g", program.goal, *options.split(),
                             "--record", "off", "--quiet", "--json", "-", "--", *program.arguments)
    subjects = []
    for finished in run_copies(replace(command, copies=copies)):
        report = json.loads(finished.output)
        subject = Subject(program.name, {}, {})
        for entry in report["baselines"] + report["runs"]:
            if not entry["agrees"]:
                raise WrongResult(f"{program.name} on {entry['workers']} workers: "
                                  f"{entry['difference']}")
            rows = subject.simulated if entry["simulated"] else subject.real
            rows[entry["workers"]] = run_of(entry)
        subjects.append(subject)
    return subjects


def lab(program: Program, options: str) -> Subject:
    return lab_copies(1, program, options)[0]
