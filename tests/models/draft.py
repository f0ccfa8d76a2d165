"""A model in the making: it hands out operands, and keeps the search space within a budget."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from .model import Definition, Model, Solution, solutions
from .terms import Compound, Term, Variable


@dataclass
class Draft:
    draw: random.Random
    pool: list[int]
    budget: int  # The most assignments that brute force may have to try.
    is_for_peer: bool  # So it must avoid what takes SWI-Prolog for ever.
    domains: dict[Variable, list[int]] = field(default_factory=dict)
    constraints: list[Compound | Definition] = field(default_factory=list)
    # Variables for which a value outside the domain would rightly be an error, not a failure.
    delicate: set[Variable] = field(default_factory=set)
    names_used: int = 0

    def chance(self, probability: float) -> bool:
        return self.draw.random() < probability

    def some(self, values: Iterable[int], count: int) -> list[int]:
        distinct = sorted(set(values))
        return self.draw.sample(distinct, min(count, len(distinct)))

    def local_name(self, stem: str) -> str:
        self.names_used += 1
        return f"{stem}{self.names_used}"

    def new_variable(self) -> Variable:
        taken = {*self.domains,
                 *(each.variable for each in self.constraints if isinstance(each, Definition))}
        return Variable(next(name for name in ascii_uppercase if name not in taken))

    def room(self) -> int:
        return self.budget // math.prod(map(len, self.domains.values()))

    def variable(self, values: Sequence[int]) -> Variable:
        variable = self.new_variable()
        self.domains[variable] = sorted(values)
        return variable

    def operand(self, values: Iterable[int] | None = None, *, most: int = 6,
                is_confined: bool = False, is_delicate: bool = False) -> Term:
        """An integer, an old variable or a new one, for some of the values (by default, the
        pool's). An old variable may have other values too, unless confined or delicate."""
        wanted = set(self.pool if values is None else values)
        old = [variable for variable, domain in self.domains.items()
               if (wanted.issuperset(domain) if is_confined or is_delicate
                   else not wanted.isdisjoint(domain))]
        size = min(self.draw.randint(2, most), self.room(), len(wanted))
        is_cramped = size < 2
        if old and self.chance(0.5 if self.constraints or is_cramped else 0.12):
            variable = self.draw.choice(old)
        elif is_cramped or self.chance(0.15):
            return self.some(wanted, 1)[0]
        elif self.chance(0.3):
            start = self.draw.randint(0, len(wanted) - size)
            variable = self.variable(sorted(wanted)[start:start + size])
        else:
            variable = self.variable(self.some(wanted, size))
        if is_delicate:
            self.delicate.add(variable)
        return variable

    def operands(self, count: int, values: Iterable[int] | None = None) -> list[Term]:
        """They share the room that is left, with some to spare."""
        most = max(2, min(6, round((self.room() / 2) ** (1 / max(count, 1))) + 1))
        return [self.operand(values, most=most) for _ in range(count)]

    def include(self, operand: Term, value: int) -> None:
        """Makes it a value of the operand, if that is a variable, in place of another."""
        if isinstance(operand, Variable) and value not in self.domains[operand]:
            others = self.domains[operand]
            self.domains[operand] = sorted([value, *self.some(others, len(others) - 1)])

    def assignments(self, count: int) -> list[Solution]:
        return [{variable: self.draw.choice(values) for variable, values in self.domains.items()}
                for _ in range(count)]

    def near(self, values: Iterable[int | None]) -> Term:
        """An operand for those of the values that are defined, and a neighbour or two."""
        defined = [value for value in values if value is not None] or self.pool
        return self.operand([*defined, *(value + self.draw.choice([-1, 1])
                                         for value in self.some(defined, 2))])

    def some_solution(self) -> Solution | None:
        shuffled = {variable: self.some(values, len(values))
                    for variable, values in self.domains.items()}
        return next(solutions(Model(shuffled, tuple(self.constraints))), None)
