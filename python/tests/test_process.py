"""Signals, forks and exits, each in a process of its own."""

from support import EngineTest

# Leaves `query` open, with a worker in the middle of a pure predicate that keeps taking the GIL.
BUSY_WORKER = """
    engine = orrery.Engine(workers=3, parallel="all", grain=0)
    visited = threading.Event()
    def slow(number):
        if threading.current_thread() is not threading.main_thread():
            visited.set()
        for _ in range(10):
            time.sleep(0.002)
        return number
    engine.define("slow", slow, pure=True)
    query = engine.query("between(1, inf, _N), slow(_N, X)")
    def advance():
        visited.clear()
        while True:
            last = next(query)["X"]
            if visited.is_set():
                return last
    last = advance()
"""


class SignalsTest(EngineTest):
    def test_keyboard_interrupt(self):
        self.run_script("""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for workers in (1, 3):
        engine = orrery.Engine(workers=workers, parallel="all", grain=100)
        engine.define("arm", lambda: signal.setitimer(signal.ITIMER_REAL, 0.02)[0])
        engine.define("nap", lambda: time.sleep(100000))
        engine.define("nested", lambda: engine.once("repeat, fail"))
        engine.define("same", lambda value: value, pure=True)
        engine.consult_text("loop :- loop.")
        for goal in ("loop", "sleep(100000)", "nap(_)", "nested(_)", "between(1, inf, _), fail",
                     "between(1, inf, N), same(N, 0)", "between(1, inf, N), N > 999, loop",
                     "between(1, inf, N), N > 999, sleep(100000)"):
            try:
                engine.once(f"catch((arm(_), {goal}), _, true)")
                sys.exit(goal)
            except KeyboardInterrupt:
                assert engine.once("X = 1") == {"X": 1}
        """)

    def test_a_real_sigint_runs_the_cleanup(self):
        self.assertEqual(self.run_script("""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = orrery.Engine()
    engine.define("arm", threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT)).start)
    try:
        engine.once("setup_call_cleanup(true, (arm(_), repeat, fail), write(cleaned))")
    except KeyboardInterrupt:
        print(" and stopped")
        """), "cleaned and stopped\n")

    def test_a_handler_that_returns_lets_the_search_go_on(self):
        self.run_script("""
    engine, ticks = orrery.Engine(), []
    def tick(*_):
        ticks.append(1)
        if len(ticks) == 3:
            raise TimeoutError
        signal.setitimer(signal.ITIMER_REAL, 0.01)
    signal.signal(signal.SIGALRM, tick)
    try:
        tick()
        engine.once("repeat, fail")
    except TimeoutError:
        sys.exit(7)
        """, status=7)

    def test_an_engine_that_is_never_freed_writes_its_buffers(self):
        self.assertEqual(self.run_script("""
    engine = orrery.Engine()
    def digits():
        yield from range(10)
    engine.define("digit", digits)
    query = engine.query("digit(X)")
    next(query)
    engine.once("open('/dev/stdout', append, _S, [buffer(full)]), write(_S, kept)")
        """), "kept")


class ForksTest(EngineTest):
    def test_multiprocessing(self):
        self.assertEqual(self.run_script("""
    import multiprocessing
    engine = orrery.Engine(workers=3, parallel="all", grain=0)
    engine.define("square", lambda n: n * n, pure=True)
    def total(last):
        goal = "aggregate_all(sum(_S), (between(1, L, _N), square(_N, _S)), X)"
        return engine.once(goal, L=last)["X"]
    before = total(100)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        print(before, pool.map(total, [3, 100]), total(100))
        """), "338350 [14, 338350] 338350\n")

    def test_while_a_worker_is_in_python(self):
        self.run_script(BUSY_WORKER + """
    import subprocess
    child = os.fork()
    assert next(query)["X"] == last + 1
    advance()
    if child == 0:
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    advance()
    subprocess.run(["true"], group=os.getgid(), check=True)  # This forks without Python's hooks.
        """)

    def test_inside_a_predicate(self):
        self.assertEqual(self.run_script("""
    engine = orrery.Engine()
    engine.define("fork", os.fork)
    child = engine.once("fork(X)")["X"]
    if child:
        os.waitpid(child, 0)
    engine.once("writeln(X)", X="parent" if child else "child")
        """), "child\nparent\n")


class ExitTest(EngineTest):
    def test_while_a_worker_is_in_python(self):
        self.run_script(BUSY_WORKER)

    def test_dropping_everything_while_a_worker_is_in_python(self):
        self.run_script(BUSY_WORKER + "    del query, engine")

    def test_while_daemon_threads_search(self):
        self.run_script("""
    def search(goal, started):
        engine = orrery.Engine(workers=2, parallel="all", grain=10)
        engine.define("started", started.set, outputs=0)
        engine.define("nap", lambda: time.sleep(0.001))
        engine.define("same", lambda value: value, pure=True)
        engine.define("item", range, inputs=1, many=True)
        engine.once("started")
        while True:
            engine.once(goal)
    class Lingers:
        def __del__(self, sleep=time.sleep):
            sleep(0.1)
    sys.lingers = Lingers()
    # Python aborts if a daemon thread holds the lock of a buffered one, even for print().
    sys.stdout = type("Unbuffered", (), {"write": len, "flush": int})()
    for goal in ("true", "repeat, fail", "repeat, nap(_), fail", "repeat, write(a), fail",
                 "between(1, inf, N), same(N, 0)", "item(9, 5)"):
        started = threading.Event()
        threading.Thread(target=search, args=(goal, started), daemon=True).start()
        started.wait()
        """)

    def test_open_queries_and_files_are_closed(self):
        self.assertEqual(self.run_script("""
    engine = orrery.Engine()
    query = engine.query("open('/dev/stdout', append, S),"
                         "setup_call_cleanup(true, repeat, write(S, done))")
    next(query)
        """), "done")
