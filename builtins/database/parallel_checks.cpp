// Finds the `:- parallel` declarations that give workers nothing to take. Only if there is one does
// parallel_advice.pl load, to word the warning.
#include <algorithm>
#include <utility>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/database/sources.hpp"
#include "engine/compiler/source.hpp"

namespace orrery {
namespace {

using compiler::Goal;

bool hasDisjunction(const Goal& goal) {
  return goal.kind == Goal::Kind::Disjunction || std::ranges::any_of(goal.parts, hasDisjunction);
}

bool cutsOrMayCall(const Goal& goal) {
  return goal.kind == Goal::Kind::Cut || goal.kind == Goal::Kind::Call || !goal.parts.empty();
}

/// Workers get a choice point only if it outlasts a call. That of a clause which cuts after mere
/// tests does not. How the predicate will be called is not known, so heads decide nothing.
bool leavesChoicePoint(Database& database, const Predicate& predicate) {
  const std::vector<Clause*> clauses = predicate.clauses.list();
  try {
    return std::ranges::any_of(clauses, [&](const Clause* clause) {
      const compiler::SourceClause source(database, predicate, *clause);
      const auto first = std::ranges::find_if(source.body, cutsOrMayCall);
      const bool commits = first != source.body.end() && first->kind == Goal::Kind::Cut;
      return (!commits && clause != clauses.back()) ||
             std::ranges::any_of(source.body, hasDisjunction);
    });
  } catch (const compiler::TooLarge&) {
    return true;
  }
}

/// Whether declaring the predicate would let workers take any alternative.
bool hasOwnChoice(PrologSystem& prolog, Predicate& definition) {
  Database& database = prolog.database();
  if (definition.reserved || definition.builtin != nullptr) return false;
  if (definition.dynamic || definition.multifile || definition.untabled != nullptr) return true;
  if (leavesChoicePoint(database, prolog.sources().unwrapped(definition))) return true;
  return std::ranges::any_of(database.helpersOf(definition), [&](const Predicate* helper) {
    return leavesChoicePoint(database, *helper);
  });
}

/// Facts are data. That there is only one today is no mistake in the declaration.
bool isTable(const Predicate& predicate) {
  return !predicate.internal && predicate.clauses.size() > 0 && predicate.clauses.ruleCount() == 0;
}

/// '$has_own_choice'(+Module, +Head)
bool headHasOwnChoice(Context& context, const Cell* arguments) {
  const PredicateName name = expectHead(context, {expectAtom(context, arguments[0]), arguments[1]});
  Predicate* definition = context.prolog().database().resolve(name.module, name.functor);
  return definition != nullptr && hasOwnChoice(context.prolog(), *definition);
}

/// '$declared_parallel'(+Module, +Head): the module has declared it, whoever defines it.
bool isDeclaredParallel(Context& context, const Cell* arguments) {
  const PredicateName name = expectHead(context, {expectAtom(context, arguments[0]), arguments[1]});
  return context.prolog().database().slot(name.module, name.functor).parallel;
}

/// '$idle_declarations'(+Which, -Idle): of `all`, or of those that are `new` since the last call,
/// each as (Module:Head)-(File:Line).
bool listIdleDeclarations(Context& context, const Cell* arguments) {
  PrologSystem& prolog = context.prolog();
  std::vector<Cell> idle;
  const bool onlyNew = arguments[0] == context.atom("new");
  for (auto& [slot, source, place, isChecked] : prolog.sources().parallelDeclarations()) {
    if (std::exchange(isChecked, true) && onlyNew) continue;
    Predicate* definition = prolog.database().resolve(slot->module, slot->functor);
    if (definition != nullptr && (isTable(*definition) || hasOwnChoice(prolog, *definition)))
      continue;
    const Cell head =
        context.compound(":"_atom, {Cell::atom(slot->module), context.skeleton(slot->functor)});
    const Cell line =
        context.compound(":"_atom, {Cell::atom(place.file), Cell::integer(place.line)});
    idle.push_back(context.compound("-"_atom, {head, line}));
  }
  return context.unify(arguments[1], context.list(idle));
}

constexpr Builtin kParallelCheckTable[] = {
    {"$has_own_choice", 2, Effect::Ordered, headHasOwnChoice},
    {"$declared_parallel", 2, Effect::Ordered, isDeclaredParallel},
    {"$idle_declarations", 2, Effect::Ordered, listIdleDeclarations},
};

}  // namespace

BuiltinTable parallelCheckBuiltins() { return kParallelCheckTable; }

}  // namespace orrery
