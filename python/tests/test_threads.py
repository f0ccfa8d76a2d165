import threading
from concurrent.futures import ThreadPoolExecutor

import orrery
from support import PATIENCE, EngineTest


class ThreadsTest(EngineTest):
    def setUp(self):
        super().setUp()
        self.pool = self.enterContext(ThreadPoolExecutor(1))

    def start_endless_search(self):
        started = threading.Event()
        self.engine.define("started", started.set, outputs=0)
        search = self.pool.submit(self.engine.once, "started, repeat, fail")
        self.addCleanup(self.engine.cancel)
        self.assertTrue(started.wait(PATIENCE))
        return search

    def test_python_runs_during_a_search_and_can_cancel_it(self):
        search = self.start_endless_search()
        while self.engine.statistics()["inferences"] < 100_000:
            pass
        self.engine.cancel()
        self.assertEqual(search.exception(PATIENCE).reason, "cancelled")

    def test_two_threads_in_one_engine(self):
        query = self.engine.query("between(1, 3, X)")
        search = self.start_endless_search()
        for use in (lambda: self.engine.once("true"), lambda: next(query), query.close,
                    lambda: self.engine.add_facts("t", [1]), lambda: self.engine.consult_text("")):
            with self.assertRaisesRegex(orrery.ConcurrentUseError, "two threads"):
                use()
        self.engine.cancel()
        self.assertIsInstance(search.exception(PATIENCE), orrery.Interrupted)
        self.assertEqual(len(list(query)), 3)

    def test_threads_may_take_turns(self):
        query = self.engine.query("between(1, 3, X)")
        found = [next(query), self.pool.submit(next, query).result(PATIENCE), next(query)]
        self.assertEqual([answer["X"] for answer in found], [1, 2, 3])

    def test_a_query_that_is_dropped_while_the_engine_is_busy(self):
        query = self.engine.query("setup_call_cleanup(true, repeat, assertz(ended))")
        next(query)
        search = self.start_endless_search()
        del query
        self.engine.cancel()
        search.exception(PATIENCE)
        self.assertTrue(self.engine.once("ended"))

    def test_a_query_that_another_thread_drops_does_not_make_the_engine_busy(self):
        ending = threading.Event()
        self.engine.define("ending", ending.set, outputs=0)
        queries = [self.engine.query("setup_call_cleanup(true, repeat, (ending, sleep(0.05)))")]
        next(queries[0])
        self.pool.submit(queries.clear)
        self.assertTrue(ending.wait(PATIENCE))
        self.assertTrue(self.engine.once("true"))
