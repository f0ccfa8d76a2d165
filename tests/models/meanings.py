"""What each function, relation and constraint means, on integers. None is an undefined value."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

Integers = Sequence[int]
Function = Callable[..., int | None]


def truncated(left: int, right: int) -> int:
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


def power(base: int, exponent: int) -> int | None:
    if abs(base) == 1:
        return base if exponent % 2 else 1
    return None if exponent < 0 else int(base ** exponent)


def shifted(value: int, count: int) -> int:
    return value << count if count >= 0 else value >> -count


def strict(function: Function) -> Function:
    return lambda *values: None if None in values else function(*values)


def false_if_undefined(relation: Callable[[int, int], bool]) -> Callable[..., bool]:
    return lambda left, right: left is not None and right is not None and relation(left, right)


_FUNCTIONS: dict[tuple[str, int], Function] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("//", 2): lambda x, y: truncated(x, y) if y else None,
    ("div", 2): lambda x, y: x // y if y else None,
    ("mod", 2): lambda x, y: x % y if y else None,
    ("rem", 2): lambda x, y: x - y * truncated(x, y) if y else None,
    ("rdiv", 2): lambda x, y: x // y if y and x % y == 0 else None,
    ("^", 2): power,
    ("min", 2): min,
    ("max", 2): max,
    ("/\\", 2): operator.and_,
    ("\\/", 2): operator.or_,
    ("xor", 2): operator.xor,
    ("<<", 2): shifted,
    (">>", 2): lambda x, y: shifted(x, -y),
    ("-", 1): operator.neg,
    ("abs", 1): abs,
    ("\\", 1): operator.invert,
    ("msb", 1): lambda x: x.bit_length() - 1 if x > 0 else None,
    ("lsb", 1): lambda x: (x & -x).bit_length() - 1 if x > 0 else None,
    ("popcount", 1): lambda x: x.bit_count() if x >= 0 else None,
}
FUNCTIONS = {key: strict(function) for key, function in _FUNCTIONS.items()}

RELATIONS = {name: false_if_undefined(relation) for name, relation in [
    ("#=", operator.eq), ("#\\=", operator.ne), ("#<", operator.lt), ("#>", operator.gt),
    ("#=<", operator.le), ("#>=", operator.ge)]}

CONNECTIVES: dict[tuple[str, int], Callable[..., Any]] = {
    ("#\\", 1): operator.not_,
    ("#/\\", 2): operator.and_,
    ("#\\/", 2): operator.or_,
    ("#\\", 2): operator.ne,
    ("#<==>", 2): operator.eq,
    ("#==>", 2): operator.le,
    ("#<==", 2): operator.ge,
}


def is_in(value: float, intervals: Sequence[tuple[float, float]]) -> bool:
    return any(low <= value <= high for low, high in intervals)


def all_in(values: Integers, intervals: Sequence[tuple[float, float]]) -> bool:
    return all(is_in(value, intervals) for value in values)


def order(left: int, right: int) -> str:
    return "<" if left < right else ">" if left > right else "="


def total(values: Integers, relation: str, right: int | None) -> bool:
    return RELATIONS[relation](sum(values), right)


def scalar_product(weights: Integers, values: Integers, relation: str, right: int | None) -> bool:
    return total(list(map(operator.mul, weights, values)), relation, right)


def all_different(values: Integers) -> bool:
    return len(set(values)) == len(values)


def element(index: int, values: Integers, value: int) -> bool:
    return 1 <= index <= len(values) and values[index - 1] == value


def tuples_in(tuples: Sequence[Integers], rows: Sequence[Integers]) -> bool:
    return all(each in rows for each in tuples)


def global_cardinality(values: Integers, pairs: Sequence[tuple[int, int | None]],
                       options: Sequence[Any] = ()) -> bool:
    """A count of None is anonymous. The option of cost is a pair; any other is None."""
    keys = [key for key, _ in pairs]
    return (all(value in keys for value in values)
            and all(count in (None, values.count(key)) for key, count in pairs)
            and all(cost == sum(row[keys.index(value)] for row, value in zip(matrix, values))
                    for cost, matrix in (option for option in options if option)))


def circuit(successors: Integers) -> bool:
    if sorted(successors) != list(range(1, len(successors) + 1)):
        return False
    node, length = successors[0], 1
    while node != 1:
        node, length = successors[node - 1], length + 1
    return length == len(successors)


def cumulative(tasks: Sequence[Any], options: Sequence[Integers] = ((1,),)) -> bool:
    """The load is highest at the start of some task. An end of None is anonymous."""
    ((limit,),) = options
    return (all(duration >= 1 and use >= 0 and end in (None, start + duration)
                for start, duration, end, use, _ in tasks)
            and all(sum(use for start, duration, _, use, _ in tasks
                        if start <= time < start + duration) <= limit for time, *_ in tasks))


def are_apart(one: Integers, other: Integers) -> bool:
    """Each is a start and a length."""
    return one[0] + one[1] <= other[0] or other[0] + other[1] <= one[0]


def serialized(starts: Integers, durations: Integers) -> bool:
    return all(are_apart(*pair) for pair in combinations(zip(starts, durations), 2))


def disjoint2(rectangles: Sequence[Integers]) -> bool:
    return all(are_apart(one[:2], other[:2]) or are_apart(one[2:], other[2:])
               for one, other in combinations(rectangles, 2))


def lex_chain(lists: Sequence[tuple[int, ...]]) -> bool:
    return all(one <= other for one, other in pairwise(lists))


def chain(values: Integers, relation: str) -> bool:
    return all(RELATIONS[relation](*pair) for pair in pairwise(values))


@dataclass(frozen=True)
class Arc:
    origin: str
    label: int
    target: str
    update: Callable[[Integers, int], Integers]  # Of the counters, from them and an item.


@dataclass(frozen=True)
class Automaton:
    sources: Sequence[str]
    sinks: Sequence[str]
    arcs: Sequence[Arc]

    def results(self, labels: Integers, items: Integers, counters: Integers) -> set[Integers]:
        """The counters at the end of each path from a source to a sink."""
        states = {(source, counters) for source in self.sources}
        for label, item in zip(labels, items):
            states = {(arc.target, arc.update(values, item)) for node, values in states
                      for arc in self.arcs if arc.label == label and arc.origin == node}
        return {values for node, values in states if node in self.sinks}
