"""The Python values of the terms that Python has no type of its own for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn


class Answer(dict[str, Any]):
    """The values of a query's variables, by name. It is true even if the query has none."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return True


class Compound:
    """A term with a name and arguments: Compound("point", 1, 2) is point(1, 2)."""

    __slots__ = __match_args__ = ("name", "args")
    name: str
    args: tuple[Any, ...]

    def __init__(self, name: str, /, *args: object) -> None:
        if not isinstance(name, str):
            raise TypeError(f"the name of a compound is a str, not {type(name).__name__}")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "args", args)

    def __setattr__(self, attribute: str, value: object) -> NoReturn:
        raise AttributeError("a Compound cannot be changed")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Compound):
            return NotImplemented
        return self.name == other.name and self.args == other.args

    def __hash__(self) -> int:
        return hash((self.name, self.args))

    def __repr__(self) -> str:
        return f"Compound({', '.join(map(repr, (self.name, *self.args)))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, *self.args)


class Variable:
    """An unbound variable. Within one query, answer, row or call, one object is one variable."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Variable {id(self):#x}>"


class String(str):
    """A Prolog string. A plain str is an atom."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"


@dataclass(frozen=True)
class PartialList:
    """A list that does not end in []: PartialList([1, 2], Variable()) is [1, 2|_]."""

    items: list[Any]
    tail: Any


class TaggedDict(dict[str | int, Any]):
    """A dict whose tag is an atom: TaggedDict("point", {"x": 1}) is point{x: 1}."""

    def __init__(self, tag: str, entries: Mapping[Any, object] | None = None) -> None:
        super().__init__(entries or {})
        self.tag = tag

    def __repr__(self) -> str:
        return f"TaggedDict({self.tag!r}, {super().__repr__()})"
