"""The claims of three texts on magic squares, the triangle puzzle and message passing."""

from . import lab
from .lab import Subjects
from .page import Claim, Evidence, Section, faster, milliseconds, table

CREWS = "--workers 1,2 --simulate 8,64 --seeds 1"
SCHEDULES = ["recursion", "queue", "prioritised_queue", "set", "prioritised_set", "iteration"]


def beats(subjects: Subjects, quick: str, slow: str, factor: float) -> Evidence:
    return faster(f"`{quick}` against `{slow}`", subjects[quick].alone.seconds,
                  subjects[slow].alone.seconds, factor)


def saves_work(subjects: Subjects, early: str, late: str) -> Evidence:
    timed = beats(subjects, early, late, 1)
    factor = subjects[late].alone.inferences / subjects[early].alone.inferences
    return Evidence(timed.case, f"1/{factor:.0f} of the inferences; {timed.figures}",
                    timed.holds and factor >= 10)


def magic_squares() -> Section:
    section = Section("Magic squares", """\
"Generate, Test and Intertwine" moves each sum to the first place where its cells are known. Its
`saturn_2` tests last and `saturn_3` early; both are run with `--declare select/3`. Our solvers
are in `programs/magic/`. Each goal finds all the squares.""")
    small = lab.solvers("magic({}, 3)", ["generate_and_test", "intertwined", "delayed"],
                        f"{CREWS} --runs 5")
    evidence = [saves_work(small, name, "generate_and_test")
                for name in ("intertwined", "delayed")]
    if lab.LISTINGS.is_dir():
        published = lab.goals(
            lab.LISTINGS / "magic_squares.pl",
            {name: f"saturn_digits(D), findall(S, {name}(S, D, []), Squares)"
             for name in ("saturn_2", "saturn_3")}, f"{CREWS} --runs 5 --declare select/3")
        evidence.insert(0, saves_work(published, "saturn_3", "saturn_2"))
        small = published | small
    section.show("Order 3:", small.values())
    large = lab.solvers("magic({}, 4)", ["intertwined"],
                        "--workers 1,2 --simulate 2,4,8,16,64 --runs 5 --seeds 1")
    section.show("Order 4:", large.values(), "magic")
    section.claims = [Claim("Intertwined tests pay",
                            "order 3 takes less time, and a tenth of the inferences at most.",
                            evidence)]
    return section


def triangle() -> Section:
    section = Section("The triangle puzzle", """\
Richard O'Keefe's post "Triangle Puzzle" (1988) replaces tables of hole numbers by patterns of whole
boards, for clarity. It wonders, without claiming so, whether products of the jump relation would
pay. The goals count the games won from the top hole, making any table they need as they go.
`products(2)` takes two jumps a step, and `vector` keeps a count for each board.""")
    subjects = lab.solvers("triangle({})", ["tables", "patterns", "products(2)", "vector"],
                           f"{CREWS} --runs 3")
    section.show("The representations:", subjects.values())
    criterion = "on one real worker, 1.1 times as fast at least."
    section.claims = [
        Claim("Patterns beat tables", criterion, [beats(subjects, "patterns", "tables", 1.1)]),
        Claim("Relational products pay", criterion,
              [beats(subjects, name, "patterns", 1.1) for name in ("products(2)", "vector")]),
    ]
    return section


def schedules() -> Section:
    section = Section("Propagation schedules", """\
An article on puzzle solvers compares six ways for constraints to notify their neighbours, and
settles on a prioritised set. Each goal proves that the samples in `programs/puzzles/` have one
solution. The table counts the checks of constraints, and gives the time for all samples.""")
    subjects = lab.solvers("schedule({})", SCHEDULES, "--workers 1,2 --runs 5")
    checks = {name: {words[0].rstrip(":"): int(words[1]) for words in
                     map(str.split, lab.output_of(lab.SOLVERS, f"schedule({name})"))}
              for name in SCHEDULES}
    totals = {name: sum(counts.values()) for name, counts in checks.items()}
    section.blocks.append(table(
        ["Schedule", *checks["set"], "All", "1 real", "2 real"],
        ([f"`{name}`", *(f"{count:,}" for count in [*checks[name].values(), totals[name]]),
          milliseconds(subjects[name].alone.seconds), f"{subjects[name].real[2].speedup:.2f}"]
         for name in SCHEDULES)))

    def fewer(name: str, other: str) -> Evidence:
        return Evidence(f"`{name}` against `{other}`",
                        f"{totals[name]:,} checks against {totals[other]:,}",
                        totals[name] < totals[other])

    rivals = [name for name in SCHEDULES if name != "prioritised_set"]
    section.claims = [
        Claim("Sets and priorities save checks", "fewer checks over all samples.",
              [fewer("set", "queue"), fewer("prioritised_queue", "queue"),
               fewer("prioritised_set", "prioritised_queue"), fewer("prioritised_set", "set")]),
        Claim("The prioritised set is the best schedule", "the least time on one real worker.",
              [beats(subjects, "prioritised_set", rival, 1) for rival in rivals]),
    ]
    return section
