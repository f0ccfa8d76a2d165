"""The language suite on real ranks, sharing every choice point: language_test.py [RANKS...]"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from support import ROOT, Case, figures, job, main, run

RANKS = sys.argv[1:]
del sys.argv[1:]
OPTIONAL = ("formats", "tabling", "constraints")


def run_file(ranks, file):
    with tempfile.TemporaryDirectory() as folder:
        return run(*job(ranks, "-w", "1", "--parallel", "all", "--grain", "0", "--stats",
                        ROOT / "tests/harness.pl", file, "-g", "run_cases"), cwd=folder)


class Language(Case):
    def test_every_file_passes(self):
        files = [file for file in sorted(ROOT.glob("tests/language/*/*.pl"))
                 if file.parent.name not in OPTIONAL
                 or (ROOT / "builtins" / file.parent.name).exists()]
        for ranks in RANKS:
            # A job spends much of its time waiting for mpirun.
            with ThreadPoolExecutor(4) as pool:
                runs = list(pool.map(lambda file: run_file(ranks, file), files))
            for file, finished in zip(files, runs):
                with self.subTest(file=file.name, ranks=ranks):
                    self.assertEqual(finished.returncode, 0, finished.stdout + finished.stderr)
            remote = sum(figures(each).get("remote inferences", 0) > 0 for each in runs)
            print(f"{ranks} ranks: {len(files)} files, {remote} with remote tasks")
            self.assertGreater(remote, 0)


main(needs_mpi=True)
