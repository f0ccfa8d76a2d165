"""Makes the same calls in SWI-Prolog and in Orrery, and compares results, output and errors."""

import argparse
import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .completeness import exclusions, not_called, shared_with_swipl
from .oracle import expected_outcomes
from .outcomes import outcomes
from .subjects import FOLDER, Call, Subject, read_subject, subject_names
from .systems import CannotRun, System, orrery, swipl

LEAST_PERCENT = 99
# These differ on purpose where SWI-Prolog misreads a file, so they have a total of their own.
FORMATS = ("csv", "json", "regex")
LEAST_PERCENT_OF_FORMATS = 93
LEAST_CALLS = 10_000
MANUAL = FOLDER.parent.parent / "docs" / "swi-prolog.md"


@dataclass(frozen=True)
class Comparison:
    call: Call
    expected: str
    found: str

    @property
    def is_fatal(self) -> bool:
        return any(text.startswith(("CRASHES", "HANGS")) for text in (self.expected, self.found))

    @property
    def agrees(self) -> bool:
        return self.expected == self.found and not self.is_fatal


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/compare-with-swi", description=__doc__,
        epilog=f"Exit status: 1 if under {LEAST_PERCENT}% agree ({LEAST_PERCENT_OF_FORMATS}% on "
        "data formats), a shared predicate is not called, or one that differs is not in the "
        "manual; 2 if a system cannot be run.")
    add = parser.add_argument
    add("subjects", nargs="*", metavar="SUBJECT", help="default: " + ", ".join(subject_names()))
    add("-p", "--predicate", action="append", metavar="NAME[/ARITY]",
        help="only this predicate or function; may be repeated")
    add("-d", "--disagreements", action="store_true", help="list each, with both outcomes")
    add("-a", "--all", action="store_true", help="list the calls that agree too")
    add("-w", "--worst", type=int, default=0, metavar="N",
        help="list the N predicates that disagree most often")
    add("--orrery", type=Path, default=FOLDER.parent.parent / "build" / "orrery", metavar="FILE",
        help="the executable; default: build/orrery, brought up to date")
    add("--dialect", default="swi", help="Orrery's dialect; '' passes no such option")
    add("--self-check", action="store_true",
        help="put swipl in Orrery's place and reverse the calls, to test their isolation")
    options = parser.parse_args()
    for name in set(options.subjects) - set(subject_names()):
        parser.error(f"no subject is called {name}")
    return options


def is_chosen(call: Call, predicates: list[str] | None) -> bool:
    indicator = call.indicator.removeprefix("function ")
    return not predicates or indicator in predicates or indicator.rpartition("/")[0] in predicates


def compare(subject: Subject, system: System, options: argparse.Namespace) -> list[Comparison]:
    calls = [call for call in subject.calls if is_chosen(call, options.predicate)]
    if not calls:
        return []
    if options.self_check:
        calls = sorted(reversed(calls), key=lambda call: call.is_derived)
    expected = dict(zip(subject.calls, expected_outcomes(subject)))
    found = outcomes(system, subject.libraries, calls)
    return [Comparison(call, expected[call], text) for call, text in zip(calls, found)]


def print_calls(comparisons: list[Comparison], options: argparse.Namespace) -> None:
    """A crash or a hang is always listed."""
    for each in sorted(comparisons, key=lambda each: each.call.indicator):
        if each.agrees:
            if options.all:
                print(f"{each.call.text}\n    both:   {each.found}")
        elif options.all or options.disagreements or each.is_fatal:
            print(f"{each.call.text}\n    swipl:  {each.expected}\n    orrery: {each.found}")


def print_row(name: str, comparisons: list[Comparison]) -> None:
    calls, agreed = len(comparisons), sum(each.agrees for each in comparisons)
    print(f"{name:<16}{calls:>7}{calls - agreed:>8}{10_000 * agreed // calls / 100:>10.2f}%")


def agree(comparisons: list[Comparison], least_percent: int) -> bool:
    return 100 * sum(each.agrees for each in comparisons) >= least_percent * len(comparisons)


def is_complete(system: System, subjects: list[Subject]) -> bool:
    shared = shared_with_swipl(system, subjects)
    missing = not_called(shared, subjects)
    print(f"\n{len(shared)} shared predicates and functions: {len(shared & exclusions())} excluded,"
          f" {len(missing)} not called{': ' if missing else '.'}{', '.join(missing)}")
    return not missing


def is_documented(differing: Counter[str]) -> bool:
    """The manual must name each predicate and function that differs, in code of its own."""
    named = set(re.findall(r"`([^`]+?)//?\d[\d,.]*`", MANUAL.read_text().replace("\\|", "|")))
    names = {each.removeprefix("function ").rpartition("/")[0] for each in differing}
    if missing := sorted(names - named):
        print(f"These differ, and {MANUAL.name} does not say so: {', '.join(missing)}")
    return not missing


def main() -> int:
    options = parse_options()
    system = swipl() if options.self_check else orrery(options.orrery, options.dialect)
    subjects = [read_subject(name) for name in options.subjects or subject_names()]
    results = {subject.name: compare(subject, system, options) for subject in subjects}
    total = [each for comparisons in results.values() for each in comparisons]
    if not total:
        raise CannotRun(f"no call is of {' or '.join(options.predicate)}")

    print_calls(total, options)
    differing = Counter(each.call.indicator for each in total if not each.agrees)
    for indicator, count in differing.most_common(options.worst):
        print(f"{count:>5}  {indicator}")
    print(f"{'subject':<16}{'calls':>7}{'differ':>8}{'agreement':>11}")
    formats = [each for name in FORMATS for each in results.get(name, [])]
    language = [each for name in results if name not in FORMATS for each in results[name]]
    for name, comparisons in (results | {"all formats": formats, "all others": language}).items():
        if comparisons:
            print_row(name, comparisons)

    if options.self_check:
        return 1 if differing else 0
    passes = agree(language, LEAST_PERCENT) and agree(formats, LEAST_PERCENT_OF_FORMATS)
    if not options.subjects and not options.predicate:
        passes &= is_complete(system, subjects) & is_documented(differing)
        if len(total) < LEAST_CALLS:
            print(f"There must be at least {LEAST_CALLS} calls.")
            passes = False
    return 0 if passes else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CannotRun, OSError) as error:
        print(f"compare-with-swi: {error}", file=sys.stderr)
        sys.exit(2)
