"""A model, its solutions by brute force, and its text in Prolog."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from .terms import (Compound, Constant, Term, Variable, list_of, subterms, text_of, value_of,
                    variables_of)
from .values import domain_text, intervals_of

Solution = dict[Variable, Any]

MOST_HOLES = 8  # That are made one by one.


class Style(Enum):
    """How a domain is posted. Those after HOLES allow other values as well."""

    IN = auto()
    INS = auto()
    IN_SET = auto()
    HOLES = auto()
    HULL = auto()
    NO_MAXIMUM = auto()
    NO_MINIMUM = auto()
    NO_BOUNDS = auto()
    NOTHING = auto()


class Route(Enum):
    """What happens between posting and labeling."""

    DIRECT = auto()
    LABELLED_FIRST = auto()  # So each constraint is posted on integers.
    COPY_TERM = auto()
    FINDALL = auto()
    RESIDUAL_GOALS = auto()
    ORIGINAL = auto()  # A copy is solved first, which must not touch the original.


@dataclass(frozen=True)
class Declaration:
    variable: Variable
    style: Style = Style.IN


@dataclass(frozen=True)
class Definition:
    """A constraint on a variable that has no domain, and is not labelled: the others must fix it.
    The goal's first argument is the variable, and its meaning gives the value from the rest."""

    goal: Compound

    @property
    def variable(self) -> Variable:
        return variables_of(self.goal)[0]

    def value(self, solution: Solution) -> Any:
        return self.goal.meaning(*[value_of(each, solution) for each in self.goal.arguments[1:]])


Step = Declaration | Definition | Compound


@dataclass(frozen=True)
class Search:
    options: tuple[str, ...] = ()
    objectives: tuple[Compound, ...] = ()  # Each is min/1 or max/1, and its value is to be least.
    wrapper: str = ""  # Or `once`; or `optimum`, for minimize/2 or maximize/2 of the objective.
    is_split: bool = False  # Into a call of labeling/2 for each half of the variables.


@dataclass(frozen=True)
class Model:
    domains: Mapping[Variable, Sequence[int]]  # In the order of labeling.
    steps: tuple[Step, ...]
    search: Search = Search()
    route: Route = Route.DIRECT
    is_compiled: bool = False  # The goal is the body of a clause in a file.

    def definitions(self) -> list[Definition]:
        """Each uses only variables with domains, and those of earlier names."""
        return sorted((step for step in self.steps if isinstance(step, Definition)),
                      key=lambda each: each.variable)

    def goals(self) -> list[Compound]:
        return [step.goal if isinstance(step, Definition) else step
                for step in self.steps if not isinstance(step, Declaration)]

    def variables(self) -> list[Variable]:
        return [*self.domains, *(each.variable for each in self.definitions())]


def solutions(model: Model) -> Iterator[Solution]:
    """In the order of the domains. Each constraint is tested once its variables have values."""
    variables = model.variables()
    definitions = {each.variable: each for each in model.definitions()}
    tests: list[list[Compound]] = [[] for _ in range(len(variables) + 1)]
    for step in model.steps:
        if isinstance(step, Compound):
            depth = max((variables.index(each) + 1 for each in variables_of(step)), default=0)
            tests[depth].append(step)
    solution: Solution = {}

    def extend(depth: int) -> Iterator[Solution]:
        if not all(value_of(test, solution) for test in tests[depth]):
            return
        if depth == len(variables):
            yield dict(solution)
            return
        variable = variables[depth]
        for value in model.domains.get(variable) or [definitions[variable].value(solution)]:
            if value is not None:
                solution[variable] = value
                yield from extend(depth + 1)

    return extend(0)


def declaration_goals(declaration: Declaration, values: Sequence[int]) -> list[str]:
    name, style, intervals = declaration.variable, declaration.style, intervals_of(values)
    low, high = min(values), max(values)
    if style is Style.NOTHING:
        return []
    if style is Style.INS:
        return [f"[{name}] ins {domain_text(intervals[::-1])}"]
    if style is Style.IN_SET:
        return [f"list_to_fdset({text_of(list_of(*values))},Set{name})",
                f"{name} in_set Set{name}"]
    if style is Style.HOLES and high - low < len(values) + MOST_HOLES:
        holes = [f"{name} #\\= {value}" for value in range(low, high) if value not in values]
        return [f"{name} #>= {low}", *holes, f"{name} #=< {high}"]
    if style is Style.HULL:
        intervals = [(low, high)]
    if style in (Style.NO_MINIMUM, Style.NO_BOUNDS):
        intervals[0] = (-math.inf, intervals[0][1])
    if style in (Style.NO_MAXIMUM, Style.NO_BOUNDS):
        intervals[-1] = (intervals[-1][0], math.inf)
    return [f"{name} in {domain_text(intervals)}"]


def step_goals(model: Model, steps: Sequence[Step]) -> list[str]:
    goals = []
    for step in steps:
        if isinstance(step, Declaration):
            goals += declaration_goals(step, model.domains[step.variable])
        else:
            goal = step.goal if isinstance(step, Definition) else step
            goals += [each.setup for each in subterms(goal)
                      if isinstance(each, Constant) and each.setup]
            goals.append(text_of(goal))
    return goals


def posting_text(model: Model) -> str:
    return ", ".join(step_goals(model, model.steps)) or "true"


def labeling_text(options: Sequence[str], variables: Sequence[Term]) -> str:
    listed = text_of(list_of(*variables))
    return f"labeling([{','.join(options)}],{listed})" if options else f"label({listed})"


def search_text(model: Model) -> str:
    search, variables = model.search, list(model.domains)
    if search.wrapper != "optimum" and search.objectives:
        goal = labeling_text([*search.options, *map(text_of, search.objectives)], variables)
    elif search.is_split:
        half = len(variables) // 2
        goal = (f"({labeling_text(search.options, variables[:half])}, "
                f"{labeling_text(search.options, variables[half:])})")
    else:
        goal = labeling_text(search.options, variables)
    if search.wrapper == "optimum":
        (objective,) = search.objectives
        return f"{objective.name}imize({goal},{text_of(objective.arguments[0])})"
    return f"once({goal})" if search.wrapper else goal


def goal_text(model: Model) -> str:
    """Needs nothing but library(clpfd). Its answers bind the variables of the model."""
    search = search_text(model)
    if model.route is Route.DIRECT:
        return f"{posting_text(model)}, {search}"
    if model.route is Route.LABELLED_FIRST:
        first = [step for step in model.steps if isinstance(step, Declaration)]
        rest = [step for step in model.steps if not isinstance(step, Declaration)]
        return ", ".join([*step_goals(model, first), search, *step_goals(model, rest)])
    variables = text_of(list_of(*model.variables()))
    others = f"[{','.join(f'{each}0' for each in model.variables())}]"
    if model.route is Route.ORIGINAL:
        labelled = f"[{','.join(f'{each}0' for each in model.domains)}]"
        return (f"{posting_text(model)}, copy_term({variables},{others}), "
                f"ignore(label({labelled})), {search}")
    copying = {Route.COPY_TERM: f"copy_term({others},{variables})",
               Route.FINDALL: f"findall({others},true,[{variables}])",
               Route.RESIDUAL_GOALS: f"copy_term({others},{variables},Goals), maplist(call,Goals)"}
    return f"{renamed(posting_text(model))}, {copying[model.route]}, {search}"


def renamed(text: str) -> str:
    """The variables of a model are the only words of one capital letter."""
    return re.sub(r"\b[A-Z]\b", r"\g<0>0", text)
