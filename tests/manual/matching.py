"""Compares what a page shows with what happened."""

import difflib
import re

from .pages import Fault

VARIABLE = re.compile(r"(?<!\w)_G?\d+\b")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*(?:e[-+]?\d+)?(?: ?(?:[nµm]?s|[kKMG]?B)\b)?")


def steady(line: str, varies: bool) -> str:
    """The line without what may differ from run to run."""
    line = VARIABLE.sub("_", line.rstrip())
    return " ".join(NUMBER.sub("0", line).split()) if varies else line


def pattern(line: str, varies: bool) -> str:
    if line.strip() == "...":
        return r"(?:.*\n)*?"
    if line.endswith(" ..."):
        return re.escape(steady(line.removesuffix("..."), varies)) + r".*\n"
    return re.escape(steady(line, varies)) + r"\n"


def trimmed(lines: list[str]) -> list[str]:
    return "\n".join(line.rstrip() for line in lines).rstrip().split("\n")


class Mismatch(Fault):
    def __init__(self, shown: list[str], happened: list[str]):
        changes = difflib.unified_diff(shown, happened, "the page", "what happened", lineterm="")
        super().__init__("this is not what happens\n" + "\n".join(changes))
        self.happened = happened


def compare(shown: list[str], happened: list[str], varies: bool) -> None:
    shown, happened = trimmed(shown), trimmed(happened)
    wanted = "".join(pattern(line, varies) for line in shown)
    if not re.fullmatch(wanted, "".join(steady(line, varies) + "\n" for line in happened)):
        raise Mismatch(shown, happened)
