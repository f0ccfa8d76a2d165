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
        "The note calls this blind parallelism, and returns to it in its conclusions.",
        "work goes only to idle workers, which bounds the waste. With every choice point shared "
        f"among 8, `master0` drops {first.wasted('all', 8):.0%} of its inferences, and "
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
              f"By {first.ceiling().value:.0f} times at most, since each code is computed from the "
              "one before.",
              [Check("The ceiling of `master0` is above 2", first.ceiling().as_ratio(),
                     first.ceiling().is_above(2))],
              engine=f"8 simulated workers gain {first.speedup('calibrated', 8).as_ratio()}, and 2 "
                     f"real ones {first.speedup('real', 2).as_ratio()}."),
        Claim("Most of the work done in looking ahead is lost, and must be done again",
              f"Looking {NEAR} codes ahead loses {lost[NEAR].value:.1%} of all tests, and "
              f"looking {FAR:,} ahead loses {lost[FAR].value:.0%}.",
              [Check(f"Over half of the tests of `forgetting({width})` lie beyond the guess",
                     f"{share:.1%}", share.is_above(0.5)) for width, share in lost.items()],
              "What lies beyond the guess is lost, but how much that is depends on the distance.",
              f"`master0` drops {first.wasted('calibrated', 8):.0%} of its inferences on 8 "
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
                     "that of `look_ahead`, which leaves the distance to the scheduler."),
    ])


def explicit_space(results: Results) -> Section:
    first, listed = results.games["master0"], results.games["master1"]
    tests, work, span = (results.over("master1", "master0", count)
                         for count in ("tests", "work", "span"))
    memory = results.over("master1", "master0", "bytes")
    depth = mean(listed["depth"])
    return Section("The Version of the First Algorithm With Explicit Search Space", """
        `master1` first builds a list of all codes. Any code in it that fits may be the guess, so
        no processor need wait for another. Only the guess leaves the list.""", [
        Claim("Keeping a list of the untried codes is three times slower than counting",
              f"It makes {tests.value:.1f} times the tests.",
              [Check("`master1` makes 2 to 4.5 times the tests of `master0`", tests.as_ratio(),
                     tests.is_between(2, 4.5))],
              "The note's figure is for Quintus Prolog, and leaves out building the list.",
              f"with the building, one real worker takes "
              f"{results.time_over('master1', 'master0').as_ratio()} times as long."),
        Claim("That list needs much memory, and its choice points pile up",
              f"It holds {mean(listed['bytes']).value / 1e6:.1f} MB where counting holds "
              f"{mean(first['bytes']).value / 1e3:.0f} kB, and nests a choice for every code.",
              [Check("`master1` holds over 100 times the memory of `master0`", memory.as_ratio(),
                     memory.is_above(100)),
               Check("Over 1,000 parallel choices lie on one path", f"{depth:,.0f}",
                     depth.is_above(1000))],
              "ANLWAM ran out of memory on it. The pile is as deep as the list is long, and no "
              f"deeper. `master0` has one too, of {mean(first['depth']):,.0f}.",
              "a choice point is gone once its last clause starts, so the pile never forms. The "
              "list must be copied to each worker: 8 simulated ones copy "
              f"{mean([run.copied / 1e6 for run in listed.runs['calibrated', 8]]):.0f} MB a game."),
        Claim("With that list, much of the search is done over and over",
              f"{listed.repeated().value:.0%} of its tests are of codes that were refuted before.",
              [Check("Over a quarter of the tests of `master1` are repeated",
                     f"{listed.repeated():.0%}", listed.repeated().is_above(0.25))],
              "This needs no second processor: each turn starts from the head of the list."),
        Claim("So that list is of no use for a parallel search",
              f"Enough processors would make it {listed.ceiling().value:.0f} times as fast. It "
              f"would then take {span.value:.1f} times as long as counting does on them.",
              [Check("The ceiling of `master1` is below 2", listed.ceiling().as_ratio(),
                     listed.ceiling().is_below(2)),
               Check("It has more work than `master0`", f"{work.as_ratio()} times",
                     work.is_above(1)),
               Check("It has a longer span than `master0`", f"{span.as_ratio()} times",
                     span.is_above(1))],
              "The note could not run it in parallel, and doubted that it can be.",
              f"it runs, and 8 simulated workers gain {listed.speedup('calibrated', 8).as_ratio()}."
              f" They take {results.time_over('master1', 'master0', 'calibrated', 8).as_ratio()} "
              "times as long as on `master0`."),
    ])


def lazy_space(results: Results) -> Section:
    lazy, eager = results.games["lazy_space"], results.games["explicit_space"]
    memory = max(lazy["bytes"]) / max(results.games["master1"]["bytes"])
    work = max(lazy["inferences"]) / max(eager["inferences"])
    return Section("Trying to Use Lazy Evaluation to Improve On the Previous Approach", """
        The note has no listing for this. Our `lazy_space` builds the list as far as the search
        gets, and `explicit_space` builds it whole.""", [Claim(
            "Building that list lazily does not rescue it",
            f"At worst it holds {memory:.1f} times the memory and does {work:.1f} times the work "
            f"of the whole list, and {lazy.repeated().value:.0%} of its tests are still repeated.",
            [Check("At worst it holds over 0.9 of the whole list's memory", f"{memory:.2f}",
                   memory > 0.9),
             Check("At worst it makes more inferences", f"{work:.2f} times", work > 1),
             Check("Over a quarter of its tests are repeated", f"{lazy.repeated():.0%}",
                   lazy.repeated().is_above(0.25))],
            "The note argues from the worst case. On average the lazy list holds "
            f"{results.over('lazy_space', 'master1', 'bytes'):.2f} of the memory.",
            f"it takes {results.time_over('lazy_space', 'explicit_space').as_ratio()} times as "
            "long as the whole list, in a mean game on one real worker.")])


def split(results: Results) -> Section:
    parts = results.games["master2"]
    fixed, rebalanced = results.games["partitioned"], results.games["rebalanced"]
    tests = results.over("master2", "master0", "tests")
    span = results.over("rebalanced", "partitioned", "span")
    return Section("A More Practical Algorithm", """
        `master2` splits the codes into eight parts. In each turn every part moves on to its next
        code that fits, and remembers its place. So does our `partitioned`, and `rebalanced` also
        halves the largest parts between turns, to replace those that have run out.""", [
        Claim("Splitting the codes into eight parts, each with its own count, repeats no test",
              f"Repeated tests: {sum(parts['repeated']):,.0f}. But the parts make "
              f"{tests.value:.1f} times the tests of a single count.",
              [Check("`master2` repeats no test", f"{sum(parts['repeated']):,.0f} in all games",
                     sum(parts["repeated"]) == 0)],
              f"It makes {tests.as_ratio()} times the tests of `master0`, since every part "
              "searches, though only one gives the guess."),
        Claim("Those parts run out of work, and leave their processors idle",
              f"Eight processors could be {parts.ceiling().value:.1f} times as fast as one.",
              [Check("The ceiling of `master2` is below 4, which is half of its parts",
                     parts.ceiling().as_ratio(), parts.ceiling().is_below(4))],
              "A turn lasts as long as its slowest part, and the parts are seldom slow together.",
              f"8 simulated workers gain {parts.speedup('calibrated', 8).as_ratio()}."),
        Claim("Would splitting the codes again, as parts run out, keep the processors busy?",
              f"Splitting between turns takes {1 - span.value:.0%} off the time on eight, and "
              f"{1 - rebalanced.ceiling().value / 8:.0%} of their time is still idle.",
              [Check("`rebalanced` has a shorter span than `partitioned`",
                     f"{span.as_ratio()} of it", span.is_below(1)),
               Check("Its ceiling is above 4", rebalanced.ceiling().as_ratio(),
                     rebalanced.ceiling().is_above(4))],
              f"The ceiling of `partitioned` is {fixed.ceiling().as_ratio()}.",
              engine="on 8 simulated workers `rebalanced` takes "
                     f"{results.time_over('rebalanced', 'partitioned', 'calibrated', 8).as_ratio()}"
                     " of the time of `partitioned`. The scheduler can also split a part in the "
                     "middle of a turn, with no code for it in the program: with `--parallel all`, "
                     f"`master2` gains {parts.speedup('all', 8).as_ratio()}."),
    ])


def filtering(results: Results) -> Section:
    sieve = results.games["master3_repaired"]
    memory = results.over("master3_repaired", "master1", "bytes")
    work = results.over("master3_repaired", "master0", "work")
    return Section("A More Abstract Algorithm", """
        `master3` keeps the list of the codes that are still possible, and filters it with each
        answer.""", [Claim(
            "Filtering a list with each answer repeats no test, but needs memory and processors",
            f"Repeated tests: {sum(sieve['repeated']):,.0f}. It holds "
            f"{mean(sieve['bytes']).value / 1e6:.1f} MB, and does {work.value:.1f} times the work "
            "of counting.",
            [Check("`master3_repaired` repeats no test",
                   f"{sum(sieve['repeated']):,.0f} in all games", sum(sieve["repeated"]) == 0),
             Check("It holds 0.5 to 2 times the memory of `master1`", f"{memory:.2f}",
                   memory.is_between(0.5, 2)),
             Check("It has over twice the work of `master0`, which processors must make up for",
                   work.as_ratio(), work.is_above(2))],
            f"As printed its ceiling is only {sieve.ceiling():.2f}, because the parallel `ppick/3` "
            "recurses into the sequential `pick/3`. Our `filtering` declares its whole walk along "
            f"the list, and has a ceiling of {results.games['filtering'].ceiling().as_ratio()}.",
            f"8 simulated workers gain {sieve.speedup('calibrated', 8).as_ratio()} on the listing, "
            f"and {sieve.speedup('all', 8).as_ratio()} with `--parallel all`.")])
