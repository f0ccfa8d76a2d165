"""Orrery from Python, with nothing but ctypes.

Usage: python3 from_python.py [PATH/liborrery.so]
"""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from ctypes import POINTER, byref, c_char_p, c_double, c_int
from ctypes import c_size_t, c_void_p
from fractions import Fraction
from typing import Any

OK, NO_MORE = 0, 1
VARIABLE, INTEGER, FLOAT, ATOM, LIST, COMPOUND, STRING, RATIONAL = range(8)
FAIL, SUCCEED = 0, 1
PREDICATE = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)

# The result and the parameters of each function, as in orrery.h.
SIGNATURES: dict[str, list[Any]] = {
    "variable": [c_void_p],
    "big_integer": [c_void_p, c_char_p],
    "float": [c_void_p, c_double],
    "atom": [c_void_p, c_char_p, c_size_t],
    "list": [c_void_p, POINTER(c_void_p), c_size_t],
    "compound": [c_void_p, c_char_p, POINTER(c_void_p), c_size_t],
    "term_free": [None, c_void_p],
    "term_kind": [c_int, c_void_p],
    "term_name": [c_void_p, c_void_p, POINTER(c_size_t)],
    "term_size": [c_size_t, c_void_p],
    "term_part": [c_void_p, c_void_p, c_size_t],
    "term_text": [c_void_p, c_void_p],
    "text_free": [None, c_void_p],
    "engine_new": [c_void_p, c_void_p],
    "engine_free": [None, c_void_p],
    "consult_text": [c_int, c_void_p, c_char_p],
    "error_message": [c_char_p, c_void_p],
    "query_new": [c_int, c_void_p, c_char_p, POINTER(c_void_p)],
    "query_bind": [c_int, c_void_p, c_char_p, c_void_p],
    "query_next": [c_int, c_void_p],
    "query_free": [None, c_void_p],
    "answer_size": [c_size_t, c_void_p],
    "answer_name": [c_char_p, c_void_p, c_size_t],
    "answer_value": [c_void_p, c_void_p, c_char_p],
    "define": [
        c_int, c_void_p, c_char_p, c_size_t, c_int, PREDICATE, c_void_p,
    ],
    "call_argument": [c_void_p, c_void_p, c_size_t],
    "call_bind": [None, c_void_p, c_size_t, c_void_p],
    "call_raise": [None, c_void_p, c_void_p],
}


class PrologError(Exception):
    """What an engine reported instead of an answer."""


class Prolog:
    """An engine. Atoms are str, compounds (name, *arguments), and variables
    None; numbers and lists are themselves."""

    def __init__(self, library: str) -> None:
        self.c = ctypes.CDLL(library)
        for name, (result, *parameters) in SIGNATURES.items():
            function = getattr(self.c, "orrery_" + name)
            function.restype, function.argtypes = result, parameters
        self.engine = self.c.orrery_engine_new(None)
        if not self.engine:
            raise MemoryError
        self.callbacks: list[object] = []  # C holds no reference to them

    def close(self) -> None:
        self.c.orrery_engine_free(self.engine)

    def consult(self, text: str) -> None:
        self.check(self.c.orrery_consult_text(self.engine, text.encode()))

    def query(self, goal: str, **values: Any) -> Iterator[dict[str, Any]]:
        c, query = self.c, c_void_p()
        with ExitStack() as owned:
            self.check(
                c.orrery_query_new(self.engine, goal.encode(), byref(query)))
            owned.callback(c.orrery_query_free, query)
            for key, value in values.items():
                term = self.to_term(value, owned)
                self.check(c.orrery_query_bind(query, key.encode(), term))
            while self.check(c.orrery_query_next(query)) == OK:
                count = c.orrery_answer_size(query)
                names = [c.orrery_answer_name(query, n) for n in range(count)]
                yield {
                    name.decode():
                        self.to_python(c.orrery_answer_value(query, name))
                    for name in names
                }

    def define(
        self, name: str, inputs: int, function: Callable[..., Any]
    ) -> None:
        """Makes a predicate whose last argument is the function's result."""
        c = self.c

        def predicate(call: int, _: object) -> int:
            with ExitStack() as owned:
                try:
                    result = function(*(
                        self.to_python(c.orrery_call_argument(call, n))
                        for n in range(inputs)))
                    term = self.to_term(result, owned)
                    c.orrery_call_bind(call, inputs, term)
                except Exception as error:
                    ball = ("python_error", type(error).__name__)
                    c.orrery_call_raise(call, self.to_term(ball, owned))
            return SUCCEED

        self.callbacks.append(PREDICATE(predicate))
        self.check(c.orrery_define(self.engine, name.encode(), inputs + 1, 0,
                                   self.callbacks[-1], None))

    def check(self, status: int) -> int:
        if status not in (OK, NO_MORE):
            message = self.c.orrery_error_message(self.engine)
            raise PrologError(message.decode())
        return status

    def to_term(self, value: Any, owned: ExitStack) -> Any:
        c = self.c

        def array(items: Any) -> tuple[Any, int]:
            terms = [self.to_term(item, owned) for item in items]
            return (c_void_p * len(terms))(*terms), len(terms)

        if value is None:
            term = c.orrery_variable()
        elif isinstance(value, int):
            term = c.orrery_big_integer(b"%d" % value)
        elif isinstance(value, float):
            term = c.orrery_float(value)
        elif isinstance(value, str):
            term = c.orrery_atom(value.encode(), len(value.encode()))
        elif isinstance(value, tuple):
            term = c.orrery_compound(value[0].encode(), *array(value[1:]))
        else:
            term = c.orrery_list(*array(value))
        owned.callback(c.orrery_term_free, term)
        return term

    def to_python(self, term: int) -> Any:
        c = self.c
        kind = c.orrery_term_kind(term)
        if kind == VARIABLE:
            return None
        if kind in (INTEGER, FLOAT):
            text = c.orrery_term_text(term)
            digits = ctypes.string_at(text)
            c.orrery_text_free(text)
            return int(digits) if kind == INTEGER else float(digits)
        parts = [self.to_python(c.orrery_term_part(term, n))
                 for n in range(c.orrery_term_size(term))]
        if kind == LIST:
            return parts
        if kind == RATIONAL:
            return Fraction(*parts)
        size = c_size_t()
        start = c.orrery_term_name(term, byref(size))
        name = ctypes.string_at(start, size.value).decode()
        if kind == COMPOUND:
            return (name, *parts)
        return [] if name == "[]" and kind == ATOM else name


def main(library: str = "liborrery.so") -> None:
    prolog = Prolog(library)
    prolog.define("shout", 1, str.upper)
    prolog.consult("loud(Words, Loud) :- member(W, Words), shout(W, Loud).")
    for answer in prolog.query("loud(Words, Loud)", Words=["sun", "moon"]):
        print(answer["Loud"])

    print(*prolog.query("X is N * N, Y = f([], 0.5, _)", N=10**20))
    print(*prolog.query("catch(shout(7, _), Ball, true)"))
    try:
        next(prolog.query("atom_length(_, _)"))
    except PrologError:
        print("an error")
    prolog.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
