import gc
import io
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout

import orrery
from support import EngineTest, eager_engine

SUM = "aggregate_all(sum(_S), (between(1, N, _I), square(_I, _S)), X)"


class SnapshotsTest(EngineTest):
    def test_each_engines_changes_are_its_own(self):
        self.engine.add_facts("t", [1])
        snapshot = self.engine.snapshot()
        first, second = orrery.Engine(snapshot), orrery.Engine(snapshot)
        self.engine.add_facts("t", [2])
        first.add_facts("t", [3])
        found = [each.once("findall(_N, t(_N), X)")["X"] for each in (self.engine, first, second)]
        self.assertEqual(found, [[1, 2], [1, 3], [1]])

    def test_options_operators_and_output(self):
        self.engine = orrery.Engine(dialect="swi", parallel="all", system_access=False)
        self.engine.once("op(700, xfx, likes)")
        self.engine = orrery.Engine(self.engine.snapshot())
        with redirect_stdout(io.StringIO()) as out:
            self.engine.once('print(a likes "b")')
        self.assertEqual(out.getvalue(), 'a likes "b"')
        with self.assertRaisesRegex(orrery.PrologError, "permission"):
            self.engine.once("shell(true)")
        with self.assertRaises(ValueError):
            orrery.Engine(self.engine.snapshot(), dialect="iso")
        with self.assertRaisesRegex(TypeError, "Snapshot"):
            orrery.Engine("rules.pl")

    def test_predicates_live_as_long_as_something_can_call_them(self):
        def upto(last):
            yield from range(last)

        self.engine.define("upto", upto)
        function, snapshot = weakref.ref(upto), self.engine.snapshot()
        del self.engine, upto
        self.engine = orrery.Engine(orrery.Engine(snapshot).snapshot())
        del snapshot
        gc.collect()
        self.assertEqual(self.values("upto(2, X)"), [0, 1])
        del self.engine
        self.assertIsNone(function())

    def test_replaced_predicates_are_let_go(self):
        functions = []
        for version in range(4):
            def score(version=version):
                return version

            self.engine.define("score", score)
            functions.append(weakref.ref(score))
            self.engine = orrery.Engine(self.engine.snapshot())
            self.assertEqual(self.values("score(X)"), [version])
        self.assertEqual([each() is None for each in functions], [True, True, True, False])

    def test_a_predicate_finds_the_engine_that_calls_it(self):
        self.engine = eager_engine()
        self.engine.define("user", lambda: orrery.Engine.current().once("me(X)")["X"], pure=True)
        self.engine = orrery.Engine(self.engine.snapshot())
        self.engine.add_facts("me", ["ada"])
        self.assertEqual(self.values("between(1, 50, _), user(X)"), ["ada"] * 50)
        with self.assertRaisesRegex(RuntimeError, "no engine"):
            orrery.Engine.current()

    def test_many_threads_with_one_pool(self):
        pool = orrery.WorkerPool(2)
        self.assertEqual(pool.threads, 2)
        self.engine = eager_engine()
        self.engine.define("square", lambda n: n * n, pure=True)
        snapshot = self.engine.snapshot()

        def total(last):
            return orrery.Engine(snapshot, pool=pool).once(SUM, N=last)["X"]

        with ThreadPoolExecutor(6) as threads:
            self.assertEqual(list(threads.map(total, range(200))),
                             [sum(n * n for n in range(last + 1)) for last in range(200)])

    def test_forks_while_another_thread_searches(self):
        self.run_script(f"""
    import multiprocessing
    engine = orrery.Engine(workers=3, parallel="all", grain=0)
    engine.define("square", lambda n: n * n, pure=True)
    snapshot, done = engine.snapshot(), threading.Event()
    def total(last):
        return orrery.Engine(snapshot).once("{SUM}", N=last)["X"]
    def serve():
        while not done.is_set():
            assert total(100) == 338350
    threading.Thread(target=serve).start()
    try:
        for _ in range(5):
            with multiprocessing.get_context("fork").Pool(2) as pool:
                assert pool.map(total, [3, 100]) == [14, 338350]
    finally:
        done.set()
        """)
