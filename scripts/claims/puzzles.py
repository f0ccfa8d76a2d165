"""The claims of three texts on magic squares, the triangle puzzle and message passing."""

from pathlib import Path

from . import lab
from .lab import Subject
from .page import Check, Claim, Section, milliseconds, paragraph, table
from .plots import plot

ALONE = "--workers 1 --record off"
# With nine runs, one that is disturbed does not widen the interval.
WARM = f"{ALONE} --runs 9 --warmup 1 --min-time 0.03"
SCHEDULES = ["prioritised_set", "set", "prioritised_queue", "queue", "recursion", "iteration"]


def times_table(subjects: dict[str, Subject]) -> str:
    reference = next(iter(subjects))
    return table(["Program", "Inferences", "Time", f"Against `{reference}`"], (
        [f"`{name}`", f"{subject.alone.inferences:,}",
         milliseconds(subject.alone.estimate("seconds")),
         "" if name == reference else subject.alone.estimate("relative_time").as_ratio()]
        for name, subject in subjects.items()))


def magic_squares(images: Path) -> Section:
    groups = [lab.goals(lab.SOLVERS, "magic({}, 3)",
                        ["intertwined", "delayed", "generate_and_test"], WARM)]
    pairs = [(groups[0], early, "generate_and_test") for early in ("intertwined", "delayed")]
    if (published := lab.LISTINGS / "magic_squares.pl").exists():
        groups.append(lab.goals(published, "saturn_digits(D), findall(S, {}(S, D, []), Squares)",
                                ["saturn_3", "saturn_2"], WARM))
        pairs.append((groups[1], "saturn_3", "saturn_2"))
    savings = {(early, late): group[late].alone.inferences / group[early].alone.inferences
               for group, early, late in pairs}

    large, = lab.measure([lab.SOLVERS, "-g", "magic(intertwined, 4)"],
                         "--workers 1,2 --simulate 2,8,64 --runs 6 --seeds 3 --record off")
    scaling = plot(images / "experiments-magic.svg",
                   {kind: [(workers, runs[workers].estimate("speedup")) for workers in sorted(runs)]
                    for kind, runs in (("simulated", large.simulated), ("real", large.real))},
                   "workers", "speed-up over one worker",
                   "set logscale xy 2; set xrange [0.9:72]; set yrange [0.9:72]")
    return Section("Magic squares", """
        The text "Generate, Test and Intertwine" speeds up a search for magic squares by testing
        each line's sum as soon as its cells are known. Its program `saturn_2` tests the sums once
        the square is full, and its `saturn_3` tests them early. The other three are [our own
        solvers](programs.md#magic-squares). Each goal finds all squares of order 3.""", [Claim(
            "Testing each sum as early as possible pays",
            f"Testing early divides the inferences by {min(savings.values()):.0f} at least.",
            [Check(f"`{late}` makes over 10 times the inferences of `{early}`", f"{factor:.0f}",
                   factor > 10) for (early, late), factor in savings.items()])],
        [*map(times_table, groups),
         paragraph(f"`intertwined` finds the 7,040 squares of order 4 in "
                   f"{milliseconds(large.alone.estimate('seconds'))}, and scales like this:"),
         scaling])


def triangle() -> Section:
    # A small difference needs many runs to stand clear of the noise, and a large one few.
    near = lab.goals(lab.SOLVERS, "triangle({})", ["patterns", "tables", "vector"],
                     f"{ALONE} --runs 21")
    far = lab.goals(lab.SOLVERS, "triangle({})", ["patterns", "products(2)"], f"{ALONE} --runs 4")
    subjects = near | {"products(2)": far["products(2)"]}
    tables, products, vector = (subjects[name].alone.estimate("relative_time")
                                for name in ("tables", "products(2)", "vector"))
    return Section("The triangle puzzle", """
        Richard O'Keefe's post "Triangle Puzzle" (1988) replaces tables of hole numbers by patterns
        of whole boards. It argues for clarity, and claims nothing of speed, so the first question
        is ours. The post does ask whether it would pay to combine several jumps into one pattern
        beforehand, which it calls multiplying them. The [goals](programs.md#the-triangle-puzzle)
        count the games won from the top hole, and make any table that they need as they go. An
        inference here may match hundreds of patterns, so these verdicts rest on Orrery's real
        times.""", [
        Claim("Are patterns of whole boards faster than tables?",
              f"Tables take {tables.value:.1f} times as long.",
              [Check("`tables` takes longer than `patterns`", f"{tables.as_ratio()} times",
                     tables.is_above(1))]),
        Claim("Does it pay to multiply the jumps together beforehand?",
              f"Two jumps at a time take {products.value:.0f} times as long. Applying one jump at "
              f"a time to all boards, with a count for each board, is {1 / vector.value:.0f} times "
              "as fast.",
              [Check(f"`{name}` takes less time than `patterns`", f"{time.as_ratio()} times",
                     time.is_below(1))
               for name, time in (("products(2)", products), ("vector", vector))]),
    ], [times_table(subjects)])


def schedules() -> Section:
    subjects = lab.goals(lab.SOLVERS, "schedule({})", SCHEDULES, WARM)
    checks = {name: {words[0].rstrip(":"): int(words[1]) for words in map(
        str.split, lab.orrery("-w", "1", lab.SOLVERS, "-g", f"schedule({name})").splitlines())}
        for name in SCHEDULES}
    totals = {name: sum(counts.values()) for name, counts in checks.items()}

    def fewer(name: str, other: str) -> Check:
        return Check(f"`{name}` makes fewer checks than `{other}`",
                     f"{totals[name]:,} against {totals[other]:,}", totals[name] < totals[other])

    def saving(name: str, other: str) -> str:
        return f"{1 - totals[name] / totals[other]:.0%}"

    return Section("Propagation schedules", """
        An article on puzzle solvers compares six ways for constraints to notify their neighbours,
        and settles on a prioritised set. [programs.md](programs.md#the-propagation-library)
        describes these *schedules*. Each goal proves that the samples in `programs/puzzles/` have
        exactly one solution each. The first table counts the checks of constraints.""", [
        Claim("Merging duplicate messages saves checks",
              f"A set saves {saving('set', 'queue')} of a queue's checks.",
              [fewer("set", "queue"), fewer("prioritised_set", "prioritised_queue")]),
        Claim("Taking the most useful messages first saves checks",
              f"Priorities save {saving('prioritised_set', 'set')} of a set's checks.",
              [fewer("prioritised_queue", "queue"), fewer("prioritised_set", "set")]),
    ], [table(["Schedule", *checks["set"], "All"],
              ([f"`{name}`", *(f"{count:,}" for count in [*checks[name].values(), totals[name]])]
               for name in SCHEDULES)), times_table(subjects)])
