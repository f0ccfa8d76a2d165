"""Random arithmetic, membership and connectives: the constraints that can be reified."""

import math
from collections.abc import Sequence
from functools import reduce

from . import meanings
from .draft import Draft
from .meanings import CONNECTIVES, FUNCTIONS, RELATIONS
from .model import Definition
from .terms import Compound, Constant, Term, compound, list_of, text_of, value_of
from .values import WORD, Interval, domain_text, intervals_of, landmark

SMALL = range(-4, 6)
COUNTS = [*range(-3, 6), 29, 30, 31, 32, 59, 60, 61, 62, 63, 64, 65]
TOTAL = [("+", 2), ("-", 2), ("*", 2), ("min", 2), ("max", 2), ("abs", 1), ("-", 1)]


def applied(name: str, *arguments: Term) -> Compound:
    return compound(name, FUNCTIONS[name, len(arguments)], *arguments)


def related(name: str, left: Term, right: Term) -> Compound:
    return compound(name, RELATIONS[name], left, right)


def connected(name: str, *arguments: Term) -> Compound:
    return compound(name, CONNECTIVES[name, len(arguments)], *arguments)


def relation_name(draft: Draft) -> str:
    return draft.draw.choice([*RELATIONS, "#=", "#=", "#="])


def leaf(draft: Draft) -> Term:
    if draft.room() > 5 * WORD and draft.chance(0.03):
        low = draft.draw.choice(draft.pool) - draft.draw.randrange(WORD)
        run = range(low, low + draft.draw.randint(WORD - 2, 2 * WORD + 5))
        return draft.variable(draft.some(run, len(run) - draft.draw.randint(0, 4)))
    return draft.operand(SMALL if draft.chance(0.25) else None, most=7)


def counted(draft: Draft, name: str, depth: int) -> Compound:
    """A power or a shift. The count is huge only where the result is not."""
    if name != "<<" and not draft.is_for_peer and draft.chance(0.1):
        huge = abs(landmark(draft.draw))
        base = draft.operand([-1, 0, 1], is_delicate=True) if name == "^" else leaf(draft)
        return applied(name, base, draft.operand([0, 1, huge, huge + 1], is_delicate=True))
    counts = COUNTS if depth == 1 and draft.chance(0.3) else range(-2, 5)
    return applied(name, expression(draft, depth - 1), draft.operand(counts, is_delicate=True))


def expression(draft: Draft, depth: int) -> Term:
    if depth <= 0:
        return leaf(draft)
    name, arity = draft.draw.choice(TOTAL if draft.chance(0.2) else list(FUNCTIONS))
    if name in ("^", "<<", ">>"):
        return counted(draft, name, depth)
    depths = [depth - 1, draft.draw.randrange(depth)][:arity]
    draft.draw.shuffle(depths)
    return applied(name, *(expression(draft, each) for each in depths))


def weight(draft: Draft) -> int:
    return draft.draw.choice(draft.pool if draft.chance(0.1) else [*SMALL, 1, 1, -1, -1])


def linear(draft: Draft, terms: Sequence[Term]) -> Term:
    products = [each if draft.chance(0.5)
                else applied("*", *draft.draw.sample([weight(draft), each], 2)) for each in terms]
    return reduce(lambda left, right: applied(draft.draw.choice("++-"), left, right), products)


def compared(draft: Draft, left: Term, right: Term | None = None) -> Compound:
    """By default, with an operand that has some of the values of `left`."""
    if right is None:
        right = draft.near(value_of(left, each) for each in draft.assignments(5))
    return related(relation_name(draft), *draft.draw.sample([left, right], 2))


def function_relation(draft: Draft) -> Compound:
    return compared(draft, expression(draft, 1))


def nested_relation(draft: Draft) -> Compound:
    left = expression(draft, draft.draw.choice([1, 2, 2, 3]))
    return compared(draft, left, expression(draft, 1) if draft.chance(0.4) else None)


def linear_relation(draft: Draft) -> Compound:
    left = linear(draft, draft.operands(draft.draw.randint(1, 5)))
    return compared(draft, left, linear(draft, draft.operands(2)) if draft.chance(0.2) else None)


def simple_relation(draft: Draft) -> Compound:
    """The forms that solvers treat apart: X and Y, X and Y + C, and the distance of X and Y."""
    left, right = leaf(draft), leaf(draft)
    if draft.chance(0.25):
        return compared(draft, applied("abs", applied("-", left, right)))
    if draft.chance(0.5):
        (sample,) = draft.assignments(1)
        right = applied("+", right, value_of(left, sample) - value_of(right, sample))
    return compared(draft, left, right)


def random_domain(draft: Draft) -> Constant:
    intervals: list[Interval] = intervals_of(draft.some(draft.pool, draft.draw.randint(1, 5)))
    if draft.chance(0.3):
        ends = sorted(draft.some(draft.pool, 2))
        intervals.append((ends[0], ends[1]))
    if draft.chance(0.2):
        intervals.insert(0, (-math.inf, draft.draw.choice(draft.pool)))
    if draft.chance(0.2):
        intervals.append((draft.draw.choice(draft.pool), math.inf))
    return Constant(domain_text(intervals), intervals)


def membership(draft: Draft) -> Compound:
    if draft.chance(0.7):
        return compound("in", meanings.is_in, leaf(draft), random_domain(draft))
    name, values = draft.local_name("Set"), draft.some(draft.pool, draft.draw.randint(1, 5))
    setup = f"list_to_fdset({text_of(list_of(*values))},{name})"
    return compound("in_set", meanings.is_in, leaf(draft),
                    Constant(name, intervals_of(values), setup))


def memberships(draft: Draft) -> Compound:
    return compound("ins", meanings.all_in, list_of(*draft.operands(draft.draw.randint(0, 3))),
                    random_domain(draft))


def tuples_in(draft: Draft) -> Compound:
    width = draft.draw.randint(1, 3)
    items = draft.operands(width * draft.draw.choice([1, 1, 2]))
    tuples = [list_of(*items[start:start + width]) for start in range(0, len(items), width)]
    rows = [value_of(draft.draw.choice(tuples), each)
            for each in draft.assignments(draft.draw.choice([0, 2, 3, 5, 8, 12, 70]))]
    rows += [draft.draw.choices(draft.pool, k=width) for _ in range(draft.draw.randint(0, 3))]
    return compound("tuples_in", meanings.tuples_in, list_of(*tuples),
                    list_of(*(list_of(*row) for row in rows)))


def truth(draft: Draft) -> Term:
    return draft.operand([0, 1], is_delicate=True)


def reifiable(draft: Draft) -> Compound:
    return draft.draw.choice([
        function_relation, function_relation, function_relation, nested_relation, linear_relation,
        simple_relation, simple_relation, membership, tuples_in])(draft)


def reified(draft: Draft) -> Compound:
    return connected("#<==>", *draft.draw.sample([truth(draft), reifiable(draft)], 2))


def formula(draft: Draft, depth: int = 2) -> Compound:
    def part() -> Term:
        if depth > 1 and draft.chance(0.4):
            return formula(draft, depth - 1)
        return truth(draft) if draft.chance(0.4) else reifiable(draft)

    name, arity = draft.draw.choice(list(CONNECTIVES))
    return connected(name, *(part() for _ in range(arity)))


def defined_value(draft: Draft) -> Definition:
    value = expression(draft, draft.draw.choice([1, 1, 2]))
    return Definition(compound("#=", lambda result: result, draft.new_variable(), value))


def defined_truth(draft: Draft) -> Definition:
    condition = reifiable(draft) if draft.chance(0.6) else formula(draft)
    return Definition(compound("#<==>", int, draft.new_variable(), condition))
