"""Engines, their queries and their snapshots."""

import atexit
import contextlib
import operator
import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from . import _native
from ._adapting import rows_of
from ._errors import ConcurrentUseError
from ._functions import count_inputs, is_generator_function, require_function
from ._terms import Answer

PARALLELISMS = ("declared", "all", "none")


class Definition(NamedTuple):
    """A function that an engine has been given. The native engine only borrows it, so that the
    collector sees every reference. Whatever can still run it holds this."""

    predicate: tuple[str, str, int]
    function: Callable[..., object]
    lease: _native.Lease


def natural(name: str, value: int, bits: int = 63) -> int:
    if not 0 <= operator.index(value) < 2 ** bits:
        raise ValueError(f"{name} cannot be {value}")
    return value


class Query(Iterator[Answer]):
    """The answers of a goal, in sequential order, each found when it is asked for.

    The search ends, and its cleanup handlers run, at the last answer, at close(), at the end of a
    `with` block, or when the query is dropped.
    """

    __slots__ = ("_search", "_engine")

    def __init__(self, search: _native.Query, engine: "Engine") -> None:
        self._search = search
        self._engine = engine

    def __next__(self) -> Answer:
        try:
            answer = self._search.next()
        except StopIteration as error:
            raise RuntimeError("a predicate raised StopIteration") from error
        if answer is None:
            raise StopIteration
        return answer

    def close(self) -> None:
        """Ends the search. There are then no more answers."""
        self._search.close()

    def __enter__(self) -> "Query":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self._search.abandon(self)


class Snapshot:
    """A program as it was at one moment. It never changes, and any thread may start engines from
    it. Engine.snapshot() makes one."""

    def __init__(self, program: _native.Snapshot, definitions: list[Definition]) -> None:
        self._program = program
        self._definitions = definitions


class WorkerPool:
    """Threads that the searches of any number of engines share. 0 means one fewer than the cores.

    A search runs on the thread that asks for its answers, and on as many of these as are free.
    """

    def __init__(self, threads: int = 0) -> None:
        self._pool = _native.WorkerPool(natural("threads", threads, bits=32))

    @property
    def threads(self) -> int:
        return self._pool.threads


class Engine:
    """A Prolog program, with its database, flags and workers. One thread at a time may use it.

    snapshot: the program to start from, whose options are then the defaults. What this engine
        changes is its own.
    workers: the threads that search, the caller's included; 0 means one for each core.
    pool: where the workers' threads come from.
    dialect: "iso" or "swi"; by default as ORRERY_DIALECT says, or else "iso".
    parallel: whose alternatives workers share: "declared" predicates', "all" or "none".
    grain: the fewest inferences between two hand-overs of work; by default it adapts.
    memory_limit: bytes for each of the stacks, database, code and atoms.
    system_access: False denies the program files, the shell and the environment.
    argv: the value of the flag argv.
    """

    def __init__(self, snapshot: Snapshot | None = None, *, workers: int = 0,
                 pool: WorkerPool | None = None, dialect: Literal["iso", "swi"] | None = None,
                 parallel: Literal["declared", "all", "none"] = "declared",
                 grain: int | None = None, memory_limit: int | None = None,
                 system_access: bool = True, argv: Sequence[str] = ()) -> None:
        if not isinstance(snapshot, Snapshot | None):
            raise TypeError(f"an engine starts from a Snapshot, not a {type(snapshot).__name__}")
        if not isinstance(pool, WorkerPool | None):
            raise TypeError(f"pool is a WorkerPool, not a {type(pool).__name__}")
        if parallel not in PARALLELISMS:
            raise ValueError(f"parallel cannot be {parallel!r}: choose declared, all or none")
        if isinstance(argv, str):
            raise TypeError("argv is a sequence of arguments, and not one str")
        options = _native.Options()
        options.workers = natural("workers", workers, bits=32)
        options.system_access = system_access
        options.set_parallelism(PARALLELISMS.index(parallel))
        if pool is not None:
            options.set_pool(pool._pool)
        if dialect is not None:
            options.set_dialect(dialect)
        if grain is not None:
            options.set_grain(natural("grain", grain))
        if memory_limit is not None:
            options.set_memory_limit(natural("memory_limit", memory_limit))
        for argument in argv:
            options.add_argument(os.fsencode(argument))
        self._driver = _native.Driver(snapshot._program if snapshot else None, options)
        self._driver.owner = weakref.ref(self)
        self._definitions = list(snapshot._definitions) if snapshot else []
        ENGINES.add(self)

    @staticmethod
    def current() -> "Engine":
        """Inside a Python predicate: the engine that is calling it."""
        owner = _native.current_owner()
        engine = owner() if owner is not None else None
        if engine is None:
            raise RuntimeError("no engine is calling this code")
        return engine

    def snapshot(self) -> Snapshot:
        """The program as it is now, with its Python predicates, but no open streams or queries."""
        program = self._driver.snapshot()
        latest = {each.predicate: each for each in self._definitions}
        return Snapshot(program, list(latest.values()))

    def consult(self, path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> None:
        """Loads a file, in place of what it defined before. Raises LoadError if it has faults."""
        self._driver.consult(os.fsencode(path))

    def consult_text(self, text: str, name: str = "") -> None:
        """Loads a text as if it were a file. One that has a name replaces the last of that name."""
        self._driver.consult_text(text, name)

    def add_facts(self, name: str, rows: Iterable[object], *, arity: int = 0,
                  module: str = "user") -> int:
        """Appends a fact to a dynamic predicate for each row, and returns how many there were.

        The rows may be any iterable of sequences, a DataFrame or an array. A number or a str is a
        row of one. If a row is faulty, none is added. With `arity`, the predicate is declared even
        if there are no rows.
        """
        rows, width = rows_of(rows)
        return self._driver.add_facts(name, rows, natural("arity", arity) or width, module)

    def query(self, goal: str, /, *, time_limit: float | None = None,
              inference_limit: int | None = None, **parameters: object) -> Query:
        """The answers of a goal. The other keywords give values to its variables.

        The limits are for all the answers together, and time between answers does not count.
        """
        search = _native.Query(self._driver, goal, parameters, time_limit, inference_limit)
        return Query(search, self)

    def once(self, goal: str, /, *, time_limit: float | None = None,
             inference_limit: int | None = None, **parameters: object) -> Answer | None:
        """The first answer of a goal, or None. The arguments are those of query()."""
        return self._driver.once(goal, parameters, time_limit, inference_limit)

    def define(self, name: str, function: Callable[..., object], *, inputs: int | None = None,
               outputs: int = 1, many: bool | None = None, pure: bool = False,
               module: str = "user") -> None:
        """Makes a function a predicate, whose arguments are its inputs and then its outputs.

        inputs: by default, the function's positional parameters that have no default.
        outputs: with 1 the result is unified with the last argument, and with more it is a
            sequence of so many. With 0 the call fails if the result is false and not None.
        many: the function gives an iterable, of a result for each solution. By default that holds
            of a generator function.
        pure: it has no effects, so any worker may call it: early, again, or needlessly.
        """
        require_function(function)
        inputs = count_inputs(function) if inputs is None else natural("inputs", inputs, bits=32)
        many = is_generator_function(function) if many is None else many
        lease = _native.Lease(function, name, inputs, natural("outputs", outputs, bits=32), many,
                              pure)
        self._definitions.append(Definition((module, name, inputs + outputs), function, lease))
        try:
            self._driver.define(lease, module)
        except Exception:
            self._definitions[:] = [each for each in self._definitions if each.lease is not lease]
            raise

    def format(self, value: object) -> str:
        """The value's term as writeq/1 writes it, with the program's operators."""
        return self._driver.format(value)

    def flush(self) -> None:
        """Writes out what the program's open files hold in their buffers."""
        self._driver.flush()

    def cancel(self) -> None:
        """Makes the query that is running raise Interrupted. Any thread may call it."""
        self._driver.cancel()

    def statistics(self) -> dict[str, int]:
        """Totals since the engine was made, such as "inferences". Any thread may call it."""
        return self._driver.statistics()


ENGINES: weakref.WeakSet[Engine] = weakref.WeakSet()


@atexit.register
def flush_engines() -> None:
    """An engine writes its buffers out when it is freed, but Python does not free all at exit."""
    for engine in ENGINES.copy():
        with contextlib.suppress(ConcurrentUseError):
            engine.flush()
