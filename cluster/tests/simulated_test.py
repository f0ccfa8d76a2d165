"""Searches on simulated ranks, which need no MPI. The modelled clock is repeatable."""

import csv
import json
import os

from support import QUEENS, SEARCHES, Case, figures, main, orrery, searches

CREWS = [("1", "2"), ("1", "3"), ("3", "4"), ("8", "8")]
SANITIZED = bool(os.environ.get("ORRERY_SANITIZE"))


def on_ranks(workers, ranks, *words):
    return orrery("--simulate", workers, "--ranks", ranks, "--stats", *words)


class Searches(Case):
    def test_each_prints_what_one_worker_does(self):
        for turn, (file, goal, is_remote) in enumerate(searches()):
            expected = orrery("-w", "1", file, "-g", goal)
            self.assertEqual(expected.returncode, 0, expected.stderr)
            for workers, ranks in [CREWS[turn % 3]] if SANITIZED else CREWS:
                with self.subTest(goal=goal, workers=workers, ranks=ranks):
                    # So slow an inference makes the search long, at no cost in real time.
                    finished = on_ranks(workers, ranks, "--cost", "inference=40", file, "-g", goal)
                    self.assert_prints(finished, expected.stdout)
                    totals = figures(finished)
                    if is_remote:
                        self.assertGreater(totals["remote inferences"], totals["inferences"] / 10)

    def test_a_race_is_won_on_another_rank_while_the_home_is_stuck(self):
        self.assert_prints(on_ranks("1", "3", SEARCHES, "-g", "race"), "works\n")

    def test_a_short_search_sends_nothing(self):
        finished = on_ranks("1", "3", QUEENS, "-g", "forall(between(1, 50, _), count_queens(8, _))")
        self.assertEqual(figures(finished)["messages"], 0)

    def test_a_table_is_sent_once_and_then_only_its_changes(self):
        def bytes_for(searches):
            return figures(on_ranks("1", "2", SEARCHES, "-g", (
                "forall(between(1, 50000, K), assertz(item(a, K))), "
                f"forall(between(1, {searches}, N), (assertz(item(b, N)), retract(item(a, N)), "
                "aggregate_all(count, (item(_, K), churn(20, K, _)), _)))"), "--parallel",
                "declared"))["message bytes"]
        self.assertGreater(bytes_for(1), 500_000)
        self.assertLess(bytes_for(4), 1.5 * bytes_for(1))

    def test_a_rank_that_was_hungry_while_it_fetched_a_table_gives_work_later(self):
        totals = figures(on_ranks("8", "2", "--cost", "inference=100", SEARCHES, "-g", (
            "forall(between(1, 50000, K), assertz(item(a, K))), "
            "aggregate_all(count, (item(_, K), churn(200, K, _)), _)")))
        self.assertAlmostEqual(totals["remote inferences"] / totals["inferences"], 0.5, delta=0.15)

    def test_a_search_that_is_over_before_its_table_could_be_sent_is_no_slower(self):
        def seconds(ranks):
            return figures(on_ranks("4", ranks, SEARCHES, "-g", (
                "forall(between(1, 200000, K), assertz(item(K, K))), "
                "aggregate_all(count, (between(1, 3000, K), item(K, _), churn(K, _)), _)")))[
                    "simulated seconds"]
        self.assertLess(seconds("16"), 1.25 * seconds("1"))

    def test_output_far_over_the_memory_limit_comes_whole(self):
        finished = on_ranks("2", "4", "--memory-limit", "8M", SEARCHES, "-g", "flood(5000)")
        self.assert_prints(finished, ("x" * 8000 + "\n") * 5000)
        self.assertGreater(figures(finished)["remote inferences"], 0)

    def test_a_time_limit_strikes_while_the_home_waits(self):
        goal = ("catch(call_with_time_limit(0.3, (member(B, [works, stuck]), run(B), "
                "churn(300000, 1, _), fail)), E, true), show(E)")
        self.assert_prints(on_ranks("1", "2", "--grain", "0", SEARCHES, "-g", goal),
                           "time_limit_exceeded\n")

    def test_the_listings_print_their_transcripts(self):
        self.assert_listings_run(lambda *words: on_ranks("2", "3", "--costs", "ideal", *words))


class Figures(Case):
    def seconds(self, *words):
        return figures(orrery("--stats", QUEENS, "-g", "count_queens(12, _)", "--cost",
                              "inference=160", *words))["simulated seconds"]

    def test_sixteen_ranks_of_eight_gain_and_a_slow_network_gains_less(self):
        one = self.seconds("--simulate", "1")
        crew = ("--simulate", "8", "--ranks", "16")
        usual = self.seconds(*crew)
        self.assertGreater(one / usual, 85)
        self.assertEqual(usual, self.seconds(*crew, "--latency", "100", "--bandwidth", "1G"))
        self.assertGreater(self.seconds(*crew, "--latency", "2000"), 1.5 * usual)
        self.assertGreater(self.seconds(*crew, "--bandwidth", "1M"), 1.5 * usual)

    def test_the_lab_shows_ranks_messages_and_bytes(self):
        lab = ("lab", QUEENS, "-g", "count_queens(11, N)", "--simulate", "2", "--ranks", "1,4",
               "--seeds", "1", "--span-workers", "1", "-q")
        self.assertRegex(orrery(*lab).stdout, r"(?s)4 x 2 .*Between ranks.*messages +bytes")
        alone, spread = json.loads(orrery(*lab, "--json", "-").stdout)["runs"]
        self.assertEqual([alone["ranks"], alone["messages"], spread["ranks"], spread["workers"]],
                         [1, 0, 4, 8])
        self.assertTrue(spread["agrees"])
        self.assertGreater(spread["speedup"], alone["speedup"])
        row = list(csv.DictReader(orrery(*lab, "--csv", "-").stdout.splitlines()))[1]
        for name in ("ranks", "remote_tasks", "messages", "message_bytes"):
            self.assertGreater(spread[name], 0)
            self.assertEqual(int(row[name]), spread[name])

    def test_wrong_options_are_named(self):
        for words, message in [
                (("--ranks", "2"), "orrery-mpi"),
                (("lab", "--ranks", "2", "-w", "1"), "orrery-mpi"),
                (("--latency", "5"), "--simulate"),
                (("--simulate", "2", "--ranks", "0"), "--ranks"),
                (("--simulate", "2", "--ranks", "257"), "at most 256"),
                (("--simulate", "2", "--ranks", "2", "--latency", "-1"), "--latency"),
                (("--simulate", "2", "--ranks", "2", "--bandwidth", "fast"), "--bandwidth"),
                (("--simulate", "2", "--ranks", "2", "--clock", "measured"), "modelled clock")]:
            with self.subTest(words):
                finished = orrery(*words, "-g", "true")
                self.assertEqual(finished.returncode, 2)
                self.assertIn(message, finished.stderr)


main()
