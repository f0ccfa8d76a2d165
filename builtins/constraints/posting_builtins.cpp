// The builtins that post constraints. The Prolog libraries call them, and give the usual errors, so
// these check only what the propagators rely on.
#include "builtins/common/builtin.hpp"
#include "builtins/constraints/expressions.hpp"
#include "builtins/constraints/propagators/linear.hpp"
#include "builtins/constraints/propagators/posting.hpp"

namespace orrery::fd {
namespace {

/// Makes a builtin of a function that takes a solver.
template <bool (*post)(Solver&, const Cell*)>
bool settled(Context& context, const Cell* arguments) {
  Solver solver(context);
  return post(solver, arguments) && solver.settle();
}

/// For an argument that an earlier one may have given attributes.
Variable variableAt(Solver& solver, Cell argument) {
  return solver.variableFor(solver.context.deref(argument));
}

/// None if it cannot be 0 or 1.
Variable truthAt(Solver& solver, Cell argument) {
  const Variable truth = variableAt(solver, argument);
  return solver.within(truth, Integer(0), Integer(1)) ? truth : Variable{};
}

Cell expectAnyInteger(Store& store, Cell term) {
  if (!store.isInteger(term)) rejectTerm(store, "integer", term);
  return term;
}

std::vector<Cell> expectIntegers(Store& store, Cell list) {
  std::vector<Cell> integers = expectList(store, list);
  for (const Cell each : integers) expectAnyInteger(store, each);
  return integers;
}

/// '$fd_compare'(+Comparison, ?Left, ?Right, ?Truth)
bool compare(Solver& solver, const Cell* arguments) {
  Store& store = solver.context;
  const bool isReified = arguments[3] != Cell::integer(1);
  const Variable truth = isReified ? truthAt(solver, arguments[3]) : Variable{};
  return (truth || !isReified) &&
         postComparison(solver, expectAtom(store, arguments[0]), store.deref(arguments[1]),
                        store.deref(arguments[2]), truth);
}

/// '$fd_in'(+Variables, +Domain)
bool restrict(Solver& solver, const Cell* arguments) {
  const Domain domain = Domain::parse(solver.context, arguments[1]);
  return std::ranges::all_of(solver.variablesFor(arguments[0]),
                             [&](Variable each) { return solver.keep(each, domain); });
}

/// '$fd_whether_in'(?Variable, +Domain, ?Truth)
bool whetherIn(Solver& solver, const Cell* arguments) {
  const Domain domain = Domain::parse(solver.context, arguments[1]);
  const Variable variable = variableAt(solver, arguments[0]);
  const Variable truth = truthAt(solver, arguments[2]);
  if (truth) postWhetherIn(solver, variable, domain, truth);
  return static_cast<bool>(truth);
}

/// '$fd_truth'(-Truth) gives a variable in 0..1 that no answer shows for its own sake.
bool newTruth(Solver& solver, const Cell* arguments) {
  return solver.context.unify(arguments[0], solver.termOf(solver.auxiliary(0, 1)));
}

/// '$fd_connective'(+Name, +Results, ?A, ?B, ?Result); see postConnective.
bool connective(Solver& solver, const Cell* arguments) {
  const std::array values{truthAt(solver, arguments[2]), truthAt(solver, arguments[3]),
                          truthAt(solver, arguments[4])};
  if (std::ranges::count(values, Variable{}) != 0) return false;
  postConnective(solver, expectAtom(solver.context, arguments[0]),
                 static_cast<unsigned>(expectNatural(solver.context, arguments[1])), values);
  return true;
}

/// '$fd_different'(+Variables, +IsStrong)
bool different(Solver& solver, const Cell* arguments) {
  postAllDifferent(solver, solver.variablesFor(arguments[0]), arguments[1] == "true"_cell);
  return true;
}

bool circuit(Solver& solver, const Cell* arguments) {
  const std::vector<Variable> successors = solver.variablesFor(arguments[0]);
  const std::int64_t nodes = std::ssize(successors);
  for (std::int64_t node = 1; node <= nodes; ++node) {
    const Variable successor = successors[node - 1];
    if (!solver.within(successor, Integer(1), Integer(nodes))) return false;
    if (nodes > 1 && !solver.remove(successor, node)) return false;
  }
  postAllDifferent(solver, successors, true);
  postCircuit(solver, successors);
  return true;
}

/// '$fd_cardinality'(+Variables, +SortedKeys, +Counts, +IsStrong)
bool cardinality(Solver& solver, const Cell* arguments) {
  const std::vector<Cell> keys = expectIntegers(solver.context, arguments[1]);
  const std::vector<Variable> variables = solver.variablesFor(arguments[0]);
  const std::vector<Variable> counts = solver.variablesFor(arguments[2]);
  if (counts.size() != keys.size()) return false;
  Domain allowed;
  LinearForm total{.constant = -std::ssize(variables)};
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const Integer key = solver.number<Integer>(keys[index]);
    if (!allowed.empty() && key <= allowed.max()) return false;
    allowed.append({key, key});
    if (!solver.within(counts[index], Integer(0), Integer(std::ssize(variables)))) return false;
    total.terms.push_back({1, counts[index]});
  }
  postCardinality(solver, variables, keys, counts, arguments[3] == "true"_cell);
  return std::ranges::all_of(variables,
                             [&](Variable each) { return solver.keep(each, allowed); }) &&
         postLinear(solver, total, Relation::Equal);
}

/// '$fd_element'(?Index, +Elements, ?Value)
bool element(Solver& solver, const Cell* arguments) {
  const Variable index = variableAt(solver, arguments[0]);
  const std::vector<Variable> elements = solver.variablesFor(arguments[1]);
  return postElement(solver, index, elements, variableAt(solver, arguments[2]));
}

/// '$fd_tuples'(+Tuples, +Rows)
bool tuples(Solver& solver, const Cell* arguments) {
  Store& store = solver.context;
  std::vector<std::vector<Cell>> rows;
  std::size_t cells = 0;
  for (const Cell row : expectList(store, arguments[1])) {
    solver.claim((cells += rows.emplace_back(expectIntegers(store, row)).size()) * sizeof(Cell));
  }
  std::vector<std::vector<Variable>> all;
  for (const Cell tuple : expectList(store, arguments[0])) {
    solver.claim((cells += all.emplace_back(solver.variablesFor(tuple)).size()) * sizeof(Cell));
  }
  return postTables(solver, all, rows);
}

/// '$fd_lexical'(+Lesser, +Greater)
bool lexical(Solver& solver, const Cell* arguments) {
  std::vector<Variable> both = solver.variablesFor(arguments[0]);
  const std::vector<Variable> greater = solver.variablesFor(arguments[1]);
  if (both.size() != greater.size()) return false;
  both.insert(both.end(), greater.begin(), greater.end());
  postLexical(solver, both);
  return true;
}

/// '$fd_serialized'(+Starts, +Durations)
bool serialized(Solver& solver, const Cell* arguments) {
  const std::vector<Cell> durations = expectIntegers(solver.context, arguments[1]);
  const std::vector<Variable> starts = solver.variablesFor(arguments[0]);
  if (starts.size() != durations.size()) return false;
  for (std::size_t second = 0; second < starts.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      postDisjoint(solver, std::array{starts[first], starts[second]},
                   std::array{durations[first], durations[second]});
    }
  }
  return true;
}

/// '$fd_cumulative'(+Parts, +Limit), with the start, duration, end and use of each task in turn.
bool cumulative(Solver& solver, const Cell* arguments) {
  const Integer limit = solver.number<Integer>(expectAnyInteger(solver.context, arguments[1]));
  const std::vector<Variable> parts = solver.variablesFor(arguments[0]);
  if (parts.size() % 4 != 0) return false;
  for (auto task = parts.begin(); task != parts.end(); task += 4) {
    if (!solver.atLeast(task[1], Integer(1)) || !solver.within(task[3], Integer(0), limit) ||
        !postLinear(solver, {{{1, task[0]}, {1, task[1]}, {-1, task[2]}}}, Relation::Equal)) {
      return false;
    }
  }
  postCumulative(solver, parts, arguments[1]);
  return true;
}

/// '$fd_custom'(?Variable, +Propagator)
bool custom(Solver& solver, const Cell* arguments) {
  Store& store = solver.context;
  if (!arguments[1].isStructure() || store.functorOf(arguments[1]).arity() != 2) {
    rejectTerm(store, "propagator", arguments[1]);
  }
  if (arguments[0].isVariable()) postCustom(solver, variableAt(solver, arguments[0]), arguments[1]);
  return true;
}

/// '$fd_bound'(+Attribute, ?Value), for a variable that the program has bound.
bool bound(Solver& solver, const Cell* arguments) {
  return solver.followBinding(expectRecord(solver.context, arguments[0]), arguments[1]);
}

bool monotonic(Context& context, const Cell* /*arguments*/) { return isMonotonic(context); }

constexpr Builtin kPostingBuiltins[] = {
    {"$fd_is_monotonic", 0, Effect::Reads, monotonic},
    {"$fd_compare", 4, Effect::Reads, settled<compare>},
    {"$fd_in", 2, Effect::Reads, settled<restrict>},
    {"$fd_whether_in", 3, Effect::Reads, settled<whetherIn>},
    {"$fd_truth", 1, Effect::Reads, settled<newTruth>},
    {"$fd_connective", 5, Effect::Reads, settled<connective>},
    {"$fd_different", 2, Effect::Reads, settled<different>},
    {"$fd_circuit", 1, Effect::Reads, settled<circuit>},
    {"$fd_cardinality", 4, Effect::Reads, settled<cardinality>},
    {"$fd_element", 3, Effect::Reads, settled<element>},
    {"$fd_tuples", 2, Effect::Reads, settled<tuples>},
    {"$fd_lexical", 2, Effect::Reads, settled<lexical>},
    {"$fd_serialized", 2, Effect::Reads, settled<serialized>},
    {"$fd_cumulative", 2, Effect::Reads, settled<cumulative>},
    {"$fd_custom", 2, Effect::Reads, settled<custom>},
    {"$fd_bound", 2, Effect::Reads, settled<bound>},
};

}  // namespace
}  // namespace orrery::fd

namespace orrery {

BuiltinTable postingBuiltins() { return fd::kPostingBuiltins; }

}  // namespace orrery
