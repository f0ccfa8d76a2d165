"""Times a goal without its loading, by way of `orrery lab`."""

from dataclasses import replace

from claims.lab import Run as Row
from claims.lab import Subject, difference_in, subjects_of

from .commands import orrery_command
from .measure import WrongResult, run_copies
from .programs import Program

__all__ = ["Row", "lab", "lab_copies"]


def lab_copies(copies: int, program: Program, options: str) -> list[Subject]:
    """The rows of each of several processes, started together. The goal must succeed, and print
    the same in all rows."""
    command = orrery_command("lab", str(program.file), "-g", program.goal, *options.split(),
                             "--record", "off", "--quiet", "--json", "-", "--", *program.arguments)
    subjects = [subjects_of(finished.output)[0]
                for finished in run_copies(replace(command, copies=copies))]
    if difference := difference_in(subjects):
        raise WrongResult(f"{program.name} {difference}")
    return subjects


def lab(program: Program, options: str) -> Subject:
    return lab_copies(1, program, options)[0]
