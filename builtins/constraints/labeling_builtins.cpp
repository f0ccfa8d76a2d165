// The two steps of labeling: choosing a variable and a value, and taking one branch. The choice
// points between them are Prolog's (library/clpfd_labeling.pl), so workers share them as any
// others.
#include "builtins/common/builtin.hpp"
#include "builtins/constraints/solver/solver.hpp"
#include "builtins/control/optimisation.hpp"

namespace orrery::fd {
namespace {

// clpfd_labeling.pl has the same numbers.
enum class Selection : std::uint8_t { Leftmost, FirstFail, Constrained, Min, Max, Random };
enum class Split : std::uint8_t { Least, Greatest, Middle, Random };

/// The record of an unbound variable, which must have a finite domain.
[[gnu::always_inline]] inline Variable finiteRecord(const DomainReader& domains, Cell term) {
  Store& store = domains.context;
  const Cell attributes = term.isAttributed() ? store.cells(term)[1] : kNil;
  const Cell first = attributes.isStructure() ? store.cells(attributes)[2] : kNil;
  const Variable variable = first.isStructure() && *store.cells(first) == kRecordFunctor
                                ? Variable{first.offset()}
                                : recordOf(store, term);
  if (!variable || !domains.isFinite(variable)) instantiationError(store);
  return variable;
}

/// The first variable with the least key. No key is below `best`.
template <class Key>
Cell firstLeast(const DomainReader& domains, Cell list, Key keyOf,
                std::optional<decltype(keyOf(Variable{}))> best = {}) {
  Context& context = domains.context;
  Cell chosen = context.argument(list, 0);
  auto least = keyOf(finiteRecord(domains, chosen));
  std::int64_t seen = 0;
  for (list = context.argument(list, 1); list.isList() && least != best;
       list = context.argument(list, 1), ++seen) {
    const Cell term = context.argument(list, 0);
    if (!term.isVariable()) continue;
    if (auto key = keyOf(finiteRecord(domains, term)); key < least) {
      least = std::move(key);
      chosen = term;
    }
  }
  context.charge(seen);
  return chosen;
}

/// The same for the same domain, so that every schedule makes the same choice.
std::uint64_t randomFor(const DomainReader& domains, Variable variable, std::uint64_t seed) {
  const auto [low, high] = domains.bounds<Integer>(variable);
  const FlatHash hash;
  return hash(hash(hash(seed + 1) + static_cast<std::uint64_t>(low.small())) +
              static_cast<std::uint64_t>(high.small()));
}

/// The list starts with a variable.
Cell select(Context& context, Cell list, Selection selection, std::uint64_t seed) {
  const DomainReader domains(context);
  const auto size = [&](Variable each) { return domains.exactSize(each); };
  switch (selection) {
    case Selection::FirstFail: return firstLeast(domains, list, size, Integer(2));
    case Selection::Constrained: {
      const Solver solver(context);
      const Integer least =
          size(finiteRecord(domains, firstLeast(domains, list, size, Integer(2))));
      return firstLeast(domains, list, [&](Variable each) {
        return size(each) == least ? -static_cast<std::int64_t>(solver.degree(each)) : 1;
      });
    }
    case Selection::Min:
      return firstLeast(domains, list, [&](Variable each) { return domains.min<Integer>(each); });
    case Selection::Max:
      return firstLeast(domains, list, [&](Variable each) { return -domains.max<Integer>(each); });
    case Selection::Random:
      return firstLeast(domains, list,
                        [&](Variable each) { return randomFor(domains, each, ++seed); });
    default: return context.argument(list, 0);
  }
}

Integer splitPoint(const DomainReader& domains, Variable variable, Split split,
                   std::uint64_t seed) {
  const auto [low, high] = domains.bounds<Integer>(variable);
  if (split == Split::Middle) {
    const Integer sum = low + high;
    return std::min(sum < 0 ? ceilDivide<Integer>(sum, 2) : floorDivide(sum, Integer(2)), high - 1);
  }
  if (split != Split::Random) return split == Split::Least ? low : high;
  const Integer draw = static_cast<std::int64_t>(randomFor(domains, variable, seed) >> 4);
  const Integer width = high - low + 1;
  return domains.valueFrom(variable, low + draw - floorDivide(draw, width) * width);
}

/// '$fd_choose'(+Variables, +Rule, -Rest, -Variable, -Value). Rest starts at the first that is not
/// bound, and is [] if there is none. Rule is Selection + 8 * Split + 64 * Seed.
bool choose(Context& context, const Cell* arguments) {
  Cell rest = arguments[0];
  while (rest.isList() && !context.argument(rest, 0).isVariable()) rest = context.argument(rest, 1);
  if (!rest.isList()) return context.unify(arguments[2], kNil);
  const auto rule = static_cast<std::uint64_t>(expectInteger(context, arguments[1]));
  const Cell chosen = select(context, rest, static_cast<Selection>(rule % 8), rule / 64);
  const DomainReader domains(context);
  const Variable variable = finiteRecord(domains, chosen);
  const auto split = static_cast<Split>(rule / 8 % 8);
  const Cell value =
      split <= Split::Greatest
          ? domains.field(variable, split == Split::Least ? Variable::Min : Variable::Max)
          : splitPoint(domains, variable, split, rule / 64).toCell(context);
  return context.unify(arguments[2], rest) && context.unify(arguments[3], chosen) &&
         context.unify(arguments[4], value);
}

/// Holds the objective of a search for an optimum to what that search still accepts.
bool heedBound(Solver& solver, const CostBound& bound) {
  Store& store = solver.context;
  if (!store.isInteger(bound.cost)) return true;
  const Integer cost = Integer::of(store, bound.cost);
  const Integer endless = Integer::infinity();
  const Interval wanted = bound.isFinal        ? Interval{cost, cost}
                          : bound.isMaximising ? Interval{cost + 1, endless}
                                               : Interval{-endless, cost - 1};
  const Cell term = store.deref(bound.objective);
  if (store.isInteger(term)) {
    const Integer value = Integer::of(store, term);
    return wanted.low <= value && value <= wanted.high;
  }
  const Variable objective = recordOf(store, term);
  return !objective || solver.within(objective, wanted.low, wanted.high);
}

template <class Number>
bool narrow(Solver& solver, Variable variable, Cell comparison, const Number& value) {
  switch (comparison.asAtom()) {
    case "="_atom: return solver.fix(variable, value);
    case "=<"_atom: return solver.atMost(variable, value);
    case ">"_atom: return solver.atLeast(variable, value + 1);
    default: return solver.remove(variable, value);
  }
}

/// Tells whether the bound can be met, and leaves no trace of it.
bool probeBound(Context& context, const CostBound& bound) {
  Solver solver(context, Phase::Labeling);
  return heedBound(solver, bound) && solver.propagate();
}

/// '$fd_branch'(+Variable, +Comparison, +Value, +Prunes). Comparison is =, \=, =< or >. Prunes says
/// what to do with the bound of a search for an optimum: `true` applies it, `probe` only probes it,
/// and `false` ignores it.
bool branch(Context& context, const Cell* arguments) {
  if (!context.isInteger(arguments[2])) rejectTerm(context, "integer", arguments[2]);
  const CostBound bound = arguments[3] != "false"_cell ? presentBound(context) : CostBound{};
  const bool applies = bound.cost && arguments[3] == "true"_cell;
  {
    Solver solver(context, Phase::Labeling);
    const Variable variable = finiteRecord(solver, arguments[0]);
    const bool holds =
        solver.isSmall(variable) && arguments[2].isSmallInteger()
            ? narrow(solver, variable, arguments[1], arguments[2].asInteger())
            : narrow(solver, variable, arguments[1], solver.number<Integer>(arguments[2]));
    if (!holds || (applies && !heedBound(solver, bound)) || !solver.settle()) return false;
  }
  return applies || !bound.cost || probeBound(context, bound);
}

/// '$fd_heed_bound'(+Prunes) does only that.
bool applyBound(Context& context, const Cell* arguments) {
  const CostBound bound = presentBound(context);
  if (!bound.cost || arguments[0] != "true"_cell) return !bound.cost || probeBound(context, bound);
  Solver solver(context, Phase::Labeling);
  return heedBound(solver, bound) && solver.settle();
}

/// '$fd_next'(+Variable, +IsUp, +Value, -Next) gives the value after this one, or before it.
bool next(Context& context, const Cell* arguments) {
  if (!context.isInteger(arguments[2])) rejectTerm(context, "integer", arguments[2]);
  const DomainReader domains(context);
  const Variable variable = finiteRecord(domains, arguments[0]);
  const auto [low, high] = domains.bounds<Integer>(variable);
  const bool isUp = arguments[1] == "true"_cell;
  const Integer from = domains.number<Integer>(arguments[2]) + (isUp ? 1 : -1);
  if (from < low || from > high) return false;
  const Integer value =
      isUp ? domains.valueFrom(variable, from) : domains.valueUpTo(variable, from);
  return context.unify(arguments[3], value.toCell(context));
}

constexpr Builtin kLabelingBuiltins[] = {
    {"$fd_choose", 5, Effect::Pure, choose},
    {"$fd_branch", 4, Effect::Reads, branch},
    {"$fd_heed_bound", 1, Effect::Reads, applyBound},
    {"$fd_next", 4, Effect::Pure, next},
};

}  // namespace
}  // namespace orrery::fd

namespace orrery {

BuiltinTable labelingBuiltins() { return fd::kLabelingBuiltins; }

}  // namespace orrery
