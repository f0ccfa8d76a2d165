"""Asks both systems what they define, to find what they share and the test leaves out."""

from .oracle import cached
from .subjects import FOLDER, Subject, logical_lines
from .systems import CannotRun, System, quote, swipl


def ask(system: System, goal: str, job: str) -> list[str]:
    run = system.run(goal, job)
    lines = run.output.splitlines()
    if lines[-1:] != ["done"]:
        raise CannotRun(f"{system.name} did not answer {goal}: {run.ending}\n{run.last_words}")
    return lines[:-1]


def shared_with_swipl(orrery: System, subjects: list[Subject]) -> set[str]:
    """The public predicates of Orrery that swipl has too, and every function of swipl."""
    libraries = sorted({library for subject in subjects for library in subject.libraries})
    job = "".join(f"use({library}).\n" for library in libraries)
    for indicator in sorted(ask(orrery, "list_public_predicates", "")):
        name, _, arity = indicator.rpartition("/")
        job += f"has({quote(name)}, {arity}).\n"
    return set(cached("shared", job, lambda: ask(swipl(), "list_shared", job)))


def exclusions() -> set[str]:
    lines = logical_lines(FOLDER / "exclusions.txt")
    return {indicator for line in lines for indicator in line.partition(" - ")[0].split(", ")}


def not_called(shared: set[str], subjects: list[Subject]) -> list[str]:
    called = {call.indicator for subject in subjects for call in subject.calls}
    return sorted(shared - called - exclusions())
