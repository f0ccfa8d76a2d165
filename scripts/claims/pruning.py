"""The note's claims about the algorithms that prune, about choosing guesses, and in conclusion."""

from collections import Counter
from statistics import fmean

from .estimates import ratio
from .games import LISTINGS, NOTE_CODE, SPACE, Results, index_of
from .page import Check, Claim, Section, paragraph, table

CLASSIC_CODES = 6 ** 4


def summation(results: Results) -> Section:
    tests = results.over("master0", "master4", "tests")
    work = results.over("look_ahead", "peg_by_peg", "work")
    return Section("Summation So Far", claims=[Claim(
        "Testing peg by peg is far better than counting, even though counting repeats no test",
        f"It divides the tests by {tests.value:.1f}, and in our own solvers the work by "
        f"{work.value:.0f}.",
        [Check("`master0` makes over twice the tests of `master4`", tests.as_ratio(),
               tests.is_above(2)),
         Check("`look_ahead` has over 3 times the work of `peg_by_peg`", work.as_ratio(),
               work.is_above(3))],
        "From `master0` to `master4` the work is divided by only "
        f"{results.over('master0', 'master4', 'work').as_ratio()}. That compares unlike things: "
        "`master4` scores each partial code from its first peg again, while the test in `master0` "
        "[is ours](#method), and stops early.",
        f"on one real worker `master0` takes {results.time_over('master0', 'master4').as_ratio()} "
        "times as long as `master4`, and `look_ahead` "
        f"{results.time_over('look_ahead', 'peg_by_peg').as_ratio()} times as long as "
        "`peg_by_peg`.")])


def saves_more(results: Results, plain: str, pruning: str, further: str) -> Check:
    first, second = results.over(plain, pruning, "work"), results.over(pruning, further, "work")
    return Check(f"The step from `{plain}` to `{pruning}` divides the work by more than the next "
                 f"step, to `{further}`", f"{first.as_ratio()} against {second.as_ratio()}",
                 True if first.low > second.high else False if first.high < second.low else None)


def peg_by_peg(results: Results) -> Section:
    pruner = results.games["master4"]
    delays = {rival: results.over("delays", rival, "inferences")
              for rival in ("master4", "resuming")}
    resumed = results.over("resuming", "peg_by_peg", "work")
    gains = sorted(run.speedup for run in pruner.runs["calibrated", 8])
    turn = ratio(pruner.seconds("real", 1), pruner["guesses"]).scaled(1e6)

    def saving(before: str, after: str) -> str:
        return f"{results.over(before, after, 'work').value:.1f}"

    return Section("A Better Algorithm", """
        `master4` chooses one peg at a time, and gives up a partial code as soon as an answer rules
        it out. Our `peg_by_peg` does the same.""", [
        Claim("Of all the improvements, testing peg by peg saves most",
              f"It divides the work by {saving('look_ahead', 'peg_by_peg')} in our solvers, and by "
              f"{saving('master0', 'master4')} in the note's programs. Opening with two fixed "
              f"guesses then divides it by {saving('peg_by_peg', 'default_guesses')} and "
              f"{saving('master4', 'master5')}.",
              [saves_more(results, "look_ahead", "peg_by_peg", "default_guesses"),
               saves_more(results, "master0", "master4", "master5")],
              "The second check depends on the test that `master0` calls, which [we "
              "wrote](#method)."),
        Claim("The peg-by-peg search suits a parallel machine",
              f"Unlimited processors would make it {pruner.ceiling().value:.0f} times as fast.",
              [Check("The ceiling of `master4` is above 8", pruner.ceiling().as_ratio(),
                     pruner.ceiling().is_above(8))],
              engine=f"8 simulated workers gain {pruner.speedup('calibrated', 8).as_ratio()}, and "
                     f"from {gains[0]:.1f} to {gains[-1]:.1f} in single games. A mean turn takes "
                     f"{turn:.0f} µs, which leaves little time to hand work to other workers."),
        Claim("Letting the tests wait for their pegs, with `freeze/2`, performs about as well",
              f"It makes {delays['master4'].value:.1f} times the calls of the note's peg-by-peg "
              f"program, and {delays['resuming'].value:.1f} times those of our best.",
              [Check(f"The inferences of `delays` are within a factor of 3 of those of `{rival}`",
                     each.as_ratio(), each.is_between(1 / 3, 3)) for rival, each in delays.items()],
              "The note reports this from someone else's experience. Our copy of its listing, "
              "`master7`, is incomplete, so our `delays` stands in. Like that listing and "
              "`resuming`, it searches on from the last guess.",
              f"one real worker takes {results.time_over('delays', 'resuming').as_ratio()} times "
              "as long as for `resuming`."),
        Claim("Can the peg-by-peg search skip what earlier turns ruled out, and stay efficient?",
              f"Searching on from the last guess saves {1 - resumed.value:.0%} of the work.",
              [Check("`resuming` has less work than `peg_by_peg`", f"{resumed.as_ratio()} of it",
                     resumed.is_below(1))],
              f"`master4` starts each turn from the first code, and {pruner.repeated():.0%} of its "
              "tests are repeated. `resuming` needs one more predicate and no memory, but it must "
              "take the leftmost solution, and not just any.",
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
    agreeing = sum(ours == theirs for ours, theirs in zip(
        zip(plain, opened), zip(lengths["master4"], lengths["master5"])))
    figures = [
        table(["Games that take", *map(str, guesses), "Mean"], (
            [name, *(f"{Counter(games)[count]:,}" for count in guesses), f"{fmean(games):.3f}"]
            for name, games in (("Without default guesses", plain), ("With them", opened)))),
        paragraph("`master4` and `master5` take just as many guesses as our solvers for "
                  f"{'all' if agreeing == SPACE else agreeing} codes.")]
    return Section("Default Guesses", f"""
        `master5` and our `default_guesses` open with 1 2 3 4 4 and 5 5 6 7 8, which try every
        colour. These figures are for all {SPACE:,} codes, so they are exact.""", [
        Claim("Opening with two fixed guesses that try every colour always shortens the game",
              f"It shortens {fewer / SPACE:.0%} of all {SPACE:,} games, and lengthens "
              f"{more / SPACE:.0%}. The mean goes from {fmean(plain):.2f} guesses to "
              f"{fmean(opened):.2f}.",
              [Check("Every game is shorter",
                     f"{fewer:,} shorter, {SPACE - fewer - more:,} the same, {more:,} longer",
                     fewer == SPACE)],
              "The note passes this on as a suggestion that it had from someone else."),
        Claim("Those two guesses shorten the note's own game from 7 guesses to 6",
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
              "Here `knuth`'s rule chooses only among the codes that fit. It is compared with "
              "guessing the first code that fits."),
        Claim("It is probably not best to guess only codes that could be the secret",
              "With 4 pegs and 6 colours, allowing any guess shortens the longest game under "
              f"Knuth's rule from {possible[1]} guesses to {best[1]}.", against(best, possible),
              "The note credits this to Knuth and Rada. We compare `knuth`'s rule when it may "
              "guess any code with the same rule when it may guess only codes that fit. A proof "
              "would need the best strategy of each kind."),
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
