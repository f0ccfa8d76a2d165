"""Orrery, a parallel Prolog, inside Python.

>>> import orrery
>>> engine = orrery.Engine()
>>> engine.consult_text("parent(tom, bob). parent(tom, liz).")
>>> [answer["Child"] for answer in engine.query("parent(P, Child)", P="tom")]
['bob', 'liz']
"""

from . import _native
from ._engine import Engine, Query, Snapshot, WorkerPool
from ._errors import (ConcurrentUseError, Error, Halted, Interrupted, LoadError, PrologError,
                      SourceError)
from ._terms import Answer, Compound, PartialList, String, TaggedDict, Variable

__version__: str = _native.version
__all__ = [
    "Answer", "Compound", "ConcurrentUseError", "Engine", "Error", "Halted", "Interrupted",
    "LoadError", "PartialList", "PrologError", "Query", "Snapshot", "SourceError", "String",
    "TaggedDict", "Variable", "WorkerPool",
]

# Tracebacks and pickles then name the classes as users do.
for _name in __all__:
    globals()[_name].__module__ = __name__
