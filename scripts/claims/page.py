"""The parts of the page. A verdict is never written down: it follows from a claim's evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .lab import Subject


@dataclass(frozen=True)
class Evidence:
    case: str
    figures: str
    holds: bool


@dataclass(frozen=True)
class Claim:
    statement: str
    criterion: str
    evidence: list[Evidence]

    def verdict(self) -> str:
        held = sum(each.holds for each in self.evidence)
        if held == len(self.evidence):
            return "Holds"
        return f"Holds in {held} of {len(self.evidence)} cases" if held else "Does not hold"

    def text(self) -> str:
        rows = [(each.case, each.figures, "yes" if each.holds else "no") for each in self.evidence]
        return (f"### {self.statement}\n\n**{self.verdict()}.** Test: {self.criterion}\n\n"
                + table(["Case", "Measured", "Holds"], rows, text_columns=3))


@dataclass
class Section:
    title: str
    introduction: str
    blocks: list[str] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    images: dict[str, str] = field(default_factory=dict)  # SVG, by the file's name.

    def show(self, caption: str, subjects: Iterable[Subject], image: str = "") -> None:
        """Only the subjects of one measurement can have an image."""
        shown = list(subjects)
        if not shown:
            return
        self.blocks += [caption, scaling_table(shown)]
        differing = [f"`{subject.name}`" for subject in shown if not all(
            run.agrees for run in [*subject.real.values(), *subject.simulated.values()])]
        if differing:
            self.blocks.append(f"The output differed between runs of {', '.join(differing)}.")
        if image:
            name = f"experiments-{image}.svg"
            self.images[name] = shown[0].plot
            self.blocks.append(f"![Speed-up against workers](images/{name})")

    def text(self) -> str:
        return "\n\n".join([f"## {self.title}", self.introduction, *self.blocks,
                            *(claim.text() for claim in self.claims)])


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "---:" for column in range(len(headings))]
    return "\n".join("| " + " | ".join(row) + " |" for row in [headings, rule, *rows])


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{(seconds < 0.1) + (seconds < 0.01)}f} ms"


def scaling_table(subjects: list[Subject]) -> str:
    crews = sorted(workers for workers in subjects[0].simulated if workers > 1)
    headings = ["Program", "Inferences", "1 real", "2 real", *(f"{n} sim." for n in crews)]
    return table(headings, (
        [f"`{subject.name}`", f"{subject.alone.inferences:,}",
         f"{milliseconds(subject.alone.seconds)} ±{subject.alone.spread:.0%}",
         *(f"{run.speedup:.2f} ({run.wasted:.0%})"
           for run in [subject.real[2], *(subject.simulated[n] for n in crews)])]
        for subject in subjects))


def faster(case: str, quick: float, slow: float, factor: float) -> Evidence:
    return Evidence(case, f"{milliseconds(quick)} against {milliseconds(slow)}: "
                          f"{slow / quick:.2f} times as fast", slow / quick >= factor)
