"""The four checks. Each prints what it found, and gives True if Orrery passes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from .findings import Findings
from .generator import Recipe, random_long_search, random_model, random_posting
from .judging import Expected, Fault, difference, mishap_of, unsoundness, weakness
from .model import Model
from .prolog import Prolog, Reply

SEQUENTIAL = ["-w 1", "-w 1 --dialect swi", "ORRERY_COLLECT=always -w 1",
              "ORRERY_NATIVE=always -w 1 --dialect swi"]

# Each search runs on one worker, and on one schedule of each row.
SCHEDULES = [
    ["-w 2 --grain 0", "-w 3 --grain 20 --dialect swi", "-w 4 --grain 0 --parallel all", "-w 2"],
    ["--simulate 8 --grain 0 --dialect swi", "--simulate 8 --grain 5",
     "--simulate 8 --grain 200 --parallel all --dialect swi", "--simulate 8"],
    ["--simulate 64 --grain 50", "--simulate 64 --dialect swi", "--simulate 64 --grain 0"],
]
# These are repeatable, and must share most searches.
EAGER_SCHEDULES = [setting for row in SCHEDULES for setting in row
                   if "--simulate" in setting and "--grain 0" in setting]

LEAST_PERCENT_OF_PEER = 85  # Less would put the brute force in doubt.
SECONDS_FOR_PEER = 2
MOST_IN_GROUP = 3


@dataclass
class Bench:
    """The settings of a run, and its processes."""

    executable: str
    folder: Path
    recipe: Recipe
    first_seed: int
    patience: float
    most_faults: int
    shows_peer: bool
    systems: dict[str, Prolog] = field(default_factory=dict)

    def orrery(self, setting: str) -> Prolog:
        if setting not in self.systems:
            words = setting.split()
            environment = dict(word.split("=") for word in words if "=" in word)
            options = [word for word in words if "=" not in word]
            options += ["--seed", str(self.first_seed)] if "--simulate" in options else []
            self.systems[setting] = Prolog([self.executable, *options], self.patience, self.folder,
                                           environment)
        return self.systems[setting]

    def peer(self) -> Prolog:
        return Prolog(["swipl", "-q", "-f", "none"], SECONDS_FOR_PEER, self.folder)

    def seeds(self, count: int, faults: Findings) -> Iterator[int]:
        for seed in range(self.first_seed, self.first_seed + count):
            if len(faults) >= self.most_faults:
                print(f"Stopped before the seed {seed}.")
                return
            yield seed

    def conclude(self, summary: str, *all_faults: Findings) -> bool:
        for faults in all_faults:
            faults.report(self.most_faults, MOST_IN_GROUP)
        kinds = ", ".join(faults.kinds() for faults in all_faults if faults)
        print(f"{summary}. {f'FAILED: Orrery {kinds}.' if kinds else 'Passed.'}", flush=True)
        is_clean = True
        for system in self.systems.values():
            if status := system.close():
                print(f"FAILED: {system.name} exits with status {status}.\n{system.messages()}")
                is_clean = False
        return is_clean and not kinds


def in_turn(settings: Sequence[str], seed: int) -> str:
    return settings[seed % len(settings)]


def wrong_answers(system: Prolog, model: Model) -> Fault | None:
    return Expected(model).fault_of(system.solutions(model))


def against_brute_force(bench: Bench, count: int) -> bool:
    faults, counts = Findings(), []
    for seed in bench.seeds(count, faults):
        model, system = random_model(seed, bench.recipe), bench.orrery(in_turn(SEQUENTIAL, seed))
        expected = Expected(model)
        counts.append(len(expected.rows))
        faults.note(seed, system.name, model, expected.fault_of(system.solutions(model)),
                    partial(wrong_answers, system))
    return bench.conclude(f"Brute force: {len(counts)} models, {counts.count(0)} of them with no "
                          f"solution, {sum(counts)} solutions", faults)


def against_peer(bench: Bench, count: int) -> bool:
    """Where both give what brute force does, they give the same, in the same order."""
    faults, apart, total, equal = Findings(), Findings(), 0, 0
    recipe, peer = replace(bench.recipe, is_for_peer=True), bench.peer()
    for seed in bench.seeds(count, faults):
        model = random_model(seed, recipe)
        expected, ours = Expected(model), bench.orrery(in_turn(SEQUENTIAL[:2], seed))
        replies = {system: system.solutions(model) for system in (ours, peer)}
        for system, findings in (ours, faults), (peer, apart):
            findings.note(seed, system.name, model, expected.fault_of(replies[system]),
                          partial(wrong_answers, system))
        total, equal = total + 1, equal + (replies[ours] == replies[peer])
    if bench.shows_peer:
        apart.report(bench.most_faults, MOST_IN_GROUP)
    peer.close()
    if apart:
        print(f"SWI-Prolog differs from brute force on {len(apart)}: it {apart.kinds()}.")
    is_trusted = total < 100 or 100 * (total - len(apart)) >= LEAST_PERCENT_OF_PEER * total
    if not is_trusted:
        print("FAILED: that is too many.")
    return bench.conclude(f"SWI-Prolog: the same answers in order on {equal} of {total} models",
                          faults) and is_trusted


def lost_solutions(system: Prolog, model: Model) -> Fault | None:
    return unsoundness(model, system.domains(model))


def weaker(ours: Prolog, peer: Prolog, model: Model) -> Fault | None:
    """SWI-Prolog's domains count only if they keep every solution that brute force finds."""
    own, other = ours.domains(model), peer.domains(model)
    fault = None if other.mishap else weakness(model, own, other)
    return None if fault is None or unsoundness(model, other) else fault


def in_strength(bench: Bench, count: int) -> bool:
    faults, weak = Findings(is_posted_only=True), Findings(is_posted_only=True)
    recipe, total, apart = replace(bench.recipe, is_for_peer=True), 0, 0
    ours, peer = bench.orrery(SEQUENTIAL[0]), bench.peer()
    for seed in bench.seeds(count, faults):
        model, total = random_posting(seed, recipe), total + 1
        own, other = ours.domains(model), peer.domains(model)
        faults.note(seed, ours.name, model, unsoundness(model, own), partial(lost_solutions, ours))
        if unsoundness(model, other):
            apart += 1
        else:
            weak.note(seed, ours.name, model, weakness(model, own, other),
                      partial(weaker, ours, peer))
    passes = bench.conclude(f"Strength: {total} models, less {apart} on which SWI-Prolog raises, "
                            "hangs or loses a solution", faults, weak)
    peer.close()
    return passes


def other_answers(alone: Prolog, system: Prolog, model: Model) -> Fault | None:
    wanted = alone.solutions(model)
    return None if wanted.mishap else fault_beside(wanted, system, model)


def fault_beside(wanted: Reply, system: Prolog, model: Model) -> Fault | None:
    found = system.solutions(model)
    return mishap_of(found) if found.mishap else difference(model, wanted.rows, found.rows)


def on_schedules(bench: Bench, count: int) -> bool:
    faults, total, answers = Findings(), 0, 0
    shared: dict[str, list[bool]] = defaultdict(list)  # Whether each run made a hand-over.
    recipe, alone = replace(bench.recipe, counts=(1, 2, 3)), bench.orrery(SEQUENTIAL[0])
    for seed in bench.seeds(count, faults):
        model = random_long_search(seed, recipe)
        wanted = alone.solutions(model)
        total, answers = total + 1, answers + len(wanted.rows)
        fault = Expected(model).fault_of(wanted)
        faults.note(seed, alone.name, model, fault, partial(wrong_answers, alone))
        for row in [] if fault else SCHEDULES:
            system = bench.orrery(in_turn(row, seed))
            before = system.hand_overs()
            faults.note(seed, system.name, model, fault_beside(wanted, system, model),
                        partial(other_answers, alone, system))
            shared[in_turn(row, seed)].append(system.hand_overs() > before)
    eager = [each for setting in EAGER_SCHEDULES for each in shared[setting]]
    is_sharp = len(eager) < 20 or 2 * sum(eager) >= len(eager)
    if not is_sharp:
        print(f"FAILED: only {sum(eager)} of {len(eager)} runs at --grain 0 made a hand-over.")
    return bench.conclude(f"Schedules: {total} searches, {answers} answers, hand-overs in "
                          f"{sum(map(sum, shared.values()))} of {sum(map(len, shared.values()))} "
                          "runs", faults) and is_sharp
