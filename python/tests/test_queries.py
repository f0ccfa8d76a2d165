import contextlib
import io
import pickle
import tempfile
from pathlib import Path

import orrery
from orrery import Compound
from support import EngineTest, eager_engine


class QueriesTest(EngineTest):
    def test_once(self):
        self.assertEqual(self.engine.once("Y is X + 1, _Z = 0", X=1), {"Y": 2})
        self.assertIsNone(self.engine.once("fail"))
        self.assertTrue(self.engine.once("true"))

    def test_queries_are_lazy_and_interleave(self):
        first, second = (self.engine.query("between(1, inf, X)") for _ in range(2))
        self.assertEqual([next(each)["X"] for each in (first, second, first)], [1, 1, 2])

    def test_order_on_several_workers(self):
        self.engine = eager_engine()
        self.assertEqual(self.values("between(1, 500, X)"), list(range(1, 501)))

    def test_each_way_of_ending_runs_the_cleanup(self):
        ended = []
        self.engine.define("ended", lambda: ended.append(1), outputs=0)
        goal = "setup_call_cleanup(true, between(1, 9, X), ended)"
        for _ in self.engine.query(goal):
            break
        with self.engine.query(goal) as query:
            next(query)
        self.assertEqual((len(ended), list(query)), (2, []))

    def test_a_query_outlives_its_engine(self):
        self.engine.define("twice", lambda n: 2 * n)
        query = self.engine.query("between(1, 2, _N), twice(_N, X)")
        del self.engine
        self.assertEqual(list(query), [{"X": 2}, {"X": 4}])

    def test_a_text_is_read_again_when_the_syntax_changes(self):
        self.assertEqual(self.values('X = "a"'), [[97]])
        self.engine.once("set_prolog_flag(double_quotes, atom)")
        self.assertEqual(self.values('X = "a"'), ["a"])
        self.assertEqual(self.values("X = 1 - 2 - 3"), [((1, 2), 3)])
        self.engine.consult_text(":- op(500, xfy, -).")
        self.assertEqual(self.values("X = 1 - 2 - 3"), [(1, (2, 3))])

    def test_more_texts_than_are_cached(self):
        for number in range(2500):
            self.assertEqual(self.values(f"X = {number}"), [number])

    def test_uncaught_balls(self):
        query = self.engine.query("member(X, [1, 2, 3]), (X = 2 -> throw(ball(X)) ; true)")
        next(query)
        with self.assertRaises(orrery.PrologError) as caught:
            next(query)
        self.assertEqual((caught.exception.ball, list(query)), (Compound("ball", 2), []))
        with self.assertRaisesRegex(orrery.PrologError, "no_such/1"):
            self.engine.once("no_such(1)")
        with self.assertRaisesRegex(orrery.PrologError, "(?i)syntax"):
            self.engine.query("a b")

    def test_halt(self):
        with self.assertRaises(orrery.Halted) as caught:
            self.engine.once("halt(3)")
        self.assertEqual(caught.exception.status, 3)

    def test_limits(self):
        for name, most in (("time_limit", 0.01), ("inference_limit", 1000)):
            with self.assertRaises(orrery.Interrupted) as caught:
                self.engine.once("catch((repeat, fail), _, true)", **{name: most})
            self.assertEqual(caught.exception.reason, name)
            with self.assertRaisesRegex(ValueError, name):
                self.engine.query("true", **{name: -1})
        self.assertTrue(self.engine.once("true", time_limit=float("inf"), inference_limit=10 ** 30))

    def test_misuse(self):
        with self.assertRaisesRegex(ValueError, "no variable Y"):
            self.engine.once("X = 1", Y=1)
        with self.assertRaisesRegex(TypeError, "expected a str"):
            self.engine.once(b"true")
        for options in ({"workers": -1}, {"workers": 5000}, {"dialect": "x"}, {"parallel": "x"}):
            with self.assertRaises(ValueError):
                orrery.Engine(**options)

    def test_options(self):
        self.engine = orrery.Engine(workers=2, argv=["a", "b"], system_access=False,
                                    memory_limit=16 << 20)
        self.assertEqual(self.values("member(F, [workers, argv]), current_prolog_flag(F, X)"),
                         [2, ["a", "b"]])
        for goal, error in (("shell(true)", "permission_error"),
                            ("numlist(1, 10000000, _)", "resource_error")):
            with self.assertRaises(orrery.PrologError) as caught:
                self.engine.once(goal)
            self.assertEqual(caught.exception.ball.args[0].name, error)

    def test_load_errors(self):
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
            path = Path(folder).resolve() / "rules.pl"
            path.write_text("good(1).\nbad(.\ngood(2).\n:- no_such.\n")
            with self.assertRaises(orrery.LoadError) as caught:
                self.engine.consult(path)
            with self.assertRaises(orrery.PrologError):
                self.engine.consult(path.with_name("absent.pl"))
        errors = caught.exception.errors
        self.assertEqual([error[:2] for error in errors], [(str(path), 2), (str(path), 4)])
        self.assertIn("no_such/0", errors[1].message)
        self.assertEqual(self.values("good(X)"), [1, 2])

    def test_errors_pickle(self):
        for error in (orrery.PrologError(Compound("f", 1), "text"), orrery.Halted(1),
                      orrery.LoadError("text", [("a.pl", 1, "why")]),
                      orrery.Interrupted("text", "cancelled")):
            copy = pickle.loads(pickle.dumps(error))
            self.assertEqual((str(copy), vars(copy)), (str(error), vars(error)))
