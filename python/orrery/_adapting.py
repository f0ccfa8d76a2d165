"""Reduces other libraries' values to Python's own types, for the native module.

It never imports numpy or pandas: a value can only be theirs if the user has.
"""

import numbers
import operator
import sys
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any


def is_a(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_numpy(value: object) -> bool:
    return is_a(value, "numpy", "generic") or is_a(value, "numpy", "ndarray")


def has_times(value: Any) -> bool:
    """Of numpy's values. Its tolist() would turn some times into bare numbers."""
    fields = value.dtype.fields or {}
    return any(dtype.base.kind in "mM"
               for dtype in (value.dtype, *(field[0] for field in fields.values())))


def plain_value(value: Any) -> object:
    """A bool, None, int, float, str, list, tuple or dict that means the same, if there is one."""
    if is_numpy(value):
        if has_times(value):
            return NotImplemented
        return float(value) if is_a(value, "numpy", "floating") else value.tolist()
    if is_a(value, "pandas", "Series"):
        return column_of(value)
    if "pandas" in sys.modules and (value is sys.modules["pandas"].NA
                                    or value is sys.modules["pandas"].NaT):
        return None
    if isinstance(value, numbers.Integral):
        return operator.index(value)
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, (range, deque)) else NotImplemented


def fields_of(row: Any) -> tuple[object, ...]:
    """The values of a row, or of a function's several results. Most things are a row of one."""
    if is_a(row, "pandas", "Series"):
        return tuple(column_of(row))
    if is_a(row, "numpy", "void") and row.dtype.names:
        return tuple(row)
    if isinstance(row, (str, bytes, bytearray, Mapping)) or is_numpy(row) and row.ndim == 0:
        return (row,)
    return tuple(row) if isinstance(row, Iterable) else (row,)


def column_of(series: Any) -> list[object]:
    """With None for whatever pandas counts as missing."""
    values: list[object] = series.tolist()
    for index in series.isna().to_numpy().nonzero()[0].tolist():
        values[index] = None
    return values


def rows_of(table: Any) -> tuple[Iterable[object], int]:
    """The rows, and their width, or 0 if only they can tell."""
    if is_a(table, "pandas", "DataFrame"):
        return zip(*(column_of(column) for _, column in table.items())), table.shape[1]
    if is_a(table, "pandas", "Series"):
        return zip(column_of(table)), 1
    if is_a(table, "numpy", "ndarray") and not has_times(table):
        # Column by column, because a list for each row would keep Python's collector busy.
        if table.ndim == 2 and table.shape[1] != 0:
            return zip(*table.T.tolist()), table.shape[1]
        return table.tolist(), len(table.dtype.names or ())
    if isinstance(table, (str, bytes, Mapping)):
        hint = "; pass its items()" if isinstance(table, Mapping) else ""
        raise TypeError(f"a {type(table).__name__} is not an iterable of rows{hint}")
    return table, 0


def describe(exception: BaseException) -> str:
    """What Prolog sees of an exception."""
    try:
        text = str(exception).encode(errors="backslashreplace").decode()
    except Exception:
        text = ""
    return f"{type(exception).__name__}: {text}" if text else type(exception).__name__
