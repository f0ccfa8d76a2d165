import collections
import enum
import math
import pickle
import types
from fractions import Fraction

import numpy
import pandas

import orrery
from orrery import Compound, PartialList, String, TaggedDict, Variable
from support import EngineTest


class ValuesTest(EngineTest):
    def echo(self, value):
        return self.engine.once("Y = X", X=value)["Y"]

    def assert_same(self, found, expected):
        """repr tells 1 from 1.0 and True, and 0.0 from -0.0, at any depth."""
        self.assertEqual(repr(found), repr(expected))

    def test_round_trips(self):
        values = [
            True, False, None, 0, -1, 2 ** 59, 2 ** 63 - 1, 2 ** 63, -2 ** 63 - 1, -10 ** 100,
            0.0, -0.0, 1.0, 5e-324, math.inf, -math.inf, math.nan,
            "", "[]", "{}", "true", "none", "Ünï 漢字 😀", "a\0b", "_", "X", ".",
            [], [[]], ["[]"], [97, 98], (), (1,), (-1,), ((),), (1, 2), (1, "a", None),
            {}, {"[]": []}, {-5: 1, 3: (), "": {"k": [1, None]}},
            Fraction(-1, 3), Fraction(10 ** 30, 7), String("text"), String(""),
            Compound("f"), Compound("f", 1, [Compound("g", "a")]), Compound("@", "other"),
            PartialList([1, 2], "end"), PartialList([[]], Compound("f", 1)),
            TaggedDict("point", {"x": 1}),
        ]
        for dialect in ("iso", "swi"):
            self.engine = orrery.Engine(dialect=dialect)
            self.engine.define("same", lambda value: value)
            self.engine.add_facts("kept", enumerate(values))
            for index, value in enumerate(values):
                with self.subTest(dialect=dialect, value=value):
                    self.assert_same(self.echo(value), value)
                    self.assert_same(self.values("same(V, X)", V=value), [value])
                    self.assert_same(self.values("kept(I, X)", I=index), [value])

    def test_integers_beyond_pythons_limit_on_digits(self):
        for value in (7 ** 50_000, -7 ** 50_000):
            self.assertTrue(self.engine.once("X is V + 1", V=value)["X"] == value + 1)

    def test_terms_that_prolog_sees(self):
        for value, text in [(True, "@(true)"), (None, "@(none)"), ("a b", "'a b'"), ((1, 2), "1-2"),
                            ((1, 2, 3), "-(1,2,3)"), ([1, "a"], "[1,a]")]:
            self.assertTrue(self.engine.once(f"X == ({text})", X=value), text)
        swi = orrery.Engine(dialect="swi")
        self.assertEqual(swi.once("X = D.k", D={"k": 1})["X"], 1)
        self.assertEqual(self.engine.format(Compound("+", 1, "A")), "1+'A'")

    def test_subclasses_and_look_alikes_become_plain(self):
        point = collections.namedtuple("point", "x y")
        for value, plain in [(point(1, 2), (1, 2)), (enum.IntEnum("E", "a").a, 1),
                             (collections.OrderedDict(a=1), {"a": 1}), (range(2), [0, 1]),
                             (types.MappingProxyType({"a": 1}), {"a": 1}), (Fraction(2), 2)]:
            self.assert_same(self.echo(value), plain)

    def test_numpy_and_pandas(self):
        for value, plain in [
                (numpy.int8(-3), -3), (numpy.uint64(2 ** 64 - 1), 2 ** 64 - 1),
                (numpy.float32(0.5), 0.5), (numpy.float64(0.1), 0.1), (numpy.longdouble(2), 2.0),
                (numpy.bool_(True), True), (numpy.str_("a"), "a"), (numpy.array(4), 4),
                (numpy.eye(2, dtype=int), [[1, 0], [0, 1]]), ({numpy.int64(1): 2}, {1: 2}),
                (pandas.NA, None), (pandas.Series([1.5, None]), [1.5, None])]:
            self.assert_same(self.echo(value), plain)

    def test_values_with_no_term(self):
        for value in (object(), {1}, b"a", 1j, [[print]], numpy.complex64(1),
                      numpy.timedelta64(1, "ns"), numpy.array([1], dtype="datetime64[ns]")):
            with self.assertRaisesRegex(TypeError, "cannot be passed to Prolog"):
                self.echo(value)
        for key in (1.5, None, True, (1,)):
            with self.assertRaisesRegex(TypeError, "key of a Prolog dict"):
                self.echo({key: 1})
        for key in (2 ** 60, -10 ** 30):
            with self.assertRaisesRegex(ValueError, "60 bits"):
                self.echo({key: 1})

    def test_lone_surrogates(self):
        for use in (self.echo, self.engine.once, self.engine.consult_text,
                    lambda text: self.echo({text: 1}), lambda text: self.echo(Compound(text, 1))):
            with self.assertRaisesRegex(ValueError, "lone surrogate at index 1"):
                use("a\ud800")

    def test_variables_keep_their_identity(self):
        answer = self.engine.once("X = f(A, B, A)")
        first, second, third = answer["X"].args
        self.assertIs(first, third)
        self.assertIs(first, answer["A"])
        self.assertIsNot(first, second)
        self.assertEqual(self.values("T = f(1, 2, X)", T=answer["X"]), [1])
        shared = Variable()
        self.assertEqual(self.values("A = 5, B = [X]", A=shared, B=[shared]), [5])
        self.assertIsInstance(self.values("X = [1|_]")[0].tail, Variable)

    def test_a_term_that_only_looks_like_a_dict(self):
        self.assertEqual(self.values("X =.. ['$dict', t, 1, f(x)]"),
                         [Compound("$dict", "t", 1, Compound("f", "x"))])

    def test_deep_values(self):
        for wrap, unwrap in [(lambda x: [x], lambda x: x[0]), (lambda x: (x,), lambda x: x[0]),
                             (lambda x: {"k": x}, lambda x: x["k"]),
                             (lambda x: Compound("s", x), lambda x: x.args[0])]:
            value = 0
            for _ in range(100_000):
                value = wrap(value)
            value = self.echo(value)
            for _ in range(100_000):
                value = unwrap(value)
            self.assertEqual(value, 0)

    def test_shared_parts_are_not_multiplied(self):
        value = 0
        for _ in range(100):
            value = (value, value)
        value = self.echo(value)
        for level in range(100):
            value = value[level % 2]
        self.assertEqual(value, 0)

    def test_cycles(self):
        ring, table, array = [], {}, numpy.empty(1, dtype=object)
        ring.append((ring,))
        table["k"] = [table]
        array[0] = array
        for value in (ring, table, [[ring]], array):
            with self.assertRaisesRegex(ValueError, "contains itself"):
                self.echo(value)
        with self.assertRaisesRegex(orrery.PrologError, "acyclic"):
            self.engine.once("X = f(X)")

    def test_compounds_are_values(self):
        term = self.values("X = f(a, 1)")[0]
        self.assertEqual({term: 1}[Compound("f", "a", 1)], 1)
        self.assertNotEqual(term, ("f", ("a", 1)))
        with self.assertRaises(AttributeError):
            term.name = "g"

    def test_answers_pickle(self):
        answer = self.engine.once("X = V", V=[Compound("f", String("s")), TaggedDict("t", {1: 2})])
        self.assert_same(pickle.loads(pickle.dumps(answer)), answer)
