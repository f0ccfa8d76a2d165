// The builtins that look at domains and constraints, and change nothing.
#include "builtins/common/builtin.hpp"
#include "builtins/constraints/solver/solver.hpp"

namespace orrery::fd {
namespace {

/// None for an integer, and for a variable that has no constraints.
Variable recordOrNone(Context& context, Cell term) {
  if (!term.isVariable() && !context.isInteger(term)) typeError(context, "integer", term);
  return recordOf(context, term);
}

Interval boundsOf(Context& context, Cell term) {
  if (const Variable variable = recordOrNone(context, term)) {
    return DomainReader(context).bounds<Integer>(variable);
  }
  if (term.isVariable()) return {-Integer::infinity(), Integer::infinity()};
  return {Integer::of(context, term), Integer::of(context, term)};
}

/// '$fd_bounds'(?Term, -Min, -Max)
bool bounds(Context& context, const Cell* arguments) {
  const auto [low, high] = boundsOf(context, arguments[0]);
  return context.unify(arguments[1], low.toCell(context)) &&
         context.unify(arguments[2], high.toCell(context));
}

/// '$fd_size'(?Term, -Size)
bool size(Context& context, const Cell* arguments) {
  const Variable variable = recordOrNone(context, arguments[0]);
  const Integer count = variable                    ? DomainReader(context).exactSize(variable)
                        : arguments[0].isVariable() ? Integer::infinity()
                                                    : 1;
  return context.unify(arguments[1], count.toCell(context));
}

/// '$fd_domain'(?Term, -Domain)
bool domain(Context& context, const Cell* arguments) {
  const Variable variable = recordOrNone(context, arguments[0]);
  if (variable)
    return context.unify(arguments[1], DomainReader(context).domain(variable).toTerm(context));
  const auto [low, high] = boundsOf(context, arguments[0]);
  return context.unify(arguments[1],
                       context.compound(".."_atom, {low.toCell(context), high.toCell(context)}));
}

/// '$fd_intervals'(+Domain, -Intervals) gives a list of Low-High, in order and with gaps between.
bool intervals(Context& context, const Cell* arguments) {
  const Domain parsed = Domain::parse(context, arguments[0]);
  std::vector<Cell> pairs;
  for (const auto& [low, high] : parsed.intervals()) {
    pairs.push_back(context.compound("-"_atom, {low.toCell(context), high.toCell(context)}));
  }
  return context.unify(arguments[1], context.list(pairs));
}

/// '$fd_degree'(?Term, -Degree)
bool degree(Context& context, const Cell* arguments) {
  const Variable variable = recordOrNone(context, arguments[0]);
  const std::size_t count = variable ? Solver(context).propagatorsOn(variable).size() : 0;
  return context.unify(arguments[1], Cell::natural(count));
}

/// '$fd_goals'(+Variable, -Goals, -Role). Each goal comes with its first open variable only. Role
/// is `constrained` if it is in any goal, and otherwise `alone`, or `unused` for an auxiliary one.
bool goals(Context& context, const Cell* arguments) {
  const Variable variable = recordOrNone(context, arguments[0]);
  if (!variable) return false;
  Solver solver(context);
  std::vector<Cell> found;
  std::size_t shown = 0;
  for (const Propagator each : solver.propagatorsOn(variable)) {
    std::size_t first = 0;
    while (first + 1 < solver.count(each) && solver.isFixed(solver.variable(each, first))) ++first;
    const auto describe = solver.traitsOf(each).describe;
    if (describe == nullptr) continue;
    const bool isOwn = solver.variable(each, first) == variable;
    // What a short constraint shows is cheap to know, and a long one is never hidden.
    const Cell goal = isOwn || solver.count(each) <= 3 ? describe(solver, each) : kNil;
    shown += goal ? 1 : 0;
    if (goal && isOwn) found.push_back(goal);
  }
  const bool isAuxiliary = solver.field(variable, Variable::IsAuxiliary) != kNil;
  const std::string_view role = shown != 0 ? "constrained" : isAuxiliary ? "unused" : "alone";
  return context.unify(arguments[1], context.list(found)) &&
         context.unify(arguments[2], context.atom(role)) && solver.settle();
}

constexpr Builtin kDomainBuiltins[] = {
    {"$fd_bounds", 3, Effect::Pure, bounds}, {"$fd_size", 2, Effect::Pure, size},
    {"$fd_domain", 2, Effect::Pure, domain}, {"$fd_intervals", 2, Effect::Pure, intervals},
    {"$fd_degree", 2, Effect::Pure, degree}, {"$fd_goals", 3, Effect::Reads, goals},
};

}  // namespace
}  // namespace orrery::fd

namespace orrery {

BuiltinTable domainBuiltins() { return fd::kDomainBuiltins; }

}  // namespace orrery
