"""Searches on the ranks of real MPI jobs, on this machine."""

import json
import shutil
import tempfile
from pathlib import Path

from support import (BUILD, CONSTRAINTS, QUEENS, ROOT, SEARCHES, SKIPPED, Case, figures, job, main,
                     orrery, run)


class Searches(Case):
    def test_all_print_what_one_worker_does(self):
        words = [SEARCHES, "-g", "all"]
        if (ROOT / "builtins/constraints").exists():
            words += [CONSTRAINTS, "-g", "solutions", "-g", "best"]
        expected = orrery("-w", "1", *words).stdout
        for ranks, workers in [(2, 1), (3, 2)]:
            with self.subTest(ranks=ranks):
                finished = run(*job(ranks, "-w", workers, "--stats", *words))
                self.assert_prints(finished, expected)
                self.assertEqual(figures(finished)["ranks"], ranks)
                self.assertGreater(figures(finished)["remote inferences"], 0)

    def test_a_race_is_won_on_another_rank(self):
        self.assert_prints(run(*job(3, "-w", "1", SEARCHES, "-g", "race")), "works\n")

    def test_the_listings_print_their_transcripts(self):
        for ranks in (2, 3):
            self.assert_listings_run(
                lambda *words: run(*job(ranks, "-w", "1", "--grain", "2000", *words)))

    def test_one_rank_is_plain_orrery(self):
        self.assert_prints(run(*job(1, QUEENS, "-g", "count_queens(8, N), print(N), nl")), "92\n")

    def test_rank_0_has_the_input_and_runs_each_directive_once(self):
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "program.pl")
            program.write_text(f":- include('{QUEENS}').\n:- write(loaded), nl.\n")
            finished = run(*job(3, program, "-g", "read(S), count_queens(S, N), print(N), nl"),
                           stdin=None, input="12.\n")
        self.assert_prints(finished, "loaded\n14200\n")

    def test_the_top_level_writes_no_colours_to_mpirun(self):
        self.assert_prints(run(*job(2), stdin=None, input="X = 1.\n"), "X = 1.\n")

    def test_the_lab_measures_real_ranks(self):
        finished = run(*job(3, "lab", QUEENS, "-g", "count_queens(12, N)", "-w", "1", "--ranks",
                            "2,3", "--runs", "1", "--record", "off", "-q", "--json", "-"))
        runs = json.loads(finished.stdout)["runs"]
        self.assertEqual([(each["ranks"], each["agrees"]) for each in runs], [(2, True), (3, True)])
        self.assertTrue(all(each["messages"] > 0 for each in runs))

    def test_ranks_of_different_builds_refuse_to_start(self):
        with tempfile.TemporaryDirectory() as folder:
            other = Path(shutil.copy(BUILD / "orrery-mpi", folder))
            # The name of a function that it imports lies among what is compared.
            other.write_bytes(other.read_bytes().replace(b"\0_ITM_registerTMCloneTable",
                                                         b"\0_ITM_registerTMCloneTablf"))
            finished = run(*job(1, "-g", "true"), ":", "-n", "1", other)
        self.assertNotEqual(finished.returncode, 0)
        self.assertIn("different builds", finished.stderr)


class TwoHosts(Case):
    def test_a_rank_that_cannot_read_the_program_works_over_tcp(self):
        hosts = (ROOT / "cluster/two-hosts", ROOT / "cluster/tests")
        looks = run(*hosts, "sh", "-c", f"test -r {SEARCHES}; echo $OMPI_COMM_WORLD_RANK $?")
        if looks.returncode == SKIPPED:
            self.skipTest(looks.stderr)
        self.assertEqual(sorted(looks.stdout.splitlines()), ["0 0", "1 1"], looks.stderr)
        finished = run(*hosts, BUILD / "orrery-mpi", "-w", "1", "--stats", SEARCHES, "-g", "all")
        self.assert_prints(finished, orrery("-w", "1", SEARCHES, "-g", "all").stdout)
        self.assertGreater(figures(finished)["remote inferences"], 0)


main(needs_mpi=True)
