"""The integers of a model, and sets of them as Prolog writes them.

A model takes most of its values from one small *pool*, so that its domains overlap. The pools are
chosen to reach each way of holding a domain (a word, many words, a tree), and both sides of each
limit of machine arithmetic.
"""

import math
import random
from collections.abc import Iterable, Sequence

Interval = tuple[float, float]  # Integers, or infinities.

WORD = 60  # Values in one word of a domain.
LANDMARKS = [2**30, 2**31, 2**32, 2**40, 2**59, 2**60, 2**62, 2**63, 2**64, 10**30]
SCALES = ["small", "word", "words", "tree", "shifted", "scattered"]


def landmark(draw: random.Random) -> int:
    return draw.choice([1, -1]) * draw.choice(LANDMARKS)


def clusters(draw: random.Random, centres: Iterable[int]) -> list[int]:
    return sorted({centre + draw.randint(-2, 2) for centre in centres for _ in range(3)})


def random_pool(draw: random.Random, scale: str) -> list[int]:
    if scale in ("small", "shifted"):
        low = draw.randint(-6, 1) + (landmark(draw) if scale == "shifted" else 0)
        return list(range(low, low + draw.randint(5, 9)))
    if scale == "scattered":
        return clusters(draw, [0, landmark(draw), landmark(draw)])
    span = {"word": WORD, "words": draw.choice([2 * WORD, 1000, 4096, 64 * WORD, 8000]),
            "tree": 10 ** draw.randint(4, 9)}[scale]
    low = draw.choice([0, -span, -draw.randrange(span), landmark(draw) - span // 2])
    middle = draw.choice([draw.randrange(span), WORD * draw.randint(0, span // WORD)])
    return clusters(draw, [low, low + middle, low + span])


def intervals_of(values: Iterable[int]) -> list[Interval]:
    intervals: list[Interval] = []
    for value in sorted(values):
        is_next = intervals and intervals[-1][1] == value - 1
        intervals.append((intervals.pop()[0] if is_next else value, value))
    return intervals


def interval_text(low: float, high: float) -> str:
    if low == high:
        return str(low)
    first = "inf" if low == -math.inf else low
    last = "sup" if high == math.inf else high
    return f"{first}..{' ' if high < 0 else ''}{last}"


def domain_text(intervals: Sequence[Interval]) -> str:
    return " \\/ ".join(interval_text(*each) for each in intervals)
