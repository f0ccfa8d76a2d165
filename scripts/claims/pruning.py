"""The note's claims about the algorithms that prune, about choosing guesses, and in conclusion."""

from collections import Counter
from statistics import fmean

from .games import LISTINGS, NOTE_CODE, SPACE, Results, index_of
from .page import Check, Claim, Section, paragraph, table

CLASSIC_CODES = 6 ** 4


def summation(results: Results) -> Section:
    listed, own = (results.over(*pair, "work")
                   for pair in (("master0", "master4"), ("look_ahead", "peg_by_peg")))
    return Section("Summation So Far", claims=[Claim(
        "Testing peg by peg, which rules out many codes at once, is far better than counting",
        f"It divides the work by {listed.value:.1f} between the note's programs, and by "
        f"{own.value:.1f} between ours.",
        [Check("`master0` has over 3 times the work of `master4`", listed.as_ratio(),
               listed.is_above(3)),
         Check("`look_ahead` has over 3 times the work of `peg_by_peg`", own.as_ratio(),
               own.is_above(3))],
        "The note expects this even of a search that repeats no test, as `master0` and "
        "`look_ahead` are. `master4` "
        f"makes {results.over('master4', 'master0', 'tests'):.2f} of the tests of `master0`, but "
        "scores each start of a code from its first peg again. `peg_by_peg` carries the scores on.",
        "on one real worker the same ratios are "
        f"{results.time_over('master0', 'master4').as_ratio()} and "
        f"{results.time_over('look_ahead', 'peg_by_peg').as_ratio()}.")])


def peg_by_peg(results: Results) -> Section:
    pruner = results.games["master4"]
    per_peg, counting, opening = (results.over(*pair, "work") for pair in (
        ("master0", "master4"), ("master1", "master0"), ("master4", "master5")))
    delays = {rival: results.over("delays", rival, "inferences")
              for rival in ("master4", "peg_by_peg")}
    resumed = results.over("resuming", "peg_by_peg", "work")
    gains = sorted(run.speedup for run in pruner.runs["calibrated", 8])
    return Section("A Better Algorithm", """
        `master4` chooses one peg at a time, and gives up a start as soon as an answer rules it
        out. Our `peg_by_peg` does the same.""", [
        Claim("Testing peg by peg is the improvement that saves most",
              f"In the note's programs it divides the work by {per_peg.value:.1f}, doing without "
              f"the list by {counting.value:.1f}, and two fixed opening guesses by "
              f"{opening.value:.1f}.",
              [Check(f"Its {per_peg.as_ratio()} is more than {name} saves", other.as_ratio(),
                     True if per_peg.low > other.high else
                     False if per_peg.high < other.low else None)
               for name, other in (("going from `master1` to `master0`", counting),
                                   ("going from `master4` to `master5`", opening))],
              "The saving is the work of `master0` over that of `master4`. It depends on how fast "
              "a whole code is tested, and that part of `master0` [is ours](#method)."),
        Claim("The peg-by-peg search suits a parallel machine",
              f"Enough processors would make it {pruner.ceiling().value:.0f} times as fast.",
              [Check("The ceiling of `master4` is above 8", pruner.ceiling().as_ratio(),
                     pruner.ceiling().is_above(8))],
              engine=f"8 simulated workers gain {pruner.speedup('calibrated', 8).as_ratio()}, and "
                     f"from {gains[0]:.1f} to {gains[-1]:.1f} in single games. A mean turn takes "
                     f"{1e6 * sum(pruner.seconds('real', 1)) / sum(pruner['guesses']):.0f} µs, "
                     "which leaves time for few hand-overs."),
        Claim("Letting the tests wait for their pegs, with `freeze/2`, performs about as well",
              f"It does {delays['master4'].value:.1f} times the work of the note's peg-by-peg "
              f"program, and {delays['peg_by_peg'].value:.1f} times that of ours.",
              [Check(f"`delays` makes under twice the inferences of `{rival}`", each.as_ratio(),
                     each.is_below(2)) for rival, each in delays.items()],
              "The note has this by hearsay. Our copy of its listing, `master7`, is incomplete, so "
              "our `delays` stands in. Like that listing, it searches on from the last guess.",
              f"one real worker takes {results.time_over('delays', 'peg_by_peg').as_ratio()} times "
              "as long as for `peg_by_peg`."),
        Claim("Can a turn skip what earlier turns ruled out, without losing efficiency?",
              f"Searching on from the last guess saves {1 - resumed.value:.0%} of the work.",
              [Check("`resuming` has less work than `peg_by_peg`", f"{resumed.as_ratio()} of it",
                     resumed.is_below(1))],
              f"`master4` starts afresh, and {pruner.repeated():.0%} of its tests are repeated. "
              "`resuming` needs one more predicate and no memory, but it must take the leftmost "
              "solution, and not just any.",
              f"it takes {results.time_over('resuming', 'peg_by_peg').as_ratio()} of the time on "
              "one real worker, and "
              f"{results.time_over('resuming', 'peg_by_peg', 'calibrated', 8).as_ratio()} on 8 "
              "simulated ones."),
    ])


def default_guesses(results: Results) -> Section:
    lengths = results.lengths
    plain, opened = lengths["peg_by_peg"], lengths["default_guesses"]
    fewer, more = (sum(sign * (one - other) > 0 for one, other in zip(plain, opened))
                   for sign in (1, -1))
    example = plain[index_of(NOTE_CODE)], opened[index_of(NOTE_CODE)]
    guesses = range(1, max(*plain, *opened) + 1)
    figures = [table(["Games that take", *map(str, guesses), "Mean"], (
        [name, *(f"{Counter(games)[count]:,}" for count in guesses), f"{fmean(games):.3f}"]
        for name, games in (("Without default guesses", plain), ("With them", opened))))]
    if "master4" in lengths:
        agreeing = sum(ours == theirs for ours, theirs in zip(
            zip(plain, opened), zip(lengths["master4"], lengths["master5"])))
        figures.append(paragraph(f"`master4` and `master5` take just as many guesses as our "
                                 f"solvers for {agreeing:,} of the codes."))
    return Section("Default Guesses", f"""
        `master5` and our `default_guesses` open with 1 2 3 4 4 and 5 5 6 7 8, which try every
        colour. These figures are for all {SPACE:,} codes, so they are exact.""", [
        Claim("Two fixed opening guesses always shorten the game",
              f"They shorten {fewer / SPACE:.0%} of all games and lengthen {more / SPACE:.0%}. The "
              f"mean goes from {fmean(plain):.2f} guesses to {fmean(opened):.2f}.",
              [Check("Every game is shorter",
                     f"{fewer:,} shorter, {SPACE - fewer - more:,} the same, {more:,} longer",
                     fewer == SPACE)],
              "The note passes this on as a suggestion that it had from someone else."),
        Claim("They shorten the note's own game from 7 guesses to 6",
              f"It takes {example[0]} guesses without them, and {example[1]} with them.",
              [Check(f"The code {' '.join(map(str, NOTE_CODE))} takes 7 and 6 guesses",
                     f"{example[0]} and {example[1]}", example == (7, 6))]),
    ], figures)


def further_improvements(results: Results) -> Section:
    first, possible, best = (results.classic[rule] for rule in ("first", "possible", "any"))

    def against(one: tuple[int, int], other: tuple[int, int]) -> list[Check]:
        return [Check("Fewer guesses over all codes", f"{one[0]:,} against {other[0]:,}",
                      one[0] < other[0]),
                Check("A shorter longest game", f"{one[1]} against {other[1]}", one[1] < other[1])]

    return Section("Further improvements", f"""
        Weighing every guess against every code is too slow for {SPACE:,} codes. These figures are
        exact, for all {CLASSIC_CODES:,} codes of the classic game with 4 pegs and 6 colours. Our
        `knuth` takes the guess whose worst answer leaves the fewest codes.""", [
        Claim("Would it help to choose the guess that splits the possible codes most evenly?",
              f"With 4 pegs and 6 colours, the mean goes from {first[0] / CLASSIC_CODES:.2f} "
              f"guesses to {possible[0] / CLASSIC_CODES:.2f}.", against(possible, first),
              "Here that rule chooses among the codes that fit, and its rival takes the first."),
        Claim("It is not best to guess only codes that could be the secret",
              f"There, allowing any guess takes the longest game from {possible[1]} guesses to "
              f"{best[1]}, and the mean to {best[0] / CLASSIC_CODES:.2f}.", against(best, possible),
              "This compares one rule with and without that freedom. It supports the claim, but a "
              "proof would need the best strategy of each kind."),
    ])


def conclusions(results: Results) -> Section:
    quick, *_, slow = sorted(LISTINGS, key=lambda name: sum(results.games[name]["work"]))
    work = results.over(slow, quick, "work")
    fast, *_, slowest = sorted(LISTINGS,
                               key=lambda name: sum(results.games[name].seconds("real", 1)))
    return Section("Conclusions", claims=[Claim(
        "On one processor the programs differ widely, within a factor of 100",
        f"The note's costliest program does {work.value:.0f} times the work of the cheapest.",
        [Check(f"`{slow}` has 10 to 100 times the work of `{quick}`", work.as_ratio(),
               work.is_between(10, 100))],
        engine=f"on one real worker `{slowest}` takes "
               f"{results.time_over(slowest, fast).as_ratio()} times as long as `{fast}`.")])
