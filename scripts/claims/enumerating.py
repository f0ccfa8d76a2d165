"""The note's claims about the algorithms that go through the codes one by one."""

from .estimates import mean, ratio
from .games import SPACE, WIDTHS, Results
from .page import Check, Claim, Section

NEAR, FAR = WIDTHS[0], WIDTHS[-1]


def possible_parallelism(results: Results) -> Section:
    first = results.games["master0"]
    blind = ratio([guesses * SPACE for guesses in first["guesses"]], first["tests"])
    wasteful = max(("master0", "master4", "master6"),
                   key=lambda name: results.games[name].wasted("all", 8).value)
    return Section("About Possible Parallelism", claims=[Claim(
        "Doing in parallel all that can be done swamps the machine with needless work",
        f"Testing every code at once, in every turn, makes {blind.value:.0f} times the tests that "
        "one processor needs.",
        [Check(f"All {SPACE:,} codes in each turn are over twice the tests of `master0`",
               f"{blind.as_ratio()} times", blind.is_above(2))],
        "The note calls this blind parallelism, and returns to it in its conclusions. The figure "
        "is computed from the number of guesses.",
        "work goes only to idle workers, which bounds the waste. With every choice point shared "
        f"among 8 workers, `master0` wastes {first.wasted('all', 8):.0%} of its inferences, and "
        f"`{wasteful}` {results.games[wasteful].wasted('all', 8):.0%}.")])


def look_ahead(results: Results) -> Section:
    first = results.games["master0"]
    needed = results.games["look_ahead"]["tests"]
    made = {width: results.games[f"forgetting({width})"]["tests"] for width in WIDTHS}
    lost = {width: ratio([each - least for each, least in zip(tests, needed)], tests)
            for width, tests in made.items()}
    kept = {width: results.over(f"keeping({width})", f"forgetting({width})", "tests")
            for width in WIDTHS}
    keeping, forgetting = f"keeping({FAR})", f"forgetting({FAR})"
    return Section("The First Approach to Implement the First Algorithm", """
        The first algorithm counts through the codes, and guesses the first that fits all answers
        so far (`master0`). Other processors can look ahead, and test later codes meanwhile. Our
        solvers `forgetting(N)` and `keeping(N)` do that for N codes at a time.""", [
        Claim("Counting is faster if other processors look ahead, and test later codes",
              f"Unlimited processors would make it {first.ceiling().value:.0f} times as fast. The "
              "limit is that each code is computed from the one before.",
              [Check("The ceiling of `master0` is above 2", first.ceiling().as_ratio(),
                     first.ceiling().is_above(2))],
              "The ceiling is roughly the cost of a test, divided by the cost of computing the "
              "next code. A slower test than [ours](#method) would raise it.",
              engine=f"8 simulated workers gain {first.speedup('calibrated', 8).as_ratio()}, and 2 "
                     f"real ones {first.speedup('real', 2).as_ratio()}."),
        Claim("Most of the work done in looking ahead is lost, and must be done again",
              f"Looking {NEAR} codes ahead loses {lost[NEAR].value:.1%} of all tests, and "
              f"looking {FAR:,} ahead loses {lost[FAR].value:.0%}.",
              [Check(f"Over half of the tests of `forgetting({width})` lie beyond the guess",
                     f"{share:.1%}", share.is_above(0.5)) for width, share in lost.items()],
              "The tests of codes that come after the guess are lost. How many there are depends "
              "on how far the search looks ahead.",
              f"`master0` wastes {first.wasted('calibrated', 8):.0%} of its inferences on 8 "
              f"simulated workers, and {first.wasted('calibrated', 64):.0%} on 64."),
        Claim("Would it pay to keep what looking ahead has found?",
              f"It saves {1 - kept[NEAR].value:.1%} of the tests at {NEAR} codes ahead, "
              f"and {1 - kept[FAR].value:.0%} at {FAR:,}.",
              [Check(f"`keeping({width})` makes under 0.9 of the tests of `forgetting({width})`",
                     f"{share:.3f}", share.is_below(0.9)) for width, share in kept.items()],
              engine=f"on 8 simulated workers `{keeping}` takes "
                     f"{results.time_over(keeping, forgetting, 'calibrated', 8).as_ratio()} of the "
                     f"time of `{forgetting}`, and "
                     f"{results.time_over(keeping, 'look_ahead', 'calibrated', 8).as_ratio()} of "
                     "that of `look_ahead`, which lets the scheduler decide how far to look "
                     "ahead."),
    ])


def explicit_space(results: Results) -> Section:
    first, listed = results.games["master0"], results.games["master1"]
    tests, work, span = (results.over("master1", "master0", count)
                         for count in ("tests", "work", "span"))
    memory = results.over("master1", "master0", "bytes")
    example = {count: results.example["master1"][count][0] / results.example["master0"][count][0]
               for count in ("tests", "work")}
    depth = max(listed["depth"])
    return Section("The Version of the First Algorithm With Explicit Search Space", """
        `master1` first builds a list of all codes. Any code in it that fits may be the guess, so it
        could take whichever is found first, though as printed it takes the leftmost. Only the
        guessed code is removed from the list. As in the note, the work and the span do not include
        building the list.""", [
        Claim("Keeping a list of the untried codes is three times slower than counting",
              f"It makes {example['tests']:.1f} times the tests in the note's own game, and "
              f"{tests.value:.1f} times on average.",
              [Check(f"In that game `master1` has 2 to 4 times the {count} of `master0`",
                     f"{factor:.2f}", 2 < factor < 4) for count, factor in example.items()],
              "The note timed one game in Quintus Prolog, and left out building the list. Over all "
              f"codes the ratio of tests is {tests.as_ratio()}.",
              "including the time to build the list, one real worker takes "
              f"{results.time_over('master1', 'master0').as_ratio()} times as long."),
        Claim("A list of the untried codes needs much memory",
              f"It holds {mean(listed['bytes']).value / 1e6:.1f} MB, where counting holds "
              f"{mean(first['bytes']).value / 1e3:.0f} kB.",
              [Check("`master1` holds over 100 times the memory of `master0`", memory.as_ratio(),
                     memory.is_above(100))],
              "ANLWAM, the parallel Prolog of the note, ran out of memory on it.",
              "the list must be copied to each worker. 8 simulated ones copy "
              f"{mean([run.copied / 1e6 for run in listed.runs['calibrated', 8]]):.0f} MB a game."),
        Claim("With such a list, the choice points seem to grow without bound",
              f"A turn nests one choice point for each code that it passes, which was {depth:,.0f} "
              "at most.",
              [Check(f"In some game more parallel choices lie on one path than the {SPACE:,} codes",
                     f"{depth:,.0f}", depth > SPACE)],
              "The length of the list bounds the number of choice points, though that many may "
              "well have been too many in 1987. `master0` nests choice points too, up to "
              f"{max(first['depth']):,.0f}.",
              "a choice point is gone once its last clause starts, so they never pile up."),
        Claim("With such a list, much of the search is done over and over",
              f"{listed.repeated().value:.0%} of its tests are of codes that were refuted before.",
              [Check("Over a quarter of the tests of `master1` are repeated",
                     f"{listed.repeated():.0%}", listed.repeated().is_above(0.25))],
              "The repetition happens on one processor too: each turn starts from the head of the "
              "list."),
        Claim("A list of the untried codes is of no use for a parallel search",
              f"Unlimited processors would make it {listed.ceiling().value:.0f} times as fast. It "
              f"would then take {span.value:.1f} times as long as counting does on unlimited "
              "processors.",
              [Check("The ceiling of `master1` is below 2", listed.ceiling().as_ratio(),
                     listed.ceiling().is_below(2)),
               Check("It has more work than `master0`", f"{work.as_ratio()} times",
                     work.is_above(1)),
               Check("It has a longer span than `master0`", f"{span.as_ratio()} times",
                     span.is_above(1))],
              "The note's author could not run `master1` in parallel, and doubted that it can be "
              "done.",
              "`master1` runs in parallel, and 8 simulated workers gain "
              f"{listed.speedup('calibrated', 8).as_ratio()}. They take "
              f"{results.time_over('master1', 'master0', 'calibrated', 8).as_ratio()} times as "
              "long as on `master0`."),
    ])


def lazy_space(results: Results) -> Section:
    lazy, eager = results.games["lazy_space"], results.games["explicit_space"]
    memory = max(lazy["bytes"]) / max(results.games["master1"]["bytes"])
    work = max(lazy["inferences"]) / max(eager["inferences"])
    return Section("Trying to Use Lazy Evaluation to Improve On the Previous Approach", """
        The note has no listing for this. Our `lazy_space` builds the list as far as the search
        gets, and `explicit_space` builds it whole.""", [Claim(
            "Building the list only as far as the search gets does not rescue it",
            f"At worst it holds {memory:.1f} times the memory of the whole list, and "
            f"{lazy.repeated().value:.0%} of its tests are still repeated.",
            [Check("At worst the lazy list holds over 0.9 of the whole list's memory",
                   f"{memory:.2f}", memory > 0.9),
             Check("At worst `lazy_space` makes more inferences than `explicit_space`",
                   f"{work:.2f} times", work > 1),
             Check("Over a quarter of its tests are repeated", f"{lazy.repeated():.0%}",
                   lazy.repeated().is_above(0.25))],
            "The note argues from the worst case. On average the lazy list holds "
            f"{results.over('lazy_space', 'master1', 'bytes'):.2f} of the memory.",
            f"it takes {results.time_over('lazy_space', 'explicit_space').as_ratio()} times as "
            "long with the lazy list as with the whole one, in an average game on one real "
            "worker.")])


def split(results: Results) -> Section:
    parts, in_step = results.games["master2"], results.games["in_step"]
    repeated = {name: sum(results.games[name]["repeated"]) for name in ("master2", "in_step")}
    between_turns = results.over("rebalanced", "partitioned", "span")
    at_once = results.over("resplitting", "in_step", "span")
    return Section("A More Practical Algorithm", """
        The codes are split into eight parts, each of which remembers how far it has counted. In the
        note's full scheme all parts stop as soon as one finds a code. Our `in_step` does that, by
        advancing all parts 32 codes at a time. The listing `master2` is simpler, as the note says:
        each turn waits for a code from every part. So does our `partitioned`.""", [
        Claim("Splitting the codes into eight parts, each with its own count, repeats no test",
              f"In all games together, {sum(repeated.values()) or 'no'} test was repeated.",
              [Check(f"`{name}` repeats no test", f"{count:,.0f} in all games", count == 0)
               for name, count in repeated.items()],
              f"Still `master2` makes {results.over('master2', 'master0', 'tests').as_ratio()} "
              "times the tests of `master0`, and `in_step` "
              f"{results.over('in_step', 'master0', 'tests').as_ratio()} times."),
        Claim("With eight parts, it is hard to keep eight processors busy",
              f"They are busy {parts.ceiling().value / 8:.0%} of the time if a turn waits for "
              f"every part, and {in_step.ceiling().value / 8:.0%} if it stops at the first find.",
              [Check(f"The ceiling of `{name}` is below 4", games.ceiling().as_ratio(),
                     games.ceiling().is_below(4))
               for name, games in (("master2", parts), ("in_step", in_step))],
              "A turn that waits for every part lasts as long as the slowest one.",
              f"8 simulated workers gain {parts.speedup('calibrated', 8).as_ratio()} on `master2`, "
              f"and {in_step.speedup('calibrated', 8).as_ratio()} on `in_step`, whose 32 codes at "
              "a time are too little work to repay handing them to another worker."),
        Claim("Would it help to split the codes again when a part runs out?",
              f"It saves {1 - between_turns.value:.0%} of the time on eight processors if a turn "
              f"waits for every part, and {max(0, 1 - at_once.value):.0%} if it stops at the first "
              "find.",
              [Check("The span of `rebalanced` is under 0.95 of that of `partitioned`",
                     f"{between_turns:.3f}", between_turns.is_below(0.95)),
               Check("The span of `resplitting` is under 0.95 of that of `in_step`",
                     f"{at_once:.3f}", at_once.is_below(0.95))],
              "`rebalanced` halves the largest parts between turns, and `resplitting` as soon as a "
              "part runs out. But parts that advance in step all run out together.",
              "on 8 simulated workers `rebalanced` takes "
              f"{results.time_over('rebalanced', 'partitioned', 'calibrated', 8).as_ratio()} of "
              "the time of `partitioned`. The scheduler can also split a part in the middle of a "
              "turn, with no code for it in the program: with `--parallel all`, `master2` gains "
              f"{parts.speedup('all', 8).as_ratio()}."),
    ])


def filtering(results: Results) -> Section:
    sieve = results.games["master3_repaired"]
    memory = results.over("master3_repaired", "master1", "bytes")
    tests = results.over("master3_repaired", "master0", "tests")
    return Section("A More Abstract Algorithm", """
        `master3` keeps the list of the codes that are still possible, and filters it with each
        answer.""", [Claim(
            "Filtering a list with each answer repeats no test, but needs memory and processors",
            f"It repeats {sum(sieve['repeated']) or 'no'} test, holds "
            f"{mean(sieve['bytes']).value / 1e6:.1f} MB, and makes {tests.value:.1f} times the "
            "tests of counting.",
            [Check("`master3_repaired` repeats no test",
                   f"{sum(sieve['repeated']):,.0f} in all games", sum(sieve["repeated"]) == 0),
             Check("It holds 0.5 to 2 times the memory of `master1`", f"{memory:.2f}",
                   memory.is_between(0.5, 2)),
             Check("It makes over twice the tests of `master0`, which processors must make up for",
                   tests.as_ratio(), tests.is_above(2))],
            f"The ceiling of the listing as printed is only {sieve.ceiling():.2f}, because the "
            "parallel `ppick/3` recurses into the sequential `pick/3`. Our `filtering` declares "
            "its whole walk along the list, and has a ceiling of "
            f"{results.games['filtering'].ceiling().as_ratio()}.",
            f"8 simulated workers gain {sieve.speedup('calibrated', 8).as_ratio()} on the listing, "
            f"and {sieve.speedup('all', 8).as_ratio()} with `--parallel all`.")])
