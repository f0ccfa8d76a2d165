"""The parts of a page. A verdict is never written down: it follows from a claim's checks."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .estimates import Estimate


@dataclass(frozen=True)
class Check:
    test: str
    measured: str
    passes: bool | None  # None if the confidence interval leaves it open.


@dataclass(frozen=True)
class Claim:
    """Or an open question, if the statement ends in a question mark."""

    statement: str
    finding: str  # For the opening table, in plain words.
    checks: list[Check]
    context: str = ""
    engine: str = ""  # What Orrery makes of it, which has no part in the verdict.

    def verdict(self) -> str:
        results = {check.passes for check in self.checks}
        yes, no = ("Yes", "No") if self.statement.endswith("?") else ("Holds", "Does not hold")
        if {True, False} <= results:
            return "Partly"
        return "Within the noise" if None in results else yes if True in results else no

    def summary(self) -> list[str]:
        anchor = re.sub(r"[^\w\- ]", "", self.statement.lower()).replace(" ", "-")
        return [f"[{self.statement}](#{anchor})", f"**{self.verdict()}**", self.finding]

    def text(self, level: int) -> str:
        answers = {True: "yes", False: "no", None: "within the noise"}
        checks = table(["Check", "Measured", "Passes"], text_columns=3, rows=(
            (check.test, check.measured, answers[check.passes]) for check in self.checks))
        return blocks(f"{'#' * level} {self.statement}",
                      paragraph(f"**{self.verdict()}.** {self.context}"), checks,
                      self.engine and paragraph(f"On Orrery: {self.engine}"))


@dataclass
class Section:
    title: str
    introduction: str = ""
    claims: list[Claim] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)

    def text(self, level: int) -> str:
        return blocks(f"{'#' * level} {self.title}", paragraph(self.introduction), *self.figures,
                      *(claim.text(level + 1) for claim in self.claims))


def blocks(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)


def paragraph(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 100, break_long_words=False,
                         break_on_hyphens=False)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "---:" for column in range(len(headings))]
    return "\n".join("| " + " | ".join(" ".join(cell.split()) for cell in row) + " |"
                     for row in [headings, rule, *rows])


def verdicts(first_heading: str, sections: list[Section]) -> str:
    return table([first_heading, "Verdict", "What we found"], text_columns=3,
                 rows=(claim.summary() for section in sections for claim in section.claims))


def milliseconds(seconds: Estimate) -> str:
    decimals = sum(seconds.value < limit for limit in (0.1, 0.01, 0.001))
    return f"{seconds.scaled(1000):,.{decimals}f} ms"
