"""Derives boundary and ill-typed calls from a usual one, by replacing one argument at a time.

An input is replaced by a variable, by the values that lie nearest to its kind, and by one more
from the pool. A result is replaced by two values only, since most would just fail to unify.
The draws depend on the predicate and the argument's place alone, so they never change.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace

from .goals import Goal, depth, variables

ATOM, STRING, COMPOUND = "foo", '"baz"', "bar(x)"
BIG, PARTIAL, IMPROPER, CODES = "100000000000000000000", "[a|_]", "[a|b]", "[104, 105]"
POOL = (ATOM, "''", "[]", "0", "-1", BIG, "1.5", "1r3", STRING, COMPOUND, PARTIAL, IMPROPER, CODES)

# The names that the pool brings into a call.
POOL_NAMES = ("foo", "bar", "baz")

# By the first pattern that the usual argument matches.
NEAREST = (
    (r"-?\d", ("0", "-1", BIG, "1.5", ATOM)),
    (r"[\[`]", ("[]", PARTIAL, IMPROPER, ATOM)),
    (r"\"|'.*'$|[a-z]\w*$", ("''", "0", STRING, COMPOUND)),
    (r"[A-Z_]\w*$", (ATOM, "0")),
    (r"", (ATOM, "0", COMPOUND)),
)


def draw(count: int, seed: str, taken: tuple[str, ...] = ()) -> list[str]:
    others = [value for value in POOL if value not in taken]
    return sorted(others, key=lambda value: hashlib.md5((seed + value).encode()).digest())[:count]


def replacements(goal: Goal, place: int) -> list[str]:
    argument, seed = goal.arguments[place], f"{goal.indicator} {place}"
    if re.fullmatch(r"[A-Z_]\w*", argument) and argument not in variables(goal.before):
        return draw(2, seed)
    nearest = next(values for pattern, values in NEAREST if re.match(pattern, argument))
    unbound = "_Any" if argument.startswith("_") else "Any"
    return [unbound, *nearest, *draw(1, seed, nearest)]


def variations(goal: Goal) -> Iterator[Goal]:
    for place, argument in enumerate(goal.arguments):
        # What follows the call must not look at a result that the call no longer gives.
        lost = (variables(argument) - variables(goal.before)) & variables(goal.after)
        after = "" if lost and depth(goal.before) == 0 else goal.after
        for value in replacements(goal, place):
            arguments = (*goal.arguments[:place], value, *goal.arguments[place + 1:])
            yield replace(goal, arguments=arguments, after=after)
