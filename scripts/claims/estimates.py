"""Figures with 95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

Sample = Sequence[float]  # A figure for each secret code, in the same order in every sample.


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __format__(self, form: str) -> str:
        """With the interval in brackets, unless it is too narrow to show."""
        value, low, high = (format(end, form) for end in (self.value, self.low, self.high))
        return value if low == high else f"{value} ({low}–{high})"

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def is_above(self, limit: float) -> bool | None:
        """None if the interval lies on both sides."""
        return True if self.low > limit else False if self.high <= limit else None

    def is_below(self, limit: float) -> bool | None:
        return True if self.high < limit else False if self.low >= limit else None

    def is_between(self, least: float, most: float) -> bool | None:
        sides = self.is_above(least), self.is_below(most)
        return False if False in sides else None if None in sides else True

    def as_ratio(self) -> str:
        """Marked as the lab marks it, if it might as well be 1."""
        is_noise = self.low <= 1 <= self.high and self.low < self.high
        digits = 2 if self.value < 10 else 1 if self.value < 100 else 0
        return f"{'≈' if is_noise else ''}{self:,.{digits}f}"


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def ratio(dividends: Sample, divisors: Sample) -> Estimate:
    """The ratio of two totals over all codes, from a random sample of pairs. The margin is that of
    the survey sampler's ratio estimator, taken on the logarithm so that both ends are positive."""
    total, count = sum(dividends), len(dividends)
    if total == 0:
        return exactly(0)
    value = total / sum(divisors)
    residuals = [one - value * other for one, other in zip(dividends, divisors, strict=True)]
    student = 1.96 + 2.4 / (count - 1)  # Within 1% of Student's t from ten pairs on.
    factor = math.exp(student * statistics.stdev(residuals) * math.sqrt(count) / total)
    return Estimate(value, value / factor, value * factor)


def mean(sample: Sample) -> Estimate:
    return ratio(sample, [1] * len(sample))
