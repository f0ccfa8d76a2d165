import io
import threading
from contextlib import redirect_stderr, redirect_stdout

import orrery
from support import EngineTest, eager_engine


class Recorder:
    def __init__(self, on_write=lambda: None):
        self.writes, self.threads, self.on_write = [], set(), on_write

    def write(self, text):
        self.writes.append(text)
        self.threads.add(threading.get_ident())
        self.on_write()


class OutputTest(EngineTest):
    def test_it_goes_to_the_current_streams(self):
        for _ in range(2):
            with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
                self.engine.once("write(é), write(user_error, oh), nl")
            self.assertEqual((out.getvalue(), errors.getvalue()), ("é\n", "oh"))
        with redirect_stdout(None):
            self.engine.once("write(lost)")

    def test_it_keeps_its_place_among_pythons(self):
        def letters():
            try:
                yield print("d", end="")
            finally:
                print("f", end="")

        self.engine.define("say", lambda text: print(text, end=""), outputs=0)
        self.engine.define("letters", letters)
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
            self.engine.once("write(a), say(b), write(user_error, c), letters(_), write(e), !, nl")
        self.assertEqual(out.getvalue(), "abcdef\n")

    def test_the_caller_writes_it_in_order_and_in_large_pieces(self):
        with redirect_stdout(Recorder()) as out:
            eager_engine().once("between(1, 30000, N), format('~d漢字~n', [N]), fail")
            self.engine.once("format('~`漢t~100000|')")
        self.assertTrue("".join(out.writes) ==
                        "".join(f"{n}漢字\n" for n in range(1, 30001)) + "漢" * 100000)
        self.assertEqual(out.threads, {threading.get_ident()})
        with redirect_stdout(Recorder()) as out:
            self.engine.once("between(1, 30000, N), write(N), fail")
        self.assertLess(len(out.writes), 3000)

    def test_it_shows_while_the_query_runs(self):
        for wait in ("repeat, fail", "sleep(100000)"):
            with redirect_stdout(Recorder(self.engine.cancel)):
                with self.assertRaises(orrery.Interrupted):
                    self.engine.once(f"write(working), {wait}")

    def test_a_stream_that_raises_stops_the_query(self):
        closed = io.StringIO()
        closed.close()
        for goal in ("write(a)", "repeat, catch(write(a), _, true), fail"):
            with redirect_stdout(closed), self.assertRaisesRegex(ValueError, "closed file"):
                self.engine.once(goal)
        self.assertEqual(self.values("X = 1"), [1])

    def test_a_predicate_can_catch_what_a_stream_raises_in_its_own_query(self):
        def careful():
            with redirect_stdout(Recorder(lambda: 1 / 0)), self.assertRaises(ZeroDivisionError):
                self.engine.once("write(a)")

        self.engine.define("careful", careful)
        self.assertTrue(self.engine.once("careful(_), between(1, 100000, N), N = 100000"))

    def test_a_stream_cannot_use_the_engine(self):
        with redirect_stdout(Recorder(lambda: self.engine.once("true"))):
            with self.assertRaisesRegex(RuntimeError, "output stream"):
                self.engine.once("write(a)")

    def test_what_is_written_as_the_engine_goes(self):
        self.engine.once("engine_create(x, setup_call_cleanup(true, repeat, write(last)), _E), "
                         "engine_next(_E, _)")
        with redirect_stdout(io.StringIO()) as out:
            del self.engine
        self.assertEqual(out.getvalue(), "last")
