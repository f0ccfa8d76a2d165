import sqlite3

import numpy
import pandas

import orrery
from support import EngineTest


class FactsTest(EngineTest):
    def loaded(self, rows, arity):
        """As a repr, which shows the types."""
        self.setUp()
        count = self.engine.add_facts("t", rows)
        facts = self.values("length(X, N), _Fact =.. [t|X], call(_Fact)", N=arity)
        self.assertEqual(len(facts), count)
        return repr(facts)

    def test_kinds_of_rows(self):
        database = sqlite3.connect(":memory:")
        self.addCleanup(database.close)
        database.row_factory = sqlite3.Row
        records = numpy.array([(1, "a"), (2, "b")], dtype=[("n", int), ("s", "U1")])
        for rows in ([(1, "a"), [2, "b"]], zip([1, 2], "ab"), {1: "a", 2: "b"}.items(),
                     (iter(row) for row in [(1, "a"), (2, "b")]), records, list(records),
                     database.execute("values (1, 'a'), (2, 'b')"),
                     pandas.DataFrame({"n": [1, 2], "s": ["a", "b"]}, index=[7, 7])):
            self.assertEqual(self.loaded(rows, 2), "[[1, 'a'], [2, 'b']]")

    def test_rows_of_one(self):
        self.assertEqual(self.loaded(["ann", 1, None, numpy.int8(2)], 1),
                         "[['ann'], [1], [None], [2]]")
        self.assertEqual(self.loaded(numpy.arange(2), 1), "[[0], [1]]")
        self.assertEqual(self.loaded(pandas.Series([0.5, None]), 1), "[[0.5], [None]]")

    def test_arrays(self):
        array = numpy.array([[1.0, numpy.nan], [3.0, 4.0]])
        self.assertEqual(self.loaded(array, 2), "[[1.0, nan], [3.0, 4.0]]")
        self.assertEqual(self.loaded(list(array), 2), "[[1.0, nan], [3.0, 4.0]]")
        self.assertEqual(self.loaded(numpy.ma.masked_invalid(array), 2),
                         "[[1.0, None], [3.0, 4.0]]")

    def test_missing_values_of_a_data_frame(self):
        frame = pandas.DataFrame({
            "float": [0.5, numpy.nan], "int": pandas.array([1, None], dtype="Int64"),
            "text": ["a", None], "flag": pandas.array([True, None], dtype="boolean"),
            "kind": pandas.Categorical(["x", None]), "whole": [1, 2]})
        self.assertEqual(self.loaded(frame, 6),
                         "[[0.5, 1, 'a', True, 'x', 1], [None, None, None, None, None, 2]]")

    def test_no_rows(self):
        self.assertEqual(self.loaded(pandas.DataFrame(columns=["a", "b"]), 2), "[]")
        self.assertEqual(self.engine.add_facts("u", [], arity=1), 0)
        self.assertIsNone(self.engine.once("u(_)"))

    def test_a_row_that_is_used_again(self):
        def rows():
            row = [[0]]
            for row[0][0] in range(2):
                yield row

        self.assertEqual(self.loaded(rows(), 1), "[[[0]], [[1]]]")

    def test_a_faulty_row_is_named_and_none_is_added(self):
        self.engine.add_facts("t", [], arity=2)
        for row, error in [((1,), ValueError), ((), ValueError), ((1, object()), TypeError),
                           ((1, "\ud800"), ValueError), ({"a": 1, "b": 2}, TypeError),
                           ({1, 2}, TypeError), ((1, pandas.Timestamp(0)), TypeError)]:
            with self.assertRaisesRegex(error, "^row 2 of t: "):
                self.engine.add_facts("t", [(1, 2), (3, 4), row])
        with self.assertRaises(ZeroDivisionError):
            self.engine.add_facts("t", ((n, 1 / n) for n in (1, 0)))
        self.assertIsNone(self.engine.once("t(_, _)"))

    def test_what_is_not_rows(self):
        for rows in ("text", {"a": 1}, 5):
            with self.assertRaises(TypeError):
                self.engine.add_facts("t", rows)

    def test_modules_and_builtins(self):
        self.engine.add_facts("t", [1], module="m")
        self.assertEqual(self.values("m:t(X)"), [1])
        with self.assertRaises(orrery.PrologError):
            self.engine.add_facts("atom", [1])

    def test_rows_from_the_same_engine(self):
        self.engine.add_facts("t", (a["X"] for a in self.engine.query("between(1, 3, X)")))
        self.assertEqual(self.values("t(X)"), [1, 2, 3])
