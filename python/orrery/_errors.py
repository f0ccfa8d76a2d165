"""The package's exceptions. Each keeps all that it was made from in `args`, and so pickles."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple


class Error(Exception):
    """The base of the exceptions here. After any of them the engine can still be used."""


class PrologError(Error):
    """A ball that no catch/3 caught. Raised in a predicate, it throws its ball."""

    def __init__(self, ball: object, message: str = "") -> None:
        super().__init__(ball, message)
        self.ball: Any = ball
        self.message = message

    def __str__(self) -> str:
        return self.message or repr(self.ball)


class SourceError(NamedTuple):
    """One faulty clause or directive. Its line counts from 1, and is 0 if it is not known."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class LoadError(Error):
    """Some clauses or directives were faulty. The rest of the text was loaded."""

    def __init__(self, message: str, errors: Iterable[tuple[str, int, str]]) -> None:
        self.message = message
        self.errors = [SourceError(*error) for error in errors]
        super().__init__(message, self.errors)

    def __str__(self) -> str:
        return "\n".join([self.message, *map(str, self.errors)])


class Halted(Error):
    """The program called halt/0 or halt/1."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return f"the program halted with status {self.status}"


class Interrupted(Error):
    """A query reached one of its limits, or was cancelled. catch/3 cannot prevent that."""

    def __init__(self, message: str,
                 reason: Literal["time_limit", "inference_limit", "cancelled"]) -> None:
        super().__init__(message, reason)
        self.message = message
        self.reason = reason

    def __str__(self) -> str:
        return self.message


class ConcurrentUseError(Error, RuntimeError):
    """A thread tried to use an engine while another was using it. The other is not disturbed."""
