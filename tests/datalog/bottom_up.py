"""A plain bottom-up evaluator: the well-founded model by the alternating fixpoint (Van Gelder,
1989), and modes by going round until nothing improves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add, or_

from .programs import (MOST_COST, RECURSIVE_MODES, Literal, Program, Relation, Row, Rule, Value,
                       is_variable)

Rows = dict[Row, int]  # With its value, or 0 if the relation has no mode.
World = dict[Relation, Rows]

JOINS: dict[str, Callable[[int, int], int]] = {
    "min": min, "max": max, "lattice(union/3)": or_, "po((<)/2)": min, "sum": add,
    "first": lambda old, new: old, "last": lambda old, new: new,
}


@dataclass
class Model:
    true: World
    possible: World  # True or undefined.

    def is_two_valued(self, relation: Relation) -> bool:
        return self.true[relation] == self.possible[relation]


def standard_order(row: Row) -> list[tuple[bool, Value]]:
    return [(isinstance(value, str), value) for value in row]


def matched(pattern: Row, row: Row, bindings: dict[Value, Value]) -> dict[Value, Value] | None:
    extended = dict(bindings)
    for part, value in zip(pattern, row):
        if (extended.setdefault(part, value) if is_variable(part) else part) != value:
            return None
    return extended


def solutions(body: tuple[Literal, ...], world: World, denied: World, bindings: dict[Value, Value],
              values: tuple[int, ...]) -> Iterator[tuple[dict[Value, Value], tuple[int, ...]]]:
    """A negative literal holds if its row is not in `denied`."""
    if not body:
        yield bindings, values
        return
    relation, arguments = body[0].relation, body[0].arguments
    if body[0].is_negative:
        if tuple(bindings.get(part, part) for part in arguments) not in denied[relation]:
            yield from solutions(body[1:], world, denied, bindings, values)
        return
    for row, value in list(world[relation].items()):
        extended = matched(arguments, row, bindings)
        if extended is not None:
            yield from solutions(body[1:], world, denied, extended,
                                 (*values, value) if relation.mode else values)


def apply(rule: Rule, world: World, denied: World) -> None:
    mode, rows = rule.head.relation.mode, world[rule.head.relation]
    for bindings, values in solutions(rule.body, world, denied, {}, ()):
        row = tuple(bindings.get(part, part) for part in rule.head.arguments)
        if mode is not None:
            value = (reduce(or_, values, rule.weight) if mode.startswith("lattice")
                     else min(MOST_COST, rule.weight + sum(values)))
            rows[row] = JOINS[mode](rows[row], value) if row in rows else value
        elif all(value < rule.weight for value in values):
            rows[row] = 0


def least_model(rules: list[Rule], below: World, denied: World) -> World:
    """The rows of a derived relation are in the standard order, which `first` and `last` see."""
    heads = {rule.head.relation for rule in rules}
    world: World = below | {head: {} for head in heads}
    while True:
        before = {head: dict(world[head]) for head in heads}
        for rule in rules:
            apply(rule, world, denied)
        if all(world[head] == before[head] or head.mode not in (None, *RECURSIVE_MODES)
               for head in heads):
            return world | {head: {row: world[head][row]
                                   for row in sorted(world[head], key=standard_order)}
                            for head in heads}


def extended_by(model: Model, rules: list[Rule]) -> Model:
    true: World = model.true | {rule.head.relation: {} for rule in rules}
    while True:
        possible = least_model(rules, model.possible, true)
        surer = least_model(rules, model.true, possible)
        if surer == true:
            return Model(true, possible)
        true = surer


def model_of(program: Program) -> Model:
    facts = {relation: dict.fromkeys(rows, 0) for relation, rows in program.facts.items()}
    return reduce(extended_by, program.strata, Model(facts, facts))
