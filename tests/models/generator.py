"""Random models: a few constraints, a way to post them and a way to search."""

import operator
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

from . import formulas, global_constraints
from .draft import Draft
from .model import Declaration, Definition, Model, Route, Search, Step, Style, solutions
from .terms import Compound, Term, Variable, atom, compound, list_of, variables_of
from .values import SCALES, random_pool

Family = Callable[[Draft], Compound | Definition]

FAMILIES: dict[Family, int] = {  # With their weights.
    formulas.function_relation: 12, formulas.nested_relation: 5, formulas.linear_relation: 4,
    formulas.simple_relation: 4, formulas.membership: 1, formulas.memberships: 1,
    formulas.tuples_in: 2, formulas.reified: 8, formulas.formula: 5, formulas.defined_value: 3,
    formulas.defined_truth: 2, global_constraints.total: 2, global_constraints.scalar_product: 2,
    global_constraints.all_different: 4, global_constraints.element: 3,
    global_constraints.global_cardinality: 4, global_constraints.circuit: 2,
    global_constraints.cumulative: 3, global_constraints.serialized: 2,
    global_constraints.disjoint2: 2, global_constraints.automaton: 2,
    global_constraints.counting_automaton: 2, global_constraints.lex_chain: 2,
    global_constraints.chain: 1, global_constraints.zcompare: 2}

EXACT = [Style.IN, Style.IN, Style.IN, Style.INS, Style.IN_SET, Style.HOLES]
LOOSE = [Style.IN, Style.HULL, Style.NO_MAXIMUM, Style.NO_MINIMUM, Style.NO_BOUNDS, Style.NOTHING]
SELECTIONS = ["ff", "ffc", "min", "max"]
ATTEMPTS = 6  # At a constraint that leaves a solution.
ENOUGH_SOLUTIONS = 30
WIDEST_HULL = 10_000  # Bounds may creep across a whole interval, as for X #< Y, Y #< X.


@dataclass(frozen=True)
class Recipe:
    families: tuple[Family, ...] = tuple(FAMILIES)
    budget: int = 1000
    counts: tuple[int, ...] = (1, 1, 1, 2, 2, 3)  # Of constraints.
    is_for_peer: bool = False


def random_draft(draw: random.Random, recipe: Recipe) -> Draft:
    scale = "small" if draw.random() < (0.6 if recipe.is_for_peer else 0.3) else draw.choice(SCALES)
    draft = Draft(draw, random_pool(draw, scale), recipe.budget, recipe.is_for_peer)
    weights = [FAMILIES[family] for family in recipe.families]
    for family in draw.choices(recipe.families, weights, k=draw.choice(recipe.counts)):
        before = draft
        for _ in range(ATTEMPTS):
            draft = replace(before, domains=dict(before.domains), delicate=set(before.delicate))
            draft.constraints = [*before.constraints, family(draft)]
            if draft.chance(0.1) or draft.domains and draft.some_solution():
                break
    return draft


def random_binding(draft: Draft) -> Compound | None:
    """Unifies some variables with values or with each other. Most leave a solution."""
    solution = draft.some_solution() if draft.chance(0.85) else None
    values = solution or draft.assignments(1)[0]
    if not values:
        return None
    chosen = draft.draw.sample(list(values), min(len(values), draft.draw.choice([1, 1, 2, 3])))
    others: list[Term] = []
    for variable in chosen:
        value = values[variable]
        equals = [each for each in values if each != variable
                  and (values[each] == value if solution else value in draft.domains[each])]
        if equals and draft.chance(0.75):
            others.append(draft.draw.choice(equals))
        else:
            others.append(atom(value) if isinstance(value, str) else value)
    if len(chosen) == 1:
        return compound("=", operator.eq, chosen[0], others[0])
    return compound("=", operator.eq, list_of(*chosen), list_of(*others))


def goal_of(constraint: Compound | Definition) -> Compound:
    return constraint.goal if isinstance(constraint, Definition) else constraint


def random_steps(draft: Draft, styles: list[Style]) -> tuple[Step, ...]:
    """The constraints in order, with bindings mostly after them, and domains anywhere."""
    draw = draft.draw
    steps: list[Step] = list(draft.constraints)
    for _ in range(draw.choice([0, 0, 0, 1, 1, 2])):
        if binding := random_binding(draft):
            draft.constraints.append(binding)
            # A wrong value for a truth, given before its constraint, would be an error.
            is_first = draft.chance(0.2) and draft.some_solution()
            steps.insert(0 if is_first else len(steps), binding)
    goals = [goal_of(each) for each in draft.constraints]
    uses = Counter(variable for goal in goals for variable in variables_of(goal))
    early = {variable for variable in draft.delicate if uses[variable] > 1}
    if draft.is_for_peer:  # It needs finite domains for cumulative/1,2.
        early.update(variables_of(*(goal for goal in goals if goal.name == "cumulative")))
    lateness = draw.choice([0, 0, 0.5, 1])
    first: list[Step] = []
    for variable, values in draft.domains.items():
        if variable in early:
            first.append(Declaration(variable, draw.choice(EXACT)))
        elif not draft.chance(lateness):
            first.append(Declaration(variable, draw.choice(styles)))
        else:
            if values[-1] - values[0] < WIDEST_HULL and draft.chance(0.3):
                first.append(Declaration(variable, draw.choice(LOOSE[1:-1])))
            steps.insert(draw.randint(1, len(steps)), Declaration(variable, draw.choice(styles)))
    return (*first, *steps)


def random_objective(draft: Draft) -> Compound:
    variables: list[Term] = list(draft.domains)
    cost = formulas.linear(draft, draft.draw.choices(variables, k=draft.draw.randint(1, 3)))
    if draft.chance(0.4):
        name, arity = draft.draw.choice(formulas.TOTAL)
        cost = formulas.applied(name, *[cost, draft.draw.choice(variables)][:arity])
    if draft.chance(0.2):  # For many ties.
        cost = formulas.applied("mod", cost, 3)
    if draft.chance(0.5):
        return compound("min", operator.pos, cost)
    return compound("max", operator.neg, cost)


def random_search(draft: Draft, selections: list[str], chance_of_objective: float) -> Search:
    choices = [selections, ["", "up", "down"], ["", "step", "enum", "bisect"]]
    options = [option for each in choices if (option := draft.draw.choice(each))]
    draft.draw.shuffle(options)
    has_objective = draft.domains and draft.chance(chance_of_objective)
    count = draft.draw.choice([1, 1, 2]) if has_objective else 0
    return Search(tuple(options), tuple(random_objective(draft) for _ in range(count)))


def shuffled_domains(draft: Draft) -> dict[Variable, list[int]]:
    return dict(draft.draw.sample(list(draft.domains.items()), len(draft.domains)))


def random_model(seed: int, recipe: Recipe) -> Model:
    """To be solved, by any route."""
    draft = random_draft(random.Random(f"model {seed}"), recipe)
    selections = ["", "leftmost"] if recipe.is_for_peer else [*12 * [""], *SELECTIONS]
    search = random_search(draft, selections, 0.2 if recipe.is_for_peer else 0.1)
    route = draft.draw.choice([*4 * [Route.DIRECT], Route.RESIDUAL_GOALS, *Route])
    is_compiled = draft.chance(0.7 if route is Route.LABELLED_FIRST else 0.15)
    return Model(shuffled_domains(draft), random_steps(draft, EXACT), search, route, is_compiled)


def random_posting(seed: int, recipe: Recipe) -> Model:
    """Only to be posted. Half have domains that are wider than the model says."""
    draft = random_draft(random.Random(f"posting {seed}"), recipe)
    is_narrow = draft.pool[-1] - draft.pool[0] < WIDEST_HULL
    loose = [style for style in LOOSE if is_narrow or style is not Style.HULL]
    return Model(draft.domains, random_steps(draft, loose if draft.chance(0.5) else EXACT))


def roomy_draft(draw: random.Random, recipe: Recipe) -> Draft:
    """Most have enough solutions to share among workers."""
    for _ in range(ATTEMPTS):
        draft = random_draft(draw, recipe)
        draft.budget *= 3
        while draft.room() > 2:
            draft.variable(draft.some(draft.pool, min(draft.room(), draw.randint(3, 6))))
        draft.constraints.append(formulas.linear_relation(draft))
        found = solutions(Model(draft.domains, tuple(draft.constraints)))
        if next(islice(found, ENOUGH_SOLUTIONS, None), None):
            break
    return draft


def random_long_search(seed: int, recipe: Recipe) -> Model:
    draft = roomy_draft(random.Random(f"search {seed}"), recipe)
    search = random_search(draft, ["", *SELECTIONS], 0.5)
    wrapper = draft.draw.choice(["", "once", "optimum", "optimum"] if search.objectives
                                else ["", "", "", "once"])
    objectives = search.objectives[:1] if wrapper == "optimum" else search.objectives
    search = Search(search.options, objectives, wrapper, is_split=draft.chance(0.25))
    route = draft.draw.choice([*6 * [Route.DIRECT], Route.COPY_TERM, Route.FINDALL])
    return Model(shuffled_domains(draft), random_steps(draft, EXACT), search, route)
