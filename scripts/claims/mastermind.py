"""The claims of Thomas Sjöland's note "Parallelizing Master Mind in Prolog" (SICS, 1987)."""

from dataclasses import replace

from . import lab
from .lab import Subjects
from .page import Claim, Evidence, Section, faster, milliseconds

CREWS = "--workers 1,2 --simulate 2,4,8,16,64"
LISTINGS = ["master0", "master1", "master2", "master3_repaired", "master4", "master5", "master6"]
STRATEGIES = ["look_ahead", "explicit_space", "lazy_space", "partitioned", "rebalanced",
              "filtering", "peg_by_peg", "default_guesses", "constructive", "delays"]

INTRODUCTION = """\
Thomas Sjöland's note "Parallelizing Master Mind in Prolog" (SICS, 1987) compares several solvers.
Its listings play one game with 5 pegs and 8 colours, and are run as printed, but for two words
that `master3` needs to finish. The last, `master7`, survives only in part and is left out. Our own
solvers, in `programs/mastermind/`, play one game with 6 pegs and 8 colours."""


def cost_range(case: str, subjects: Subjects) -> list[Evidence]:
    if not subjects:
        return []
    quick, *_, slow = sorted(subjects.values(), key=lambda subject: subject.alone.seconds)
    factor = slow.alone.seconds / quick.alone.seconds
    work = [subject.alone.inferences for subject in subjects.values()]
    return [Evidence(case, f"`{slow.name}` takes {factor:.0f} times as long as `{quick.name}`; "
                           f"inferences range over a factor of {max(work) / min(work):.0f}",
                     100 / 3 <= factor <= 300)]


def guesses_saved() -> list[Evidence]:
    def saving(case: str, plain: float, with_defaults: float) -> Evidence:
        return Evidence(case, f"{with_defaults:g} guesses with them, {plain:g} without",
                        plain - with_defaults >= 0.5)

    evidence = []
    if lab.LISTINGS.is_dir():
        games = [lab.output_of(lab.LISTINGS / f"master{number}.pl", "run") for number in (4, 5)]
        evidence.append(saving("The note's game: `master5` and `master4`",
                               *(sum(line.startswith("[[") for line in game) for game in games)))
    means = [float(lab.output_of(lab.SOLVERS, f"mean_guesses({name})")[0].split()[0])
             for name in ("peg_by_peg", "default_guesses")]
    return [*evidence, saving("The mean of 200 games on the larger board", *means)]


def look_ahead_claims(subjects: Subjects) -> list[Claim]:
    """Waste has two senses: workers' time that gains nothing, and work that is thrown away."""
    # Left to itself the scheduler may find that sharing does not pay, and stop.
    forcing = "--simulate 8 --seeds 1 --grain 2000"
    forced = (lab.listings(["master0"], forcing)
              | lab.solvers("mastermind({})", ["look_ahead"], forcing))
    runs = {f"`{name}`{how}": source[name].simulated[8] for name in forced
            for how, source in (("", subjects), (", `--grain 2000`", forced))}
    return [
        Claim("Look-ahead parallelism is largely wasted: in workers' time",
              "less than half of the time of 8 simulated workers goes to useful work.",
              [Evidence(case, ", ".join(f"{part:.0%} {what}" for what, part in run.shares.items()),
                        run.shares["useful"] < 0.5) for case, run in runs.items()]),
        Claim("Look-ahead parallelism is largely wasted: in discarded work",
              "more than half of the inferences of 8 simulated workers are dropped.",
              [Evidence(case, f"{run.wasted:.0%} dropped, for a speed-up of {run.speedup:.1f}",
                        run.wasted > 0.5) for case, run in runs.items()]),
    ]


def explicit_space(subjects: Subjects) -> list[Evidence]:
    return [Evidence(f"`{name}`",
                     f"speed-up {run.speedup:.1f}, copying {run.copied / 1e6:.0f} MB; on 2 real "
                     f"workers {milliseconds(subjects[name].real[2].seconds)}, where `{rival}` "
                     f"needs {milliseconds(subjects[rival].alone.seconds)} on one",
                     run.speedup < 2)
            for name, rival in (("master1", "master0"), ("explicit_space", "look_ahead"),
                                ("lazy_space", "look_ahead")) if name in subjects
            for run in [subjects[name].simulated[8]]]


def eight_way_split(subjects: Subjects) -> list[Evidence]:
    return [Evidence(f"`{name}`",
                     f"speed-up {runs[8].speedup:.1f} on 8, which are idle or waiting "
                     f"{runs[8].shares['idle'] + runs[8].shares['waiting']:.0%} of the time; "
                     f"{runs[64].speedup:.1f} on 64", runs[8].speedup >= 4)
            for name in ("master2", "partitioned", "rebalanced") if name in subjects
            for runs in [subjects[name].simulated]]


def races(section: Section, listings: Subjects) -> list[Evidence]:
    raced = lab.listings(["master4", "master6"],
                         f"{CREWS} --runs 9 --seeds 9 --keep any_solution/1")
    games = lab.solvers("long_games({})", ["peg_by_peg", "racing"],
                        "--workers 1,2 --simulate 8,64 --runs 3 --seeds 1")
    section.show("The listings define `any_solution/1` as a cut. With `--keep any_solution/1` they "
                 "race, and so may play another game:",
                 [replace(subject, name=f"{name}, racing") for name, subject in raced.items()])
    section.show("Twenty games with 7 pegs, taking the leftmost guess or any:", games.values())
    pairs = [(f"`{name}`", subject, listings[name]) for name, subject in raced.items()]
    pairs.append(("Twenty games", games["racing"], games["peg_by_peg"]))
    return [faster(f"{case} on {workers}", racing.simulated[workers].seconds,
                   leftmost.simulated[workers].seconds, 1.1)
            for case, racing, leftmost in pairs for workers in (8, 64)]


def mastermind() -> Section:
    section = Section("Master Mind", INTRODUCTION)
    listings = lab.listings(LISTINGS, f"{CREWS} --runs 9 --seeds 3")
    own = lab.solvers("mastermind({})", STRATEGIES, f"{CREWS} --runs 5 --seeds 1")
    section.show("The listings:", listings.values(), "listings")
    section.show("Our solvers:", own.values(), "solvers")
    both = listings | own
    section.claims = [
        Claim("Sequential costs differ by a factor of about 100",
              "on one real worker, the slowest over the fastest is between 33 and 300.",
              cost_range("The listings", listings) + cost_range("Our solvers", own)),
        Claim("Default guesses save a guess", "they save half a guess at least.", guesses_saved()),
        *look_ahead_claims(both),
        Claim("The explicit search space is unusable in parallel",
              "8 simulated workers of this engine give a speed-up below 2.",
              explicit_space(both)),
        Claim("The eight-way split scales", "8 simulated workers give a speed-up of 4 at least.",
              eight_way_split(both)),
        Claim("`any_solution` beats `leftmost_solution`",
              "racing is 1.1 times as fast at least, on the simulator's clock.",
              races(section, listings)),
    ]
    return section
