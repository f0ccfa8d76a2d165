"""Reads the files of calls/. Each is a subject, and each of its lines is one of these:

    atom_length(abc, 3)         A call, made as it is written.
    * atom_length(abc, N)       A usual call: variations.py derives others from it.
    tree(_T), @rb_size(_T, N)   @ marks the call under test, if it is not the first goal.
                                A variable that starts with _ is not compared.
    succ({{ 0 | 1 }}, N)        One call for each alternative. After *, only the first call of
                                each predicate is varied.
    let SMALL = 0 | 1           Names alternatives: $SMALL, or "$SMALL" for each as a string.
    use library(lists)          Loaded before the subject's first call.
    fresh p q                   Each call that follows has its own p and q, and its own names from
                                the pool, so what it defines is seen by no other. Alone, `fresh`
                                does this for the pool only.
    undo empty_folder           Run after each call that follows; see fixtures.pl.
    % A comment

An indented line continues the one above. An operator under test is quoted: '=..'(T, L).
"""

import hashlib
import itertools
import re
from dataclasses import dataclass, field
from pathlib import Path

from .goals import Goal, parse_goal
from .variations import POOL_NAMES, variations

FOLDER = Path(__file__).resolve().parent
CHOICE = re.compile(r'(\{\{ .*? \}\}|"\$[A-Z_]{4,}"|\$[A-Z_]{4,})')


@dataclass(frozen=True)
class Call:
    text: str
    indicator: str
    is_derived: bool
    fresh_names: tuple[str, ...]
    undo: str

    @property
    def suffix(self) -> str:
        """What makes a name this call's own."""
        return "zz" + hashlib.md5(self.text.encode()).hexdigest()[:7]

    @property
    def isolated_text(self) -> str:
        if not self.fresh_names:
            return self.text
        return re.sub(rf"(?<![\w~\\])({'|'.join(self.fresh_names)})\b", rf"\1{self.suffix}",
                      self.text)


@dataclass
class Subject:
    name: str
    libraries: list[str] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)


def subject_names() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "calls").glob("*.calls"))


def logical_lines(path: Path) -> list[str]:
    lines = re.sub(r"\n +", " ", path.read_text(encoding="utf-8")).split("\n")
    return [line for line in lines if line and not line.startswith("%")]


def expand(line: str, named: dict[str, list[str]]) -> list[str]:
    def alternatives(choice: str) -> list[str]:
        if choice.startswith("{{"):
            return [text for item in choice[3:-3].split(" | ") for text in expand(item, named)]
        if choice.startswith("$"):
            return named[choice[1:]]
        return ['"' + re.sub(r'["\\]', r"\\\g<0>", item) + '"' for item in named[choice[2:-1]]]

    parts = [alternatives(part) if place % 2 else [part]
             for place, part in enumerate(CHOICE.split(line))]
    return ["".join(chosen) for chosen in itertools.product(*parts)]


def goals_of(line: str, named: dict[str, list[str]]) -> list[tuple[Goal, bool]]:
    """Each goal, and whether it is derived."""
    written = [parse_goal(text) for text in expand(line.removeprefix("* "), named)]
    usual: dict[str, Goal] = {}
    if line.startswith("* "):
        for goal in written:
            usual.setdefault(goal.indicator, goal)
    derived = [variation for goal in usual.values() for variation in variations(goal)]
    return [(goal, False) for goal in written] + [(goal, True) for goal in derived]


def read_subject(name: str) -> Subject:
    subject = Subject(name)
    calls: dict[str, Call] = {}
    named: dict[str, list[str]] = {}
    fresh_names: tuple[str, ...] = ()
    undo = "true"
    for line in logical_lines(FOLDER / "calls" / f"{name}.calls"):
        word, _, rest = line.partition(" ")
        if word == "let":
            label, _, items = rest.partition(" = ")
            named[label] = [text for item in items.split(" | ") for text in expand(item, named)]
        elif word == "use":
            subject.libraries.append(rest)
        elif word == "fresh":
            fresh_names = (*rest.split(), *POOL_NAMES)
        elif word == "undo":
            undo = rest
        else:
            for goal, is_derived in goals_of(line, named):
                call = Call(goal.text, goal.indicator, is_derived, fresh_names, undo)
                calls.setdefault(call.text, call)
    # The written calls come first: they may do more work, and so they do the autoloading.
    subject.calls = sorted(calls.values(), key=lambda call: call.is_derived)
    return subject
