"""Says what is wrong with a reply, if anything."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .meanings import is_in
from .model import Model, Solution, solutions
from .prolog import Reply, Row
from .terms import value_of
from .values import Interval

ROWS_SHOWN = 4
# In a domain, numbers stand for the atoms of zcompare/3.
NAMED_BOUNDS = {"inf": -math.inf, "sup": math.inf, "<": -1, "=": 0, ">": 1}


@dataclass(frozen=True)
class Fault:
    kind: str  # A smaller model must have a fault of the same kind.
    detail: str = ""


def mishap_of(reply: Reply) -> Fault:
    return Fault(reply.mishap.partition("(")[0], f"{reply.mishap}\n{reply.messages}".strip())


def row_of(model: Model, solution: Solution) -> Row:
    return tuple(str(solution[variable]) for variable in model.variables())


def rows_text(model: Model, rows: Iterable[Row]) -> str:
    texts = [f"[{','.join(row)}]" for row in rows]
    more = f" and {len(texts) - ROWS_SHOWN} more" if len(texts) > ROWS_SHOWN else ""
    return f"[{','.join(model.variables())}] = {' ; '.join(texts[:ROWS_SHOWN]) or 'nothing'}{more}"


def difference(model: Model, wanted: Sequence[Row], found: Sequence[Row]) -> Fault | None:
    if missing := Counter(wanted) - Counter(found):
        return Fault("misses solutions", f"misses {rows_text(model, missing)}")
    if extra := Counter(found) - Counter(wanted):
        return Fault("gives extra answers", f"also gives {rows_text(model, extra)}")
    for index, (one, other) in enumerate(zip(wanted, found)):
        if one != other:
            return Fault("has another order", f"answer {index + 1} should be "
                         f"{rows_text(model, [one])}, and is {rows_text(model, [other])}")
    return None


class Expected:
    """The answers to a model's search, by brute force."""

    def __init__(self, model: Model) -> None:
        found = list(solutions(model))[::-1 if "down" in model.search.options else 1]
        self.model = model
        self.costs: dict[Row, list[Any]] = {
            row_of(model, each): [value_of(cost, each) for cost in model.search.objectives]
            for each in found}
        self.rows = sorted(self.costs, key=self.costs.__getitem__)

    def fault_of(self, reply: Reply) -> Fault | None:
        if reply.mishap:
            return mishap_of(reply)
        search, wanted = self.model.search, self.rows
        if {"ff", "ffc", "min", "max"} & set(search.options):
            # The order of answers of one cost depends on the strength of propagation.
            places = {row: index for index, row in enumerate(reply.rows)}
            wanted = sorted(wanted, key=lambda row: (self.costs[row], places.get(row, math.inf)))
        return difference(self.model, wanted[:1] if search.wrapper else wanted, reply.rows)


def bound_of(text: str) -> float:
    return NAMED_BOUNDS[text] if text in NAMED_BOUNDS else int(text)


def intervals_in(text: str) -> list[Interval]:
    parts = [part.split("..") for part in text.split(",")]
    return [(bound_of(ends[0]), bound_of(ends[-1])) for ends in parts]


def unsoundness(model: Model, reply: Reply) -> Fault | None:
    """Whether the domains after posting have lost a solution."""
    if reply.mishap:
        return mishap_of(reply)
    if len(reply.rows) > 1:
        return Fault("gives extra answers", f"posting succeeds {len(reply.rows)} times")
    domains = [list(map(intervals_in, row)) for row in reply.rows]
    for solution in solutions(model):
        row = row_of(model, solution)
        if not any(all(map(is_in, map(bound_of, row), each)) for each in domains):
            return Fault("misses solutions", f"posting leaves {rows_text(model, reply.rows)}, "
                         f"without the solution {rows_text(model, [row])}")
    return None


def weakness(model: Model, ours: Reply, theirs: Reply) -> Fault | None:
    if not ours.rows:
        return None
    if not theirs.rows:
        return Fault("is weaker", f"leaves {rows_text(model, ours.rows)}, but SWI-Prolog fails")
    wider = [f"{variable} in {own}, but SWI-Prolog {other}"
             for variable, own, other in zip(model.variables(), ours.rows[0], theirs.rows[0])
             if not all(any(first <= low and high <= last for first, last in intervals_in(other))
                        for low, high in intervals_in(own))]
    return Fault("is weaker", f"leaves {'; '.join(wider)}") if wider else None
