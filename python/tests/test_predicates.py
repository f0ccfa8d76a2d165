import asyncio
import functools
import gc
import json
import threading
import traceback
import weakref

import orrery
from orrery import Compound
from support import EngineTest, eager_engine


def fail_with(exception):
    def failing():
        raise exception

    return failing


class PredicatesTest(EngineTest):
    def test_inputs_and_outputs(self):
        self.engine.define("twice", lambda n, factor=2: factor * n)
        self.engine.define("both", divmod, outputs=2)
        self.engine.define("even", lambda n: n % 2 == 0, outputs=0)
        self.engine.define("most", max, inputs=2, module="m")
        self.assertEqual(self.values("twice(4, X)"), [8])
        self.assertIsNone(self.engine.once("twice(4, 9)"))
        self.assertEqual(self.values("both(7, 2, 3, X)"), [1])
        self.assertEqual(self.values("between(1, 4, X), even(X)"), [2, 4])
        self.assertEqual(self.values("m:most(1, 2, X)"), [2])

    def test_faulty_definitions(self):
        for function in (5, max, asyncio.sleep, lambda *values: 0, lambda *, key: 0):
            with self.assertRaises(TypeError):
                self.engine.define("p", function)
        self.engine.define("p", lambda: (1, 2, 3), outputs=2)
        with self.assertRaisesRegex(ValueError, "p has 2 outputs, but its function gave 3"):
            self.engine.once("p(_, _)")
        self.engine.define("q", lambda: object())
        with self.assertRaisesRegex(TypeError, "cannot be passed"):
            self.engine.once("q(_)")

    def test_a_result_may_hold_the_variables_of_the_arguments(self):
        self.engine.define("swap", lambda pair: pair[::-1])
        self.assertEqual(self.values("swap(X-b, b-a)"), ["a"])

    def test_kinds_of_generator(self):
        def upto(last):
            yield from range(1, last + 1)

        class Upto:
            def __call__(self, last):
                yield from upto(last)

        for function in (upto, functools.partial(upto), Upto(),
                         functools.wraps(upto)(lambda last: upto(last))):
            self.engine.define("upto", function)
            self.assertEqual(self.values("upto(3, X)"), [1, 2, 3])
        self.engine.define("item", dict.items, inputs=1, outputs=2, many=True)
        self.assertEqual(self.values("item(D, b, X)", D={"a": 1, "b": 2}), [2])

    def test_a_generator_is_closed_when_it_is_cut_off(self):
        generators, closed = [], []

        def endless():
            try:
                while True:
                    yield 1
            finally:
                closed.append(self.engine.once("X = done")["X"])

        self.engine.define("endless", lambda: generators.append(endless()) or generators[-1],
                           many=True)
        self.engine.define("closed", lambda: len(closed))
        self.assertEqual(self.values("once(endless(_)), closed(X)"), [1])
        self.assertEqual(self.values("catch((endless(_), throw(a)), a, closed(X))"), [2])
        self.engine.once("endless(_)")
        with self.assertRaises(orrery.Interrupted):
            self.engine.once("endless(_), fail", inference_limit=1000)
        self.assertEqual(closed, ["done"] * 4)

    def test_exceptions_come_out_as_they_were(self):
        error = KeyError("lost")

        def later():
            yield 1
            raise error

        self.engine.define("now", fail_with(error))
        self.engine.define("later", later)
        for goal, function in (("now(_)", "failing"), ("later(2)", "later"),
                               ("catch(now(_), E, throw(E))", "failing")):
            try:
                self.engine.once(goal)
                self.fail()
            except KeyError as caught:
                self.assertIs(caught, error)
                self.assertIn(function, "".join(traceback.format_exception(caught)))
        self.assertEqual(self.values("catch(now(_), error(host_error(X), _), true)"),
                         ["KeyError: 'lost'"])

    def test_a_predicate_throws_a_ball(self):
        self.engine.define("p", fail_with(orrery.PrologError(Compound("ball", [1]))))
        self.assertEqual(self.values("catch(p(_), ball(X), true)"), [[1]])

    def test_what_prolog_cannot_catch(self):
        for exception in (KeyboardInterrupt(), SystemExit(2), orrery.Halted(1)):
            for pure in (False, True):
                self.engine.define("p", fail_with(exception), pure=pure)
                with self.assertRaises(type(exception)):
                    self.engine.once("catch(p(_), _, assertz(caught))")
        self.assertIsNone(self.engine.once("current_predicate(caught/0)"))

    def test_stop_iteration_does_not_pass_for_the_last_answer(self):
        self.engine.define("p", fail_with(StopIteration()))
        with self.assertRaises(RuntimeError):
            self.values("p(X)")

    def test_nested_queries(self):
        self.engine.define(
            "depth", lambda n: n and 1 + self.engine.once("depth(N, X)", N=n - 1)["X"])
        self.assertEqual(self.values("depth(100, X)"), [100])
        with self.assertRaises((orrery.PrologError, RecursionError)):
            self.values("depth(100000, X)")

    def test_deep_recursion_of_python_in_a_nested_query(self):
        self.engine.define("parse", lambda: json.loads("[" * 1_000_000))
        self.engine.define("nested", lambda: self.engine.once("parse(X)"))
        with self.assertRaises(RecursionError):
            self.engine.once("nested(_)")

    def test_a_query_cannot_be_used_by_its_own_predicate(self):
        self.engine.define("p", lambda: next(query))
        query = self.engine.query("p(_)")
        with self.assertRaisesRegex(RuntimeError, "predicate that it has called"):
            next(query)

    def test_an_impure_predicate_runs_in_order_on_the_callers_thread(self):
        self.engine, calls = eager_engine(), []
        self.engine.define("note", lambda n: calls.append((n, threading.get_ident())), outputs=0)
        self.engine.once("between(1, 300, N), note(N), N = 200")
        self.assertEqual(calls, [(n, threading.get_ident()) for n in range(1, 201)])

    def test_pure_predicates_on_several_workers(self):
        self.engine = eager_engine()
        self.engine.define("inverse", lambda n: 1000 // (n - 200), pure=True)
        self.engine.define("below", range, inputs=1, many=True, pure=True)
        self.engine.define("asks", lambda n: self.engine.once("X is -N", N=n)["X"], pure=True)
        self.assertEqual(self.values("between(1, 40, N), below(N, M), asks(M, X)"),
                         [-m for n in range(1, 41) for m in range(n)])
        self.assertTrue(self.engine.once("between(1, 300, N), inverse(N, _), N = 199"))
        with self.assertRaises(ZeroDivisionError):
            self.values("between(1, 300, N), inverse(N, X)")

    def test_cycles_through_an_engine_are_collected(self):
        ended = []

        class Service:
            def __init__(self):
                self.engine = orrery.Engine()
                self.engine.define("end", self.end, outputs=0)
                self.engine.define("broken", self.broken)
                self.engine.once("catch(broken(_), _, true)")
                self.query = self.engine.query("setup_call_cleanup(true, repeat, end)")
                next(self.query)

            def end(self):
                ended.append(True)

            def broken(self):
                raise ValueError

        engine = weakref.ref(Service().engine)
        gc.collect()
        self.assertEqual((engine(), ended), (None, [True]))
