"""Random instances of the global constraints."""

from collections.abc import Callable

from . import meanings
from .draft import Draft
from .formulas import applied, expression, relation_name, weight
from .meanings import Arc, Automaton, Integers
from .model import Definition
from .terms import ANONYMOUS, Compound, Constant, Term, atom, compound, list_of, record, value_of

# The text of a counter's next value, and its meaning.
UPDATES: list[tuple[str, Callable[[int, int], int]]] = [
    ("{counter}", lambda counter, item: counter),
    ("{counter}+1", lambda counter, item: counter + 1),
    ("0", lambda counter, item: 0),
    ("{counter}+{item}", lambda counter, item: counter + item),
    ("{item}-2*{counter}", lambda counter, item: item - 2 * counter),
    ("max({counter},{item})", max),
]


def length(draft: Draft, most: int) -> int:
    return draft.draw.randint(0, 1) if draft.chance(0.06) else draft.draw.randint(2, most)


def right_side(draft: Draft, weights: Integers, items: Compound) -> Term:
    if draft.chance(0.15):
        return expression(draft, 1)
    return draft.near(sum(factor * value for factor, value in zip(weights, value_of(items, each)))
                      for each in draft.assignments(4))


def total(draft: Draft) -> Compound:
    count = length(draft, 6)
    items = list_of(*draft.operands(count, [0, 1] if draft.chance(0.25) else None))
    return compound("sum", meanings.total, items, atom(relation_name(draft)),
                    right_side(draft, count * [1], items))


def scalar_product(draft: Draft) -> Compound:
    weights = [weight(draft) for _ in range(length(draft, 5))]
    items = list_of(*draft.operands(len(weights)))
    return compound("scalar_product", meanings.scalar_product, list_of(*weights), items,
                    atom(relation_name(draft)), right_side(draft, weights, items))


def all_different(draft: Draft) -> Compound:
    """Often some of the items must use up as many of the values."""
    count = length(draft, 6)
    values = draft.some(draft.pool, count + draft.draw.randint(0, 2)) or draft.pool
    tight = draft.draw.randint(2, count - 1) if count > 2 and draft.chance(0.6) else 0
    items = draft.operands(tight, values[:tight]) + draft.operands(count - tight, values)
    draft.draw.shuffle(items)
    return compound(draft.draw.choice(["all_different", "all_distinct", "all_distinct"]),
                    meanings.all_different, list_of(*items))


def element(draft: Draft) -> Compound:
    count = length(draft, 5)
    index, value = draft.operand(range(count + 2)), draft.operand()
    items = draft.operands(count) if draft.chance(0.6) else draft.draw.choices(draft.pool, k=count)
    return compound("element", meanings.element, index, list_of(*items), value)


def global_cardinality(draft: Draft) -> Compound:
    keys = draft.some(draft.pool, draft.draw.randint(1, 4))
    items = list_of(*draft.operands(length(draft, 4), [*keys, draft.draw.choice(draft.pool)]))
    counts = range(-draft.chance(0.2), len(items.arguments) // 2 + 2)
    options: list[Term] = [Constant("consistency(value)")] if draft.chance(0.3) else []
    if draft.chance(0.35):
        matrix = [[weight(draft) for _ in keys] for _ in items.arguments]
        cost = draft.near(sum(draft.draw.choice(row) for row in matrix) for _ in range(6))
        options.append(record("cost", cost, list_of(*(list_of(*row) for row in matrix))))
    pairs = list_of(*(record("-", key, ANONYMOUS if draft.chance(0.3) else draft.operand(counts))
                      for key in keys))
    return compound("global_cardinality", meanings.global_cardinality, items, pairs,
                    *([list_of(*options)] if options or draft.chance(0.1) else []))


def circuit(draft: Draft) -> Compound:
    count = draft.draw.choice([1, 2, 3, 3, 4, 4, 4, 5, 5, 6])
    nodes = range(0, count + 2) if draft.chance(0.2) else range(1, count + 1)
    successors = draft.operands(count, nodes)
    tour = draft.some(range(count), count)
    for node, following in zip(tour, tour[1:] + tour[:1]):
        successor = successors[node]
        if isinstance(successor, int):
            successors[node] = following + 1
        elif successors.count(successor) == 1 and not draft.constraints:
            draft.include(successor, following + 1)
    return compound("circuit", meanings.circuit, list_of(*successors))


def extents(draft: Draft, places: Integers) -> list[int]:
    """Lengths that just do, or just do not, reach from one place to another."""
    gaps = [abs(one - other) for one, other in (draft.some(places, 2) for _ in range(2))]
    return [1, 2, 3, *(gap + draft.draw.randint(0, 1) for gap in gaps if gap > 5)]


def size(draft: Draft, values: Integers) -> Term:
    if draft.chance(0.6):
        return draft.draw.choice(values)
    return draft.operand(values, most=3, is_confined=True)


def cumulative(draft: Draft) -> Compound:
    # SWI-Prolog posts constraints for each instant.
    times = range(draft.pool[0], draft.pool[0] + 6) if draft.is_for_peer else draft.pool
    durations = extents(draft, times) + ([-1, 0] if draft.chance(0.1) else [])
    unit = 1 if draft.chance(0.85) else abs(draft.pool[-1]) + 1
    limit = draft.draw.choice([None, 1, 2, 2, 3, 3, 4])
    uses = [0, 1, 1] if limit is None else [unit * each for each in range(min(limit, 3) + 1)]
    uses += [-1, 5] if draft.chance(0.1) else []
    starts = [draft.operand(times, most=4, is_confined=draft.is_for_peer)
              for _ in range(length(draft, 4))]
    tasks = []
    for start in starts:
        duration = size(draft, durations)
        ends = [value_of(applied("+", start, duration), each) for each in draft.assignments(4)]
        end = draft.near(ends) if draft.chance(0.25) else ANONYMOUS
        tasks.append(record("task", start, duration, end, size(draft, uses), ANONYMOUS))
    return compound("cumulative", meanings.cumulative, list_of(*tasks),
                    *([] if limit is None else [list_of(record("limit", unit * limit))]))


def serialized(draft: Draft) -> Compound:
    starts = draft.operands(length(draft, 4))
    durations = draft.draw.choices([0, 1, 2, *extents(draft, draft.pool)], k=len(starts))
    return compound("serialized", meanings.serialized, list_of(*starts), list_of(*durations))


def disjoint2(draft: Draft) -> Compound:
    places, sizes = draft.operands(2 * length(draft, 3)), extents(draft, draft.pool)
    return compound("disjoint2", meanings.disjoint2, list_of(*(
        record("r", x, size(draft, sizes), y, size(draft, sizes))
        for x, y in zip(places[::2], places[1::2]))))


def lex_chain(draft: Draft) -> Compound:
    count, width = length(draft, 3), draft.draw.randint(1, 3)
    items = draft.operands(count * width, draft.some(draft.pool, 3))
    return compound("lex_chain", meanings.lex_chain,
                    list_of(*(list_of(*items[start::count]) for start in range(count))))


def chain(draft: Draft) -> Compound:
    return compound("chain", meanings.chain, list_of(*draft.operands(length(draft, 4))),
                    atom(draft.draw.choice(["#=", "#<", "#>", "#=<", "#>="])))


def zcompare(draft: Draft) -> Compound | Definition:
    left, right = draft.operands(2)
    if draft.chance(0.7):
        return Definition(compound("zcompare", meanings.order, draft.new_variable(), left, right))
    return compound("zcompare", lambda order, *pair: order == meanings.order(*pair),
                    atom(draft.draw.choice("<=>")), left, right)


def random_arc(draft: Draft, ends: tuple[str, int, str], counters: list[str],
               item: str) -> tuple[Arc, str]:
    inside = ",".join(map(str, ends))
    if not counters or draft.chance(0.25):
        return Arc(*ends, lambda values, _: values), f"arc({inside})"
    updates = draft.draw.choices(UPDATES[:3] if item == "_" else UPDATES, k=len(counters))
    texts = [text.format(counter=name, item=item) for name, (text, _) in zip(counters, updates)]
    arc = Arc(*ends, lambda values, item: tuple(
        update(value, item) for value, (_, update) in zip(values, updates)))
    return arc, f"arc({inside},[{','.join(texts)}])"


def random_automaton(draft: Draft, labels: Integers, counters: list[str],
                     item: str) -> tuple[Automaton, Constant, Constant]:
    """With its nodes and arcs. One with counters is deterministic: its states are not labelled."""
    nodes = list("abcd"[:draft.draw.randint(1, 4)])
    sources = nodes[:1 if counters else draft.draw.randint(1, 2)]
    sinks = draft.draw.sample(nodes, draft.draw.randint(1, len(nodes)))
    fan_outs = [0, 1, 1, 1, 1] if counters else [0, 1, 1, 2]
    ends = [(node, label, target) for node in nodes for label in labels
            for target in draft.draw.choices(nodes, k=draft.draw.choice(fan_outs))]
    arcs = [random_arc(draft, each, counters, item) for each in ends or [("a", labels[0], "a")]]
    marks = [*(f"source({node})" for node in sources), *(f"sink({node})" for node in sinks)]
    return (Automaton(sources, sinks, [arc for arc, _ in arcs]), Constant(f"[{','.join(marks)}]"),
            Constant(f"[{','.join(text for _, text in arcs)}]"))


def automaton(draft: Draft) -> Compound:
    labels = draft.some(draft.pool, draft.draw.randint(2, 3))
    machine, nodes, arcs = random_automaton(draft, labels, [], "_")
    signature = draft.operands(length(draft, 5), [*labels, draft.draw.choice(draft.pool)])
    return compound("automaton", lambda word, *_: bool(machine.results(word, word, ())),
                    list_of(*signature), nodes, arcs)


def counting_automaton(draft: Draft) -> Compound:
    labels = draft.some(draft.pool, draft.draw.randint(2, 3))
    counters = [draft.local_name("Count") for _ in range(draft.draw.choice([1, 1, 2]))]
    item = draft.local_name("Item") if draft.chance(0.5) else "_"
    machine, nodes, arcs = random_automaton(draft, labels, counters, item)
    signature = list_of(*draft.operands(draft.draw.randint(1, 4), labels))
    items = signature if item == "_" else list_of(*(size(draft, draft.pool)
                                                    for _ in signature.arguments))
    initial = tuple(draft.draw.randint(-1, 2) for _ in counters)
    results = [result for each in draft.assignments(6) for result in
               machine.results(value_of(signature, each), value_of(items, each), initial)]
    finals = [draft.near(result[index] for result in results) for index in range(len(counters))]

    def meaning(sequence: Integers | None, _: None, word: Integers, *rest: Integers) -> bool:
        return rest[-1] in machine.results(word, sequence or word, initial)

    return compound("automaton", meaning, ANONYMOUS if item == "_" else items, Constant(item),
                    signature, nodes, arcs, Constant(f"[{','.join(counters)}]"), list_of(*initial),
                    list_of(*finals))
