"""The page on Thomas Sjöland's note "Parallelizing Master Mind in Prolog" (SICS, 1987)."""

from pathlib import Path
from statistics import quantiles

from . import enumerating, pruning
from .estimates import mean
from .games import CREWS, LISTINGS, SEED, SPACE, WIDTHS, Games, Results
from .page import blocks, milliseconds, paragraph, table, verdicts
from .plots import plot

SECTIONS = [enumerating.possible_parallelism, enumerating.look_ahead, enumerating.explicit_space,
            enumerating.lazy_space, pruning.summation, enumerating.split, enumerating.filtering,
            pruning.peg_by_peg, pruning.default_guesses, pruning.further_improvements,
            pruning.conclusions]

IDEAS = {"master0": "Count through the codes", "master1": "Keep a list of the untried codes",
         "master2": "Count through eight parts", "master3_repaired": "Filter the possible codes",
         "master4": "Test peg by peg", "master5": "The same, after two fixed guesses",
         "master6": "Build a code from the answers"}

TERMS = [
    ("Work", "The steps of a run on one processor. A step is entering a clause."),
    ("Span", "The time, in steps, on unlimited processors with free communication, where all "
             "clauses of a `:- parallel` predicate start at once."),
    ("Ceiling", "Work divided by span: the most that any number of processors could gain with the "
                "program's declarations. The ceiling that `orrery lab` reports differs, since it "
                "includes the limits of Orrery's scheduler."),
    ("Test", "Checking one code, or its first pegs, against the answers so far. It is *repeated* "
             "if an earlier test had refuted the same candidate."),
    ("Memory", "The most that is in use when a guess is made, as Orrery stores terms."),
]

UNTESTED = [
    ("About Possible Parallelism",
     "A turn needs one guess, so a parallel search needs a way to collect solutions or pick one.",
     "It is a premise. Orrery has `bagof/3`, `leftmost_solution/1` and `any_solution/1`."),
    ("About Possible Parallelism",
     "Work that is later discarded may be a fair price for time, given processors to spare.",
     "It is a matter of judgement. The table of speed-ups shows the price, under Wasted."),
    ("The First Approach to Implement the First Algorithm",
     "Counting needs the leftmost solution, and not just any.",
     "It follows from the algorithm: a turn resumes at the last guess, and could miss the code."),
    ("Trying to Use Lazy Evaluation to Improve On the Previous Approach",
     "Keeping recipes for the codes passed over, and not the codes, could take even more room.",
     "The note only sketches that scheme."),
    ("A More Practical Algorithm",
     "The other processors could search on while a person answers.",
     "The listings' answers take no time."),
    ("A More Practical Algorithm",
     "Scheduling that is written into a program makes it harder to read.", "It names no measure."),
    ("A Better Algorithm", "The tests of one guess might run side by side, in and-parallel.",
     "No listing does that, and Orrery shares only choices."),
    ("About Imperative Implementations",
     "A low-level program could be far better, but would be less elegant.",
     "We have no such program for this game."),
    ("Conclusions",
     "A good sequential program may do badly in parallel, so a practical system needs annotations.",
     "It names no measure. The ceilings and speed-ups above show how widely the listings differ."),
]


def algorithm_row(name: str, games: Games) -> list[str]:
    has_tests = any(games["tests"])
    return [f"`{name}`", IDEAS[name], f"{mean(games['guesses']):.1f}",
            f"{mean(games['work']).scaled(1e-3):,.0f}", f"{mean(games['span']).scaled(1e-3):,.1f}",
            f"{games.ceiling():.1f}", f"{mean(games['tests']):,.0f}" if has_tests else "none",
            f"{games.repeated():.0%}" if has_tests else "",
            f"{mean(games['bytes']).scaled(1e-3):,.0f}"]


def engine_row(name: str, games: Games) -> list[str]:
    low, *_, high = quantiles((run.speedup for run in games.runs["calibrated", 8]), n=20,
                              method="inclusive")
    return [f"`{name}`", milliseconds(mean(games.seconds("real", 1))),
            games.speedup("real", 2).as_ratio(),
            *(games.speedup("calibrated", workers).as_ratio() for workers in CREWS),
            f"{low:.1f} to {high:.1f}", f"{games.wasted('calibrated', 8):.0%}"]


def listings_text(results: Results, images: Path) -> str:
    listings = {name: results.games[name] for name in LISTINGS}
    by_workers = plot(
        images / "experiments-workers.svg",
        {name: [(1, games.speedup("calibrated", 1)),  # Side by side, so that no bar hides another.
                *((workers * 1.04 ** (offset - 3), games.speedup("calibrated", workers))
                  for workers in CREWS)]
         for offset, (name, games) in enumerate(listings.items())},
        "simulated workers", "speed-up over one worker",
        "set logscale x 8; unset mxtics; set xrange [0.9:80]; set yrange [0:]")
    machines = {"ideal": "free hand-overs", "calibrated": "calibrated", "dear": "dear hand-overs",
                "all": "calibrated, all shared"}
    names = ", ".join(f"'{name.removesuffix('_repaired')}' {place}"
                      for place, name in enumerate(LISTINGS))
    by_machine = plot(
        images / "experiments-machines.svg",
        {title: [(place + 0.16 * (offset - 1.5), games.speedup(machine, 8))
                 for place, games in enumerate(listings.values())]
         for offset, (machine, title) in enumerate(machines.items())},
        "listing", "speed-up on 8 simulated workers",
        f"set xtics ({names}); set xrange [-0.5:{len(LISTINGS) - 0.5}]; set yrange [0:]",
        joined=False)
    return blocks(
        "## The listings",
        "What each algorithm does in an average game, not counting the work of building a list of "
        "all codes:",
        table(["Listing", "Idea", "Guesses", "Work, thousands", "Span, thousands", "Ceiling",
               "Tests", "Repeated", "Memory, kB"],
              (algorithm_row(*each) for each in listings.items()), text_columns=2),
        paragraph("""How Orrery runs the listings: the time of an average game on one real worker,
            and the speed-ups on more workers. The last two columns are for 8 simulated workers.
            "Single games" is the range of speed-ups that nine games in ten fall in, and "Wasted" is
            the share of inferences that were made ahead and then discarded."""),
        table(["Listing", "1 real", "2 real", *(f"{workers} simulated" for workers in CREWS),
               "Single games", "Wasted"], (engine_row(*each) for each in listings.items())),
        by_workers,
        paragraph("""The next plot changes the [simulated machine](parallelism.md#other-machines).
            Its last series shares every choice point, as `--parallel all` does, and not only the
            declared ones."""),
        by_machine)


def window_plot(results: Results, images: Path) -> str:
    return plot(
        images / "experiments-look-ahead.svg",
        {policy: [(width, results.over(f"{policy}({width})", "look_ahead", "tests"))
                  for width in WIDTHS] for policy in ("forgetting", "keeping")},
        "codes tested at once", "tests, as a multiple of a sequential search",
        f"set logscale x 8; set xrange [{WIDTHS[0] / 1.5}:{WIDTHS[-1] * 1.5}]; set yrange [0:]")


def method(results: Results, conditions: str) -> str:
    return blocks("## Method", *map(paragraph, [
        f"""`scripts/experiments` writes this page, and derives each verdict from that run's
        figures. It needs the note's listings, which are not shipped: `--help` says where to put
        them. The thresholds in the checks are ours, since the note seldom gives a number, and we
        chose them with the figures in view. So each check shows its figure, for you to judge.
        {conditions}""",
        f"""Every program plays the same {results.codes} codes, drawn at random with the seed
        {SEED}. A ratio or speed-up compares totals over those games. Its interval is for the totals
        over all {SPACE:,} codes, and for a real time it includes the noise within this run. A
        lasting load on the machine does not show in the interval, and can move real figures by a
        fifth or more.""",
        """The listings run as printed, with only `code/1`
        [replaced](lab.md#sweeping-your-own-program). `master3` cannot finish on any Prolog, so
        `master3_repaired` has two words changed. The listings define `any_solution/1` as a call and
        a cut, and run with that definition. Our copy of the note lacks their support file `seqlib`,
        so the predicates that count through the codes and test them are ours. Our test stops as
        soon as the count of right pegs is wrong. A slower one would raise the work and the ceilings
        of `master0` to `master3`, but not their tests or guesses.
        [programs.md](programs.md#master-mind) describes our own solvers.""",
        """Work, span, tests and memory come from [a counting
        run](programs.md#work-and-span) on one worker. The scheduler has no part in them. They are
        the same in every run, and so the verdicts are too. A library's predicate counts no steps.
        Where that would be unfair, a check uses the engine's count of inferences.""",
        """A simulated game is played once, in a new engine, on the [modelled
        clock](lab.md#how-it-measures). A real game is played once untimed, and then repeated for 3
        ms. So real times leave out most compiling, and the scheduler has seen the game
        before."""]))


def note_page(results: Results, images: Path, conditions: str) -> str:
    sections = [section(results) for section in SECTIONS]
    sections[SECTIONS.index(enumerating.look_ahead)].figures.append(window_plot(results, images))
    return blocks(
        "# The 1987 note's claims, measured",
        paragraph(f"""Thomas Sjöland's note "Parallelizing Master Mind in Prolog" (SICS, 1987)
            reasons about how several Prolog programs would behave in parallel, though only one of
            them could be run that way at the time. Here are the note's claims and open questions,
            in our words, tested on {results.codes} games."""),
        paragraph(f"""The programs find a secret code of 5 pegs in 8 colours. Each guess is answered
            with the number of pegs that are right, and of those that have only the right colour. In
            each turn a program searches the {SPACE:,} codes for one that fits all answers so far,
            and checking one is a *test*. The simplest search is *counting*: it goes through the
            codes in order, from the last guess on. Testing *peg by peg* checks the first pegs of a
            code before it chooses the rest, and so rules out many codes at once. We ran the note's
            own programs, its *listings* `master0` to `master6`, and wrote *solvers* for the ideas
            that it only describes."""),
        verdicts("The note says, or asks", sections),
        paragraph("""Each verdict is about an algorithm, and rests on counts of tests, guesses and
            steps, in which our scheduler has no part. How fast Orrery runs the algorithm is given
            separately, in the paragraphs that start "On Orrery".
            [more-experiments.md](more-experiments.md) tests other texts."""),
        "## Terms",
        table(["Term", "Meaning"], TERMS, text_columns=2),
        paragraph("""Brackets hold a 95% confidence interval. A ratio marked ≈ is within the noise
            of 1."""),
        listings_text(results, images),
        "## The claims, under the note's headings",
        *(section.text(3) for section in sections),
        "### Not tested",
        table(["Heading", "The note says", "Why not"], UNTESTED, text_columns=3),
        method(results, conditions))
