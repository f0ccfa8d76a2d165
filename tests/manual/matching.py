"""Compares what a page shows with what happened."""

import difflib
import math
import re

from .pages import Fault

VARIABLE = re.compile(r"(?<!\w)_G?\d+\b")
NUMBER = r"~?\d+(?:[.,]\d+)*(?:e[-+]?\d+)?(?: ?(?:[nµm]?s|[kKMG]?B|[kMG])\b)?"
TOLERANCE = 0.15


def steady(line: str, varies: bool) -> str:
    """The line without the numbers of its variables, and without its spacing if that varies."""
    line = VARIABLE.sub("_", line.rstrip())
    return " ".join(line.split()) if varies else line


def pattern(line: str, varies: bool, figures: list[str]) -> str:
    """A regular expression, with a group for each number in the line that is one of `figures`."""
    if line.strip() == "...":
        return r"(?:.*\n)*?"
    if line.endswith(" ..."):
        return pattern(line.removesuffix("..."), varies, figures).removesuffix(r"\n") + r".*\n"
    pieces = re.split(f"({NUMBER})", steady(line, varies))
    for at, piece in enumerate(pieces):
        if not varies or at % 2 == 0:
            pieces[at] = re.escape(piece)
        elif piece.lstrip("~") in figures:
            pieces[at] = r"~?(\d+(?:\.\d+)?)"
        else:
            pieces[at] = NUMBER
    return "".join(pieces) + r"\n"


def trimmed(lines: list[str]) -> list[str]:
    return "\n".join(line.rstrip() for line in lines).rstrip().split("\n")


class Mismatch(Fault):
    def __init__(self, shown: list[str], happened: list[str]):
        changes = difflib.unified_diff(shown, happened, "the page", "what happened", lineterm="")
        super().__init__("this is not what happens\n" + "\n".join(changes))
        self.happened = happened


def compare(shown: list[str], happened: list[str], marks: dict[str, str]) -> None:
    shown, happened = trimmed(shown), trimmed(happened)
    varies, figures = "varies" in marks, marks.get("varies", "").split()
    wanted = "".join(pattern(line, varies, figures) for line in shown)
    match = re.fullmatch(wanted, "".join(steady(line, varies) + "\n" for line in happened))
    if not match:
        raise Mismatch(shown, happened)
    numbers = [number.lstrip("~") for number in re.findall(NUMBER, "\n".join(shown))]
    claimed = [number for number in numbers if number in figures]
    if set(claimed) != set(figures):
        raise Fault("the mark `varies` names a figure that its block does not show")
    for claim, measure in zip(claimed, match.groups()):
        if not math.isclose(float(claim), float(measure), rel_tol=TOLERANCE):
            raise Mismatch(shown, happened)
