"""Compares the tables of random Datalog programs with a bottom-up evaluator's model, answer by
answer and in order, on several schedules. It can compare a sample with SWI-Prolog."""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from .bottom_up import Model, matched, model_of
from .programs import (CONSTANTS, VARIABLES, Program, Relation, goal_text, moded_stratum,
                       plain_stratum, program_text, random_facts, random_row)

DRIVER = str(Path(__file__).with_name("driver.pl"))
BATCH = 250  # Programs in one process.
LEAST_PERCENT_OF_PEER = 99

# Each batch runs on one worker, and on one of these in turn.
SCHEDULES = [
    ["--simulate", "8", "--parallel", "all", "--grain", "0"],
    ["-w", "4", "--parallel", "all", "--grain", "0"],
    ["--simulate", "64", "--parallel", "all", "--grain", "20"],
    ["-w", "1", "--dialect", "swi"],
]


@dataclass
class Case:
    seed: int
    text: str
    expected: list[str]  # A line for each query.
    features: set[str]


def random_program(draw: random.Random, prefix: str) -> Program:
    program = Program(random_facts(draw, prefix), is_incremental=draw.random() < 0.3)
    stored = 2 * list(program.facts)
    program.strata.append(plain_stratum(draw, f"{prefix}p", stored))
    sure = filter(model_of(program).is_two_valued, program.derived())
    program.strata.append(moded_stratum(draw, f"{prefix}m", stored + list(sure)))
    program.strata.append(plain_stratum(draw, f"{prefix}q", stored + program.derived()))
    return program


def random_query(draw: random.Random, relation: Relation, model: Model) -> tuple[str, str]:
    """The step, and the answers that it must print."""
    pattern = random_row(draw, relation.arity, 3 * VARIABLES + CONSTANTS)
    answers = [f"[{','.join(map(str, (*row, value) if relation.mode else row))}]-"
               + ("true" if row in model.true[relation] else "undefined")
               for row, value in model.possible[relation].items()
               if matched(pattern, row, {}) is not None]
    return f"query({goal_text(relation, pattern)})", f"[{','.join(answers)}]"


def random_change(draw: random.Random, program: Program) -> str:
    relation = draw.choice(list(program.facts))
    rows = program.facts[relation]
    row = draw.choice([*rows, *(random_row(draw, relation.arity, CONSTANTS) for _ in range(3))])
    if row in rows:
        rows.remove(row)
        return f"change(retract({goal_text(relation, row)}))"
    rows.append(row)
    return f"change(assertz({goal_text(relation, row)}))"


def random_case(seed: int) -> Case:
    draw = random.Random(seed)
    program = random_program(draw, f"s{seed}")
    derived = program.derived()
    case = Case(seed, program_text(program), [], {each.mode for each in derived if each.mode})
    aggregated = [literal.relation for rule in program.strata[1] for literal in rule.body]
    steps = []
    for _ in range(4 if program.is_incremental else 1):
        model = model_of(program)
        if not all(map(model.is_two_valued, aggregated)):
            break
        for relation in draw.choices(derived, k=2 * len(derived)):
            step, answers = random_query(draw, relation, model)
            steps.append(step)
            case.expected.append(answers)
        if program.is_incremental:
            steps.append(random_change(draw, program))
    marks = {"negation": "tnot" in case.text, "incremental": program.is_incremental,
             "undefined": any("undefined" in line for line in case.expected)}
    case.features |= {name for name, holds in marks.items() if holds}
    case.text += f"steps({seed}, [{', '.join(steps)}]).\n"
    return case


def differing(cases: list[Case], command: list[str]) -> list[tuple[Case, list[str]]]:
    """Runs the command, with the file of the programs after its last word."""
    with tempfile.NamedTemporaryFile("w", suffix=".pl") as file:
        file.write(":- style_check(-singleton).\n" + "".join(case.text for case in cases))
        file.flush()
        finished = subprocess.run([*command, file.name], capture_output=True, text=True,
                                  check=False, stdin=subprocess.DEVNULL)
    sys.stderr.write(finished.stderr[:2000])
    printed = defaultdict(list)
    for line in finished.stdout.splitlines():
        seed, _, answers = line.partition(" ")
        printed[seed].append(answers)
    return [(case, printed[str(case.seed)]) for case in cases
            if printed[str(case.seed)] != case.expected]


def report(case: Case, printed: list[str], command: list[str]) -> None:
    print(f"% Seed {case.seed} differs under: {' '.join(command)}\n{case.text}")
    for number, (wanted, found) in enumerate(zip(case.expected, printed + ["nothing"]), 1):
        if wanted != found:
            print(f"% Query {number} should give {wanted}, and gives {found}.")


def compare_with_peer(cases: list[Case]) -> bool:
    """Its order is its own, and so is what `first` and `last` keep. After a change to the facts,
    version 9.0.4 gives stale answers for some tables that have modes or negation. It
    also leaves a rare answer undefined that the model settles, so not every program need agree."""
    sample = [case for case in cases if not case.features & {"first", "last", "incremental"}]
    command = ["swipl", "-q", "-f", "none", "-g", "main(sorted)", "-t", "halt", DRIVER]
    differences = [pair for start in range(0, len(sample), BATCH)
                   for pair in differing(sample[start:start + BATCH], command)]
    print(f"SWI-Prolog gives the same on {len(sample) - len(differences)} of {len(sample)}.")
    for case, printed in differences:
        report(case, printed, command)
    return 100 * (len(sample) - len(differences)) >= LEAST_PERCENT_OF_PEER * len(sample)


def main() -> int:
    parser = argparse.ArgumentParser(prog="datalog", description=__doc__)
    parser.add_argument("orrery", help="the executable")
    parser.add_argument("--seed", type=int, default=0, help="that of the first program")
    parser.add_argument("--programs", type=int, default=1000)
    parser.add_argument("--swipl", type=int, default=0, metavar="N",
                        help="give the first N programs to SWI-Prolog as well")
    arguments = parser.parse_args()
    cases = [random_case(arguments.seed + index) for index in range(arguments.programs)]
    for number, start in enumerate(range(0, len(cases), BATCH)):
        for schedule in ["-w", "1"], SCHEDULES[number % len(SCHEDULES)]:
            command = [arguments.orrery, *schedule, "-g", "main(found)", DRIVER]
            for case, printed in differing(cases[start:start + BATCH], command):
                report(case, printed, command)
                return 1
    counts = Counter(feature for case in cases for feature in case.features)
    print(f"{len(cases)} programs agree, in {sum(len(case.expected) for case in cases)} queries: "
          + ", ".join(f"{count} with {feature}" for feature, count in sorted(counts.items())))
    return 0 if not arguments.swipl or compare_with_peer(cases[:arguments.swipl]) else 1


if __name__ == "__main__":
    sys.exit(main())
