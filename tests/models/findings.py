"""Collects the models that have faults, and prints the smallest, grouped by their constraints."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from .judging import Fault
from .meanings import RELATIONS
from .model import Model, goal_text, posting_text
from .prolog import HANG, clause_text
from .shrinking import shrunk, size
from .terms import LIST, Compound, subterms

DATA = {LIST, "task", "r", "limit"}

Judge = Callable[[Model], Fault | None]


@dataclass(frozen=True)
class Finding:
    seed: int
    system: str
    model: Model
    fault: Fault
    judge: Judge

    def shrunk(self) -> "Finding":
        if self.fault.kind == HANG:  # Each try would take as long.
            return self
        faults = [self.fault]

        def has_fault(model: Model) -> bool:
            fault = self.judge(model)
            if fault is None or fault.kind != self.fault.kind:
                return False
            faults.append(fault)
            return True

        model = shrunk(self.model, has_fault)
        return replace(self, model=model, fault=faults[-1])


def subject_of(model: Model) -> str:
    """The names of its constraints and functions. The six relations count only if alone."""
    names = {term.name for goal in model.goals() for term in subterms(goal)
             if isinstance(term, Compound)} - DATA
    return " ".join(sorted(names - {"=", *RELATIONS} or names)) or "no constraint"


class Findings:
    def __init__(self, is_posted_only: bool = False) -> None:
        self.is_posted_only = is_posted_only
        self.found: list[Finding] = []

    def __len__(self) -> int:
        return len(self.found)

    def note(self, seed: int, system: str, model: Model, fault: Fault | None, judge: Judge) -> None:
        """The judge is to find the same fault in smaller models."""
        if fault:
            self.found.append(Finding(seed, system, model, fault, judge))

    def kinds(self) -> str:
        counts = Counter(each.fault.kind for each in self.found)
        return ", ".join(f"{kind} ({count})" for kind, count in counts.most_common())

    def text_of(self, finding: Finding) -> str:
        model = finding.model
        if self.is_posted_only:
            query = f"?- {posting_text(model)}."
        elif model.is_compiled:
            query = f"{clause_text(model)}\n?- model(Values)."
        else:
            query = f"?- {goal_text(model)}."
        detail = finding.fault.detail.replace("\n", "\n% ")
        return f"{query}\n% Seed {finding.seed}, {finding.system}: {detail}"

    def report(self, most: int, most_in_group: int) -> None:
        groups = defaultdict(list)
        smallest = sorted(self.found, key=lambda each: size(each.model))[:most]
        for finding in sorted(map(Finding.shrunk, smallest), key=lambda each: size(each.model)):
            groups[subject_of(finding.model)].append(finding)
        for subject, group in groups.items():
            print(f"\n%% {subject} ({len(group)})")
            for finding in group[:most_in_group]:
                print(self.text_of(finding))
        if groups:
            print()
