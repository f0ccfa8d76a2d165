"""Prolog terms that carry their own meaning, so that one term gives both a text and a value."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

INFIX = {
    "+", "-", "*", "//", "div", "mod", "rem", "^", "/\\", "\\/", "<<", ">>", "=", "in", "ins",
    "in_set", "#=", "#\\=", "#<", "#>", "#=<", "#>=", "#/\\", "#\\/", "#\\", "#<==>", "#==>",
    "#<=="}


class Variable(str):
    """Its text is its name."""


@dataclass(frozen=True)
class Constant:
    text: str
    value: Any = field(default=None, compare=False)
    setup: str = ""  # A goal that must come first, because the text is a variable that it binds.


@dataclass(frozen=True)
class Compound:
    name: str
    arguments: tuple["Term", ...]
    meaning: Callable[..., Any] = field(compare=False)  # From the values of the arguments.


Term = int | Variable | Constant | Compound
Assignment = Mapping[Variable, Any]

ANONYMOUS = Constant("_")
LIST = "[]"


def compound(name: str, meaning: Callable[..., Any], *arguments: Term) -> Compound:
    return Compound(name, arguments, meaning)


def record(name: str, *arguments: Term) -> Compound:
    """A term whose value is the tuple of its arguments' values."""
    return Compound(name, arguments, lambda *values: values)


def list_of(*items: Term) -> Compound:
    return record(LIST, *items)


def atom(name: str) -> Constant:
    return Constant(name, name)


def value_of(term: Term, assignment: Assignment) -> Any:
    if isinstance(term, Variable):
        return assignment[term]
    if isinstance(term, Compound):
        return term.meaning(*[value_of(each, assignment) for each in term.arguments])
    return term.value if isinstance(term, Constant) else term


def is_infix(term: Compound) -> bool:
    return term.name in INFIX and len(term.arguments) == 2


def operand_text(term: Term) -> str:
    needs_brackets = (isinstance(term, int) and term < 0
                      or isinstance(term, Compound) and is_infix(term)
                      or isinstance(term, Constant) and term.text in ("<", "=", ">"))
    return f"({text_of(term)})" if needs_brackets else text_of(term)


def text_of(term: Term) -> str:
    if not isinstance(term, Compound):
        return term.text if isinstance(term, Constant) else str(term)
    if is_infix(term):
        return f" {term.name} ".join(map(operand_text, term.arguments))
    inside = ",".join(map(text_of, term.arguments))
    return f"[{inside}]" if term.name == LIST else f"{term.name}({inside})"


def subterms(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Compound):
        for argument in term.arguments:
            yield from subterms(argument)


def variables_of(*terms: Term) -> list[Variable]:
    return list(dict.fromkeys(
        each for term in terms for each in subterms(term) if isinstance(each, Variable)))


def substituted(term: Term, variable: Variable, value: int) -> Term:
    if isinstance(term, Compound):
        return replace(
            term, arguments=tuple(substituted(each, variable, value) for each in term.arguments))
    return value if term == variable else term
