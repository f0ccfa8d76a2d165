"""Random Datalog programs, with negation and modes, and their text in Prolog.

A program has three strata. The first and the last are recursive in any way, through negation too.
The one between has modes, and reads only those relations of the first that are two-valued.
"""

import random
from dataclasses import dataclass, field

Value = int | str  # A text that starts with a capital is a variable.
Row = tuple[Value, ...]

CONSTANTS: list[Value] = [1, 2, 10, "a", "b"]
VARIABLES: list[Value] = ["X", "Y", "Z"]
MOST_COST = 15

# These reach one result in any order, so they may be recursive.
RECURSIVE_MODES = ["min", "max", "lattice(union/3)", "po((<)/2)"]
MODES = [*RECURSIVE_MODES, "sum", "first", "last"]


@dataclass(frozen=True)
class Relation:
    name: str
    arity: int  # Not counting an argument that has a mode.
    mode: str | None = None
    is_stored: bool = False


@dataclass(frozen=True)
class Literal:
    relation: Relation
    arguments: Row
    is_negative: bool = False


@dataclass(frozen=True)
class Rule:
    """If the head has a mode, its value comes from the weight and the values in the body. If it has
    none, each value in the body must be below the weight."""

    head: Literal
    body: tuple[Literal, ...]
    weight: int


@dataclass
class Program:
    facts: dict[Relation, list[Row]]
    strata: list[list[Rule]] = field(default_factory=list)
    is_incremental: bool = False

    def derived(self) -> list[Relation]:
        return list(dict.fromkeys(rule.head.relation for rules in self.strata for rule in rules))


def is_variable(value: Value) -> bool:
    return isinstance(value, str) and value[0].isupper()


def random_row(draw: random.Random, arity: int, values: list[Value]) -> Row:
    return tuple(draw.choice(values) for _ in range(arity))


def random_facts(draw: random.Random, prefix: str) -> dict[Relation, list[Row]]:
    sizes = [(1, 4), (2, 9), (2, 5)]
    return {Relation(f"{prefix}e{index}", arity, is_stored=True): list(dict.fromkeys(
                random_row(draw, arity, CONSTANTS) for _ in range(draw.randint(1, most))))
            for index, (arity, most) in enumerate(sizes)}


def random_rule(draw: random.Random, head: Relation, positive: list[Relation],
                negative: list[Relation]) -> Rule:
    """Every variable is bound by a positive literal before anything else needs it."""
    body: list[Literal] = []
    bound: list[Value] = []
    for _ in range(draw.randint(1, 3)):
        if negative and draw.random() < 0.3:
            relation = draw.choice(negative)
            body.append(Literal(relation, random_row(draw, relation.arity, 9 * bound + CONSTANTS),
                                is_negative=True))
        else:
            relation = draw.choice(positive)
            arguments = random_row(draw, relation.arity, 12 * VARIABLES + CONSTANTS)
            body.append(Literal(relation, arguments))
            bound += filter(is_variable, arguments)
    return Rule(Literal(head, random_row(draw, head.arity, 9 * bound + CONSTANTS)), tuple(body),
                draw.randint(1, 9))


def plain_stratum(draw: random.Random, prefix: str, below: list[Relation]) -> list[Rule]:
    heads = [Relation(f"{prefix}{index}", draw.choice([0, 1, 1, 2, 2]))
             for index in range(draw.randint(1, 4))]
    deniable = [each for each in below + 2 * heads if not each.is_stored and not each.mode]
    negative = deniable if draw.random() < 0.7 else []
    return [random_rule(draw, head, below + heads, negative)
            for head in heads for _ in range(draw.randint(1, 4))]


def moded_stratum(draw: random.Random, prefix: str, below: list[Relation]) -> list[Rule]:
    mode = draw.choice(MODES)
    heads = [Relation(f"{prefix}{index}", draw.randint(0, 2), mode)
             for index in range(draw.randint(0, 2))]
    positive = below + (2 * heads if mode in RECURSIVE_MODES else [])
    negative = [each for each in below if not each.is_stored]
    return [random_rule(draw, head, below if index == 0 else positive, negative)
            for head in heads for index in range(draw.randint(1, 4))]


def goal_text(relation: Relation, arguments: Row, value: str = "_") -> str:
    parts = [*map(str, arguments), *([value] if relation.mode else [])]
    return f"{relation.name}({', '.join(parts)})" if parts else relation.name


def rule_text(rule: Rule) -> str:
    mode = rule.head.relation.mode
    goals, values = [], []
    for index, literal in enumerate(rule.body):
        goal = goal_text(literal.relation, literal.arguments, f"V{index}")
        goals.append(f"tnot({goal})" if literal.is_negative else goal)
        if literal.relation.mode:
            values.append(f"V{index}")
    operands = [str(rule.weight), *values]
    if mode is None:
        goals += [f"{value} < {rule.weight}" for value in values]
    elif mode.startswith("lattice"):
        goals.append("V is " + " \\/ ".join(operands))
    else:
        goals.append(f"V is min({MOST_COST}, {' + '.join(operands)})")
    return f"{goal_text(rule.head.relation, rule.head.arguments, 'V')} :- {', '.join(goals)}."


def program_text(program: Program) -> str:
    option = " as incremental" if program.is_incremental else ""
    lines = []
    for relation, rows in program.facts.items():
        lines.append(f":- dynamic {relation.name}/{relation.arity}{option}.")
        lines += [goal_text(relation, row) + "." for row in rows]
    for relation in program.derived():
        declared = (goal_text(relation, ("_",) * relation.arity, relation.mode) if relation.mode
                    else f"{relation.name}/{relation.arity}")
        lines.append(f":- table {declared}{option}.")
    lines += [rule_text(rule) for rules in program.strata for rule in rules]
    return "\n".join(lines) + "\n"
