"""Jobs whose ranks are stopped, slowed and killed, and that end early. None may give a wrong answer
or leave a process behind."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from unittest import SkipTest

from support import PATIENCE, QUEENS, SEARCHES, Case, job, main, run

# It goes on searching until it is sent a line, so that a fault always meets a search.
UNTIL_TOLD = ("repeat, count_queens(13, N), print(N), nl, flush_output, read(Word), Word == stop")
# Open MPI 4.1.4 has been seen to deadlock as it ends such a job, and there is then no status.
LAUNCHER_PATIENCE = 60
ENDLESS = "write(begun), nl, flush_output, count_queens(20, N), print(N), nl"


def status_fields(process):
    return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()


def is_alive(process):
    with suppress(FileNotFoundError, ProcessLookupError):
        return status_fields(process)[0] != "Z"
    return False


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.01)


class Job:
    def __init__(self, ranks, *words):
        self.launcher = subprocess.Popen(
            [str(word) for word in job(ranks, "-w", "1", *words)], text=True, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.first_line = self.launcher.stdout.readline()
        self.ranks = {}
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if int(status_fields(entry.name)[1]) == self.launcher.pid:
                    rank = (entry / "environ").read_text().partition("OMPI_COMM_WORLD_RANK=")[2]
                    self.ranks[int(rank.partition("\0")[0])] = int(entry.name)
        assert len(self.ranks) == ranks

    def tell(self, text):
        self.launcher.stdin.write(text)
        self.launcher.stdin.flush()

    def wait_for_work_on(self, rank):
        def ticks():
            return int(status_fields(self.ranks[rank])[11])
        before = ticks()
        wait_until(lambda: ticks() >= before + 4)

    def signal(self, rank, number):
        os.kill(self.ranks[rank], number)

    def finish(self):
        """The status and the rest of the output, once no rank is left."""
        wait_until(lambda: not any(map(is_alive, self.ranks.values())))
        try:
            self.launcher.wait(LAUNCHER_PATIENCE)
        except subprocess.TimeoutExpired:
            self.launcher.kill()
            raise SkipTest("every rank has ended, but mpirun itself hangs") from None
        output = self.launcher.stdout.read()
        self.launcher.communicate(timeout=PATIENCE)
        return self.launcher.returncode, output


class Faults(Case):
    def searching(self, searches):
        """A job whose rank 1 is in the first of so many more searches."""
        running = Job(3, QUEENS, "-g", UNTIL_TOLD)
        self.assertEqual(running.first_line, "73712\n")
        running.tell("more.\n" * searches)
        running.wait_for_work_on(1)
        return running

    def endless(self):
        running = Job(3, QUEENS, "-g", ENDLESS)
        running.wait_for_work_on(1)
        return running

    def test_a_rank_that_stops_for_good_is_done_without(self):
        running = self.searching(3)
        running.signal(1, signal.SIGSTOP)
        running.tell("stop.\n")
        self.assertEqual(running.finish(), (0, "73712\n" * 3))

    def test_a_rank_that_goes_on_after_a_stall_counts_nothing_twice_and_works_again(self):
        running = self.searching(3)
        running.signal(1, signal.SIGSTOP)
        lines = [running.launcher.stdout.readline() for _ in range(3)]
        running.signal(1, signal.SIGCONT)
        running.tell("more.\n" * 3)
        running.wait_for_work_on(1)
        running.tell("stop.\n")
        self.assertEqual((lines, running.finish()), (["73712\n"] * 3, (0, "73712\n" * 3)))

    def test_a_rank_at_a_tenth_of_its_speed_changes_no_answer(self):
        running = self.searching(4)
        running.tell("stop.\n")
        with suppress(ProcessLookupError):
            while is_alive(running.ranks[0]):
                for number, seconds in ((signal.SIGSTOP, 0.09), (signal.SIGCONT, 0.01)):
                    running.signal(1, number)
                    time.sleep(seconds)
        self.assertEqual(running.finish(), (0, "73712\n" * 4))

    def test_a_rank_that_dies_ends_the_job_with_no_count(self):
        for rank in (0, 1):
            with self.subTest(rank):
                running = self.endless()
                running.signal(rank, signal.SIGKILL)
                status, output = running.finish()
                self.assertNotEqual(status, 0)
                self.assertNotRegex(output, r"(?m)^[0-9]+$")

    def test_ctrl_c_ends_every_rank(self):
        for is_to_launcher in (True, False):
            with self.subTest(is_to_launcher):
                running = self.endless()
                os.kill(running.launcher.pid if is_to_launcher else running.ranks[0], signal.SIGINT)
                self.assertNotEqual(running.finish()[0], 0)

    def test_halt_and_an_error_in_a_branch_end_every_rank(self):
        for ending, status in (("halt(0)", 0), ("halt(7)", 7), ("throw(oops)", 2), ("!, fail", 1)):
            with self.subTest(ending):
                running = Job(3, SEARCHES, "-g", "write(begun), nl, flush_output, read(_), "
                              f"nat(1, N), churn(N, _), N >= 20000, print(N), nl, {ending}")
                running.tell("go.\n")
                self.assertEqual(running.finish(), (status, "20000\n"))

    def test_a_wrong_option_is_reported_once(self):
        finished = run(*job(3, "--no-such-option"))
        self.assertEqual((finished.returncode, finished.stderr.count("unknown option")), (2, 1))


main(needs_mpi=True)
