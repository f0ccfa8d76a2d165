"""Makes a model smaller for as long as it keeps its fault."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from .meanings import CONNECTIVES, FUNCTIONS
from .model import Declaration, Definition, Model, Route, Search, Step, Style, goal_text
from .terms import LIST, Compound, Term, Variable, substituted, variables_of

# The constraints whose lists may lose an item, whatever their other arguments are.
FREE_LISTS = {"ins", "sum", "all_different", "all_distinct", "element", "tuples_in", "cumulative",
              "disjoint2", "lex_chain", "chain"}


def size(model: Model) -> int:
    return len(goal_text(model))


def simpler_terms(term: Term, is_free_list: bool = False) -> Iterator[Term]:
    if not isinstance(term, Compound):
        return
    arguments, key = term.arguments, (term.name, len(term.arguments))
    if any(table.get(key) is term.meaning for table in (FUNCTIONS, CONNECTIVES)):
        yield from arguments
    for index, argument in enumerate(arguments):
        before, after = arguments[:index], arguments[index + 1:]
        if is_free_list and term.name == LIST and key != (LIST, 1):
            yield replace(term, arguments=before + after)
        for simpler in simpler_terms(argument, term.name in FREE_LISTS):
            yield replace(term, arguments=(*before, simpler, *after))


def simpler_steps(step: Step) -> Iterator[Step]:
    if isinstance(step, Declaration):
        if step.style in (Style.INS, Style.IN_SET, Style.HOLES):
            yield Declaration(step.variable)
        return
    for goal in simpler_terms(step.goal if isinstance(step, Definition) else step):
        if isinstance(goal, Compound):
            yield Definition(goal) if isinstance(step, Definition) else goal


def with_value(model: Model, variable: Variable, value: int) -> Model:
    def bound(goal: Compound) -> Compound:
        return replace(
            goal, arguments=tuple(substituted(each, variable, value) for each in goal.arguments))

    steps = tuple(step if isinstance(step, Declaration)
                  else Definition(bound(step.goal)) if isinstance(step, Definition) else bound(step)
                  for step in model.steps
                  if not (isinstance(step, Declaration) and step.variable == variable))
    search = replace(model.search, objectives=tuple(map(bound, model.search.objectives)))
    domains = {each: values for each, values in model.domains.items() if each != variable}
    return replace(model, domains=domains, steps=steps, search=search)


def candidates(model: Model) -> Iterator[Model]:
    steps, search = model.steps, model.search
    yield replace(model, route=Route.DIRECT)
    yield replace(model, is_compiled=False)
    for simpler in (Search(), replace(search, options=()), replace(search, is_split=False),
                    replace(search, objectives=search.objectives[:1])):
        yield replace(model, search=simpler)
    for index, step in enumerate(steps):
        if not isinstance(step, Declaration) or Declaration(step.variable) in steps[index + 1:]:
            yield replace(model, steps=steps[:index] + steps[index + 1:])
    for index, step in enumerate(steps):
        for other in simpler_steps(step):
            yield replace(model, steps=(*steps[:index], other, *steps[index + 1:]))
    for variable, values in model.domains.items():
        for value in values[:8]:
            yield with_value(model, variable, value)
    for variable, values in model.domains.items():
        half = len(values) // 2
        fewer = [values[:half], values[half:],
                 *([*values[:index], *values[index + 1:]] for index in range(len(values))[:8])]
        for rest in fewer:
            if len(rest) > 1:
                yield replace(model, domains={**model.domains, variable: rest})


def shrunk(model: Model, has_fault: Callable[[Model], bool]) -> Model:
    while True:
        smaller = next((each for each in candidates(model) if each != model
                        and set(variables_of(*each.goals())) <= set(each.variables())
                        and has_fault(each)), None)
        if smaller is None:
            return model
        model = smaller
